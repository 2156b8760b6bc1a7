#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): it is libc's own switch.
#endif
#include "bench.h"

#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PIPELINE = BENCH_MAX_LATENCY + 1,
    STATUS_OFFSET = offsetof(dotclock_pins, vcount),
    STATUS_BYTES = offsetof(dotclock_pins, dma_video) + 1 - STATUS_OFFSET,
};

/* What a copy of the process changes here, the original does not see. */
static struct {
    bench_shared *shared;
    void (*end_scene)(void);
    int bell;
    bool given[BENCH_BELLS]; /* To a snapshot. */
    bench_inputs inputs;
    int64_t now, run_start;
    int64_t busy_from;     /* Until this cycle only a change of the outputs is of interest. */
    unsigned tick;         /* Of the fast clock, in this cycle. */
    dotclock_pins earlier; /* The pulses and the pixel of this cycle's earlier ticks. */
    bool carrying;         /* It has any. */
    dotclock_pins sampled;
    uint32_t unknown; /* In this cycle. */
    bool waiting;
    int64_t since;
    int64_t reply_due; /* Of the last access. */
    struct {
        bool due;
        bench_reply reply;
    } pipeline[PIPELINE]; /* By the cycle in which the read data comes. */
} bench;

static pid_t copy_process(void) {
    const pid_t copy = fork();
    if (copy < 0) {
        perror("cannot copy the simulation");
        _exit(1);
    }
    if (copy == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return copy;
}

/* The harness knows that a process has ended when nobody holds its bell. */
static void leave_snapshot(void) {
    const int bell = BENCH_FIRST_BELL_FD + (int)bench.shared->snapshot;
    if (copy_process()) {
        close(bell);
        bench.given[bench.shared->snapshot] = true;
        return;
    }
    for (int other = 0; other < BENCH_BELLS; other++)
        if (!bench.given[other] && other != (int)bench.shared->snapshot)
            close(BENCH_FIRST_BELL_FD + other);
    bench.bell = bell;
}

static void branch(void) {
    const pid_t copy = copy_process();
    if (copy == 0)
        return;
    int status = 0;
    waitpid(copy, &status, 0);
    if (bench.shared->command != BENCH_RETURN) {
        bench.shared->copy_status = status;
        bench.shared->copy_ended = true;
        _exit(1);
    }
}

static void await_run(void) {
    bench_shared *shared = bench.shared;
    do {
        fflush(NULL);
        shared->now = bench.now;
        shared->waiting = bench.waiting;
        shared->since = bench.since;
        char bell = 0;
        if (write(bench.bell, &bell, 1) != 1 || read(bench.bell, &bell, 1) != 1)
            _exit(0);
        if (shared->command == BENCH_RETURN) {
            if (bench.end_scene)
                bench.end_scene();
            _exit(0);
        }
        if (shared->command == BENCH_SNAPSHOT)
            leave_snapshot();
        else if (shared->command == BENCH_BRANCH)
            branch();
    } while (shared->command != BENCH_RUN);
    shared->completed = shared->reply_count = shared->sample_count = shared->pixel_count = 0;
    bench.run_start = bench.now;
}

static void drive_bus(void) {
    const bench_shared *shared = bench.shared;
    const bench_access *next = &shared->accesses[shared->completed];
    bench.inputs.reset = bench.now < 0;
    bench.inputs.tracing = bench.now >= shared->trace_from;
    bench.inputs.requesting = shared->completed < shared->access_count && next->time <= bench.now;
    if (!bench.inputs.requesting)
        return;
    bench.inputs.request = next->request;
    if (!bench.waiting)
        bench.since = bench.now;
    bench.waiting = true;
}

static void drive_clocks(void) {
    const unsigned ratio = bench.shared->ratio;
    bench.inputs.clock_at_rise = 2 * bench.tick < ratio;
    bench.inputs.clock_at_fall = 2 * bench.tick + 1 < ratio;
    bench.inputs.enable = bench.tick + 1 == ratio;
}

static void watch_bus(const dotclock_pins *pins) {
    bench_shared *shared = bench.shared;
    if (bench.waiting && pins->bus_ready) {
        bench.reply_due = bench.now + shared->latency;
        const size_t slot = (uint64_t)bench.reply_due % PIPELINE;
        bench.pipeline[slot].due = true;
        bench.pipeline[slot].reply = (bench_reply){.start = bench.since, .end = bench.now};
        bench.waiting = false;
        shared->completed++;
    }
    const size_t slot = (uint64_t)bench.now % PIPELINE;
    if (bench.pipeline[slot].due) {
        bench_reply *reply = &shared->replies[shared->reply_count++];
        *reply = bench.pipeline[slot].reply;
        reply->data = pins->bus_rdata;
        reply->lanes = pins->bus_rlanes;
        bench.pipeline[slot].due = false;
    }
}

static void watch_status(const dotclock_pins *pins) {
    bench_shared *shared = bench.shared;
    if (bench.now < shared->record_from && bench.now != bench.run_start && !bench.unknown &&
        !memcmp((const char *)pins + STATUS_OFFSET, (const char *)&bench.sampled + STATUS_OFFSET,
                STATUS_BYTES))
        return;
    bench.sampled = *pins;
    shared->samples[shared->sample_count++] = (bench_sample){bench.now, *pins, bench.unknown};
    bench.unknown = 0;
}

static bool has_pulse(const dotclock_pins *pins) {
    return pins->irq_vblank || pins->irq_hblank || pins->irq_vcount || pins->dma_vblank ||
           pins->dma_hblank || pins->dma_video || pins->pixel_valid;
}

/* A pulse or a pixel that lasts one fast tick counts for its whole cycle. */
static void carry_pulses(dotclock_pins *to, const dotclock_pins *from) {
    to->irq_vblank |= from->irq_vblank;
    to->irq_hblank |= from->irq_hblank;
    to->irq_vcount |= from->irq_vcount;
    to->dma_vblank |= from->dma_vblank;
    to->dma_hblank |= from->dma_hblank;
    to->dma_video |= from->dma_video;
    if (from->pixel_valid && !to->pixel_valid) {
        to->pixel_valid = 1;
        to->pixel_x = from->pixel_x;
        to->pixel_y = from->pixel_y;
        to->pixel_color = from->pixel_color;
    }
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* The first cycle in which the bench has work whatever the core does, if only to prepare the next.
 */
static int64_t first_busy_cycle(void) {
    const bench_shared *shared = bench.shared;
    if (bench.waiting || bench.now <= bench.reply_due || bench.now == bench.run_start ||
        bench.inputs.reset)
        return bench.now;
    int64_t next = earlier(shared->until, shared->record_from);
    if (shared->completed < shared->access_count)
        next = earlier(next, shared->accesses[shared->completed].time);
    if (!bench.inputs.tracing)
        next = earlier(next, shared->trace_from);
    return next - 1;
}

static void end_cycle(const dotclock_pins *outputs) {
    dotclock_pins merged;
    if (bench.carrying) {
        merged = *outputs;
        carry_pulses(&merged, &bench.earlier);
        bench.earlier = (dotclock_pins){0};
        bench.carrying = false;
        outputs = &merged;
    }
    watch_bus(outputs);
    watch_status(outputs);
    bench.tick = 0;
    bench.shared->now = ++bench.now;
    if (bench.now >= bench.shared->until)
        await_run();
    drive_bus();
    bench.busy_from = has_pulse(outputs) ? bench.now : first_busy_cycle();
}

void bench_unknown(uint32_t pins) {
    bench.unknown |= pins;
}

void bench_tick(const dotclock_pins *outputs) {
    bench_shared *shared = bench.shared;
    if (outputs->pixel_valid)
        shared->pixels[shared->pixel_count++] =
            (bench_pixel){(uint16_t)(bench.now - bench.run_start), (uint16_t)bench.tick,
                          outputs->pixel_color, outputs->pixel_x, outputs->pixel_y};
    if (bench.inputs.enable) {
        end_cycle(outputs);
    } else {
        if (has_pulse(outputs)) {
            carry_pulses(&bench.earlier, outputs);
            bench.carrying = true;
        }
        bench.busy_from = bench.now;
        bench.tick++;
    }
    drive_clocks();
}

bool bench_idle_tick(void) {
    if (bench.now >= bench.busy_from)
        return false;
    bench.tick++;
    if (bench.inputs.enable) {
        bench.tick = 0;
        bench.shared->now = ++bench.now;
    }
    drive_clocks();
    return true;
}

/* The whole process group is told to end. Each waits for its copies, or they would be orphans. */
static void end_with_copies(int signal_number) {
    (void)signal_number;
    while (wait(NULL) > 0)
        continue;
    _exit(0);
}

/* Starts each line that the core prints in a scene with its frame:line:cycle. */
static ssize_t print_dated(void *unused, const char *text, size_t size) {
    static bool in_line;
    (void)unused;
    const int64_t time = bench.now - bench.shared->origin + 2 * (int64_t)DOTCLOCK_FRAME_CYCLES;
    const int in_frame = (int)(time % DOTCLOCK_FRAME_CYCLES);
    for (const char *end = text + size, *next; text < end; text = next) {
        next = memchr(text, '\n', (size_t)(end - text));
        next = next ? next + 1 : end;
        if (bench.shared->origin && !in_line)
            dprintf(STDOUT_FILENO, "%d:%d:%d ", (int)(time / DOTCLOCK_FRAME_CYCLES) - 2,
                    in_frame / DOTCLOCK_LINE_CYCLES, in_frame % DOTCLOCK_LINE_CYCLES);
        dprintf(STDOUT_FILENO, "%.*s", (int)(next - text), text);
        in_line = next[-1] != '\n';
    }
    return (ssize_t)size;
}

const bench_inputs *bench_start(void (*end_scene)(void)) {
    bench.shared =
        mmap(NULL, sizeof *bench.shared, PROT_READ | PROT_WRITE, MAP_SHARED, BENCH_MEMORY_FD, 0);
    if (bench.shared == MAP_FAILED) {
        fputs("this simulation only runs under dotclock\n", stderr);
        _exit(2);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* A $stop would leave a core file. */
    fflush(stdout);
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = print_dated});
    setvbuf(stdout, NULL, _IOLBF, 0); /* A crash would lose its last words. */
    bench.bell = BENCH_FIRST_BELL_FD + BENCH_ORIGINAL;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGTERM, end_with_copies);
    bench.end_scene = end_scene;
    bench.inputs.ratio = bench.shared->ratio;
    bench.now = bench.busy_from = -BENCH_RESET_CYCLES;
    await_run();
    drive_bus();
    drive_clocks();
    return &bench.inputs;
}
