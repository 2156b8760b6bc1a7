/* The sprites' draw stage: reads texels and plots them in the next line's buffer. It works on
 * blocks of columns, which are whole vectors in a long span. */
#ifndef DOTCLOCK_SPRITE_DRAW_H
#define DOTCLOCK_SPRITE_DRAW_H

#include "sprite_lookup.h"

enum {
    DRAW_BLOCK = 16,

    OBJ_2D_ROW_BYTES = 0x400,
    NO_TEXEL = 0x100, /* In place of a palette index: changes nothing. */
};

/* A window sprite has the window bit. */
INLINE uint16_t sprite_flags(const dotclock_sprite *sprite) {
    return (uint16_t)((sprite->attr[2] >> 10 & 3) << DOTCLOCK_OBJ_PRIORITY_SHIFT |
                      (has_mosaic(sprite) ? DOTCLOCK_OBJ_MOSAIC : 0) |
                      (obj_mode(sprite) == DOTCLOCK_SPRITE_SEMI ? DOTCLOCK_OBJ_SEMI : 0) |
                      (obj_mode(sprite) == DOTCLOCK_SPRITE_WINDOW ? DOTCLOCK_OBJ_WINDOW : 0));
}

INLINE dotclock_stroke sprite_stroke(const dotclock_sprite *sprite) {
    if (!is_affine(sprite)) {
        const bool hflip = sprite->attr[1] & DOTCLOCK_ATTR1_HFLIP;
        const bool vflip = sprite->attr[1] & DOTCLOCK_ATTR1_VFLIP;
        return (dotclock_stroke){hflip ? (sprite->width - 1) * 256 : 0,
                                 (vflip ? sprite->height - 1 - sprite->row : sprite->row) * 256,
                                 hflip ? -256 : 256, 0, sprite_flags(sprite)};
    }
    const int16_t *matrix = sprite->matrix;
    const int dx = -sprite->box_width / 2;
    const int dy = sprite->row -
                   (sprite->height << dotclock_field(sprite->attr[0], DOTCLOCK_ATTR0_DOUBLE)) / 2;
    return (dotclock_stroke){matrix[0] * dx + matrix[1] * dy + sprite->width * 128,
                             matrix[2] * dx + matrix[3] * dy + sprite->height * 128, matrix[0],
                             matrix[2], sprite_flags(sprite)};
}

/* How a texel's position becomes its address, in half-bytes from the start of the OBJ tiles. They
 * wrap within 32 KiB by wrapping at 16 bits. */
typedef struct {
    uint16_t texel_size;
    uint16_t row_base, row_stride;
    uint16_t column_base, column_mask;
} texture_layout;

