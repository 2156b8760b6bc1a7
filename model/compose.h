/* Composition's first cycle, 4x+46: the top two layers of each column, and its effect. */
#ifndef DOTCLOCK_COMPOSE_H
#define DOTCLOCK_COMPOSE_H

#include "mosaic.h"
#include "windows.h"

/* compose-priority: the top two layers are the two of lowest dotclock_depth(). To find them with
 * min and max, each pixel becomes a key: its depth in the high bits, and below that all else that
 * composition needs to know of it. */
enum {
    KEY_PRIORITY_SHIFT = 14,
    KEY_RANK_SHIFT = 11, /* 0 for OBJ, 1 + n for BGn, 5 for the backdrop. */
    KEY_RANK = (DOTCLOCK_RANKS - 1) << KEY_RANK_SHIFT,
    KEY_FIRST_TARGET = 0x0400,
    KEY_SECOND_TARGET = 0x0200,
    KEY_SPECIAL = 0x0100, /* DOTCLOCK_OBJ_SEMI or DOTCLOCK_BG_DIRECT. */
    KEY_INDEX = 0x00FF,
    KEY_NONE = 0xFFFF,
};

INLINE uint16_t layer_key(unsigned bldcnt, dotclock_layer layer, unsigned priority) {
    const unsigned first = dotclock_field(bldcnt, DOTCLOCK_BLDCNT_FIRST) >> layer & 1;
    const unsigned second = dotclock_field(bldcnt, DOTCLOCK_BLDCNT_SECOND) >> layer & 1;
    return (uint16_t)(dotclock_depth(layer, priority) << KEY_RANK_SHIFT | first * KEY_FIRST_TARGET |
                      second * KEY_SECOND_TARGET);
}

/* A sprite's pixel brings its own priority. */
static inline void compose_decode(dotclock_ppu *ppu) {
    const unsigned bldcnt = live(ppu, DOTCLOCK_BLDCNT);
    uint16_t *keys = ppu->decoded.keys;
    for (unsigned layer = 0; layer < 4; layer++)
        keys[layer] = layer_key(bldcnt, layer, bg_control(ppu, layer) & DOTCLOCK_BGCNT_PRIORITY);
    keys[DOTCLOCK_OBJ] = layer_key(bldcnt, DOTCLOCK_OBJ, 0);
    keys[DOTCLOCK_BACKDROP] = layer_key(bldcnt, DOTCLOCK_BACKDROP, DOTCLOCK_LOWEST_PRIORITY);
}

INLINE uint16_t key_is_semi(uint16_t key) {
    return (key & (KEY_RANK | KEY_SPECIAL)) == KEY_SPECIAL;
}

INLINE uint16_t key_is_direct(uint16_t key) {
    return both(key & KEY_RANK, key & KEY_SPECIAL);
}

INLINE uint16_t key_entry(uint16_t key) {
    return (key & KEY_INDEX) | choose(key & KEY_RANK, 0, DOTCLOCK_OBJ_PALETTE);
}

/* compose-slots: the colours of the keys, with the palette read in cycle 4x + `phase`. With
 * `effects`, only the columns that alpha-blend need theirs. */
INLINE void look_up_colors(const dotclock_ppu *ppu, span s, unsigned phase, range columns,
                           const uint16_t *keys, const uint16_t *effects,
                           uint16_t *restrict colors) {
    for (size_t x = columns.first; x < columns.end; x++)
        colors[x] = key_entry(keys[x]);
    for (size_t x = columns.first; s.pins && x < columns.end; x++) {
        if (!key_is_direct(keys[x]) &&
            (!effects || (effects[x] & LOW_BYTE) == DOTCLOCK_EFFECT_ALPHA)) {
            span_pins(s, 4 * x + phase)->pal_en = 1;
            span_pins(s, 4 * x + phase)->pal_addr = 2 * colors[x];
        }
    }
    UNROLLED
    for (size_t x = columns.first; x < columns.end; x++)
        colors[x] = ppu->pram[colors[x]];
    for (size_t x = columns.first; x < columns.end; x++)
        colors[x] =
            choose(key_is_direct(keys[x]), ppu->layers.direct[x], colors[x]) & DOTCLOCK_WHITE;
}

typedef struct {
    uint16_t control[DOTCLOCK_COLUMNS]; /* Of the column's window. */
    uint16_t top[DOTCLOCK_COLUMNS], under[DOTCLOCK_COLUMNS];
} selection;

/* Keeps the lowest two of the column's keys. */
INLINE void offer_key(selection *picks, size_t x, uint16_t key) {
    const uint16_t top = picks->top[x];
    const uint16_t under = picks->under[x];
    const uint16_t loser = key > top ? key : top;
    picks->top[x] = key < top ? key : top;
    picks->under[x] = loser < under ? loser : under;
}

