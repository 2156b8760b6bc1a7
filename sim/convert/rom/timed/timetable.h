/* Turns errands into batches of code that start each in its cycle, or as soon after as they can. */
#ifndef SIM_CONVERT_ROM_TIMED_TIMETABLE_H
#define SIM_CONVERT_ROM_TIMED_TIMETABLE_H

#include "convert/rom/image.h"
#include "convert/rom/timed/errand.h"

typedef struct {
    int64_t loop_start, loop_cycles; /* The stretch that it repeats, if that is not 0 cycles. */
    bool lends_dma; /* The errands use DMA, so it may not after the warm-up's start. */
} timetable_options;

/* Adds the batches to the ROM, and fills in the errands. Fails if they overrun the loop, or the
 * one batch that there is with `lends_dma`. */
bool timetable_make(image *rom, const scene *s, GArray *errands, timetable_options options,
                    batch_link *first);

#endif
