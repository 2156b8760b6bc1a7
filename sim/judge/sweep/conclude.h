/* From an experiment that has run to its verdict, in words. */
#ifndef SIM_JUDGE_SWEEP_CONCLUDE_H
#define SIM_JUDGE_SWEEP_CONCLUDE_H

#include "judge/sweep/sampling.h"

typedef struct {
    sampling reference, core;
    bool delayed;       /* The model gives the core's exact picture once it takes each write */
    cycle_range delays; /* any of so many cycles later. */
    bool controlled;    /* A control frame showed whether its still picture is right. */
} measurement;

/* Fills in all but the reference. */
void measure(const experiment *e, unsigned variants, measurement *out);

/* Whether another frame, focused on the core's own cycle, would narrow a range. */
bool measurement_is_vague(const measurement *m);
int measurement_focus(const measurement *m);

result *conclude(const experiment *e, unsigned variants, const measurement *m);

#endif
