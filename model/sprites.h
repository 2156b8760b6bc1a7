/* The sprite pass: paces the lookup and draw stages, and ends when its time does. Its times are
 * cycles of the line in which it began, so they run on past 1231. */
#ifndef DOTCLOCK_SPRITES_H
#define DOTCLOCK_SPRITES_H

#include "mosaic.h"
#include "sprite_draw.h"

enum {
    SLOT = 2,          /* Cycles. Both stages work in the even ones. */
    ENDLESS = 0x10000, /* Time enough for any 128 sprites. */
};

/* The slot after the last that plots, that reads VRAM, and that reads OAM. */
typedef struct {
    unsigned plot, read, lookup;
} pass_limits;

INLINE bool pass_is_endless(const dotclock_ppu *ppu) {
    return has_variant(ppu, DOTCLOCK_NO_SPRITE_LIMIT | DOTCLOCK_GBATEK_SPRITE_BUDGET);
}

/* sprite-budget: a pass lasts until the next begins, and its last read is not plotted.
 * sprite-hblank-free: with DISPCNT bit 5 it ends before H-blank. */
INLINE pass_limits pass_limits_of(const dotclock_ppu *ppu) {
    if (ppu->sprites.short_pass)
        return (pass_limits){DOTCLOCK_CYCLE_SHORT_PASS_PLOT + SLOT,
                             DOTCLOCK_CYCLE_SHORT_PASS_VRAM + SLOT,
                             DOTCLOCK_CYCLE_SHORT_PASS_OAM + SLOT};
    const unsigned end = DOTCLOCK_LINE_CYCLES + DOTCLOCK_CYCLE_PASS_END + SLOT;
    return (pass_limits){DOTCLOCK_LINE_CYCLES + DOTCLOCK_CYCLE_PASS_PLOT + SLOT, end, end};
}

INLINE unsigned slots_between(unsigned time, unsigned end) {
    return time < end ? (end - time + SLOT - 1) / SLOT : 0;
}

/* The draw stage works from slot `time` until its sprite or `end` comes. Returns the slots used.
 * `shift` turns a time into a cycle of this line.
 * sprite-regular: a regular sprite takes a slot for two columns.
 * sprite-affine: an affine one idles in its first slot, and then takes one for each column. */
INLINE unsigned draw_slots(dotclock_ppu *ppu, span s, unsigned time, unsigned end, unsigned shift) {
    dotclock_sprites *sprites = &ppu->sprites;
    dotclock_sprite *sprite = &sprites->draw;
    const bool affine = is_affine(sprite);
    const unsigned idle = affine && sprites->first_slot;
    const unsigned per_slot = affine ? 1 : 2;
    const unsigned needed = idle + ((unsigned)(sprite->end - sprite->column + !affine) >> !affine);
    const unsigned slots = s.step ? 1 : min_of(needed, slots_between(time, end));

    if (s.trace) {
        s.trace->draw.active = true;
        s.trace->draw.entry = sprite->entry;
        memcpy(s.trace->draw.attr, sprite->attr, sizeof sprite->attr);
    }
    const pass_limits limits =
        pass_is_endless(ppu) ? (pass_limits){ENDLESS, ENDLESS, ENDLESS} : pass_limits_of(ppu);
    const unsigned start = time + SLOT * idle;
    const unsigned first = sprite->column;
    const unsigned last = min_of(first + (slots - idle) * per_slot, sprite->end);
    draw_run run = {first, last, last, start - shift};
    if (RARELY(time + SLOT * slots > limits.plot)) {
        run.read_end = min_of(first + slots_between(start, limits.read) * per_slot, last);
        run.plot_end = min_of(first + slots_between(start, limits.plot) * per_slot, last);
    }
    if (sprites->first_slot)
        sprites->stroke = sprite_stroke(sprite);
    if (!s.step)
        draw_columns(ppu, s, run, DRAW_BLOCK);
    else if (affine)
        draw_columns(ppu, s, run, 1);
    else
        draw_columns(ppu, s, run, 2);
    sprite->column = (uint8_t)last;
    sprites->first_slot = false;
    sprites->drawing = slots < needed;
    return slots;
}

