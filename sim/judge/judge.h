/* Compares what a device did in a scene with what the model does, and gives the verdicts. */
#ifndef SIM_JUDGE_JUDGE_H
#define SIM_JUDGE_JUDGE_H

#include "device/device.h"
#include "judge/result.h"

/* A user's core is judged from its whole capture, so these keep memory under 256 MiB. */
enum { JUDGE_MAX_FRAMES = 500, JUDGE_MAX_RECORDED_FRAMES = 12 };

typedef struct {
    level level;        /* The highest that the user asks for. */
    unsigned variants;  /* The reference follows these dotclock_variant. */
    const char *folder; /* For this scene's pictures; made only if it fails. Or NULL. */
    bool verdicts_only; /* Spend no time on the causes of wrong pixels. */
} judge_options;

/* Runs the scene on the device, and judges that. A run that breaks gives an ERROR finding. */
result *judge_scene(device *d, const scene *s, const judge_options *options);

/* Its way with the bundled RTL: one finding, at the cycle level whatever the options ask. It sets
 * the result's `cycles`. */
result *lockstep_judge(const scene *s, const judge_options *options);

/* Whether judge_capture() can use a record of every cycle, and has room for one. */
bool judge_wants_record(const device *d, const scene *s, const judge_options *options);

/* Each check gets a PASS, a SKIP or its mismatches. What differs outside all checks has findings
 * with no check. A scene without checks gets a verdict for each level that it exercises. */
result *judge_capture(const device *d, const scene *s, const capture *actual,
                      const judge_options *options);

#endif