/* The window and the sprites come first, over the backdrop, which can blend with itself. */
INLINE void select_obj(const dotclock_ppu *ppu, span s, range columns, selection *restrict picks) {
    const dotclock_window_controls controls = ppu->decoded.windows;
    const uint16_t backdrop = ppu->decoded.keys[DOTCLOCK_BACKDROP];
    const uint16_t base = ppu->decoded.keys[DOTCLOCK_OBJ];
    const uint16_t bit = ppu->decoded.shown & 1 << DOTCLOCK_OBJ;
    const uint16_t *pixels = ppu->sprites.buffer[ppu->timing.line % 2] + DOTCLOCK_OBJ_MARGIN;
    for (size_t x = columns.first; x < columns.end; x++) {
        const uint16_t pixel = pixels[x];
        const uint16_t control = window_at(&ppu->windows, controls, x, pixel);
        const uint16_t key = base | (pixel & (KEY_SPECIAL | KEY_INDEX)) |
                             (uint16_t)(pixel >> DOTCLOCK_OBJ_PRIORITY_SHIFT << KEY_PRIORITY_SHIFT);
        picks->control[x] = control;
        const uint16_t visible = both(pixel & KEY_INDEX, control & bit);
        picks->top[x] = choose(visible, key, backdrop);
        picks->under[x] = backdrop;
        if (s.trace && pixel & KEY_INDEX)
            s.trace->select.opaque |= bit;
    }
}

/* A pixel counts if it is opaque and the column's window allows its layer. */
INLINE void select_bg(const dotclock_ppu *ppu, span s, range columns, unsigned layer,
                      selection *restrict picks) {
    const uint16_t base = ppu->decoded.keys[layer];
    const uint16_t bit = (uint16_t)(1U << layer);
    const uint16_t *pixels = ppu->layers.bg[layer] + DOTCLOCK_BG_MARGIN;
    for (size_t x = columns.first; x < columns.end; x++) {
        const uint16_t visible = both(pixels[x], picks->control[x] & bit);
        offer_key(picks, x, choose(visible, base | pixels[x], KEY_NONE));
        if (s.trace && pixels[x])
            s.trace->select.opaque |= bit;
    }
}

INLINE uint16_t select_effect(uint16_t asked, uint16_t control, uint16_t top, uint16_t under) {
    return dotclock_pick_effect(asked, control & DOTCLOCK_WINDOW_EFFECTS, top & KEY_FIRST_TARGET,
                                key_is_semi(top), under & KEY_SECOND_TARGET);
}

static inline dotclock_pick_trace trace_pick(uint16_t key) {
    static const uint8_t by_rank[DOTCLOCK_RANKS] = {DOTCLOCK_OBJ, DOTCLOCK_BG0, DOTCLOCK_BG1,
                                                    DOTCLOCK_BG2, DOTCLOCK_BG3, DOTCLOCK_BACKDROP};
    return (dotclock_pick_trace){.layer = by_rank[(key & KEY_RANK) >> KEY_RANK_SHIFT],
                                 .priority = (uint8_t)(key >> KEY_PRIORITY_SHIFT),
                                 .direct = key_is_direct(key),
                                 .semi_transparent = key_is_semi(key),
                                 .entry = key_entry(key)};
}

static inline void trace_selection(const dotclock_ppu *ppu, dotclock_select_trace *trace,
                                   const selection *picks, size_t x) {
    trace->active = true;
    trace->blank = ppu->decoded.blank;
    trace->column = (uint8_t)x;
    trace->region = (uint8_t)(picks->control[x] >> 8);
    trace->allowed = (uint8_t)picks->control[x];
    trace->effect = (uint8_t)ppu->compose.effect[x];
    trace->top = trace_pick(picks->top[x]);
    trace->under = trace_pick(picks->under[x]);
}

/* compose-sample: the registers are read here, all but BLDALPHA and GREENSWAP.
 * compose-blank: in forced blank the pixel is white, and the palette is not read. */
INLINE void compose_run(dotclock_ppu *ppu, span s) {
    const range columns = span_columns(s, DOTCLOCK_CYCLE_SELECT, DOTCLOCK_WIDTH);
    if (columns.first == columns.end)
        return;
    mosaic_hold_bg(ppu, s, columns);
    mosaic_hold_obj(ppu, s, columns);

    selection picks;
    select_obj(ppu, s, columns, &picks);
    const unsigned layers = ppu->decoded.text | ppu->decoded.affine;
    for (unsigned layer = 0; layer < 4; layer++)
        if (layers >> layer & 1)
            select_bg(ppu, s, columns, layer, &picks);

    dotclock_compose *out = &ppu->compose;
    if (ppu->decoded.blank) {
        for (size_t x = columns.first; x < columns.end; x++) {
            out->top[x] = DOTCLOCK_WHITE;
            out->effect[x] = DOTCLOCK_EFFECT_NONE;
        }
    } else {
        const uint16_t asked =
            (uint16_t)dotclock_field(live(ppu, DOTCLOCK_BLDCNT), DOTCLOCK_BLDCNT_EFFECT);
        const uint16_t evy = (uint16_t)(dotclock_weight(live(ppu, DOTCLOCK_BLDY)) << 8);
        for (size_t x = columns.first; x < columns.end; x++) {
            out->effect[x] =
                evy | select_effect(asked, picks.control[x], picks.top[x], picks.under[x]);
            out->under[x] = picks.under[x];
        }
        look_up_colors(ppu, s, DOTCLOCK_CYCLE_SELECT, columns, picks.top, NULL, out->top);
    }
    if (s.trace)
        trace_selection(ppu, &s.trace->select, &picks, columns.first);
}

#endif
