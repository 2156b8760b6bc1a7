/* Runs an exported program's timetable on the model, to see which pictures it would give. */
#ifndef SIM_CONVERT_ROM_REHEARSE_H
#define SIM_CONVERT_ROM_REHEARSE_H

#include "convert/rom/program.h"

typedef struct {
    uint32_t frames;        /* The scene's. */
    uint32_t period;        /* How many frames pass before the program shows frame 0 again. */
    const uint64_t *hashes; /* Of the scene's pictures. */
} rehearsal_script;

typedef struct {
    int64_t frame; /* The first that is wrong, counted on through the second showing. */
    uint16_t pixels[DOTCLOCK_PIXELS];
} rehearsal_fault;

/* Shows the scene twice on a CPU that is somewhat faster than the console's, and twice on one that
 * is somewhat slower. Returns NULL if every picture was right. */
rehearsal_fault *rehearse(const program *p, const rehearsal_script *script);

#endif
