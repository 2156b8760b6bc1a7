/* One scene's comparison. A stage for each kind of output finds what differs and why, and hands
 * each difference to the checks that look at it. */
#ifndef SIM_JUDGE_COMPARISON_H
#define SIM_JUDGE_COMPARISON_H

#include "judge/judge.h"
#include "scene/player.h"
#include "trace/open.h"

typedef struct {
    const device *device;
    const scene *scene;
    judge_options options;
    const capture *expected, *actual;
    int64_t end; /* Of what is judged. */
    open_rules *open;
    result *result;
    unsigned found; /* The variants that the core was seen to follow. */
} comparison;

/* The stages, in the order in which they run. */
void compare_pictures(comparison *c);
void compare_status(comparison *c);
void compare_waits(comparison *c);
void compare_cycles(comparison *c);

/* What some differences have in common. */
typedef struct {
    char key[64];
    rule_id rule;          /* Or RULE_COUNT. */
    char explanation[240]; /* Empty if the key only describes them. */
} cause;

cause cause_new(rule_id rule, const char *key_format, ...) G_GNUC_PRINTF(2, 3);
cause cause_explained(cause why, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The core follows variant 1 << index. */
cause cause_of_variant(unsigned index);

typedef struct {
    subject subject;
    level level;  /* Outside all checks. */
    rule_id open; /* The rule that allows it, or RULE_COUNT. */
    first_wrong first;
    wrong_output wrong;
} difference;

/* Counts it for one check, or with NULL for none, in the finding for that cause. */
finding *comparison_count(comparison *c, check *owner, const cause *why, const difference *d);

/* Counts it for each check that looks at any of `mask` from `from` to `to`, and for none if some
 * of `mask` is left. */
void comparison_blame(comparison *c, const cause *why, const difference *d, int64_t from,
                      int64_t to, uint32_t mask);

/* Gives words to each finding of this subject that has none. */
typedef void finding_describer(const comparison *c, finding *f, const void *context);
void comparison_describe(comparison *c, subject kind, finding_describer *describe,
                         const void *context);

/* The model, far enough before `time` for explain.h. Free it with g_free(). */
player *comparison_snapshot(const comparison *c, int64_t time);

static inline const capture_access *access_of(const capture *c, size_t index) {
    return &g_array_index(c->accesses, capture_access, index);
}

/* The bits of a read that were driven. */
static inline uint32_t bits_of_lanes(const capture_access *read) {
    return pin_care(&(dotclock_pins){.bus_rlanes = read->lanes}, PIN_BUS_RDATA);
}

/* How many cycles longer an access took than on the model. One that starts in another cycle meets
 * other fetches, so it says nothing by itself. */
static inline int64_t access_excess(const capture *core, const capture *model, size_t index) {
    const capture_access *expected = access_of(model, index), *actual = access_of(core, index);
    return actual->start == expected->start ? actual->end - expected->end : 0;
}

static inline bool comparison_judges(const comparison *c, int64_t time) {
    return time >= c->actual->window.from && time < c->actual->window.until;
}

static inline bool comparison_has_pin(const comparison *c, pin_id pin) {
    return c->device->pins >> pin & 1;
}

/* verdicts.c, on what does not differ. Each reason for a SKIP has its summary as explanation. */
extern const cause skip_unfinished, skip_too_long;
cause skip_above(level asked);
cause skip_lacking(level at, pin_set lacking);

/* For a level of a scene that has no checks: a PASS, unless it rests on the glue; and a SKIP. */
void verdict_agree(comparison *c, level at);
void verdict_skip(comparison *c, level at, cause why);

/* Once all stages have run: a PASS or a SKIP for each check that has no mismatch. */
void verdicts_for_checks(comparison *c);

#endif
