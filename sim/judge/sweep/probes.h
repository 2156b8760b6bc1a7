/* For each register and memory, a picture that shows at every pixel which of two values it had. */
#ifndef SIM_JUDGE_SWEEP_PROBES_H
#define SIM_JUDGE_SWEEP_PROBES_H

#include "scene/scene.h"

/* What tells the values apart. A coefficient adds up, so only a step between neighbours shows it.
 */
typedef enum { SIGN_COLOR, SIGN_STEP_ACROSS, SIGN_STEP_DOWN } probe_sign;

typedef struct {
    uint16_t offset, value; /* Of a register. */
} probe_setting;

enum { PROBE_SETTINGS = 4 };

typedef struct {
    const char *name;
    uint32_t address;
    uint16_t values[2]; /* The first is that of the set-up. */
    rule_id rule;
    uint16_t dispcnt;
    probe_setting settings[PROBE_SETTINGS]; /* Those left out have offset 0. */
    probe_sign sign;
    uint16_t per_line[2]; /* A write adds this to its value for each line up to the next. */
} probe;

extern const probe probes[]; /* A NULL name ends it. */

/* How many lines, from the top, show the probe. It is even. */
unsigned probe_lines(const probe *p);

bool probe_has_effect(const probe *p);

/* Each write sets an edge on the next line, which a core that takes it too late never meets. */
static inline bool probe_moves_edge(const probe *p) {
    return p->per_line[0];
}

/* A still frame with one of the two values. All probes share the same memories. */
scene *probe_scene(const probe *p, unsigned which);

/* The probes that registers' and memories' names stand for, or all for no name. */
GPtrArray *probes_named(char *const *names, GError **error);

#endif
