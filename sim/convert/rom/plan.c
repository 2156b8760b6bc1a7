#include "convert/rom/plan.h"

#include "base/clock.h"
#include "base/picture.h"
#include "scene/player.h"

#include <string.h>

enum {
    LOAD_PARTS = DOTCLOCK_FRAME_CYCLES / PROGRAM_STRIDE,
    UNDO_LINE = DOTCLOCK_HEIGHT + 1,
    NO_LINE = 0xFF,
    LAST_WINDOW_CYCLE = 4 * (DOTCLOCK_COLUMNS - 1),
};

plan *plan_new(const scene *s, GError **error) {
    g_autoptr(plan) p = g_new0(plan, 1);
    p->scene = s;
    p->hashes = g_new(uint64_t, s->frames);
    p->times = g_array_new(false, false, sizeof(uint32_t));
    g_autofree player *model = player_new(s, 0);
    player_run(model, time_at(-1, UNDO_LINE, 0), NULL);
    memcpy(p->open, model->ppu.windows.vertical, sizeof p->open);
    for (uint32_t frame = 0; frame < s->frames; frame++) {
        while (player_advance(model, program_vblank(frame), NULL)) {
            const uint32_t time = (uint32_t)(model->now - 1);
            g_array_append_val(p->times, time);
        }
        p->hashes[frame] = picture_hash(dotclock_frame(&model->ppu));
    }
    memcpy(p->final.pram, model->ppu.pram, sizeof p->final.pram);
    memcpy(p->final.oam, model->ppu.oam, sizeof p->final.oam);
    memcpy(p->final.vram, model->ppu.vram, sizeof p->final.vram);
    player_run(model, player_end(model), NULL);
    return player_finished(model, error) ? g_steal_pointer(&p) : NULL;
}

void plan_free(plan *p) {
    g_free(p->hashes);
    g_array_unref(p->times);
    g_free(p);
}

int64_t plan_edge(int64_t time) {
    const unsigned cycle = time_split(time).cycle;
    if (cycle == DOTCLOCK_CYCLE_LINE_END)
        return time;
    return time - cycle + (cycle >= DOTCLOCK_CYCLE_HBLANK ? DOTCLOCK_CYCLE_HBLANK : -1);
}

/* Writes the words of `wanted` that are not in `held` already; NULL holds none. */
static void write_words(program *out, uint32_t base, const uint16_t *wanted, const uint16_t *held,
                        size_t bytes) {
    g_autofree scene_access *writes = g_new(scene_access, bytes / 4);
    size_t count = 0;
    for (size_t i = 0; i < bytes / 2; i += 2)
        if (!held || wanted[i] != held[i] || wanted[i + 1] != held[i + 1])
            writes[count++] = (scene_access){.address = base + 2 * i,
                                             .size = DOTCLOCK_WORD,
                                             .value = wanted[i] | (uint32_t)wanted[i + 1] << 16};
    program_write(out, writes, count);
}

static void write_registers(program *out, const uint16_t *registers) {
    write_words(out, DOTCLOCK_IO, registers, NULL, DOTCLOCK_IO_BYTES);
}

/* The blank frame also clears the window flags, as all the windows' edges are at 0. */
static void load(program *out, const scene_setup *setup) {
    static const uint16_t blank[DOTCLOCK_IO_BYTES / 2] = {DOTCLOCK_DISPCNT_BLANK};
    write_registers(out, blank);
    write_words(out, DOTCLOCK_PRAM, setup->pram, NULL, sizeof setup->pram);
    write_words(out, DOTCLOCK_OAM, setup->oam, NULL, sizeof setup->oam);
    const size_t part = sizeof setup->vram / LOAD_PARTS;
    for (size_t i = 0; i < LOAD_PARTS; i++) {
        write_words(out, DOTCLOCK_VRAM + i * part, setup->vram + i * part / 2, NULL, part);
        program_wait(out, out->due + PROGRAM_STRIDE);
    }
    write_registers(out, setup->registers);
}

/* A window's vertical flag outlasts a frame, so an edge on the next line puts it back. */
static void undo(program *out, const plan *p) {
    const scene_setup *setup = &p->scene->setup, *final = &p->final;
    uint16_t edges[G_N_ELEMENTS(p->open)];
    for (size_t n = 0; n < G_N_ELEMENTS(edges); n++)
        edges[n] = p->open[n] ? UNDO_LINE << 8 | NO_LINE : NO_LINE << 8 | UNDO_LINE;
    write_words(out, DOTCLOCK_IO + DOTCLOCK_WIN0V, edges, NULL, sizeof edges);
    program_wait(out, out->due + DOTCLOCK_LINE_CYCLES);
    write_registers(out, setup->registers);
    write_words(out, DOTCLOCK_OAM, setup->oam, final->oam, sizeof setup->oam);
    write_words(out, DOTCLOCK_PRAM, setup->pram, final->pram, sizeof setup->pram);
    write_words(out, DOTCLOCK_VRAM, setup->vram, final->vram, sizeof setup->vram);
}

/* The windows count on into H-blank, so a write that waits for them to finish must still do so. */
static bool follows_windows(const scene_access *write, uint32_t time) {
    const unsigned cycle = time_split(time).cycle;
    return (write->address & ~3U) == DOTCLOCK_IO + DOTCLOCK_WIN0H && cycle >= LAST_WINDOW_CYCLE &&
           cycle < DOTCLOCK_CYCLE_LINE_END;
}

static void play(program *out, const plan *p) {
    const uint32_t *times = (const uint32_t *)(void *)p->times->data;
    for (size_t first = 0, end = 0; first < p->times->len && out->image->len <= PROGRAM_MAX_BYTES;
         first = end) {
        const int64_t edge = plan_edge(times[first]);
        bool pause = false;
        for (; end < p->times->len && plan_edge(times[end]) == edge; end++)
            pause |= follows_windows(scene_access_at(p->scene, end), times[end]);
        program_wait(out, edge);
        if (pause)
            program_pause(out, LAST_WINDOW_CYCLE - DOTCLOCK_CYCLE_HBLANK);
        program_write(out, scene_access_at(p->scene, first), end - first);
    }
    program_wait(out, program_vblank(p->scene->frames - 1));
}

program *plan_program(const plan *p, bool reload) {
    g_autoptr(program) out = program_new(program_vblank(-PLAN_LEAD_FRAMES - 1));
    const program_label loading = program_mark(out);
    load(out, &p->scene->setup);
    program_wait(out, time_at(-1, UNDO_LINE, 0) - 1);
    const program_label showing = program_mark(out);
    play(out, p);
    if (!reload)
        undo(out, p);
    program_loop(out, reload ? loading : showing);
    return out->image->len <= PROGRAM_MAX_BYTES ? g_steal_pointer(&out) : NULL;
}
