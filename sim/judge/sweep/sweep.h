/* Finds when a device takes a write to each register and memory. */
#ifndef SIM_JUDGE_SWEEP_SWEEP_H
#define SIM_JUDGE_SWEEP_SWEEP_H

#include "device/device.h"

/* A sweep takes a second look at a probe only while all that it simulates stays within this. */
enum { SWEEP_MOST_FRAMES = 60 };

/* Takes an array of probes, and gives one that does not own its results, in the same order. */
GPtrArray *sweep(device *d, const GPtrArray *chosen, unsigned variants);

#endif