/* The slots from `time` to before `end`. */
INLINE void pass_slots(dotclock_ppu *ppu, span s, unsigned time, unsigned end, unsigned shift) {
    dotclock_sprites *sprites = &ppu->sprites;
    while (time < end && (sprites->drawing || sprites->entry < DOTCLOCK_SPRITES)) {
        /* sprite-lookup: beside a busy draw stage, it works in that one's first and last slot. */
        unsigned slots = 1;
        bool in_first = true;
        bool in_last = false;
        if (sprites->drawing) {
            in_first = sprites->first_slot;
            slots = draw_slots(ppu, s, time, end, shift);
            in_last = !sprites->drawing;
        }
        const unsigned last = time + SLOT * (slots - 1);
        if (in_first && slots > 1)
            lookup_slot(ppu, s.pins ? span_pins(s, time - shift) : NULL, s.trace);
        if (in_last || (in_first && slots == 1))
            lookup_slot(ppu, s.pins ? span_pins(s, last - shift) : NULL, s.trace);
        time = last + SLOT;
        if (s.step)
            break;
    }
}

/* The variants without a time limit draw what is left in no time. */
static void pass_finish(dotclock_ppu *ppu) {
    pass_slots(ppu, (span){0}, 0, ENDLESS, 0);
}

/* The cycles from `from` to before `to`, which are all in one pass.
 * sprite-pause: nothing moves while the live OBJ bit is clear. */
INLINE void pass_run(dotclock_ppu *ppu, span s, unsigned from, unsigned to) {
    dotclock_sprites *sprites = &ppu->sprites;
    if (!sprites->passing)
        return;
    const unsigned shift = from < DOTCLOCK_CYCLE_SPRITE_PASS ? DOTCLOCK_LINE_CYCLES : 0;
    const unsigned limit = pass_limits_of(ppu).lookup;
    const bool enabled = live(ppu, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ;
    if (enabled)
        pass_slots(ppu, s, s.step ? from + shift : (from + shift + 1) & ~1U,
                   min_of(to + shift, limit), shift);
    if (RARELY(to + shift >= limit - 1)) {
        if (enabled && pass_is_endless(ppu))
            pass_finish(ppu);
        sprites->passing = sprites->drawing = false;
    }
}

/* sprite-pass: in cycle 40 of the line before each drawn one, into a cleared buffer.
 * sprite-free-sample: DISPCNT bit 5 is taken here. */
static inline void pass_start(dotclock_ppu *ppu) {
    dotclock_sprites *sprites = &ppu->sprites;
    if (next_line(ppu) >= DOTCLOCK_HEIGHT)
        return;
    sprites->passing = true;
    sprites->short_pass = live(ppu, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_HBLANK_FREE;
    sprites->line = (uint8_t)next_line(ppu);
    sprites->entry = 0;
    sprites->step = DOTCLOCK_LOOKUP_ATTR01;
    sprites->budget = sprites->short_pass ? DOTCLOCK_GBATEK_SHORT_BUDGET : DOTCLOCK_GBATEK_BUDGET;
    memset(sprites->buffer[sprites->line % 2], 0, sizeof sprites->buffer[0]);
    mosaic_start_pass(ppu);
}

INLINE void sprites_run(dotclock_ppu *ppu, span s) {
    if (s.step && s.phase % 2)
        return;
    for (unsigned from = s.from; from < s.to;) {
        if (RARELY(from == DOTCLOCK_CYCLE_SPRITE_PASS))
            pass_start(ppu);
        const bool ends =
            !s.step && from < DOTCLOCK_CYCLE_SPRITE_PASS && s.to > DOTCLOCK_CYCLE_SPRITE_PASS;
        const unsigned to = ends ? DOTCLOCK_CYCLE_SPRITE_PASS : s.to;
        pass_run(ppu, s, from, to);
        from = to;
    }
}

#endif
