/* Takes the backgrounds through a span. */
#ifndef DOTCLOCK_BATCH_BACKGROUNDS_H
#define DOTCLOCK_BATCH_BACKGROUNDS_H

#include "backgrounds.h"
#include "batch_text.h"

/* Runs each layer through the whole span in turn, into `all`. That is exact unless a fetch
 * returns the halfword fetched last, which may be another layer's. */
INLINE void layers_run(dotclock_ppu *ppu, bg_bus *all, span s) {
    for (unsigned layer = 0; layer < 4; layer++) {
        bg_bus bus = bg_bus_open(ppu, layer);
        if (ppu->decoded.text >> layer & 1)
            text_run(ppu, &bus, s);
        else if (ppu->decoded.affine >> layer & 1)
            transformed_run(ppu, &bus, s);
        else if (ppu->decoded.hidden_text >> layer & 1)
            text_run_hidden(ppu, s, layer);
        bg_bus_merge(all, &bus);
    }
}

/* From this cycle to the line's end, no layer fetches or delivers. */
INLINE bool backgrounds_done(const dotclock_ppu *ppu, unsigned cycle) {
    const dotclock_text *text = ppu->text;
    return cycle > DOTCLOCK_CYCLE_LAST_FETCH &&
           !(text[0].left | text[1].left | text[2].left | text[3].left);
}

/* Steps one cycle of the span again, after wiping what the first try left on its pins. */
INLINE void backgrounds_redo(dotclock_ppu *ppu, span s, unsigned dot, unsigned phase) {
    const unsigned cycle = 4 * dot + phase;
    if (!span_has(s, cycle))
        return;
    dotclock_pins *pins = s.pins ? span_pins(s, cycle) : NULL;
    if (pins)
        pins->bg_addr = pins->bg_en = 0;
    backgrounds_step(ppu, one_cycle(cycle, phase, pins, NULL));
}

static void backgrounds_run_in_order(dotclock_ppu *ppu, span s) {
    for (unsigned dot = s.from / 4; 4 * dot < s.to && !backgrounds_done(ppu, 4 * dot); dot++) {
        backgrounds_redo(ppu, s, dot, 0);
        backgrounds_redo(ppu, s, dot, 1);
        backgrounds_redo(ppu, s, dot, 2);
        backgrounds_redo(ppu, s, dot, 3);
    }
}

/* The rule is backgrounds_step() in each cycle. A long span first tries layer by layer. If a fetch
 * then turns out to depend on their order, the layers go back and take it cycle by cycle. */
INLINE void backgrounds_run(dotclock_ppu *ppu, span s) {
    if (s.step) {
        backgrounds_step(ppu, s);
        return;
    }
    if (backgrounds_done(ppu, s.from))
        return;
    dotclock_text text[4];
    dotclock_affine affine[2];
    memcpy(text, ppu->text, sizeof text);
    memcpy(affine, ppu->affine, sizeof affine);
    bg_bus all = bg_bus_open(ppu, 0);
    layers_run(ppu, &all, s);
    if (!all.ran_open) {
        ppu->ports.bg_last = (uint16_t)all.last;
        return;
    }
    /* No timing depends on data, so going again overwrites the same columns. */
    memcpy(ppu->text, text, sizeof text);
    memcpy(ppu->affine, affine, sizeof affine);
    backgrounds_run_in_order(ppu, s);
}

#endif
