#include "judge/sweep/experiment.h"

#include "base/clock.h"
#include "base/error.h"
#include "scene/address.h"
#include "trace/history.h"

#include <string.h>

enum {
    STRIDE = 7, /* It shares no factor with a tile's 32 cycles, so it meets every phase. */
    STRIDE_END = DOTCLOCK_CYCLE_HBLANK - 5,
    FOCUS_BEFORE = 52,
    FOCUS_CYCLES = 64,
    CONTROL_CYCLE = 1100,
    CHANGE_LINE = 170, /* The next probe is set up here, long before its enables must count. */
};

/* The polynomial shuffles 128 or 160 lines. In any regular order, the writes could look the same to
 * two cores whose cycles are a line apart. */
static void place(experiment *e, unsigned index, int cycle) {
    const unsigned line = (61 + 10 * index) * index % e->lines;
    e->writes[line] = time_at(0, line, time_split(cycle).cycle);
}

static void spread(experiment *e, unsigned first, int from, int to) {
    for (unsigned i = first; i < e->lines; i++)
        place(e, i, from + (to - from) * (int)(i - first + 1) / (int)(e->lines - first + 1));
}

void experiment_plan(experiment *e, const probe *p) {
    /* Cores that sample once a line mostly do so as H-blank begins or ends. */
    static const int favourites[] = {1004, 1005, 1006, 1007, 1008, 1230, 1231};
    e->probe = p;
    e->lines = probe_lines(p);
    unsigned index = 0;
    for (; index * STRIDE <= STRIDE_END && index < e->lines * 9 / 10; index++)
        place(e, index, (int)index * STRIDE);
    const int covered = (int)(index - 1) * STRIDE;
    for (size_t i = 0; i < G_N_ELEMENTS(favourites); i++)
        place(e, index++, favourites[i]);
    spread(e, index, covered, DOTCLOCK_LINE_CYCLES);
}

void experiment_focus(experiment *e, const probe *p, int focus) {
    const int from = focus - FOCUS_BEFORE;
    e->probe = p;
    e->lines = probe_lines(p);
    for (int i = 0; i < FOCUS_CYCLES; i++)
        place(e, i, from + i);
    spread(e, FOCUS_CYCLES, from + FOCUS_CYCLES - 1, from + DOTCLOCK_LINE_CYCLES);
}

void experiment_control(experiment *e, const probe *p) {
    e->probe = p;
    e->lines = 2;
    for (unsigned i = 0; i < e->lines; i++)
        e->writes[i] = time_at(0, (i + 1) * CONTROL_BAND - 1, CONTROL_CYCLE);
}

static uint16_t value_written(const probe *p, unsigned line) {
    const unsigned which = !(line % 2);
    return p->values[which] + p->per_line[which] * (line + 1);
}

static void add_set_up(scene *s, uint32_t time, const probe *p) {
    g_autoptr(scene) own = probe_scene(p, 0);
    for (unsigned offset = 0; offset < DOTCLOCK_IO_BYTES; offset += 4) {
        const uint16_t *halves = &own->setup.registers[offset / 2];
        scene_add_write(s, time, DOTCLOCK_WORD, DOTCLOCK_IO + offset,
                        halves[0] | (uint32_t)halves[1] << 16);
    }
}

static void add_writes(scene *s, int64_t start, const experiment *e) {
    const bool wide = address_owner(e->probe->address)->bytes == 4;
    for (unsigned line = 0; line < e->lines; line++)
        scene_add_write(s, (uint32_t)(start + e->writes[line]),
                        wide ? DOTCLOCK_WORD : DOTCLOCK_HALF, e->probe->address,
                        value_written(e->probe, line));
}

/* The probes' colours are pure, so this undoes the open rule blend-green, which is not timing. */
static void round_green(picture *p) {
    for (uint16_t *pixel = p->pixels; pixel < p->pixels + DOTCLOCK_PIXELS; pixel++) {
        const unsigned green = *pixel >> 5 & 31;
        if (*pixel != PIXEL_MISSING && (green == 1 || green == 30))
            *pixel ^= 1 << 5;
    }
}

bool experiments_run(experiment *const *list, size_t count, device *d, GError **error) {
    g_autoptr(scene) s = probe_scene(list[0]->probe, 0);
    g_autofree size_t *firsts = g_new(size_t, count);
    s->frames = (uint32_t)count;
    for (uint32_t frame = 0; frame < count; frame++) {
        if (frame)
            add_set_up(s, (uint32_t)time_at(frame - 1, CHANGE_LINE, 0), list[frame]->probe);
        firsts[frame] = s->accesses->len;
        add_writes(s, time_at(frame, 0, 0), list[frame]);
    }
    g_autoptr(capture) c = d->run(d, s, false, error);
    if (!c)
        return false;
    if (c->accesses->len < s->accesses->len)
        return fail(error, "the core did not complete a write on every line");
    for (uint32_t frame = 0; frame < count; frame++) {
        experiment *e = list[frame];
        e->actual = *capture_frame(c, frame);
        if (probe_has_effect(e->probe))
            round_green(&e->actual);
        for (unsigned line = 0; line < e->lines; line++)
            e->writes[line] = g_array_index(c->accesses, capture_access, firsts[frame] + line).end -
                              time_at(frame, 0, 0);
    }
    return true;
}

void experiment_draw(const experiment *e, unsigned variants, int delay, picture *out) {
    g_autoptr(scene) s = probe_scene(e->probe, 0);
    g_autoptr(history) h = history_new(s, variants);
    for (unsigned line = 0; line < e->lines; line++) {
        const change c = {e->writes[line] + 1 + delay, e->probe->address,
                          value_written(e->probe, line), 0};
        g_array_append_val(h->changes, c);
    }
    g_autoptr(capture) drawn = capture_new(1, false);
    history_replay(h, NULL, 0, drawn);
    *out = *capture_frame(drawn, 0);
}
