/* Runs a ROM frame by frame, and gathers its writes into a scene. */
#ifndef SIM_CONVERT_RECORD_RECORDING_H
#define SIM_CONVERT_RECORD_RECORDING_H

#include "scene/scene.h"

#define RECORDING_SCREENSHOT "mgba"

typedef struct {
    const char *rom, *folder;
    const char *state, *keys; /* Or NULL. */
    uint32_t skip, frames;
    gboolean changes_only, screenshots;
} record_options;

/* Frame 0 is the first that begins after reset, or after the savestate's moment. */
scene *recording_make(const record_options *options, GError **error);

#endif
