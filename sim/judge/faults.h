/* The list of faults: the mismatches of a whole run, folded into one entry for each thing to fix.
 */
#ifndef SIM_JUDGE_FAULTS_H
#define SIM_JUDGE_FAULTS_H

#include "judge/result.h"

/* How a mismatch belongs to its entry. */
typedef enum {
    ROLE_LEAD,    /* It is the most basic. Its verdict and rule are the entry's. */
    ROLE_ECHO,    /* The same fault: it has the lead's cause, or its check's family. */
    ROLE_RELATED, /* Another check of the same rule that fails, though all it needs passes. */
    ROLE_BLOCKED, /* It needs what fails here, so it says nothing until that is fixed. */
    ROLE_ANY
} role;

typedef struct {
    const result *result;
    const finding *finding;
    role role;
} sighting;

static inline sighting *sighting_at(const GArray *sightings, size_t index) {
    return &g_array_index(sightings, sighting, index);
}

typedef struct {
    sighting lead;
    GArray *members; /* Of sighting, in order of role, and so with the lead first. */
} fault;

/* An empty array that owns its faults, and a new one at its end. */
GPtrArray *faults_new(void);
fault *faults_add(GPtrArray *faults, sighting lead);

typedef bool finding_filter(const finding *f, const void *context);

/* Of fault, in the order in which to fix them, and those that are UNSETTLED after those that FAIL.
 * Each mismatch that `wanted` (or NULL) lets through is in exactly one. The results must outlive
 * the list. */
GPtrArray *faults_find(result *const *results, size_t count, finding_filter *wanted,
                       const void *context);

#endif
