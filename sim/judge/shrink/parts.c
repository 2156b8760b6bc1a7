#include "judge/shrink/parts.h"

#include "base/clock.h"
#include "dotclock/facts.h"
#include "scene/player.h"

#include <string.h>

enum { REGISTERS = DOTCLOCK_IO_BYTES / 2, FIRST_ENABLE = 8, ENTRY_HALVES = 4 };

/* Some bits of DISPCNT as they lie in the value of an access; none unless it writes them. */
static uint32_t dispcnt_bits(const scene_access *access, uint16_t bits) {
    const bool writes = access->write && (access->address & ~3U) == DOTCLOCK_IO;
    return writes ? dotclock_from_lanes(access->address, access->size, bits) : 0;
}

static bool ever_sets(const scene *s, uint16_t bit) {
    bool set = s->setup.registers[DOTCLOCK_DISPCNT / 2] & bit;
    for (size_t i = 0; !set && i < s->accesses->len; i++)
        set = scene_access_at(s, i)->value & dispcnt_bits(scene_access_at(s, i), bit);
    return set;
}

static void add_if(GArray *parts, bool present, part_kind kind, uint32_t index) {
    if (present)
        g_array_append_vals(parts, &(part){kind, index}, 1);
}

GArray *parts_list(const scene *s) {
    g_autoptr(scene) reset = scene_new("");
    GArray *parts = g_array_new(false, false, sizeof(part));
    for (uint32_t i = 0; i < s->accesses->len; i++)
        add_if(parts, true, PART_ACCESS, i);
    for (uint32_t i = 0; i < DOTCLOCK_SPRITES; i++)
        add_if(parts, !dotclock_sprite_hidden(s->setup.oam[ENTRY_HALVES * i]), PART_SPRITE, i);
    for (uint32_t i = FIRST_ENABLE; i < 16; i++)
        add_if(parts, ever_sets(s, 1U << i), PART_ENABLE, i);
    for (uint32_t i = DOTCLOCK_DISPCNT / 2 + 1; i < REGISTERS; i++)
        add_if(parts, s->setup.registers[i] != reset->setup.registers[i], PART_REGISTER, i);
    return parts;
}

/* The fourth halfword of each entry is part of a matrix, and stays. */
static void hide_sprites(scene_setup *setup) {
    for (uint16_t *attr = setup->oam; attr < setup->oam + ENTRY_HALVES * DOTCLOCK_SPRITES;
         attr += ENTRY_HALVES) {
        attr[0] = DOTCLOCK_ATTR0_DOUBLE;
        attr[1] = attr[2] = 0;
    }
}

scene *parts_assemble(const scene *whole, const GArray *kept) {
    scene *s = scene_new(whole->name);
    s->frames = whole->frames;
    memcpy(s->rules, whole->rules, sizeof s->rules);
    memcpy(s->setup.pram, whole->setup.pram, sizeof s->setup.pram);
    memcpy(s->setup.oam, whole->setup.oam, sizeof s->setup.oam);
    memcpy(s->setup.vram, whole->setup.vram, sizeof s->setup.vram);
    hide_sprites(&s->setup);
    uint16_t dropped = (uint16_t)(UINT16_MAX << FIRST_ENABLE);
    for (guint i = 0; i < kept->len; i++) {
        const part p = g_array_index(kept, part, i);
        if (p.kind == PART_ACCESS)
            g_array_append_vals(s->accesses, scene_access_at(whole, p.index), 1);
        else if (p.kind == PART_SPRITE)
            memcpy(&s->setup.oam[ENTRY_HALVES * p.index], &whole->setup.oam[ENTRY_HALVES * p.index],
                   ENTRY_HALVES * sizeof *s->setup.oam);
        else if (p.kind == PART_ENABLE)
            dropped &= ~(1U << p.index);
        else
            s->setup.registers[p.index] = whole->setup.registers[p.index];
    }
    s->setup.registers[DOTCLOCK_DISPCNT / 2] =
        whole->setup.registers[DOTCLOCK_DISPCNT / 2] & ~dropped;
    for (size_t i = 0; i < s->accesses->len; i++) {
        scene_access *access = &g_array_index(s->accesses, scene_access, i);
        access->value &= ~dispcnt_bits(access, dropped);
        access->source = (scene_source){0};
    }
    scene_classify(s);
    return s;
}

scene *scene_cut(const scene *s, uint32_t frame, bool alone) {
    const int64_t start = time_at(alone ? frame : 0, 0, 0);
    g_autofree player *p = player_new(s, 0);
    scene *cut = scene_copy(s);
    cut->frames = alone ? 1 : frame + 1;
    player_run(p, start, NULL);
    memcpy(cut->setup.registers, p->ppu.registers.live, sizeof cut->setup.registers);
    memcpy(cut->setup.pram, p->ppu.pram, sizeof cut->setup.pram);
    memcpy(cut->setup.oam, p->ppu.oam, sizeof cut->setup.oam);
    memcpy(cut->setup.vram, p->ppu.vram, sizeof cut->setup.vram);
    const guint first = (guint)p->next;
    player_run(p, time_at(frame + 1, 0, 0), NULL);
    g_array_set_size(cut->accesses, (guint)p->next);
    if (first)
        g_array_remove_range(cut->accesses, 0, first);
    for (size_t i = 0; i < cut->accesses->len; i++) {
        scene_access *access = &g_array_index(cut->accesses, scene_access, i);
        access->time = (uint32_t)MAX(0, access->time - start);
    }
    return cut;
}

static void restore(scene *to, const scene *from, uint32_t address) {
    *scene_setup_at(&to->setup, address) = *scene_setup_at((scene_setup *)&from->setup, address);
}

scene *scene_without_unread(const scene *s, unsigned variants) {
    scene *bare = scene_copy(s);
    memset(bare->setup.vram, 0, sizeof bare->setup.vram);
    memset(bare->setup.pram, 0, sizeof bare->setup.pram);
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++)
        bare->setup.oam[ENTRY_HALVES * entry + 3] = 0;
    g_autofree player *p = player_new(s, variants);
    player_run(p, -DOTCLOCK_LINE_CYCLES, NULL);
    while (p->now < player_end(p)) {
        dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
        player_run(p, p->now + DOTCLOCK_LINE_CYCLES, pins);
        for (size_t i = 0; i < DOTCLOCK_LINE_CYCLES; i++) {
            restore(bare, s, DOTCLOCK_VRAM + pins[i].bg_addr);
            restore(bare, s, DOTCLOCK_VRAM + pins[i].obj_addr);
            restore(bare, s, DOTCLOCK_PRAM + pins[i].pal_addr);
            restore(bare, s, DOTCLOCK_OAM + (pins[i].oam_addr | 2));
        }
    }
    for (size_t i = 0; i < s->accesses->len; i++) {
        restore(bare, s, scene_access_at(s, i)->address);
        restore(bare, s, scene_access_at(s, i)->address ^ 2);
    }
    return bare;
}
