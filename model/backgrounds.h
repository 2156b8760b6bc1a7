/* The four background layers take turns on their shared bus. */
#ifndef DOTCLOCK_BACKGROUNDS_H
#define DOTCLOCK_BACKGROUNDS_H

#include "affine.h"
#include "text.h"

INLINE void transformed_run(dotclock_ppu *ppu, bg_bus *bus, span s) {
    if (live_mode(ppu)->bitmap)
        bitmap_run(ppu, bus, s);
    else
        affine_run(ppu, bus, s);
}

/* One cycle, which in any mode is the slot of one layer at most:
 *
 *     (cycle + 1) mod 4   0        1          2        3
 *     text                BG0      BG1        BG2      BG3
 *     affine              BG3 map  BG3 texel  BG2 map  BG2 texel, or the bitmap's pixel
 *
 * bg-mode: a layer fetches only while it is shown and exists in the live mode. */
INLINE void backgrounds_step(dotclock_ppu *ppu, span s) {
    const unsigned text_layer = (s.phase + 1) % 4;
    const unsigned affine_layer = text_layer < 2 ? DOTCLOCK_BG3 : DOTCLOCK_BG2;
    if (ppu->decoded.text >> text_layer & 1) {
        bg_bus bus = bg_bus_open(ppu, text_layer);
        text_step(ppu, &bus, s);
        ppu->ports.bg_last = (uint16_t)bus.last;
    } else if (ppu->decoded.affine >> affine_layer & 1) {
        bg_bus bus = bg_bus_open(ppu, affine_layer);
        transformed_run(ppu, &bus, s);
        ppu->ports.bg_last = (uint16_t)bus.last;
    } else if (ppu->decoded.hidden_text >> text_layer & 1) {
        text_step_hidden(ppu, s, text_layer);
    }
}

/* affine-undelivered: a column that a layer does not deliver on a line is transparent. */
INLINE void backgrounds_end_line(dotclock_ppu *ppu) {
    text_end_line(ppu);
    memset(ppu->layers.bg, 0, sizeof ppu->layers.bg);
}

#endif
