#include "device/adapter/setup.h"

#include "base/clock.h"
#include "scene/player.h"

#include <string.h>

enum { MOSAIC_HEIGHTS = 0xF0F0 };

unsigned warm_up_latest(const scene *s, int64_t load_time) {
    const uint16_t *registers = s->setup.registers;
    /* A core that fails to zero a mosaic counter carries the count of all earlier lines. */
    if (registers[DOTCLOCK_MOSAIC / 2] & MOSAIC_HEIGHTS)
        return 0;
    const int64_t start = MAX(0, DOTCLOCK_FRAME_CYCLES - WARM_UP_LEAST_CYCLES - load_time);
    unsigned latest = time_split(start).line;
    /* One that sets or clears a window's flag wrongly must meet each edge, as in a whole warm-up.
     * That begins just after the edge of line 0. */
    const uint8_t *edges = (const uint8_t *)&registers[DOTCLOCK_WIN0V / 2];
    for (size_t i = 0; i < 2 * sizeof *registers; i++)
        if (edges[i])
            latest = MIN(latest, edges[i] - 1U);
    return latest;
}

/* The model as a cleared core would be after it took the set-up on a line of the warm-up. */
static player *set_up_late(const scene *s, unsigned line) {
    g_autoptr(scene) blank = scene_new("cleared");
    player *p = player_new(s, 0);
    p->scene = blank;
    player_run(p, time_at(-1, line, 0), NULL);
    p->scene = s;
    for (unsigned i = 0; i < G_N_ELEMENTS(s->setup.registers); i++)
        dotclock_poke16(&p->ppu, DOTCLOCK_IO + 2 * i, s->setup.registers[i]);
    return p;
}

bool warm_up_suffices(const scene *s, unsigned line) {
    g_autofree player *whole = player_new(s, 0);
    g_autofree player *late = set_up_late(s, line);
    player_run(whole, 0, NULL);
    player_run(late, 0, NULL);
    dotclock_pins pins[2][DOTCLOCK_LINE_CYCLES];
    for (const int64_t end = scene_judged_end(s); whole->now < end;) {
        player_run(whole, whole->now + DOTCLOCK_LINE_CYCLES, pins[0]);
        player_run(late, whole->now, pins[1]);
        if (memcmp(pins[0], pins[1], sizeof pins[0]) != 0)
            return false;
    }
    return true;
}
