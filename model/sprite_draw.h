/* The sprites' draw stage: reads texels and plots them in the next line's buffer. It works on
 * blocks of columns, which are whole vectors in a long span. */
#ifndef DOTCLOCK_SPRITE_DRAW_H
#define DOTCLOCK_SPRITE_DRAW_H

#include "sprite_lookup.h"

enum {
    DRAW_BLOCK = 16,
    NIBBLE = 0xF,
    TILE_NIBBLES = TILE_AREA, /* Tile numbers count 4bpp tiles, at either depth. */
    ROW_TILES = 32,           /* In 2D mapping. */
    ROW_NIBBLES = ROW_TILES * TILE_NIBBLES,
    NO_TEXEL = 0x100, /* In place of a palette index: changes nothing. */
};

/* A window sprite has the window bit. */
INLINE uint16_t sprite_flags(const dotclock_sprite *sprite) {
    return (uint16_t)(dotclock_field(sprite->attr[2], DOTCLOCK_ATTR2_PRIORITY)
                          << DOTCLOCK_OBJ_PRIORITY_SHIFT |
                      (has_mosaic(sprite) ? DOTCLOCK_OBJ_MOSAIC : 0) |
                      (obj_mode(sprite) == DOTCLOCK_SPRITE_SEMI ? DOTCLOCK_OBJ_SEMI : 0) |
                      (obj_mode(sprite) == DOTCLOCK_SPRITE_WINDOW ? DOTCLOCK_OBJ_WINDOW : 0));
}

/* A regular sprite's texel is its column and row, or their mirror images. An affine one's is
 * matrix * (place in the box - the box's centre) + the texture's centre. */
INLINE dotclock_stroke sprite_stroke(const dotclock_sprite *sprite) {
    if (!is_affine(sprite)) {
        const bool hflip = sprite->attr[1] & DOTCLOCK_ATTR1_HFLIP;
        const bool vflip = sprite->attr[1] & DOTCLOCK_ATTR1_VFLIP;
        return (dotclock_stroke){hflip ? (sprite->width - 1) * FIXED_ONE : 0,
                                 (vflip ? sprite->height - 1 - sprite->row : sprite->row) *
                                     FIXED_ONE,
                                 hflip ? -FIXED_ONE : FIXED_ONE, 0, sprite_flags(sprite)};
    }
    const int16_t *matrix = sprite->matrix;
    const int dx = -sprite->box_width / 2;
    const int dy = sprite->row - dotclock_box_side(sprite->attr[0], sprite->height) / 2;
    return (dotclock_stroke){matrix[0] * dx + matrix[1] * dy + sprite->width * (FIXED_ONE / 2),
                             matrix[2] * dx + matrix[3] * dy + sprite->height * (FIXED_ONE / 2),
                             matrix[0], matrix[2], sprite_flags(sprite)};
}

/* How a texel's position becomes its address, in half-bytes from the start of the OBJ tiles. They
 * wrap within 32 KiB by wrapping at 16 bits. */
typedef struct {
    uint16_t texel_size;
    uint16_t row_base, row_stride;
    uint16_t column_base, column_mask;
} texture_layout;

/* sprite-mapping: in 1D a sprite's rows of tiles follow each other. In 2D they are 32 tiles apart,
 * and a tile's column wraps within its row.
 * sprite-odd-tile: there, 8bpp ignores bit 0 of the tile number. */
