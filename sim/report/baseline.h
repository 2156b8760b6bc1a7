/* A baseline: an earlier JSON report, against which only what is new fails. */
#ifndef SIM_REPORT_BASELINE_H
#define SIM_REPORT_BASELINE_H

#include "report/run.h"

typedef struct baseline baseline;

/* It must be the report of a whole run of the same command. */
baseline *baseline_read(const char *path, const char *command_name, GError **error);
void baseline_free(baseline *b);

/* Excuses each mismatch whose outputs were all wrong with the same values. An open rule no longer
 * excuses what passed. */
void baseline_apply(const baseline *b, const run_record *run, result *r);

/* What it checked and the run does not becomes a problem, and what was fixed a remark. */
void baseline_compare(const baseline *b, run_record *run);

#endif
