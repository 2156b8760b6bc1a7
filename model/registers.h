/* The register file as the CPU reads it, and what DISPCNT means to the other units. */
#ifndef DOTCLOCK_REGISTERS_H
#define DOTCLOCK_REGISTERS_H

#include "span.h"

enum {
    AFFINE_REGISTERS = DOTCLOCK_BG3PA - DOTCLOCK_BG2PA, /* From those of BG2 to those of BG3. */
    TILE_PIXELS = 8,                                    /* Across and down. */
    TILE_AREA = TILE_PIXELS * TILE_PIXELS,
    BANK_COLORS = 16,
    FRACTION_BITS = 8, /* Of coordinates and of PA to PD. */
    FIXED_ONE = 1 << FRACTION_BITS,
    LOW_BYTE = 0x00FF,
    HIGH_BYTE = 0xFF00,
};

/* A pixel's row or column within its tile. */
INLINE uint16_t in_tile(int position) {
    return position & (TILE_PIXELS - 1);
}

INLINE unsigned live(const dotclock_ppu *ppu, unsigned offset) {
    return ppu->registers.live[offset / 2];
}

INLINE unsigned bg_control(const dotclock_ppu *ppu, unsigned layer) {
    return live(ppu, DOTCLOCK_BG0CNT + 2 * layer);
}

INLINE const dotclock_mode *live_mode(const dotclock_ppu *ppu) {
    return dotclock_mode_of(live(ppu, DOTCLOCK_DISPCNT));
}

/* enable-delay: a layer is shown while its live and its delayed bit are both set.
 * enable-blank: forced blank holds while either is set. */
static inline void registers_decode(dotclock_ppu *ppu) {
    const unsigned dispcnt = live(ppu, DOTCLOCK_DISPCNT);
    const unsigned delayed = ppu->registers.delayed;
    const dotclock_mode *mode = live_mode(ppu);
    dotclock_decoded *decoded = &ppu->decoded;
    decoded->shown = (uint8_t)dotclock_field(dispcnt & delayed, DOTCLOCK_DISPCNT_LAYERS);
    decoded->blank = (dispcnt | delayed) & DOTCLOCK_DISPCNT_BLANK;
    decoded->text = decoded->shown & mode->text;
    decoded->hidden_text = ~decoded->shown & mode->text;
    decoded->affine = decoded->shown & (mode->affine | mode->bitmap);
    decoded->boundary = mode->boundary;
}

/* enable-sample, in cycle 39. True if the delayed value changes. */
INLINE bool registers_sample(dotclock_ppu *ppu) {
    dotclock_registers *r = &ppu->registers;
    const uint16_t before = r->delayed;
    r->sampled = r->overridden ? r->override : (uint16_t)live(ppu, DOTCLOCK_DISPCNT);
    if (!(r->sampled & DOTCLOCK_DISPCNT_OBJ)) { /* enable-obj-restart */
        r->staged &= ~DOTCLOCK_DISPCNT_OBJ;
        r->delayed &= ~DOTCLOCK_DISPCNT_OBJ;
    }
    return r->delayed != before;
}

/* The sample moves on, and counts from the second line end. True if the delayed value changes. */
INLINE bool registers_end_line(dotclock_ppu *ppu) {
    const bool changes = ppu->registers.delayed != ppu->registers.staged;
    ppu->registers.delayed = ppu->registers.staged;
    ppu->registers.staged = ppu->registers.sampled;
    return changes;
}

/* time-reset: all else is zero. */
static inline void registers_reset(dotclock_ppu *ppu) {
    for (unsigned base = 0; base <= AFFINE_REGISTERS; base += AFFINE_REGISTERS) {
        ppu->registers.live[(base + DOTCLOCK_BG2PA) / 2] = FIXED_ONE;
        ppu->registers.live[(base + DOTCLOCK_BG2PD) / 2] = FIXED_ONE;
    }
}

/* As written, but with the PPU's own counter and flags. */
static inline unsigned register_value(const dotclock_ppu *ppu, unsigned offset) {
    const dotclock_timing *timing = &ppu->timing;
    if (offset == DOTCLOCK_VCOUNT)
        return timing->vcount;
    if (offset == DOTCLOCK_DISPSTAT)
        return (live(ppu, offset) & ~DOTCLOCK_DISPSTAT_FLAGS) |
               timing->vblank * DOTCLOCK_DISPSTAT_VBLANK |
               timing->hblank * DOTCLOCK_DISPSTAT_HBLANK | timing->vmatch * DOTCLOCK_DISPSTAT_MATCH;
    return live(ppu, offset);
}

#endif