INLINE texture_layout sprite_layout(const dotclock_ppu *ppu, const dotclock_sprite *sprite) {
    const bool deep = sprite->attr[0] & DOTCLOCK_ATTR0_8BPP;
    const uint16_t texel_size = deep ? 2 : 1;
    const unsigned tile = sprite->attr[2] & DOTCLOCK_ATTR2_TILE;
    if (live(ppu, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ_1D)
        return (texture_layout){.texel_size = texel_size,
                                .row_base = (uint16_t)(tile * TILE_NIBBLES),
                                .row_stride = (uint16_t)(sprite->width * TILE_PIXELS * texel_size),
                                .column_mask = UINT16_MAX};
    const unsigned column = tile % ROW_TILES & ~(unsigned)deep;
    return (texture_layout){.texel_size = texel_size,
                            .row_base = (uint16_t)(tile / ROW_TILES * ROW_NIBBLES),
                            .row_stride = ROW_NIBBLES,
                            .column_base = (uint16_t)(column * TILE_NIBBLES),
                            .column_mask = ROW_NIBBLES - 1};
}

typedef struct {
    int16_t u[DRAW_BLOCK], v[DRAW_BLOCK];
    uint16_t address[DRAW_BLOCK]; /* In half-bytes. */
    uint16_t texel[DRAW_BLOCK];   /* A palette index, or NO_TEXEL. */
} draw_block;

/* The byte offset in VRAM of the halfword that holds a texel. */
INLINE unsigned texel_halfword(uint16_t address) {
    return DOTCLOCK_OBJ_TILES + address / 4 * 2U;
}

/* Reads below this address take no port and are transparent. */
INLINE uint16_t lowest_texel(const dotclock_ppu *ppu) {
    return (uint16_t)(2 * (ppu->decoded.boundary - DOTCLOCK_OBJ_TILES));
}

/* Reads the texels of `size` columns of the box, in four loops: each one's position in the texture,
 * its address, the halfword there, and its palette index. Colour 0 is transparent in every bank.
 * sprite-outside: outside the texture the read is made too, at the position modulo the size. */
INLINE void block_read(const dotclock_ppu *ppu, dotclock_stroke stroke, texture_layout layout,
                       int column, size_t size, draw_block *block) {
    const dotclock_sprite *sprite = &ppu->sprites.draw;
    const uint16_t last_u = sprite->width - 1;
    const uint16_t last_v = sprite->height - 1;
    int32_t exact_u = stroke.u + stroke.du * column;
    int32_t exact_v = stroke.v + stroke.dv * column;
    VECTOR
    for (size_t i = 0; i < size; i++, exact_u += stroke.du, exact_v += stroke.dv) {
        block->u[i] = (int16_t)(exact_u >> FRACTION_BITS);
        block->v[i] = (int16_t)(exact_v >> FRACTION_BITS);
    }
    uint16_t halfwords[DRAW_BLOCK];
    VECTOR
    for (size_t i = 0; i < size; i++) {
        const uint16_t u = block->u[i] & last_u;
        const uint16_t v = block->v[i] & last_v;
        const uint16_t across =
            (uint16_t)(u / TILE_PIXELS * TILE_AREA + in_tile(v) * TILE_PIXELS + in_tile(u));
        block->address[i] =
            (uint16_t)(layout.row_base + v / TILE_PIXELS * layout.row_stride +
                       ((layout.column_base + across * layout.texel_size) & layout.column_mask));
        halfwords[i] = block->address[i] / 4;
    }
    const uint16_t *tiles = ppu->vram + DOTCLOCK_OBJ_TILES / 2;
    UNROLLED
    for (size_t i = 0; i < size; i++)
        halfwords[i] = tiles[halfwords[i]];

    const uint16_t lowest = lowest_texel(ppu);
    const uint16_t mask = layout.texel_size == 2 ? LOW_BYTE : NIBBLE;
    const uint16_t bank = layout.texel_size == 2
                              ? 0
                              : dotclock_field(sprite->attr[2], DOTCLOCK_ATTR2_BANK) * BANK_COLORS;
    VECTOR
    for (size_t i = 0; i < size; i++) {
        const uint16_t address = block->address[i];
        const uint16_t byte = choose(address & 2, halfwords[i] >> 8, halfwords[i]);
        const uint16_t bits = choose(address & 1, byte >> 4, byte);
        const uint16_t color = bits & choose(address >= lowest, mask, 0);
        const uint16_t index = choose(color, color | bank, 0);
        const uint16_t outside = (block->u[i] & ~last_u) | (block->v[i] & ~last_v);
        block->texel[i] = choose(outside, NO_TEXEL, index);
    }
}

/* What a texel does to a column, as a dotclock_plot_outcome. The first of these that fits:
 *
 *     outside the texture                                OUTSIDE
 *     opaque, of a window sprite                         WINDOW       (sprite-window)
 *     the column has a colour, of no higher a number     LOST         (sprite-priority)
 *     otherwise                                          OPAQUE or TRANSPARENT */
INLINE uint16_t plot_outcome(uint16_t old, uint16_t texel, uint16_t flags) {
    const uint16_t priority_bits = DOTCLOCK_LOWEST_PRIORITY << DOTCLOCK_OBJ_PRIORITY_SHIFT;
    const uint16_t to_beat = choose(old & LOW_BYTE, old & priority_bits, priority_bits + 1);
    uint16_t outcome = choose(texel, DOTCLOCK_PLOT_OPAQUE, DOTCLOCK_PLOT_TRANSPARENT);
    outcome = choose((flags & priority_bits) < to_beat, outcome, DOTCLOCK_PLOT_LOST);
    outcome = choose(both(texel, flags & DOTCLOCK_OBJ_WINDOW), DOTCLOCK_PLOT_WINDOW, outcome);
    return choose(texel & NO_TEXEL, DOTCLOCK_PLOT_OUTSIDE, outcome);
}

/* The column afterwards. WINDOW stores the window bit alone, and OPAQUE all but that.
 * sprite-semi-flag: TRANSPARENT stores only the priority and the mosaic flag. */
INLINE uint16_t plot(uint16_t old, uint16_t texel, uint16_t flags) {
    const uint16_t outcome = plot_outcome(old, texel, flags);
    const uint16_t color_bits = DOTCLOCK_OBJ_SEMI | LOW_BYTE;
    uint16_t stored = choose(outcome == DOTCLOCK_PLOT_WINDOW, DOTCLOCK_OBJ_WINDOW, 0);
    stored = choose(outcome == DOTCLOCK_PLOT_OPAQUE, (uint16_t)~DOTCLOCK_OBJ_WINDOW, stored);
    stored = choose(outcome == DOTCLOCK_PLOT_TRANSPARENT,
                    (uint16_t) ~(DOTCLOCK_OBJ_WINDOW | color_bits), stored);
    return (uint16_t)((old & ~stored) | ((flags | texel) & stored));
}

/* The columns of the box that a run of slots draws. */
typedef struct {
    unsigned first;
    unsigned read_end, plot_end; /* Those before each are read, and plotted. */
    unsigned cycle;              /* Of the first one's slot. */
} draw_run;

static inline void trace_plot(const dotclock_ppu *ppu, dotclock_draw_trace *trace, draw_run run,
                              const draw_block *block, unsigned i) {
    const dotclock_sprites *sprites = &ppu->sprites;
    const int x = sprites->draw.left + (int)(run.first + i);
    trace->read = true;
    trace->address = texel_halfword(block->address[i]);
    trace->plot[i].column = (int16_t)x;
    trace->plot[i].u = block->u[i];
    trace->plot[i].v = block->v[i];
    trace->plot[i].index = (uint8_t)block->texel[i];
    if (x < 0 || x >= DOTCLOCK_WIDTH)
        trace->plot[i].outcome = DOTCLOCK_PLOT_OFF_SCREEN;
    else if (run.first + i >= run.plot_end)
        trace->plot[i].outcome = DOTCLOCK_PLOT_DROPPED;
    else
        trace->plot[i].outcome =
            (uint8_t)plot_outcome(sprites->buffer[sprites->line % 2][DOTCLOCK_OBJ_MARGIN + x],
                                  block->texel[i], sprites->stroke.flags);
}

/* sprite-regular, sprite-affine: a read for every other column, or for each. */
INLINE void show_reads(const dotclock_ppu *ppu, span s, draw_run run, unsigned column, unsigned end,
                       const draw_block *block) {
    const bool affine = is_affine(&ppu->sprites.draw);
    for (unsigned i = 0; column + i < end; i += affine ? 1 : 2) {
        if (block->address[i] >= lowest_texel(ppu)) {
            dotclock_pins *pins = span_pins(s, run.cycle + ((column + i - run.first) << affine));
            pins->obj_en = 1;
            pins->obj_addr = texel_halfword(block->address[i]);
        }
        if (s.step)
            break;
    }
}

/* `size` is a constant: the columns of a block. */
INLINE void draw_columns(dotclock_ppu *ppu, span s, draw_run run, unsigned size) {
    const dotclock_sprite *sprite = &ppu->sprites.draw;
    const dotclock_stroke stroke = ppu->sprites.stroke;
    const texture_layout layout = sprite_layout(ppu, sprite);
    const unsigned on_screen = (unsigned)(DOTCLOCK_WIDTH - sprite->left);
    const unsigned plot_end = min_of(run.plot_end, on_screen);
    uint16_t *buffer = ppu->sprites.buffer[ppu->sprites.line % 2];

    for (unsigned column = run.first; column < (s.pins ? run.read_end : plot_end);
         column = s.step ? run.read_end : column + size) {
        draw_block block;
        block_read(ppu, stroke, layout, (int)column, size, &block);
        if (s.pins)
            show_reads(ppu, s, run, column, min_of(column + size, run.read_end), &block);
        for (unsigned i = 0; s.trace && column + i < run.read_end; i++)
            trace_plot(ppu, &s.trace->draw, run, &block, i);
        if (column >= plot_end)
            continue;
        uint16_t *out = buffer + (DOTCLOCK_OBJ_MARGIN + sprite->left + (int)column);
        const uint16_t count = (uint16_t)(plot_end - column);
        VECTOR
        for (uint16_t i = 0; i < (uint16_t)size; i++)
            out[i] = plot(out[i], block.texel[i] | choose(i < count, 0, NO_TEXEL), stroke.flags);
    }
}

#endif
