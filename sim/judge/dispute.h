/* The pixels of a scene that differ. Each explanation in turn marks those that it accounts for,
 * and closes them as a finding. */
#ifndef SIM_JUDGE_DISPUTE_H
#define SIM_JUDGE_DISPUTE_H

#include "judge/survey.h"
#include "judge/trial.h"
#include "trace/history.h"

enum { PIXEL_WRONG = 1, PIXEL_CLOSED = 2, PIXEL_MARKED = 4 };

/* Pixels are counted through all the frames. */
typedef struct {
    trial *trial;
    level level;
    size_t pixels;
    uint8_t *state;
    size_t open;       /* How many are wrong and not closed. */
    unsigned variants; /* Those asked for, and those found. */
    capture *nearest;  /* What the model draws with them. */
    capture *guess;    /* For an explanation to draw in. */
    surveys *surveys;  /* Of the reference. */
} dispute;

static inline uint16_t pixel_of(const capture *c, size_t pixel) {
    return capture_frame(c, pixel / DOTCLOCK_PIXELS)->pixels[pixel % DOTCLOCK_PIXELS];
}

static inline uint16_t dispute_actual(const dispute *d, size_t pixel) {
    return pixel_of(d->trial->actual, pixel);
}

static inline bool dispute_is_open(const dispute *d, size_t pixel) {
    return (d->state[pixel] & (PIXEL_WRONG | PIXEL_CLOSED)) == PIXEL_WRONG;
}

static inline trait_set dispute_traits(const dispute *d, size_t pixel) {
    return surveys_get(d->surveys, pixel / DOTCLOCK_PIXELS)->traits[pixel % DOTCLOCK_PIXELS];
}

/* The first pixel of the next frame, from that of `pixel` on, that has an open one. */
size_t dispute_next_frame(const dispute *d, size_t pixel);

/* How many of the pixels that the core wrote differ from these frames. */
size_t dispute_distance(const dispute *d, const capture *frames);

/* Marks the open pixels in which the core agrees with these frames, and counts them. */
size_t dispute_mark_agreeing(dispute *d, const capture *frames);

/* Makes a finding of the marked pixels, of which there must be one. `what` ends its summary. */
finding *dispute_close(dispute *d, verdict v, const char *cause, const char *what);

/* Whether one trait goes far to set the open pixels apart. */
bool dispute_has_plain_trait(const dispute *d);

/* The explanations, from the surest to the vaguest. */
void blame_missing(dispute *d);
void blame_green(dispute *d);
void blame_variants(dispute *d);
void blame_open_points(dispute *d, const history *h);
void blame_write_times(dispute *d, const history *h);
void blame_steps(dispute *d);
void blame_shift(dispute *d);
void blame_intruders(dispute *d);
void blame_traits(dispute *d); /* It leaves none open. */

#endif
