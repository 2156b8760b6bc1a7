/* One scene on trial: what the checks of each level share. */
#ifndef SIM_JUDGE_TRIAL_H
#define SIM_JUDGE_TRIAL_H

#include "judge/judge.h"
#include "scene/player.h"

typedef struct {
    const device *device;
    const scene *scene;
    const judge_options *options;
    const capture *expected, *actual;
    result *result;
    GArray *spots;          /* Of judge_spot, one for each finding that is a mismatch. */
    unsigned found;         /* The variants that the core was seen to follow, */
    const finding *gravest; /* and the worst finding about its pictures, or NULL. */
} trial;

/* The checks, in the order in which they run. */
void judge_pictures(trial *t);
void judge_status(trial *t);
void judge_waits(trial *t);
void judge_cycles(trial *t);

static inline const capture_access *access_of(const capture *c, size_t index) {
    return &g_array_index(c->accesses, capture_access, index);
}

static inline bool trial_has_pin(const trial *t, pin_id pin) {
    return t->device->pins >> pin & 1;
}

/* Adds a FAIL or UNSETTLED finding. `first.finding` is filled in here. */
finding *trial_mismatch(trial *t, level at, verdict v, judge_spot first, uint64_t extent,
                        const char *cause, const char *format, ...) G_GNUC_PRINTF(7, 8);

/* Makes a FAIL UNSETTLED if the scene declares an open rule. */
void trial_allow_open_rule(const trial *t, finding *f);

/* For a check at level `at` that found no mismatch: PASS, or SKIP if it rests on the glue. */
void trial_agree(trial *t, level at);

/* A SKIP for pins that the adapter lacks. */
void trial_lack_pins(trial *t, level at, pin_set lacking);

/* The model, far enough before `time` for explain.h. Free it with g_free(). */
player *trial_snapshot(const trial *t, int64_t time);

/* "1 pixel" or "4,210 pixels". */
typedef struct {
    char text[64];
} phrase;
phrase phrase_count(uint64_t count, const char *noun);

/* "4 cycles late", "1 cycle early" or "on time". */
phrase phrase_offset(int64_t cycles);

/* The cause of a mismatch that variant 1 << index explains, and the note that says so. */
phrase variant_cause(unsigned index);
void variant_note(finding *f, unsigned index);

#endif
