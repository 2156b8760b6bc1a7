/* A run of any length, cut into scenes and captures that the judge can take one by one.
 *
 * A segment is two frames that start from a snapshot of the model. What is judged lies between the
 * V-blanks of the two, so it has the second's picture. What comes before is its context, and a few
 * lines after it let a late core finish. */
#ifndef SIM_DEVICE_DUMP_SEGMENT_H
#define SIM_DEVICE_DUMP_SEGMENT_H

#include "device/device.h"
#include "device/dump/signals.h"
#include "scene/player.h"

enum {
    SEGMENT_LAG = 4 * DOTCLOCK_LINE_CYCLES,
    SEGMENT_FROM = DOTCLOCK_HEIGHT * DOTCLOCK_LINE_CYCLES + SEGMENT_LAG,
    SEGMENT_UNTIL = DOTCLOCK_FRAME_CYCLES + SEGMENT_FROM,
    SEGMENT_END = SEGMENT_UNTIL + SEGMENT_LAG,
};

typedef struct {
    device device;
    unsigned variants;
    scene *scene;
    capture *capture; /* With a record. Its window is what to judge. */
    uint64_t *stamps; /* The dump's own time of each cycle. */
    int64_t now;      /* The cycle that runs next. */

    /* The model at time 0. Memory that nobody has loaded or written is all zeros in the first and
     * all ones in the second, so an output on which they disagree cannot be known. */
    dotclock_ppu starts[2];
} segment;

segment *segment_new(void);
void segment_free(segment *s);

/* Begins a run that leaves reset `start` cycles into frame 0, which may be a little negative, and
 * is not judged for `skip` cycles. The memories stay. Pokes that wait count their time from its
 * start. */
void segment_begin(segment *s, int64_t start, uint64_t skip);

/* The reference at time 0, with zeros for what is unknown. Free it with g_free(). */
player *segment_player(const segment *s);

/* Whether each request lasts exactly as long as the reference, with its wait states, takes for one
 * such access or for several. If so, it becomes that many, and all have the last one's data. */
bool segment_split_requests(segment *s);

/* At SEGMENT_END: moves on by a frame. */
void segment_advance(segment *s);

/* At the end of a run: keeps what its writes left in the memories. */
void segment_finish(segment *s);

/* The names of the memories that are partly unknown, each after a space. Free it with g_free(). */
char *segment_unknown_memories(const segment *s);

/* The first of these pins in the window whose value depends on them, if any. */
mismatch segment_first_unknowable(const segment *s, pin_set pins);

#endif
