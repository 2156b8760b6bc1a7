#include "device/adapter/setup.h"

#include "base/clock.h"
#include "device/adapter/play.h"

/* The warm-up draws at least its last few lines, which leave their mark on the BG bus. */
enum { SETTLE_CYCLES = (DOTCLOCK_LINES - DOTCLOCK_HEIGHT + 4) * DOTCLOCK_LINE_CYCLES };

static void add_words(scene *script, uint32_t address, const uint16_t *halves, size_t bytes,
                      bool with_zeros) {
    for (size_t i = 0; i < bytes / 2; i += 2) {
        const uint32_t word = halves[i] | (uint32_t)halves[i + 1] << 16;
        if (word || with_zeros)
            scene_add_write(script, 0, DOTCLOCK_WORD, address + 2 * (uint32_t)i, word);
    }
}

/* The windows need their registers for a whole frame, so those go first. DISPCNT goes last, so that
 * no fetch holds up the memories. */
static bool load(simulation *sim, const scene_setup *setup, bool with_zeros, GError **error) {
    g_autoptr(scene) script = scene_new("set-up");
    add_words(script, DOTCLOCK_IO + DOTCLOCK_DISPSTAT, &setup->registers[DOTCLOCK_DISPSTAT / 2],
              DOTCLOCK_IO_BYTES - DOTCLOCK_DISPSTAT, true);
    add_words(script, DOTCLOCK_PRAM, setup->pram, sizeof setup->pram, with_zeros);
    add_words(script, DOTCLOCK_OAM, setup->oam, sizeof setup->oam, with_zeros);
    add_words(script, DOTCLOCK_VRAM, setup->vram, sizeof setup->vram, with_zeros);
    add_words(script, DOTCLOCK_IO, setup->registers, DOTCLOCK_DISPSTAT, true);
    return play_script(sim, script, NULL, error);
}

static int64_t next_frame(int64_t time, int64_t offset) {
    return offset + time_at(time_split(time - offset - 1).frame + 1, 0, 0);
}

bool setup_clear(simulation *sim, GError **error) {
    g_autoptr(scene) blank = scene_new("clear");
    /* A core's own reset may outlast the bench's. */
    return play_idle(sim, DOTCLOCK_LINE_CYCLES, error) && load(sim, &blank->setup, true, error);
}

bool setup_await_frame(simulation *sim, int64_t offset, int64_t steady, GError **error) {
    const int64_t earliest = MAX(simulation_now(sim), steady - DOTCLOCK_FRAME_CYCLES);
    return play_idle(sim, next_frame(earliest, offset), error);
}

bool setup_scene(simulation *sim, const scene *s, int64_t *origin, GError **error) {
    const int64_t start = simulation_now(sim);
    if (!load(sim, &s->setup, false, error))
        return false;
    *origin = next_frame(simulation_now(sim) + SETTLE_CYCLES, start);
    return true;
}
