/* A user's core in a waveform: which lines matter, and where its markers go. */
#ifndef SIM_CLI_WAVES_CORE_H
#define SIM_CLI_WAVES_CORE_H

#include "trace/waves/waves.h"

typedef struct {
    const char *config, *path;
    const scene *scene;
    const check *check; /* Whose mismatch to show, or NULL for any. */
    unsigned variants;
    waves_range range; /* What is shown if there is none, */
    bool range_asked;  /* or in any case. */
} waves_request;

/* Judges the scene, says what it found, and writes the waveform. */
bool waves_of_core(const waves_request *request, GError **error);

#endif
