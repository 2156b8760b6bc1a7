/* The list of faults: the mismatches of a whole run, folded into one entry for each thing to fix.
 */
#ifndef SIM_JUDGE_FAULTS_H
#define SIM_JUDGE_FAULTS_H

#include "judge/result.h"

typedef struct {
    const result *result;
    const finding *finding;
} sighting;

/* Each of the arrays is of sighting. */
typedef struct {
    sighting lead;   /* The most basic mismatch. Its verdict and rule are the entry's. */
    GArray *echoes;  /* The same fault: they have the lead's cause, or its check's family. */
    GArray *related; /* Other checks of the same rule that fail, though all they need passes. */
    GArray *blocked; /* They need what fails here, so they say nothing until it is fixed. */
} fault;

/* Of sighting: the lead, and then all the others. */
GArray *fault_members(const fault *entry);

typedef bool finding_filter(const finding *f, const void *context);

/* Of fault, in the order in which to fix them, and those that are UNSETTLED after those that FAIL.
 * Each mismatch that `wanted` (or NULL) lets through is in exactly one. `results` is of result, and
 * must outlive the list. */
GPtrArray *faults_find(const GPtrArray *results, finding_filter *wanted, const void *context);

#endif
