/* One frame of a probe. Each line has one write, which changes to the other of its two values. */
#ifndef SIM_JUDGE_SWEEP_EXPERIMENT_H
#define SIM_JUDGE_SWEEP_EXPERIMENT_H

#include "device/device.h"
#include "judge/sweep/probes.h"

typedef struct {
    const probe *probe;
    unsigned lines;
    /* When each line's write completes, from the start of the frame: as planned, and after a run as
     * the core had it. The reference follows, so that wait states do not blur the result. */
    int64_t writes[DOTCLOCK_HEIGHT];
    picture actual;
} experiment;

/* Spreads the writes over the line. */
void experiment_plan(experiment *e, const probe *p);

/* The same, with one in every cycle from well before `focus` until a little after it. */
void experiment_focus(experiment *e, const probe *p, int focus);

/* Only two writes, so that each value holds for a band of lines, the first from the top. */
enum { CONTROL_BAND = 60 };
void experiment_control(experiment *e, const probe *p);

/* Runs them on the device as the frames of one scene. */
bool experiments_run(experiment *const *list, size_t count, device *d, GError **error);

/* What the model draws if it takes each write `delay` cycles later. */
void experiment_draw(const experiment *e, unsigned variants, int delay, picture *out);

#endif
