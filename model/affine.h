/* Affine and bitmap layers. */
#ifndef DOTCLOCK_AFFINE_H
#define DOTCLOCK_AFFINE_H

#include "batch_fetch.h"
#include "reference.h"

enum {
    CYCLE_BG3_MAP = DOTCLOCK_CYCLE_FIRST_FETCH, /* Of column 0; its texel is a cycle later. */
    CYCLE_BG2_MAP = DOTCLOCK_CYCLE_FIRST_FETCH + 2,
    CYCLE_BITMAP = DOTCLOCK_CYCLE_FIRST_FETCH + 3,
    SPARE_BITS = 32 - COORDINATE_BITS,
};

/* affine-slots: the columns whose fetch in cycle 4x + `phase` falls in the span. */
INLINE range affine_columns(span s, unsigned phase) {
    return span_columns(s, (int)phase, (DOTCLOCK_CYCLE_LAST_FETCH - phase) / 4 + 1);
}

/* Each column's position in its layer, in whole pixels. */
typedef struct {
    int32_t u[DOTCLOCK_COLUMNS], v[DOTCLOCK_COLUMNS];
} affine_walk;

/* affine-step: a column takes the whole part of the running coordinates, which then gain the live
 * PA and PC and wrap at 28 bits. Shifted to the top of 32 bits, they wrap by themselves. */
INLINE void affine_advance(dotclock_ppu *ppu, unsigned index, range columns, affine_walk *walk) {
    int32_t *running = ppu->affine[index].running;
    const uint32_t pa = (uint32_t)coefficient(ppu, DOTCLOCK_BG2PA, index, 0) << SPARE_BITS;
    const uint32_t pc = (uint32_t)coefficient(ppu, DOTCLOCK_BG2PA, index, 1) << SPARE_BITS;
    uint32_t u = (uint32_t)running[0] << SPARE_BITS;
    uint32_t v = (uint32_t)running[1] << SPARE_BITS;
    for (size_t x = columns.first; x < columns.end; x++, u += pa, v += pc) {
        walk->u[x] = (int32_t)u >> (SPARE_BITS + FRACTION_BITS);
        walk->v[x] = (int32_t)v >> (SPARE_BITS + FRACTION_BITS);
    }
    running[0] = (int32_t)u >> SPARE_BITS;
    running[1] = (int32_t)v >> SPARE_BITS;
}

/* What the map fetches fix for the texel fetches. */
typedef struct {
    uint32_t address[DOTCLOCK_COLUMNS];
    uint16_t inside[DOTCLOCK_COLUMNS]; /* A mask for the pixel. */
} affine_texels;

/* Fetches each column's tile number: a byte at map base + (v / 8) * tiles across + u / 8. That
 * fixes the texel's address, tile base + 64 * tile + 8 * (v mod 8) + u mod 8.
 * affine-wrap: u and v wrap at the map's size if the layer says so; outside, it is transparent.
 * affine-outside: the fetch is made all the same, at the low 16 bits of its address. */
INLINE void affine_fetch_map(dotclock_ppu *ppu, bg_bus *bus, span s, unsigned phase, range columns,
                             affine_texels *texels) {
    const unsigned control = bg_control(ppu, bus->layer);
    const int32_t size = (int32_t)dotclock_affine_size(control);
    const unsigned log_tiles = 4 + dotclock_field(control, DOTCLOCK_BGCNT_SIZE); /* size / 8 */
    const int32_t wrap = control & DOTCLOCK_BGCNT_WRAP ? size - 1 : -1;
    affine_walk walk;
    affine_advance(ppu, bus->layer - DOTCLOCK_BG2, columns, &walk);

    uint32_t entries[DOTCLOCK_COLUMNS];
    for (size_t x = columns.first; x < columns.end; x++) {
        const int32_t u = walk.u[x] & wrap;
        const int32_t v = walk.v[x] & wrap;
        const uint32_t entry =
            dotclock_map_base(control) + ((uint32_t)(v >> 3) << log_tiles) + (uint32_t)(u >> 3);
        entries[x] = (uint16_t)entry;
        texels->address[x] =
            (uint16_t)(dotclock_tile_base(control) + in_tile(v) * TILE_PIXELS + in_tile(u));
        texels->inside[x] = (u | v) & -size ? 0 : UINT16_MAX;
        trace_position(s, walk.u[x], walk.v[x], !texels->inside[x], entries[x] != entry);
    }
    uint16_t tiles[DOTCLOCK_COLUMNS];
    bg_fetch_columns(bus, s, phase, columns, DOTCLOCK_FETCH_AFFINE_MAP, entries, tiles);
    for (size_t x = columns.first; x < columns.end; x++)
        texels->address[x] += byte_of(tiles[x], entries[x]) * TILE_AREA;
}

