/* A line on standard error that shows how far a run is. Only a terminal gets it. */
#ifndef SIM_BASE_PROGRESS_H
#define SIM_BASE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool shown;
    int64_t started, drawn; /* Microseconds. */
    unsigned scenes, scenes_done, failed;
    uint64_t frames, frames_done;
    const char *last_failure; /* Its name, or NULL. */
} progress;

progress progress_begin(unsigned scenes, uint64_t frames);

/* Draws it, unless it has only just been drawn. */
void progress_draw(progress *p);

/* Rubs it out. */
void progress_end(const progress *p);

#endif
