/* Time is a count of cycles since frame 0 began, written frame:line:cycle. The warm-up is frame
 * -1. */
#ifndef SIM_BASE_CLOCK_H
#define SIM_BASE_CLOCK_H

#include "base/digits.h"
#include "dotclock/hardware.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    int64_t frame;
    unsigned line, cycle;
} moment;

static inline int64_t time_at(int64_t frame, unsigned line, unsigned cycle) {
    return frame * DOTCLOCK_FRAME_CYCLES + (int64_t)line * DOTCLOCK_LINE_CYCLES + cycle;
}

static inline moment time_split(int64_t time) {
    const int64_t frame =
        (time - (time < 0 ? DOTCLOCK_FRAME_CYCLES - 1 : 0)) / DOTCLOCK_FRAME_CYCLES;
    const unsigned rest = (unsigned)(time - frame * DOTCLOCK_FRAME_CYCLES);
    return (moment){frame, rest / DOTCLOCK_LINE_CYCLES, rest % DOTCLOCK_LINE_CYCLES};
}

typedef struct {
    char text[48];
} time_text;

static inline time_text time_format(int64_t time) {
    const moment at = time_split(time);
    time_text out;
    char *end = digits_append(out.text, at.frame < 0 ? "-" : "", (uint64_t)ABS(at.frame), 10, 1);
    digits_append(digits_append(end, ":", at.line, 10, 1), ":", at.cycle, 10, 1);
    return out;
}

#endif
