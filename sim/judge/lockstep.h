/* Lockstep: every pin of the bundled RTL against the model's, in every cycle from reset on. */
#ifndef SIM_JUDGE_LOCKSTEP_H
#define SIM_JUDGE_LOCKSTEP_H

#include "judge/judge.h"

/* One finding, at the cycle level whatever the options ask. It sets the result's `cycles`. */
result *lockstep_judge(const scene *s, const judge_options *options);

#endif
