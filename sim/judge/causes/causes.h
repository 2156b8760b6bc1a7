/* Why pixels are wrong. A cause is an experiment: change one thing, and see whether the model then
 * gives the core's picture. */
#ifndef SIM_JUDGE_CAUSES_CAUSES_H
#define SIM_JUDGE_CAUSES_CAUSES_H

#include "base/clock.h"
#include "judge/comparison.h"

typedef enum { PIXEL_RIGHT, PIXEL_WRONG, PIXEL_OPEN, PIXEL_NO_COLOR } pixel_kind;

enum { MOST_CAUSES = 8 };

typedef struct {
    uint8_t kind : 2;    /* A pixel_kind. */
    uint8_t covered : 1; /* Some check looks at it, */
    uint8_t listed : 1;  /* and the present one has seen it. */
    uint8_t open;        /* Unless it is right: the rule_id that allows it, or RULE_COUNT. */
    uint8_t causes;      /* A bit for each that it takes to give the core's colour. */
} pixel_state;

/* Pixels are counted through all the frames. */
typedef struct {
    pixel_state *pixels;
    size_t count;
    size_t unexplained; /* Of the kind PIXEL_WRONG, with no cause. */
    cause causes[MOST_CAUSES];
} wrong_pixels;

static inline uint16_t pixel_of(const capture *c, size_t pixel) {
    return capture_frame(c, pixel / DOTCLOCK_PIXELS)->pixels[pixel % DOTCLOCK_PIXELS];
}

static inline first_wrong first_wrong_pixel(const comparison *c, size_t pixel) {
    const unsigned x = pixel % DOTCLOCK_WIDTH, y = pixel % DOTCLOCK_PIXELS / DOTCLOCK_WIDTH;
    return (first_wrong){
        time_at((int64_t)(pixel / DOTCLOCK_PIXELS), y, DOTCLOCK_CYCLE_SELECT + 4 * x),
        pixel_of(c->expected, pixel), pixel_of(c->actual, pixel), x, y};
}

/* search.c: fills in the causes that it can find. */
void causes_find(comparison *c, wrong_pixels *wrong);

/* shift.c: if the whole picture is right but displaced, makes that the only cause. */
bool causes_find_shift(const comparison *c, wrong_pixels *wrong);

/* instead.c: says what the core drew instead. */
finding_describer describe_pixels;

#endif