/* A column takes two cycles: its map fetch, and its texel's. */
INLINE void affine_run(dotclock_ppu *ppu, bg_bus *bus, span s) {
    dotclock_affine *state = &ppu->affine[bus->layer - DOTCLOCK_BG2];
    const unsigned phase = bus->layer == DOTCLOCK_BG2 ? CYCLE_BG2_MAP : CYCLE_BG3_MAP;
    const range maps = affine_columns(s, phase);
    const range pixels = affine_columns(s, phase + 1);

    /* The span may begin between a column's two fetches, or end there. */
    affine_texels texels;
    texels.address[pixels.first] = state->texel_address;
    texels.inside[pixels.first] = state->outside ? 0 : UINT16_MAX;
    if (maps.first < maps.end) {
        affine_fetch_map(ppu, bus, s, phase, maps, &texels);
        state->texel_address = (uint16_t)texels.address[maps.end - 1];
        state->outside = !texels.inside[maps.end - 1];
    }

    uint16_t data[DOTCLOCK_COLUMNS];
    bg_fetch_columns(bus, s, phase + 1, pixels, DOTCLOCK_FETCH_AFFINE_TEXEL, texels.address, data);
    uint16_t *out = ppu->layers.bg[bus->layer] + DOTCLOCK_BG_MARGIN;
    for (size_t x = pixels.first; x < pixels.end; x++) {
        out[x] = byte_of(data[x], texels.address[x]) & texels.inside[x];
        trace_delivery(ppu, s, bus->layer, (int)x);
    }
}

/* bitmap-format: a pixel is a colour or an index, at page + v * width + u of those.
 * affine-wrap: outside, it is transparent.
 * affine-outside: it is fetched all the same, at the low 16 bits of its address. */
INLINE void bitmap_run(dotclock_ppu *ppu, bg_bus *bus, span s) {
    const range columns = affine_columns(s, CYCLE_BITMAP);
    if (columns.first == columns.end)
        return;
    const dotclock_mode *mode = live_mode(ppu);
    const bool direct = mode->direct;
    const uint32_t width = mode->width;
    const uint32_t height = mode->height;
    const bool second_page = mode->paged && live(ppu, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_PAGE;
    const uint32_t page = second_page ? DOTCLOCK_BITMAP_PAGE_BYTES : 0;
    affine_walk walk;
    affine_advance(ppu, 0, columns, &walk);

    uint16_t *out = ppu->layers.bg[DOTCLOCK_BG2] + DOTCLOCK_BG_MARGIN;
    uint32_t addresses[DOTCLOCK_COLUMNS];
    for (size_t x = columns.first; x < columns.end; x++) {
        const uint32_t u = (uint32_t)walk.u[x];
        const uint32_t v = (uint32_t)walk.v[x];
        const bool inside = (u < width) & (v < height);
        const uint32_t address = page + ((v * width + u) << direct);
        addresses[x] = address & (inside ? UINT32_MAX : UINT16_MAX);
        out[x] = inside ? DOTCLOCK_BG_DIRECT : 0;
        trace_position(s, walk.u[x], walk.v[x], !inside, addresses[x] != address);
    }
    uint16_t *data = ppu->layers.direct;
    bg_fetch_columns(bus, s, CYCLE_BITMAP, columns, DOTCLOCK_FETCH_BITMAP, addresses, data);
    for (size_t x = columns.first; x < columns.end; x++) {
        if (!direct)
            out[x] = out[x] ? byte_of(data[x], addresses[x]) : 0;
        data[x] &= DOTCLOCK_WHITE;
        trace_delivery(ppu, s, DOTCLOCK_BG2, (int)x);
    }
}

#endif
