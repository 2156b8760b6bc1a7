/* Draws a scene again as a core would that takes some of its writes earlier or later. */
#ifndef SIM_TRACE_HISTORY_H
#define SIM_TRACE_HISTORY_H

#include "scene/address.h"
#include "scene/capture.h"

/* A halfword takes a new value. */
typedef struct {
    int64_t time; /* The first cycle that sees it. */
    uint32_t address;
    uint16_t value;
} change;

/* A scene with its bus taken out, so that moving one write disturbs no other. */
typedef struct {
    dotclock_ppu start; /* At time 0. */
    uint32_t frames;
    GArray *changes; /* Of change, in order of time. */
} history;

history *history_new(const scene *s, unsigned variants);
void history_free(history *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(history, history_free)

typedef enum {
    MOVE_BY,            /* Each write, by `cycles`. */
    MOVE_TO_LINE_START, /* Those made before H-blank. */
    MOVE_TO_LINE_END,
    MOVE_ENABLE_SAMPLE, /* Each write, but only as the sample of the delayed enables sees it. */
} move_kind;

/* Moves the writes to some bits of a register or a memory. */
typedef struct {
    move_kind kind;
    uint32_t address, bytes;
    uint16_t bits; /* Of each halfword. */
    int cycles;    /* Positive for later. */
} move;

/* Of all the writes to a register, or to a memory and its mirrors. */
move move_of_place(const named_address *place, move_kind kind, int cycles);

/* Fills the frames of `out`. The moves must not share a bit. */
void history_replay(const history *h, const move *moves, size_t count, capture *out);

/* A sampling point that the sources leave open, and how far they let it move. */
typedef struct {
    move move; /* With no cycles. */
    int earliest, latest;
    rule_id rule;
} open_point;

enum { OPEN_POINTS = 15 };
extern const open_point open_points[OPEN_POINTS];

#endif