/* sprite-mapping, sprite-odd-tile */
INLINE texture_layout sprite_layout(const dotclock_ppu *ppu, const dotclock_sprite *sprite) {
    const bool deep = sprite->attr[0] & DOTCLOCK_ATTR0_8BPP;
    const uint16_t texel_size = deep ? 2 : 1;
    const unsigned tile = sprite->attr[2] & 0x3FF;
    if (live(ppu, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ_1D)
        return (texture_layout){texel_size, (uint16_t)(tile * 64),
                                (uint16_t)(sprite->width * 8 * texel_size), 0, 0xFFFF};
    return (texture_layout){texel_size, (uint16_t)((tile & ~31U) * 64), 2 * OBJ_2D_ROW_BYTES,
                            (uint16_t)((tile & (deep ? 30 : 31)) * 64), 2 * OBJ_2D_ROW_BYTES - 1};
}

typedef struct {
    int16_t u[DRAW_BLOCK], v[DRAW_BLOCK];
    uint16_t address[DRAW_BLOCK]; /* In half-bytes. */
    uint16_t texel[DRAW_BLOCK];   /* A palette index, or NO_TEXEL. */
} draw_block;

/* Reads below this address take no port and are transparent. */
INLINE uint16_t lowest_texel(const dotclock_ppu *ppu) {
    return (uint16_t)(2 * (ppu->decoded.boundary - DOTCLOCK_OBJ_TILES));
}

/* sprite-outside: reads the texels of `size` columns of the box. */
INLINE void block_read(const dotclock_ppu *ppu, dotclock_stroke stroke, texture_layout layout,
                       int column, size_t size, draw_block *block) {
    const dotclock_sprite *sprite = &ppu->sprites.draw;
    const uint16_t last_u = sprite->width - 1;
    const uint16_t last_v = sprite->height - 1;
    int32_t exact_u = stroke.u + stroke.du * column;
    int32_t exact_v = stroke.v + stroke.dv * column;
    VECTOR
    for (size_t i = 0; i < size; i++, exact_u += stroke.du, exact_v += stroke.dv) {
        block->u[i] = (int16_t)(exact_u >> 8);
        block->v[i] = (int16_t)(exact_v >> 8);
    }
    uint16_t halfwords[DRAW_BLOCK];
    VECTOR
    for (size_t i = 0; i < size; i++) {
        const uint16_t u = block->u[i] & last_u;
        const uint16_t v = block->v[i] & last_v;
        const uint16_t across = (uint16_t)((u & ~7) * 8 + (v & 7) * 8 + (u & 7));
        block->address[i] =
            (uint16_t)(layout.row_base + (v >> 3) * layout.row_stride +
                       ((layout.column_base + across * layout.texel_size) & layout.column_mask));
        halfwords[i] = block->address[i] / 4;
    }
    const uint16_t *tiles = ppu->vram + DOTCLOCK_OBJ_TILES / 2;
    UNROLLED
    for (size_t i = 0; i < size; i++)
        halfwords[i] = tiles[halfwords[i]];

    const uint16_t lowest = lowest_texel(ppu);
    const uint16_t mask = layout.texel_size == 2 ? 0xFF : 0x0F;
    const uint16_t bank = layout.texel_size == 2 ? 0 : sprite->attr[2] >> 12 << 4;
    VECTOR
    for (size_t i = 0; i < size; i++) {
        const uint16_t address = block->address[i];
        uint16_t index = choose(address & 2, halfwords[i] >> 8, halfwords[i]);
        index = choose(address & 1, index >> 4, index) & choose(address >= lowest, mask, 0);
        const uint16_t outside = (block->u[i] & ~last_u) | (block->v[i] & ~last_v);
        block->texel[i] = choose(outside, NO_TEXEL, choose(index, index | bank, 0));
    }
}

/* sprite-priority, sprite-window. Returns a dotclock_plot_outcome. */
INLINE uint16_t plot_outcome(uint16_t old, uint16_t texel, uint16_t flags) {
    const uint16_t priority_bits = 3 << DOTCLOCK_OBJ_PRIORITY_SHIFT;
    const uint16_t to_beat = choose(old & 0xFF, old & priority_bits, priority_bits + 1);
    uint16_t outcome = choose(texel, DOTCLOCK_PLOT_OPAQUE, DOTCLOCK_PLOT_TRANSPARENT);
    outcome = choose((flags & priority_bits) < to_beat, outcome, DOTCLOCK_PLOT_LOST);
    outcome = choose(choose(texel, flags & DOTCLOCK_OBJ_WINDOW, 0), DOTCLOCK_PLOT_WINDOW, outcome);
    return choose(texel & NO_TEXEL, DOTCLOCK_PLOT_OUTSIDE, outcome);
}

/* sprite-semi-flag */
INLINE uint16_t plot(uint16_t old, uint16_t texel, uint16_t flags) {
    const uint16_t outcome = plot_outcome(old, texel, flags);
    const uint16_t color_bits = DOTCLOCK_OBJ_SEMI | 0xFF;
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
    trace->address = DOTCLOCK_OBJ_TILES + block->address[i] / 4 * 2U;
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
            pins->obj_addr = DOTCLOCK_OBJ_TILES + block->address[i] / 4 * 2U;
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
