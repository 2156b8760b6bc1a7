#include "device/adapter/setup.h"

#include "base/clock.h"
#include "device/adapter/play.h"

/* The lines of the snapshots. They lie closest where most scenes need them. */
static const uint8_t snapshot_lines[BENCH_SNAPSHOTS] = {0,   32,  64,  96,  112, 124,
                                                        132, 140, 144, 148, 152};

enum { ALL_WORDS = sizeof(scene_setup) / 4 };

static void add_words(scene *script, uint32_t address, const uint16_t *halves, size_t bytes,
                      bool with_zeros) {
    for (size_t i = 0; i < bytes / 2; i += 2) {
        const uint32_t word = halves[i] | (uint32_t)halves[i + 1] << 16;
        if (word || with_zeros)
            scene_add_write(script, 0, DOTCLOCK_WORD, address + 2 * (uint32_t)i, word);
    }
}

/* The windows count lines, so the registers go first. DISPCNT goes last, so that no fetch holds up
 * the memories. */
static scene *loading(const scene_setup *setup, bool with_zeros) {
    scene *script = scene_new("set-up");
    add_words(script, DOTCLOCK_IO + DOTCLOCK_DISPSTAT, &setup->registers[DOTCLOCK_DISPSTAT / 2],
              DOTCLOCK_IO_BYTES - DOTCLOCK_DISPSTAT, true);
    add_words(script, DOTCLOCK_PRAM, setup->pram, sizeof setup->pram, with_zeros);
    add_words(script, DOTCLOCK_OAM, setup->oam, sizeof setup->oam, with_zeros);
    add_words(script, DOTCLOCK_VRAM, setup->vram, sizeof setup->vram, with_zeros);
    add_words(script, DOTCLOCK_IO, setup->registers, DOTCLOCK_DISPSTAT, true);
    return script;
}

/* The first cycle from `time` on in which a line starts. */
static int64_t next_start(const setup_state *state, int64_t time, unsigned line) {
    const int64_t first = state->offset + time_at(0, line, 0);
    return first + time_at(time_split(time - first - 1).frame + 1, 0, 0);
}

static int64_t snapshot_time(const setup_state *state, unsigned snapshot) {
    return next_start(state, state->earliest, snapshot_lines[snapshot]);
}

bool setup_clear(simulation *sim, GError **error) {
    g_autoptr(scene) blank = scene_new("clear");
    g_autoptr(scene) script = loading(&blank->setup, true);
    /* A core's own reset may outlast the bench's. */
    return play_idle(sim, DOTCLOCK_LINE_CYCLES, error) && play_script(sim, script, NULL, error);
}

bool setup_begin(setup_state *state, simulation *sim, GError **error) {
    *state = (setup_state){state->offset, state->steady, sim, .latest = BENCH_SNAPSHOTS - 1};
    if (!setup_clear(sim, error))
        return false;
    sim->greeting = sim->printed->len;
    state->clearing = simulation_now(sim) - DOTCLOCK_LINE_CYCLES;
    state->earliest =
        MAX(simulation_now(sim), next_start(state, state->steady, 0) - DOTCLOCK_FRAME_CYCLES);
    return true;
}

/* The original runs only as far as some scene has needed, and leaves the snapshots on its way. */
static bool take_snapshots(setup_state *state, unsigned wanted, GError **error) {
    while (!state->taken[wanted]) {
        unsigned next = wanted;
        for (unsigned i = 0; i < BENCH_SNAPSHOTS; i++)
            if (!state->taken[i] && snapshot_time(state, i) < snapshot_time(state, next))
                next = i;
        if (!simulation_choose(state->sim, BENCH_ORIGINAL, error) ||
            !play_idle(state->sim, snapshot_time(state, next), error) ||
            !simulation_snapshot(state->sim, next, error))
            return false;
        state->taken[next] = true;
    }
    return true;
}

static unsigned choose_snapshot(const setup_state *state, const scene *s, size_t words) {
    const int64_t load_time = state->clearing * (int64_t)words / ALL_WORDS;
    const unsigned latest = state->sim->adapter->whole_warm_up ? 0 : warm_up_latest(s, load_time);
    unsigned snapshot = state->latest;
    while (snapshot_lines[snapshot] > latest)
        snapshot--;
    return snapshot && warm_up_suffices(s, snapshot_lines[snapshot]) ? snapshot : 0;
}

bool setup_scene(setup_state *state, const scene *s, int64_t *origin, GError **error) {
    simulation *sim = state->sim;
    g_autoptr(scene) script = loading(&s->setup, false);
    for (unsigned snapshot = choose_snapshot(state, s, script->accesses->len);; snapshot--) {
        if (!take_snapshots(state, snapshot, error) || !simulation_choose(sim, snapshot, error) ||
            !simulation_command(sim, BENCH_BRANCH, error))
            return false;
        sim->shared->origin = next_start(state, simulation_now(sim) + 1, 0);
        if (!play_script(sim, script, NULL, error))
            return false;
        sim->shared->origin = next_start(state, simulation_now(sim) + WARM_UP_LEAST_CYCLES, 0);
        state->used = snapshot;
        *origin = sim->shared->origin;
        if (snapshot == 0 || *origin - snapshot_time(state, snapshot) < DOTCLOCK_FRAME_CYCLES)
            return true;
        /* The bus was slower than when it cleared. An earlier start costs less than a frame. */
        if (!simulation_command(sim, BENCH_RETURN, error))
            return false;
    }
}
