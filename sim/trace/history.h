/* Draws a scene again as a core would that takes some of its writes earlier or later. */
#ifndef SIM_TRACE_HISTORY_H
#define SIM_TRACE_HISTORY_H

#include "scene/capture.h"
#include "scene/player.h"

/* A halfword takes a new value. */
typedef struct {
    int64_t time; /* The first cycle that sees it. */
    uint32_t address;
    uint16_t value, old;
} change;

/* An array of them, whose data is never NULL. */
static inline GArray *changes_new(void) {
    return g_array_sized_new(false, false, sizeof(change), 1);
}

/* A scene with its bus taken out, so that moving one write disturbs no other. */
typedef struct {
    dotclock_ppu start;
    int64_t from, to; /* The time of `start`, and the cycle after the last. */
    GArray *changes;  /* Of change, in order of time. */
} history;

/* Of all its frames; and of the cycles from the player's next to before `to`. That runs it
 * as far as there are changes. */
history *history_new(const scene *s, unsigned variants);
history *history_take(player *p, int64_t to);
void history_free(history *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(history, history_free)

typedef enum {
    MOVE_BY,            /* Each write, by `cycles`. */
    MOVE_TO_LINE_END,   /* Those made before H-blank, to its start. */
    MOVE_ENABLE_SAMPLE, /* Each write, but only as the sample of the delayed enables sees it. */
    MOVE_LINE_END,      /* Those that a sample at the line end takes or misses for `cycles`. */
} move_kind;

/* Moves the writes to some bits of a register or a memory. */
typedef struct {
    move_kind kind;
    uint32_t address, bytes;
    uint16_t bits; /* Of each halfword. */
    int cycles;    /* Positive for later. */
} move;

/* When a change takes effect under a move that covers it. */
int64_t move_time(const move *m, int64_t time);

/* The model going through a history. The moves must not share a bit. */
typedef struct {
    dotclock_ppu ppu;
    int64_t now; /* The cycle that runs next. */
    GArray *pieces;
    guint next;
} rerun;

rerun *rerun_new(const history *h, const move *moves, size_t count);
void rerun_free(rerun *r);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rerun, rerun_free)

/* Runs to `time`, and makes the changes which that cycle sees. */
void rerun_to(rerun *r, int64_t time);

/* Runs one cycle. True if it is the first to see a change. */
bool rerun_step(rerun *r, dotclock_pins *pins, dotclock_trace *trace);

/* Fills the frames of `out`, for a history of all frames. */
void history_replay(const history *h, const move *moves, size_t count, capture *out);

/* A sampling point that the sources leave open, and how far they let it move. */
typedef struct {
    move move; /* With no cycles. */
    int earliest, latest;
    rule_id rule;
    unsigned cycle; /* The model's; of column 0 where each column has one. */
} open_point;

enum { OPEN_POINTS = 15 };
extern const open_point open_points[OPEN_POINTS];

/* A rule's first point at or after a register. There must be one. */
const open_point *open_point_for(rule_id rule, unsigned offset);

#endif
