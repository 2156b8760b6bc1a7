/* Turns errands into code that starts each in its cycle, or as soon after as it can. */
#ifndef SIM_CONVERT_ROM_TIMED_TIMETABLE_H
#define SIM_CONVERT_ROM_TIMED_TIMETABLE_H

#include "convert/rom/image.h"
#include "convert/rom/timed/errand.h"

typedef struct {
    int64_t loop_start, loop_cycles; /* The stretch that it repeats, if that is not 0 cycles. */
    bool lends_dma; /* The errands use DMA, so it may not after the warm-up's start. */
} timetable_options;

/* Adds the code to the ROM, fills in the errands, and sets `head` for DO_RUN. Fails if they overrun
 * the loop, or with `lends_dma` the ring. */
bool timetable_make(image *rom, const scene *s, GArray *errands, timetable_options options,
                    uint32_t *head);

#endif
