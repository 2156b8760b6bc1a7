/* Takes a text layer through a long span, a whole tile at a time where it can. */
#ifndef DOTCLOCK_BATCH_TEXT_H
#define DOTCLOCK_BATCH_TEXT_H

#include "text.h"

enum {
    /* A column is composed within 3 dots of its delivery, and mosaic shows it in 15 more. */
    TEXT_DOTS_IN_USE = 3 + 15,
    AFFINE_LEAD = 2, /* An affine layer delivers a column up to so many dots sooner. */
};

/* What text_pixel() gives for each of a halfword's 2 or 4 pixels, all at once in the 16-bit lanes
 * of one number. A flip swaps the two bytes, and at 4bpp also the two halves of each. */
INLINE void unpack_pixels(uint16_t *out, uint16_t halfword, bool deep, bool flip, unsigned bank) {
    const uint64_t ones = 0x0001000100010001;
    const unsigned turn = flip * 8U;
    uint64_t lanes = (uint16_t)(halfword << turn | halfword >> (-turn & 15));
    if (deep) {
        lanes = (lanes | lanes << 8) & 0xFF * ones;
    } else {
        lanes = (lanes | lanes << 24) & 0x000000FF000000FF;
        lanes = (flip ? lanes >> 4 | lanes << 16 : lanes | lanes << 12) & 0xF * ones;
        const uint64_t opaque = (lanes + 0xF * ones) >> 4 & ones; /* Only 0 does not carry. */
        lanes |= opaque * bank;
    }
    for (unsigned i = 0; i < (deep ? 2U : 4U); i++)
        out[i] = (uint16_t)(lanes >> 16 * i);
}

/* text_deliver() for all 8 pixels of a tile, a halfword at a time. `deep` is a constant. */
INLINE void text_deliver_tile(dotclock_text *tile, bg_bus *bus, span s, uint16_t *out, unsigned dot,
                              bool deep) {
    const unsigned per_half = deep ? 2 : 4;
    UNROLLED
    for (unsigned n = 0; n < TILE_PIXELS; n += per_half) {
        text_fetch_data(tile, bus, s, dot + n, deep, n);
        unpack_pixels(out + dot + n, tile->data, deep, tile->flip, tile->bank);
    }
    tile->left = 0;
}

/* Delivers a pixel in each of `dots`, the last of which may be `map_dot`. */
INLINE void text_continue(dotclock_ppu *ppu, dotclock_text *tile, bg_bus *bus, span s, range dots,
                          unsigned map_dot) {
    if (tile->left == TILE_PIXELS && dots.end - dots.first == TILE_PIXELS) {
        if (tile->deep)
            text_deliver_tile(tile, bus, s, text_buffer(ppu, bus->layer), dots.first, true);
        else
            text_deliver_tile(tile, bus, s, text_buffer(ppu, bus->layer), dots.first, false);
        return;
    }
    for (; dots.first < dots.end && tile->left; dots.first++)
        text_deliver(ppu, tile, bus, s, dots.first, map_dot);
    text_deliver_stale(ppu, tile, s, bus->layer, dots);
}

/* text_step() for many dots, from one map fetch to the next. */
INLINE void text_run(dotclock_ppu *ppu, bg_bus *bus, span s) {
    const unsigned layer = bus->layer;
    const range dots = text_dots(s, layer);
    const text_row row = text_locate_row(ppu, layer);
    dotclock_text tile = ppu->text[layer];
    for (unsigned dot = dots.first; dot < dots.end;) {
        const unsigned map_dot = text_next_map_dot(ppu, layer, dot);
        const unsigned end = min_of(map_dot + 1, dots.end);
        text_continue(ppu, &tile, bus, s, (range){dot, end}, map_dot);
        if (map_dot < end)
            text_fetch_map(&tile, bus, s, &row, map_dot);
        dot = end;
    }
    ppu->text[layer] = tile;
}

/* text_step_hidden() for many dots. Only a write can bring stale pixels into view, so this makes
 * just those that are still in use when the span ends. Zeros matter only over affine pixels. */
INLINE void text_run_hidden(dotclock_ppu *ppu, span s, unsigned layer) {
    if (s.to > DOTCLOCK_CYCLE_LAST_FETCH)
        return;
    range dots = text_dots(s, layer);
    const unsigned affine_end = dots.first + AFFINE_LEAD;
    if (dots.end - dots.first > TEXT_DOTS_IN_USE)
        dots.first = dots.end - TEXT_DOTS_IN_USE;
    if (!ppu->text[layer].data)
        dots.end = min_of(dots.end, affine_end);
    text_deliver_stale(ppu, &ppu->text[layer], s, layer, dots);
}

#endif
