/* What the registers and the palette hold at any time of a history, and what follows from that
 * alone. */
#ifndef SIM_TRACE_OPEN_TIMELINE_H
#define SIM_TRACE_OPEN_TIMELINE_H

#include "trace/history.h"

enum { REGISTERS = DOTCLOCK_IO_BYTES / 2 };

typedef struct {
    history *history;
    GArray *registers[REGISTERS]; /* Of change: those of each. */
} timeline;

/* It takes the history over. */
void timeline_init(timeline *t, history *h);
void timeline_clear(timeline *t);

/* The changes that are first seen after cycle `from`, and by cycle `to`. */
typedef struct {
    const change *first, *end;
} change_range;
change_range changes_between(const GArray *changes, int64_t from, int64_t to);

static inline bool changes_palette(const change *c) {
    return c->address >= DOTCLOCK_PRAM && c->address < DOTCLOCK_VRAM;
}

/* A register over the cycles from `from` through `to`. */
typedef struct {
    unsigned value;   /* In the first. */
    unsigned changed; /* The bits that do not keep it. */
    change_range changes;
} register_span;
register_span timeline_span(const timeline *t, unsigned offset, int64_t from, int64_t to);

static inline unsigned timeline_value(const timeline *t, unsigned offset, int64_t time) {
    return timeline_span(t, offset, time, time).value;
}

static inline unsigned ever_set(register_span span) {
    return span.value | span.changed;
}

static inline unsigned ever_clear(register_span span) {
    return ~span.value | span.changed;
}

/* match.c: whether an edge of the match flag may come in either of these cycles; and whether the
 * flag may have no edge in a cycle in which it has one, or the reverse. */
bool match_may_move(const timeline *t, int64_t first, int64_t last);
bool match_may_skip(const timeline *t, int64_t time);

enum { MOST_MOVES = 9 /* Four reference points, four steps and the enables. */ };

/* A way to move the open sampling points whose effects outlast a column. */
typedef struct {
    move moves[MOST_MOVES];
    size_t count;
    rule_id rule; /* Of its last move. */
} reading;

/* readings.c: an array of those that differ in this timeline. The first is the model's own. */
GArray *readings_of(const timeline *t);

#endif
