/* A built adapter running in a child process: the harness's end of bench.h. */
#ifndef SIM_DEVICE_ADAPTER_SIMULATION_H
#define SIM_DEVICE_ADAPTER_SIMULATION_H

#include "base/process.h"
#include "device/adapter/bench.h"
#include "device/adapter/compile/build.h"
#include "trace/waves/hierarchy.h"

/* The bench has these as its descriptors from 3 on, but the last as its standard output. */
enum {
    CHANNEL_MEMORY,
    CHANNEL_TRACE,
    CHANNEL_COVERAGE,
    CHANNEL_BELLS,
    CHANNEL_OUTPUT = CHANNEL_BELLS + BENCH_BELLS,
    CHANNELS
};

typedef struct {
    const adapter *adapter;
    bench_shared *shared;
    uint64_t *cycles; /* Counts those that it simulates. */
    process child;
    pid_t owner;
    int channels[CHANNELS];
    unsigned chosen;   /* The process that takes commands: a snapshot, or BENCH_ORIGINAL. */
    GString *dumped;   /* What a traced build has dumped, */
    hierarchy *inside; /* until there is this to take it. */
    GString *printed;  /* Of much, only the start and the end are kept, */
    uint64_t omitted;  /* and not this many bytes. */
    size_t greeting;   /* A branch forgets what was printed after so many. */
} simulation;

/* Starts it, at the beginning of reset. */
simulation *simulation_start(const adapter *a, const build *b, uint64_t *cycles, GError **error);

/* Ends it, unless this process only inherited it through fork(). */
void simulation_free(simulation *sim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(simulation, simulation_free)

/* Has the bench carry out a command. If the core hangs, crashes or finishes, it fails with the
 * cause and the core's last output, and the simulation is of no further use. */
bool simulation_command(simulation *sim, bench_command command, GError **error);

/* What the core printed as it started, and since the last branch; or NULL. */
char *simulation_log(const simulation *sim);

/* Has the original leave a snapshot of itself. */
bool simulation_snapshot(simulation *sim, unsigned snapshot, GError **error);

/* Turns to a snapshot, or back to BENCH_ORIGINAL. */
bool simulation_choose(simulation *sim, unsigned snapshot, GError **error);

/* The cycle that runs next. */
static inline int64_t simulation_now(const simulation *sim) {
    return sim->shared->now;
}

#endif
