/* Text layers. Layer n acts once a dot, in cycle 4 * dot - 1 + n (text-slots). */
#ifndef DOTCLOCK_TEXT_H
#define DOTCLOCK_TEXT_H

#include "bg_bus.h"

enum {
    TEXT_DOTS = DOTCLOCK_LINE_CYCLES / 4 + 1,
    TEXT_COLUMN_LAG = 9,  /* A pixel is delivered in dot column + 9. */
    MAP_BLOCK_TILES = 32, /* Across and down. */
};

INLINE unsigned text_cycle(unsigned layer, unsigned dot) {
    return 4 * dot - 1 + layer;
}

/* The dots in which a layer acts during a span. */
INLINE range text_dots(span s, unsigned layer) {
    return s.step ? (range){s.to / 4, s.to / 4 + 1} : span_columns(s, (int)layer - 1, TEXT_DOTS);
}

/* The layer's line buffer, indexed by dot. */
INLINE uint16_t *text_buffer(dotclock_ppu *ppu, unsigned layer) {
    return ppu->layers.bg[layer] + DOTCLOCK_BG_MARGIN - TEXT_COLUMN_LAG;
}

/* Where in its row the tile's nth pixel from the left is stored. */
INLINE unsigned text_texel(const dotclock_text *tile, unsigned n) {
    return n ^ tile->flip * (TILE_PIXELS - 1U);
}

/* The palette index of that pixel, taken from the last halfword. Colour 0 of a bank is 0. */
INLINE uint16_t text_pixel(const dotclock_text *tile, unsigned n) {
    const unsigned texel = text_texel(tile, n);
    if (tile->deep)
        return (uint16_t)byte_of(tile->data, texel);
    const unsigned color = tile->data >> 4 * (texel % 4) & 0xF;
    return (uint16_t)(color ? tile->bank | color : 0);
}

/* Fetches the halfword that holds the tile's nth pixel. */
INLINE void text_fetch_data(dotclock_text *tile, bg_bus *bus, span s, unsigned dot, bool deep,
                            unsigned n) {
    const unsigned half = text_texel(tile, n) >> (deep ? 1 : 2);
    tile->data = (uint16_t)bg_fetch(bus, s, text_cycle(bus->layer, dot), DOTCLOCK_FETCH_TEXT_DATA,
                                    tile->address + 2 * half);
}

/* Delivers the next pixel of the tile in progress, after a fetch if it is its halfword's first.
 * text-collision: a map fetch in that dot takes the bus, and the column is lost. */
INLINE void text_deliver(dotclock_ppu *ppu, dotclock_text *tile, bg_bus *bus, span s, unsigned dot,
                         unsigned map_dot) {
    const unsigned n = TILE_PIXELS - tile->left--;
    if (!(n & (tile->deep ? 1 : 3))) {
        if (RARELY(dot == map_dot)) {
            if (s.trace)
                s.trace->fetch.displaced = true;
            return;
        }
        text_fetch_data(tile, bus, s, dot, tile->deep, n);
    }
    text_buffer(ppu, bus->layer)[dot] = text_pixel(tile, n);
    trace_delivery(ppu, s, bus->layer, (int)dot - TEXT_COLUMN_LAG);
}

/* text-stale: with no fetch, each dot delivers pixel (dot - 1 + HOFS) mod 8 of a tile that is the
 * last halfword over and over. Like any pixel, it replaces one that the layer delivered for that
 * column while it was affine, before a change of mode. */
INLINE void text_deliver_stale(dotclock_ppu *ppu, const dotclock_text *tile, span s, unsigned layer,
                               range dots) {
    const unsigned hofs = live(ppu, DOTCLOCK_BG0HOFS + 4 * layer);
    const unsigned end = min_of(dots.end, TEXT_COLUMN_LAG + DOTCLOCK_WIDTH);
    for (unsigned dot = max_of(dots.first, TEXT_COLUMN_LAG); dot < end; dot++) {
        text_buffer(ppu, layer)[dot] = text_pixel(tile, (dot - 1 + hofs) % TILE_PIXELS);
        trace_delivery(ppu, s, layer, (int)dot - TEXT_COLUMN_LAG);
        if (s.trace)
            s.trace->deliver.stale = true;
    }
}

/* What a layer's registers say about its map fetches in a span. */
typedef struct {
    unsigned control, hofs;
    unsigned v;           /* The row of pixels. */
    unsigned row_address; /* Of its map entries in the left block. */
    unsigned column_mask;
} text_row;

