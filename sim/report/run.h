/* All that is known about one run of a command: what the JSON report holds. */
#ifndef SIM_REPORT_RUN_H
#define SIM_REPORT_RUN_H

#include "base/shard.h"
#include "judge/faults.h"

/* Something wrong with the run as a whole, such as a missing shard. */
typedef struct {
    verdict verdict; /* FAIL or ERROR. */
    char *name, *text;
} run_problem;

typedef struct {
    char *command, *version;
    char *device;     /* Empty until it is open. */
    char *options;    /* " --dut X --variant V", for commands that repeat a check; or NULL. */
    char *identity;   /* A digest of the core, or NULL. */
    GPtrArray *notes; /* Of lines, for the head. */
    level level;      /* The exit status follows this level and those below. */
    bool level_asked; /* Something must then be checked at that very level. */
    bool strict;
    unsigned variants;

    char *suite; /* A digest of the scenes of all shards, or NULL. */
    shard shard;
    uint64_t not_run; /* How many scenes were left when it stopped early. */
    bool whole;       /* It did not stop early and, if it was merged, it lacks no shard. */
    bool narrowed;    /* By --check or --failed. */
    bool merged;
    bool resumed;    /* It carries on from the report that was kept, whose results still hold. */
    bool has_values; /* Its mismatches list their wrong outputs, which those of 0.1.0 do not. */
    char *unmet;     /* Why nothing counts as checked, for the closing line; or NULL. */

    GPtrArray *results;  /* Of result. */
    GPtrArray *problems; /* Of run_problem. */
    GPtrArray *remarks;  /* Of lines for the foot, such as stale waivers. */
    GPtrArray *coverage; /* Of lines, after a merge: the total, and then what was missed. */
    double seconds;
} run_record;

run_record *run_new(const char *command_name);
void run_free(run_record *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_record, run_free)

void run_add_problem(run_record *run, verdict v, const char *name, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static inline result *run_result(const run_record *run, size_t index) {
    return g_ptr_array_index(run->results, index);
}

static inline GPtrArray *run_faults(const run_record *run, finding_filter *wanted,
                                    const void *context) {
    return faults_find((result *const *)run->results->pdata, run->results->len, wanted, context);
}

static inline const run_problem *run_problem_at(const run_record *run, size_t index) {
    return g_ptr_array_index(run->problems, index);
}

/* For a command that repeats a part of it. The bundled RTL, which has no identity, is always
 * strict. */
static inline const char *run_strict_option(const run_record *run) {
    return run->strict && run->identity ? " --strict" : "";
}

/* Whether it holds only some of its suite, so that nothing follows from what it lacks. */
static inline bool run_is_partial(const run_record *run) {
    return run->shard.count > 1 || !run->whole;
}

#endif
