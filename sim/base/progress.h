/* Shows on standard error how far a run is: in one line that a terminal redraws, or in a line now
 * and then for a log. */
#ifndef SIM_BASE_PROGRESS_H
#define SIM_BASE_PROGRESS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool on_terminal;
    int64_t started, drawn; /* Microseconds. */
    const char *activity;   /* Shown in place of the scenes, or NULL. */
    unsigned scenes, scenes_done, failed;
    uint64_t frames, frames_done;
    const char *last_failure; /* Its name, or NULL. */
} progress;

progress progress_begin(unsigned scenes, uint64_t frames);

/* Draws it, if it is time to. */
void progress_draw(progress *p);

/* Rubs it out. */
void progress_end(const progress *p);

/* Until it is freed, says now and then that a step which cannot speak for itself is still going. It
 * is a thread, so free it before starting a pool. */
typedef struct progress_watch progress_watch;
progress_watch *progress_watch_new(const char *activity);
void progress_watch_free(progress_watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(progress_watch, progress_watch_free)

#endif
