/* A timetable that shows some frames of a scene, and what a rehearsal of it on the model drew. */
#ifndef SIM_CONVERT_ROM_SHOWING_H
#define SIM_CONVERT_ROM_SHOWING_H

#include "convert/rom/timed/timetable.h"

typedef struct {
    uint32_t first_frame, last_frame;
    bool repeats; /* In the last V-blank it undoes the writes, and goes back to `first_frame`. */
    /* Of the writes in one H-blank, or in the rest of one line, only the first waits for its cycle.
     * That leaves more time for copying code. */
    bool hurries;
} showing_options;

typedef struct {
    const scene *scene;
    showing_options how;
    uint32_t start;
    GArray *errands;
    bool repeats_badly;          /* What is wrong is so only from the second round on. */
    int64_t wrong_frame;         /* The first with a wrong pixel, or -1. */
    bool wrong[DOTCLOCK_PIXELS]; /* In that frame, in any round. */
} showing;

/* It makes the scene's writes from the warm-up to the end of the last frame's picture. */
showing *showing_new(image *rom, const scene *s, showing_options how);
void showing_free(showing *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(showing, showing_free)

/* Why this rectangle would not be the scene's, or NULL if it would. */
char *showing_complaint(const showing *show, const check_part *area);

#endif
