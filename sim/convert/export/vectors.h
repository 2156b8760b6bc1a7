/* A scene as test vectors: memory images, a row per cycle, and a bench that replays them. */
#ifndef SIM_CONVERT_EXPORT_VECTORS_H
#define SIM_CONVERT_EXPORT_VECTORS_H

#include "scene/scene.h"

#include <stdio.h>

/* The benches in share/replay accept this version alone. */
enum { VECTORS_VERSION = 1 };

typedef enum { VECTORS_HEX, VECTORS_TEXT, VECTOR_FORMATS } vector_format;

typedef struct {
    vector_format format;
    unsigned variants;
    bool warm_up;   /* Without it, frame 0 begins at reset. */
    uint32_t lines; /* How many to run from the start of frame 0. */
} vector_options;

static inline uint32_t vectors_warm_up_cycles(const vector_options *options) {
    return options->warm_up ? DOTCLOCK_FRAME_CYCLES : 0;
}
static inline uint32_t vectors_cycles(const vector_options *options) {
    return vectors_warm_up_cycles(options) + options->lines * DOTCLOCK_LINE_CYCLES;
}

bool vectors_export(const scene *s, const vector_options *options, const char *folder,
                    GError **error);
void vectors_describe(FILE *out, const scene *s, const vector_options *options);

#endif
