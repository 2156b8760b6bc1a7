#include "device/adapter/simulation.h"

#include "base/error.h"
#include "base/text.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    HEAD_BYTES = 256 << 10,
    TAIL_BYTES = 4096,
    KEPT_LINES = 16,
    TICK_MILLISECONDS = 250,
    TICKS_PER_SECOND = 1000 / TICK_MILLISECONDS,
    START_PATIENCE = 10, /* Times the timeout: GHDL compiles the design as it starts. */
};

/* Returns whether there was any. */
static bool read_output(simulation *sim) {
    char buffer[65536];
    const ssize_t size = read(sim->channels[CHANNEL_OUTPUT], buffer, sizeof buffer);
    if (size <= 0)
        return false;
    g_string_append_len(sim->printed, buffer, size);
    const size_t excess = MAX(sim->printed->len, HEAD_BYTES + TAIL_BYTES) - HEAD_BYTES - TAIL_BYTES;
    if (excess)
        g_string_erase(sim->printed, HEAD_BYTES, (gssize)excess);
    sim->omitted += excess;
    return true;
}

static bool read_trace(const simulation *sim) {
    char buffer[65536];
    const ssize_t size = read(sim->channels[CHANNEL_TRACE], buffer, sizeof buffer);
    g_string_append_len(sim->dumped, buffer, MAX(size, 0));
    if (sim->inside)
        hierarchy_take(sim->inside, sim->dumped);
    return size > 0;
}

char *simulation_log(const simulation *sim) {
    g_autoptr(GString) text = g_string_new_len(sim->printed->str, (gssize)sim->printed->len);
    g_autofree char *gap =
        g_strdup_printf("\n[%s bytes left out]\n", count_format(sim->omitted).text);
    if (sim->omitted)
        g_string_insert(text, HEAD_BYTES, gap);
    return text->len ? g_utf8_make_valid(text->str, (gssize)text->len) : NULL;
}

/* The end of what the core printed, each line indented and after a line break. */
static char *last_output(simulation *sim) {
    while (read_output(sim))
        continue;
    const size_t tail = MIN(sim->printed->len, TAIL_BYTES);
    g_autofree char *text =
        g_utf8_make_valid(sim->printed->str + sim->printed->len - tail, (gssize)tail);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    const size_t count = g_strv_length(lines);
    g_autofree char *last =
        g_strjoinv("\n  ", lines + (count > KEPT_LINES ? count - KEPT_LINES : 0));
    return g_strconcat(count ? "\n  " : "", last, NULL);
}

static bool fail_ended(simulation *sim, GError **error) {
    const int own = (sim->chosen == BENCH_ORIGINAL ? process_wait : process_kill)(&sim->child);
    const int status = sim->shared->copy_ended ? sim->shared->copy_status : own;
    g_autofree char *ending = process_status_text(status);
    g_autofree char *last = last_output(sim);
    const char *finish = sim->adapter->language == LANGUAGE_VHDL ? "finish or stop" : "$finish";
    return status == 0 ? fail(error, "the core ended the simulation with %s%s", finish, last)
                       : fail(error, "the core crashed: its simulation %s%s", ending, last);
}

/* Patience is counted in ticks, so that time spent suspended is not taken for a hang. */
static bool await_bell(simulation *sim, unsigned seconds, GError **error) {
    struct pollfd watched[] = {{sim->channels[CHANNEL_BELLS + sim->chosen], POLLIN, 0},
                               {sim->channels[CHANNEL_OUTPUT], POLLIN, 0},
                               {sim->channels[CHANNEL_TRACE], POLLIN, 0}};
    int64_t seen = simulation_now(sim);
    gint64 last_tick = g_get_monotonic_time();
    for (unsigned idle = 0; idle < seconds * TICKS_PER_SECOND;) {
        if (poll(watched, G_N_ELEMENTS(watched), TICK_MILLISECONDS) < 0)
            continue;
        if (watched[1].revents && !read_output(sim))
            watched[1].fd = -1;
        if (watched[2].revents && !read_trace(sim))
            watched[2].fd = -1;
        char bell = 0;
        if (watched[0].revents)
            return read(watched[0].fd, &bell, 1) == 1 || fail_ended(sim, error);
        const gint64 now = g_get_monotonic_time();
        if (now - last_tick >= TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND) {
            idle = simulation_now(sim) == seen ? idle + 1 : 0;
            seen = simulation_now(sim);
            last_tick = now;
        }
    }
    process_kill(&sim->child);
    g_autofree char *last = last_output(sim);
    return fail(
        error,
        "the core hung: its simulation did not finish a cycle in %u s, as in a loop with no end%s",
        seconds, last);
}

