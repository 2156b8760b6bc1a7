/* A timetable that shows some frames of a scene, and what a rehearsal of it on the model drew. */
#ifndef SIM_CONVERT_ROM_SHOWING_H
#define SIM_CONVERT_ROM_SHOWING_H

#include "convert/rom/timed/timetable.h"

typedef struct {
    const scene *scene;
    uint32_t first_frame, last_frame;
    uint32_t start;
    GArray *errands;
    bool repeats_badly;          /* What is wrong is so only from the second round on. */
    int64_t wrong_frame;         /* The first with a wrong pixel, or -1. */
    bool wrong[DOTCLOCK_PIXELS]; /* In that frame, in any round. */
} showing;

/* It runs the scene from its warm-up through `last_frame`. With `repeats`, it then undoes the
 * writes in that V-blank, and goes round again from `first_frame`. */
showing *showing_new(image *rom, const scene *s, uint32_t first_frame, uint32_t last_frame,
                     bool repeats);
void showing_free(showing *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(showing, showing_free)

/* Why this rectangle would not be the scene's, or NULL if it would. */
char *showing_complaint(const showing *show, const check_part *area);

#endif
