/* When each column took a probe's value, worked out from the picture alone. The reference and the
 * core are measured in the same way. */
#ifndef SIM_JUDGE_SWEEP_SAMPLING_H
#define SIM_JUDGE_SWEEP_SAMPLING_H

#include "judge/result.h"
#include "judge/sweep/experiment.h"

/* Cycles from the start of the line that shows the value, so negative for an earlier line. */
typedef struct {
    int first, last;
} cycle_range;

typedef enum {
    SHAPE_GARBLED, /* The picture is wrong even while a value holds. */
    SHAPE_DEAF,    /* No write changes it. */
    SHAPE_ERRATIC, /* No cycle fits all lines, or no pace all columns. */
    SHAPE_ONCE,    /* All columns sample together. */
    SHAPE_PACED,
} sampling_shape;

typedef struct {
    sampling_shape shape;
    bool known[DOTCLOCK_WIDTH];
    cycle_range columns[DOTCLOCK_WIDTH];
    cycle_range once;   /* Of SHAPE_ONCE. */
    double start, pace; /* The line that fits best: column 0's cycle, and the cycles per column. */
} sampling;

void sampling_measure(const experiment *e, const picture *drawn, sampling *out);

/* Of a control experiment: whether the core draws the probe rightly while nothing is written. */
bool sampling_is_sound(const experiment *control);

/* Appends, for each write, its cycle and the first column that it changes. Columns of the next
 * line count from 240. */
void sampling_plot(const experiment *e, const sampling *s, GArray *points);

#endif