/* text-tile, mosaic-bg */
INLINE text_row text_locate_row(const dotclock_ppu *ppu, unsigned layer) {
    const unsigned control = bg_control(ppu, layer);
    const unsigned columns = dotclock_text_width(control) / TILE_PIXELS;
    const unsigned mosaic = control & DOTCLOCK_BGCNT_MOSAIC ? ppu->mosaic.bg_y : 0;
    const unsigned v = (ppu->timing.line + live(ppu, DOTCLOCK_BG0VOFS + 4 * layer) - mosaic) &
                       (dotclock_text_height(control) - 1);
    const unsigned map_row = v / TILE_PIXELS;
    const unsigned block = map_row / MAP_BLOCK_TILES * (columns / MAP_BLOCK_TILES);
    return (text_row){.control = control,
                      .hofs = live(ppu, DOTCLOCK_BG0HOFS + 4 * layer),
                      .v = v,
                      .row_address = dotclock_map_base(control) + block * DOTCLOCK_MAP_BLOCK_BYTES +
                                     map_row % MAP_BLOCK_TILES * MAP_BLOCK_TILES * 2,
                      .column_mask = columns - 1};
}

/* text-midline: all that the tile needs is fixed here. */
INLINE void text_fetch_map(dotclock_text *tile, bg_bus *bus, span s, const text_row *row,
                           unsigned dot) {
    const unsigned cycle = text_cycle(bus->layer, dot);
    const unsigned column = ((row->hofs + dot) / TILE_PIXELS - 1) & row->column_mask;
    const unsigned address = row->row_address + column % MAP_BLOCK_TILES * 2 +
                             column / MAP_BLOCK_TILES * DOTCLOCK_MAP_BLOCK_BYTES;
    const unsigned entry = bg_fetch(bus, s, cycle, DOTCLOCK_FETCH_TEXT_MAP, address);
    trace_position(s, (int)column * TILE_PIXELS, (int)row->v, false, false);
    if (cycle > DOTCLOCK_CYCLE_LAST_TILE) /* text-last-tile */
        return;
    const unsigned v = (entry & DOTCLOCK_MAP_VFLIP ? ~row->v : row->v) % TILE_PIXELS;
    const unsigned rows_before = (entry & DOTCLOCK_MAP_TILE) * TILE_PIXELS + v;
    tile->deep = row->control & DOTCLOCK_BGCNT_8BPP;
    tile->address =
        dotclock_tile_base(row->control) + (rows_before * TILE_PIXELS / 2 << tile->deep);
    tile->flip = entry & DOTCLOCK_MAP_HFLIP;
    tile->bank = (uint8_t)(dotclock_field(entry, DOTCLOCK_MAP_BANK) * BANK_COLORS);
    tile->left = TILE_PIXELS;
}

/* A dot fetches a map entry if dot + HOFS mod 8 is 8, 16, 24 and so on, up to cycle 1005. This
 * gives the first such from `dot` on, or TEXT_DOTS. */
INLINE unsigned text_next_map_dot(const dotclock_ppu *ppu, unsigned layer, unsigned dot) {
    const unsigned fine = live(ppu, DOTCLOCK_BG0HOFS + 4 * layer) % TILE_PIXELS;
    const unsigned map_dot = max_of(round_up(dot + fine, TILE_PIXELS), TILE_PIXELS) - fine;
    return text_cycle(layer, map_dot) > DOTCLOCK_CYCLE_LAST_FETCH ? TEXT_DOTS : map_dot;
}

/* One dot of a layer that is shown: it delivers a pixel, and then may fetch a map entry. */
INLINE void text_step(dotclock_ppu *ppu, bg_bus *bus, span s) {
    dotclock_text *tile = &ppu->text[bus->layer];
    const range dots = text_dots(s, bus->layer);
    const unsigned map_dot = text_next_map_dot(ppu, bus->layer, dots.first);
    if (tile->left)
        text_deliver(ppu, tile, bus, s, dots.first, map_dot);
    else
        text_deliver_stale(ppu, tile, s, bus->layer, dots);
    if (RARELY(dots.first == map_dot)) {
        const text_row row = text_locate_row(ppu, bus->layer);
        text_fetch_map(tile, bus, s, &row, map_dot);
    }
}

/* One dot of a layer that is not shown: its tile is frozen (text-midline). */
INLINE void text_step_hidden(dotclock_ppu *ppu, span s, unsigned layer) {
    const range dots = text_dots(s, layer);
    const bool over_affine = layer >= DOTCLOCK_BG2 && text_buffer(ppu, layer)[dots.first];
    if (ppu->text[layer].data || over_affine || s.trace) /* Else it would put 0 over 0. */
        text_deliver_stale(ppu, &ppu->text[layer], s, layer, dots);
}

/* No tile is in progress when a line begins. */
INLINE void text_end_line(dotclock_ppu *ppu) {
    for (unsigned layer = 0; layer < 4; layer++)
        ppu->text[layer].left = 0;
}

#endif
