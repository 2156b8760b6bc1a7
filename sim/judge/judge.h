/* Runs a scene on a device and on the model, and gives the verdicts. */
#ifndef SIM_JUDGE_JUDGE_H
#define SIM_JUDGE_JUDGE_H

#include "device/device.h"
#include "judge/result.h"

/* A user's core is judged from its whole capture, so these keep memory under 256 MiB. */
enum { JUDGE_MAX_FRAMES = 500, JUDGE_MAX_RECORDED_FRAMES = 12 };

typedef struct {
    level level;        /* The highest that the user asks for. */
    unsigned variants;  /* The reference follows these dotclock_variant. */
    const char *folder; /* For this scene's pictures and waves; made only if it fails. Or NULL. */
} judge_options;

/* Never fails: a run that breaks gives an ERROR finding. */
result *judge_scene(device *d, const scene *s, const judge_options *options);

/* Where a mismatch first shows. */
typedef struct {
    const finding *finding;
    int64_t time;
    bool in_picture; /* If so, `time` is the cycle in which the reference composes the pixel. */
    uint32_t expected, actual;
} judge_spot;

/* Whether judge_capture() can use a record of every cycle, and has room for one. */
bool judge_wants_record(const device *d, const scene *s, const judge_options *options);

/* Judges what a device did in a scene level by level, even the bundled one. `spots` receives a
 * judge_spot for each mismatch, or is NULL. */
result *judge_capture(const device *d, const scene *s, const capture *actual,
                      const judge_options *options, GArray *spots);

/* The mismatch to look at first, or NULL: a FAIL, in a picture, at a low level. */
const judge_spot *judge_plainest(const GArray *spots);

#endif