bool simulation_command(simulation *sim, bench_command command, GError **error) {
    const int64_t before = simulation_now(sim);
    sim->shared->command = command;
    if (command == BENCH_BRANCH) {
        g_string_truncate(sim->printed, MIN(sim->greeting, HEAD_BYTES / 2));
        sim->omitted = 0;
    }
    send(sim->channels[CHANNEL_BELLS + sim->chosen], "", 1,
         MSG_NOSIGNAL); /* If it has gone, the wait tells why. */
    const bool done = await_bell(sim, sim->adapter->timeout, error);
    if (command == BENCH_RUN)
        *sim->cycles += (uint64_t)(simulation_now(sim) - before);
    return done;
}

bool simulation_snapshot(simulation *sim, unsigned snapshot, GError **error) {
    sim->shared->snapshot = snapshot;
    if (!simulation_command(sim, BENCH_SNAPSHOT, error))
        return false;
    sim->chosen = snapshot;
    const bool ready = await_bell(sim, sim->adapter->timeout, error);
    sim->chosen = BENCH_ORIGINAL;
    return ready;
}

bool simulation_choose(simulation *sim, unsigned snapshot, GError **error) {
    sim->chosen = snapshot;
    return simulation_command(sim, BENCH_REPORT, error);
}

/* Our end, and the bench's. */
static bool open_channel(size_t channel, int ends[2]) {
    if (channel == CHANNEL_TRACE || channel == CHANNEL_OUTPUT)
        return pipe2(ends, O_CLOEXEC) == 0;
    if (channel >= CHANNEL_BELLS)
        return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    ends[0] = memfd_create("dotclock-bench", MFD_CLOEXEC);
    ends[1] = fcntl(ends[0], F_DUPFD_CLOEXEC, 0);
    return ends[1] >= 0;
}

static bool connect_bench(simulation *sim, int theirs[CHANNELS]) {
    bool opened = true;
    for (size_t i = 0; i < CHANNELS; i++) {
        int ends[2] = {-1, -1};
        opened = opened && open_channel(i, ends);
        sim->channels[i] = ends[0];
        theirs[i] = ends[1];
    }
    const int file = sim->channels[CHANNEL_MEMORY];
    if (!opened || ftruncate(file, sizeof *sim->shared) != 0 ||
        fcntl(sim->channels[CHANNEL_OUTPUT], F_SETFL, O_NONBLOCK) != 0)
        return false;
    void *memory = mmap(NULL, sizeof *sim->shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        return false;
    sim->shared = memory;
    sim->shared->ratio = sim->adapter->clock_ratio;
    sim->shared->trace_from = INT64_MAX;
    sim->shared->latency = sim->adapter->read_latency;
    return true;
}

static bool start_child(simulation *sim, const build *b, const int *theirs, GError **error) {
    const process_options options = {.folder = sim->adapter->folder,
                                     .environment = (const char *const *)b->environment,
                                     .output = theirs[CHANNEL_OUTPUT],
                                     .errors = theirs[CHANNEL_OUTPUT],
                                     .extra = theirs,
                                     .extra_count = CHANNEL_OUTPUT};
    return process_start(&sim->child, (const char *const *)b->argv, &options, error);
}

simulation *simulation_start(const adapter *a, const build *b, uint64_t *cycles, GError **error) {
    g_autoptr(simulation) sim = g_new(simulation, 1);
    *sim = (simulation){.adapter = a,
                        .cycles = cycles,
                        .owner = getpid(),
                        .chosen = BENCH_ORIGINAL,
                        .dumped = g_string_new(NULL),
                        .printed = g_string_new(NULL)};
    int theirs[CHANNELS];
    const bool started = connect_bench(sim, theirs) ? start_child(sim, b, theirs, error)
                                                    : fail_errno(error, a->path, "start the core");
    for (size_t i = 0; i < G_N_ELEMENTS(theirs); i++)
        close(theirs[i]);
    return started && await_bell(sim, START_PATIENCE * a->timeout, error) ? g_steal_pointer(&sim)
                                                                          : NULL;
}

void simulation_free(simulation *sim) {
    if (sim->child.pid && sim->owner == getpid()) {
        kill(-sim->child.pid, SIGTERM);
        process_wait(&sim->child);
    }
    if (sim->shared)
        munmap(sim->shared, sizeof *sim->shared);
    for (size_t i = 0; i < CHANNELS; i++)
        close(sim->channels[i]);
    g_string_free(sim->dumped, true);
    g_string_free(sim->printed, true);
    g_free(sim);
}
