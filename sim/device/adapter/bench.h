/* The bench: the clocks, the bus driver and the collector that run inside the simulator's process,
 * for Verilator and GHDL alike. It is compiled with the user's core.
 *
 * The harness fills in a command in shared memory and rings a bell, a byte on a socket. The bench
 * carries it out and rings back. Its time counts cycles from the release of reset. */
#ifndef SIM_DEVICE_ADAPTER_BENCH_H
#define SIM_DEVICE_ADAPTER_BENCH_H

#include "dotclock/dotclock.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BENCH_SNAPSHOTS = 11,
    BENCH_ORIGINAL = BENCH_SNAPSHOTS, /* The process that was started, from which they are taken. */
    BENCH_BELLS,                      /* Each of those has its own. */
    BENCH_MEMORY_FD = 3,
    BENCH_TRACE_FD = 4,    /* A traced build writes its VCD here. */
    BENCH_COVERAGE_FD = 5, /* One for coverage writes its counts here as a scene ends. */
    BENCH_FIRST_BELL_FD = 6,
    BENCH_UNKNOWN_COLOR = 0x8001, /* As PIXEL_UNKNOWN. */
    BENCH_BATCH = 16384,          /* The most cycles of a command. */
    BENCH_MAX_RATIO = 16,
    BENCH_MAX_LATENCY = 7,
    BENCH_RESET_CYCLES = 64,
};

typedef enum {
    BENCH_RUN,
    BENCH_REPORT,   /* Only tells its time. */
    BENCH_SNAPSHOT, /* Leaves a copy of the process, which answers to the bell `snapshot`. */
    BENCH_BRANCH,   /* Goes on in a copy of the process, while this one waits. */
    BENCH_RETURN,   /* Ends that copy. This one goes on as it was. */
} bench_command;

typedef struct {
    int64_t time; /* Its earliest start. */
    dotclock_request request;
} bench_access;

typedef struct {
    int64_t start, end;
    uint32_t data;
    uint8_t lanes;
} bench_reply;

typedef struct {
    int64_t time;
    dotclock_pins pins;
    uint32_t
        unknown; /* A pin_set of those that are X or Z. Pixels and replies have their own way. */
} bench_sample;

typedef struct {
    uint16_t cycle; /* From the start of the run. */
    uint16_t tick;  /* Of the fast clock, in that cycle. */
    uint16_t color;
    uint8_t x, y;
} bench_pixel;

typedef struct {
    /* From the harness. */
    bench_command command;
    unsigned ratio, latency, snapshot;
    int64_t until;       /* Run to this cycle. */
    int64_t record_from; /* From here every cycle is sampled; before, only a change of status. */
    int64_t trace_from;
    int64_t origin; /* Of the scene, by which what the core prints is dated; or 0 outside one. */
    uint32_t access_count;

    /* From the bench. */
    volatile int64_t now;
    uint32_t completed; /* Accesses. The next, if it has begun, must lead the next run's list. */
    bool waiting;       /* It has begun, */
    int64_t since;      /* in this cycle. */
    uint32_t reply_count, sample_count, pixel_count;
    bool copy_ended; /* Without being told to, */
    int copy_status; /* and with this wait status. */

    bench_access accesses[BENCH_BATCH];
    bench_reply replies[BENCH_BATCH]; /* Each comes `latency` cycles after its access's end. */
    bench_sample samples[BENCH_BATCH];
    bench_pixel pixels[BENCH_BATCH * BENCH_MAX_RATIO];
} bench_shared;

/* The wrapper's inputs in one period of the fast clock. The 16.78 MHz clock takes a level as the
 * fast one rises and another as it falls. All else changes between those two edges. */
typedef struct {
    dotclock_request request;
    bool clock_at_rise, clock_at_fall;
    bool enable, reset, requesting;
    bool tracing;
    unsigned ratio;
} bench_inputs;

/* Half a period of the fast clock, in femtoseconds. In a trace, it first rises at that time. */
static inline int64_t bench_half_period(unsigned ratio) {
    return 2 * (int64_t)(14901000 / ratio);
}

/* Waits for the first run. The inputs stay at this address. `end_scene` may be NULL. */
const bench_inputs *bench_start(void (*end_scene)(void));

/* Before bench_tick(): these pins, a pin_set, are X or Z in that period. */
void bench_unknown(uint32_t pins);

/* Takes the outputs at the end of a period of the fast clock, and sets the inputs for the next. */
void bench_tick(const dotclock_pins *outputs);

/* A quick way through most periods, for when the status pins, the requests and pixel_valid are as
 * bench_tick() last saw them. Only the clocks and the enable change. False if it is needed anyway.
 */
bool bench_idle_tick(void);

#ifdef __cplusplus
}
#endif
#endif
