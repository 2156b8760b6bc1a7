/* What the results of a run come to: the counts, the score card and the causes that every report
 * shows. */
#ifndef SIM_REPORT_REVIEW_H
#define SIM_REPORT_REVIEW_H

#include "base/error.h"
#include "judge/faults.h"
#include "report/run.h"

/* A verdict after waivers and the baseline, from best to worst. */
typedef enum {
    OUTCOME_SKIP,
    OUTCOME_PASS,
    OUTCOME_UNSETTLED,
    OUTCOME_WAIVED,
    OUTCOME_KNOWN,
    OUTCOME_FAIL,
    OUTCOME_ERROR,
    OUTCOME_COUNT
} outcome;
extern const char *const outcome_names[OUTCOME_COUNT];

outcome finding_outcome(const finding *f);

/* Whether it bears on the exit status: it is at the run's level or below, or it is an ERROR. */
bool finding_counts(const run_record *run, const finding *f);

/* Whether the scene's pictures show it. At the status and wait levels they show something else. */
bool finding_pictured(const finding *f);

/* Whether anything was compared at one level. The cycle level is every pin, or nothing. */
bool result_checked_at(const result *r, level at);

bool outcome_fails(const run_record *run, outcome o);

/* That of the worst finding that counts. */
outcome result_outcome(const run_record *run, const result *r);

/* That of the worst finding at one level; false if it has none there. */
bool result_outcome_at(const run_record *run, const result *r, level at, outcome *worst);

/* The rows of the score card that it counts in at one level. */
feature_set result_rows(const result *r, level at);

typedef struct {
    unsigned passed, checked; /* Scenes. */
    unsigned scenes;          /* Also those that were skipped. */
    outcome worst;
    unsigned at_worst; /* Scenes with that outcome. */
} score;

/* The last row of the score card, which takes in every scene. */
enum { ALL_FEATURES = FEATURE_COUNT };

/* Findings with one cause and outcome. Reports show the first in full and list the rest. */
typedef struct {
    outcome outcome;
    bool counts;
    GArray *sightings; /* Of sighting, one for a scene. */
} cause_group;

typedef struct {
    const run_record *run;
    score card[ALL_FEATURES + 1][LEVEL_COUNT];
    GPtrArray *groups;              /* Of cause_group, the gravest first. */
    unsigned scenes[OUTCOME_COUNT]; /* By result_outcome(). */
    /* Each scene is one of these, and each of the run's problems has failed. */
    unsigned passed, failed, skipped;
    unsigned errors; /* Among the failed. */
    uint64_t cycles;
} review;

review *review_new(const run_record *run);
void review_free(review *v);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(review, review_free)

exit_status review_status(const review *v);

/* Whether a row, or a level's column, of the score card has anything in it. */
bool review_has_row(const review *v, unsigned row);
static inline bool review_has_level(const review *v, level at) {
    return v->card[ALL_FEATURES][at].scenes > 0;
}

static inline bool group_fails(const review *v, const cause_group *group) {
    return group->counts && outcome_fails(v->run, group->outcome);
}

static inline const sighting *group_sighting(const cause_group *group, size_t index) {
    return &g_array_index(group->sightings, sighting, index);
}

#endif
