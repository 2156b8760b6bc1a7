/* Composition's second cycle, 4x+48: colour effects and green swap. Then the pixel pins. */
#ifndef DOTCLOCK_EFFECTS_H
#define DOTCLOCK_EFFECTS_H

#include "compose.h"

/* BLDALPHA is live. EVY was taken in cycle 4x+46, with the column's effect. */
INLINE dotclock_weights column_weights(unsigned bldalpha, uint16_t effect) {
    dotclock_weights weights = dotclock_weights_of(bldalpha, 0);
    weights.evy = effect >> 8;
    return weights;
}

INLINE void apply_effects(const dotclock_ppu *ppu, range columns, const uint16_t *under,
                          uint16_t *restrict row) {
    const unsigned bldalpha = live(ppu, DOTCLOCK_BLDALPHA);
    const unsigned variants = ppu->variants;
    for (size_t x = columns.first; x < columns.end; x++) {
        const uint16_t effect = ppu->compose.effect[x];
        row[x] = dotclock_blend(effect & LOW_BYTE, ppu->compose.top[x], under[x],
                                column_weights(bldalpha, effect), variants);
    }
}

static inline void trace_effect(const dotclock_ppu *ppu, dotclock_effect_trace *trace, size_t x,
                                const uint16_t *under, uint16_t color) {
    const uint8_t effect = (uint8_t)ppu->compose.effect[x];
    const dotclock_weights weights =
        column_weights(live(ppu, DOTCLOCK_BLDALPHA), ppu->compose.effect[x]);
    *trace = (dotclock_effect_trace){.active = true,
                                     .column = (uint8_t)x,
                                     .effect = effect,
                                     .eva = (uint8_t)weights.eva,
                                     .evb = (uint8_t)weights.evb,
                                     .evy = (uint8_t)weights.evy,
                                     .top = ppu->compose.top[x],
                                     .under = effect == DOTCLOCK_EFFECT_ALPHA ? under[x] : 0,
                                     .color = color};
}

/* green-swap: as an odd column completes, it and the one before exchange their green. */
INLINE void swap_green(const dotclock_ppu *ppu, span s, range columns, uint16_t *row) {
    if (!(live(ppu, DOTCLOCK_GREENSWAP) & DOTCLOCK_GREENSWAP_ON) ||
        has_variant(ppu, DOTCLOCK_NO_GREEN_SWAP))
        return;
    for (size_t x = columns.first | 1; x < columns.end; x += 2) {
        const uint16_t change = (row[x - 1] ^ row[x]) & DOTCLOCK_GREEN;
        row[x - 1] ^= change;
        row[x] ^= change;
        if (s.trace)
            s.trace->effect.green_swapped = true;
    }
}

/* Columns with no effect keep their top colour, so a run of only those is copied. */
INLINE void complete_columns(dotclock_ppu *ppu, span s, range columns, uint16_t *row) {
    const dotclock_compose *picks = &ppu->compose;
    uint16_t used = 0; /* The effects of all these columns, ORed. */
    for (size_t x = columns.first; x < columns.end; x++)
        used |= picks->effect[x] & LOW_BYTE;
    uint16_t under[DOTCLOCK_COLUMNS];
    if (used) {
        look_up_colors(ppu, s, DOTCLOCK_CYCLE_EFFECT, columns, picks->under, picks->effect, under);
        apply_effects(ppu, columns, under, row);
    } else {
        memcpy(row + columns.first, picks->top + columns.first,
               (columns.end - columns.first) * sizeof *row);
    }
    if (s.trace)
        trace_effect(ppu, &s.trace->effect, columns.first, under, row[columns.first]);
    swap_green(ppu, s, columns, row);
}

INLINE void effects_run(dotclock_ppu *ppu, span s) {
    uint16_t *row = ppu->frame + ppu->timing.line * DOTCLOCK_WIDTH;
    const range completed = span_columns(s, DOTCLOCK_CYCLE_EFFECT, DOTCLOCK_WIDTH);
    if (completed.first < completed.end)
        complete_columns(ppu, s, completed, row);

    const range shown = span_columns(s, DOTCLOCK_CYCLE_PIXEL, DOTCLOCK_WIDTH);
    for (unsigned x = shown.first; s.pins && x < shown.end; x++) {
        dotclock_pins *pins = span_pins(s, 4 * x + DOTCLOCK_CYCLE_PIXEL);
        pins->pixel_valid = 1;
        pins->pixel_x = (uint8_t)x;
        pins->pixel_y = ppu->timing.line;
        pins->pixel_color = row[x];
    }
}

#endif
