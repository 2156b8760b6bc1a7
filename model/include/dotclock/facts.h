/* The hardware's fields, tables and formulas, as functions of register and attribute values. The
 * model is built on these, and tools can ask them too. Comments name the rules of docs/rules.md. */
#ifndef DOTCLOCK_FACTS_H
#define DOTCLOCK_FACTS_H

#include "dotclock/hardware.h"
#include "dotclock/variants.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __GNUC__ /* A call would keep the model's loops from becoming vector code. */
#define DOTCLOCK_FACT static inline __attribute__((always_inline))
#else
#define DOTCLOCK_FACT static inline
#endif

/* The value of the field whose bits are `mask`, one of hardware.h's. */
DOTCLOCK_FACT unsigned dotclock_field(unsigned value, unsigned mask) {
    const unsigned lowest_bit = mask & (0U - mask);
    return value / lowest_bit & mask / lowest_bit;
}

/* `field` moved into those bits. */
DOTCLOCK_FACT unsigned dotclock_in_field(unsigned field, unsigned mask) {
    return field * (mask & (0U - mask)) & mask;
}

/* ---- Registers ---- */

/* bus-register, bus-cgb-bit. A register with none leaves the bus undriven. */
DOTCLOCK_FACT unsigned dotclock_readable_bits(unsigned offset) {
    switch (offset) {
    case DOTCLOCK_DISPCNT:
        return 0xFFF7;
    case DOTCLOCK_GREENSWAP:
        return 0x0001;
    case DOTCLOCK_DISPSTAT:
        return 0xFF3F;
    case DOTCLOCK_VCOUNT:
        return 0x00FF;
    case DOTCLOCK_BG0CNT:
    case DOTCLOCK_BG0CNT + 2:
        return 0xDFFF;
    case DOTCLOCK_BG0CNT + 4:
    case DOTCLOCK_BG0CNT + 6:
        return 0xFFFF;
    case DOTCLOCK_WININ:
    case DOTCLOCK_WINOUT:
        return 0x3F3F;
    case DOTCLOCK_BLDCNT:
        return 0x3FFF;
    case DOTCLOCK_BLDALPHA:
        return 0x1F1F;
    default:
        return 0;
    }
}

/* ---- Backgrounds ---- */

typedef struct {
    uint8_t text, affine, bitmap; /* The layers of each kind: a bit for each dotclock_layer. */
    uint8_t width, height;        /* Of the bitmap, */
    bool direct, paged;           /* which holds colours, not indexes; which has two pages. */
    uint32_t boundary;            /* Where BG VRAM ends and OBJ VRAM begins. */
} dotclock_mode;

/* bg-mode, bitmap-format */
DOTCLOCK_FACT const dotclock_mode *dotclock_mode_of(unsigned dispcnt) {
    static const dotclock_mode modes[8] = {
        {0xF, 0x0, 0x0, 0, 0, false, false, DOTCLOCK_OBJ_TILES},
        {0x3, 0x4, 0x0, 0, 0, false, false, DOTCLOCK_OBJ_TILES},
        {0x0, 0xC, 0x0, 0, 0, false, false, DOTCLOCK_OBJ_TILES},
        {0x0, 0x0, 0x4, 240, 160, true, false, DOTCLOCK_BITMAP_BOUNDARY},
        {0x0, 0x0, 0x4, 240, 160, false, true, DOTCLOCK_BITMAP_BOUNDARY},
        {0x0, 0x0, 0x4, 160, 128, true, true, DOTCLOCK_BITMAP_BOUNDARY},
        {0x0, 0x0, 0x0, 0, 0, false, false, DOTCLOCK_BITMAP_BOUNDARY},
        {0x0, 0x0, 0x0, 0, 0, false, false, DOTCLOCK_BITMAP_BOUNDARY},
    };
    return &modes[dispcnt & DOTCLOCK_DISPCNT_MODE];
}

/* Byte offsets in VRAM. */
DOTCLOCK_FACT unsigned dotclock_tile_base(unsigned bgcnt) {
    return dotclock_field(bgcnt, DOTCLOCK_BGCNT_TILES) * DOTCLOCK_TILE_BLOCK_BYTES;
}
DOTCLOCK_FACT unsigned dotclock_map_base(unsigned bgcnt) {
    return dotclock_field(bgcnt, DOTCLOCK_BGCNT_MAP) * DOTCLOCK_MAP_BLOCK_BYTES;
}

/* Sizes of maps, in pixels. An affine map is square. */
DOTCLOCK_FACT unsigned dotclock_text_width(unsigned bgcnt) {
    return bgcnt & DOTCLOCK_BGCNT_WIDE ? 512 : 256;
}
DOTCLOCK_FACT unsigned dotclock_text_height(unsigned bgcnt) {
    return bgcnt & DOTCLOCK_BGCNT_TALL ? 512 : 256;
}
DOTCLOCK_FACT unsigned dotclock_affine_size(unsigned bgcnt) {
    return 128U << dotclock_field(bgcnt, DOTCLOCK_BGCNT_SIZE);
}

/* ---- Sprites ---- */

typedef struct {
    uint8_t width, height;
} dotclock_extent;

DOTCLOCK_FACT bool dotclock_sprite_hidden(unsigned attr0) {
    return (attr0 & (DOTCLOCK_ATTR0_AFFINE | DOTCLOCK_ATTR0_DOUBLE)) == DOTCLOCK_ATTR0_DOUBLE;
}

/* Of its texture. */
DOTCLOCK_FACT dotclock_extent dotclock_sprite_size(unsigned attr0, unsigned attr1) {
    static const dotclock_extent sizes[4 * 4] = {
        {8, 8},  {16, 16}, {32, 32}, {64, 64}, /* Square. */
        {16, 8}, {32, 8},  {32, 16}, {64, 32}, /* Wide. */
        {8, 16}, {8, 32},  {16, 32}, {32, 64}, /* Tall. */
        {8, 8},  {8, 8},   {8, 8},   {8, 8},   /* sprite-invalid */
    };
    const unsigned shape = dotclock_field(attr0, DOTCLOCK_ATTR0_SHAPE);
    return sizes[shape * 4 + dotclock_field(attr1, DOTCLOCK_ATTR1_SIZE)];
}

typedef struct {
    int left, top, width, height;
} dotclock_box;

/* sprite-box: a sprite that is not hidden is drawn in a box of its size, or of twice that. */
DOTCLOCK_FACT int dotclock_box_side(unsigned attr0, int side) {
    return side << dotclock_field(attr0, DOTCLOCK_ATTR0_DOUBLE);
}

/* Its top is Y, or Y - 256 if Y + its height is over 255. */
DOTCLOCK_FACT int dotclock_box_top(unsigned attr0, int height) {
    const int y = (int)(attr0 & DOTCLOCK_ATTR0_Y);
    return y + height > DOTCLOCK_ATTR0_Y ? y - (DOTCLOCK_ATTR0_Y + 1) : y;
}

/* Its left is X, or X - 512 from 240 on. */
DOTCLOCK_FACT int dotclock_box_left(unsigned attr1) {
    const int x = (int)(attr1 & DOTCLOCK_ATTR1_X);
    return x >= DOTCLOCK_WIDTH ? x - (DOTCLOCK_ATTR1_X + 1) : x;
}

DOTCLOCK_FACT dotclock_box dotclock_sprite_box(unsigned attr0, unsigned attr1) {
    const dotclock_extent size = dotclock_sprite_size(attr0, attr1);
    const int height = dotclock_box_side(attr0, size.height);
    const dotclock_box box = {dotclock_box_left(attr1), dotclock_box_top(attr0, height),
                              dotclock_box_side(attr0, size.width), height};
    return box;
}

/* The documented count, which the variant gbatek-sprite-budget follows and the console does not. */
enum {
    DOTCLOCK_GBATEK_BUDGET = 1210,
    DOTCLOCK_GBATEK_SHORT_BUDGET = 954, /* With DISPCNT bit 5. */
    DOTCLOCK_GBATEK_AFFINE_COST = 10,
};
DOTCLOCK_FACT int dotclock_gbatek_cost(unsigned attr0, int box_width) {
    return attr0 & DOTCLOCK_ATTR0_AFFINE ? DOTCLOCK_GBATEK_AFFINE_COST + 2 * box_width : box_width;
}

/* ---- Composition ---- */

enum { DOTCLOCK_RANKS = 8, DOTCLOCK_LOWEST_PRIORITY = 3 };

/* compose-priority: the lowest depth is on top. That is the lowest priority number, and on a tie
 * OBJ, then BG0 to BG3. The backdrop is under all, whatever `priority` says. */
DOTCLOCK_FACT unsigned dotclock_depth(unsigned layer, unsigned priority) {
    if (layer == DOTCLOCK_BACKDROP)
        return DOTCLOCK_LOWEST_PRIORITY * DOTCLOCK_RANKS + DOTCLOCK_BACKDROP;
    return priority * DOTCLOCK_RANKS + (layer == DOTCLOCK_OBJ ? 0 : 1 + layer);
}

/* The dotclock_effect of a column. `asked` is BLDCNT's; the others are conditions, 0 for false.
 *
 * blend-targets: BLDCNT's effect applies if the window allows effects and the top layer is a first
 * target. Alpha also needs a second target under it.
 * blend-semi: a semi-transparent sprite over a second target blends in any case. */
DOTCLOCK_FACT uint16_t dotclock_pick_effect(uint16_t asked, uint16_t window_allows,
                                            uint16_t top_is_first, uint16_t top_is_semi,
                                            uint16_t under_is_second) {
    const uint16_t alpha = DOTCLOCK_EFFECT_ALPHA;
    const uint16_t applies =
        (window_allows != 0) & (top_is_first != 0) & ((asked != alpha) | (under_is_second != 0));
    const uint16_t forced = (top_is_semi != 0) & (under_is_second != 0);
    const uint16_t effect = applies ? asked : 0;
    return forced ? alpha : effect;
}

/* The same from BLDCNT, the column's byte of WININ or WINOUT, and its two dotclock_layer. */
DOTCLOCK_FACT uint16_t dotclock_effect_of(unsigned bldcnt, unsigned allowed, unsigned top,
                                          bool top_is_semi, unsigned under) {
    return dotclock_pick_effect(
        (uint16_t)dotclock_field(bldcnt, DOTCLOCK_BLDCNT_EFFECT), allowed & DOTCLOCK_WINDOW_EFFECTS,
        dotclock_field(bldcnt, DOTCLOCK_BLDCNT_FIRST) >> top & 1, top_is_semi,
        dotclock_field(bldcnt, DOTCLOCK_BLDCNT_SECOND) >> under & 1);
}

enum { DOTCLOCK_FULL_WEIGHT = 16 };

/* EVA, EVB or EVY as it acts, from its 5-bit field in the low bits of `bits`. */
DOTCLOCK_FACT uint16_t dotclock_weight(unsigned bits) {
    const uint16_t field = bits & DOTCLOCK_BLDY_EVY;
    return field < DOTCLOCK_FULL_WEIGHT ? field : (uint16_t)DOTCLOCK_FULL_WEIGHT;
}

/* Every effect mixes the top colour with another. Weights and bias are in sixteenths. */
typedef struct {
    uint16_t top, other;
    uint16_t top_weight, other_weight;
    uint16_t bias; /* Added before truncating; the console adds none. */
} dotclock_mixture;

DOTCLOCK_FACT uint16_t dotclock_mix_channel(dotclock_mixture m, unsigned shift) {
    const uint16_t most = DOTCLOCK_RED;
    const uint16_t sum = (uint16_t)((m.top >> shift & most) * m.top_weight +
                                    (m.other >> shift & most) * m.other_weight + m.bias);
    const uint16_t level = sum / DOTCLOCK_FULL_WEIGHT;
    return (uint16_t)((level < most ? level : most) << shift);
}

/* blend-green: the three channels are alike. */
DOTCLOCK_FACT uint16_t dotclock_mix(dotclock_mixture m) {
    return dotclock_mix_channel(m, 0) | dotclock_mix_channel(m, 5) | dotclock_mix_channel(m, 10);
}

typedef struct {
    uint16_t eva, evb, evy;
} dotclock_weights;

DOTCLOCK_FACT dotclock_weights dotclock_weights_of(unsigned bldalpha, unsigned bldy) {
    const dotclock_weights weights = {
        dotclock_weight(dotclock_field(bldalpha, DOTCLOCK_BLDALPHA_EVA)),
        dotclock_weight(dotclock_field(bldalpha, DOTCLOCK_BLDALPHA_EVB)), dotclock_weight(bldy)};
    return weights;
}

/* blend-arithmetic: the colour that a dotclock_effect gives. In each channel,
 *
 *     alpha     min(31, (top * EVA + under * EVB) >> 4)
 *     brighten  (top * (16 - EVY) + 31 * EVY) >> 4
 *     darken    (top * (16 - EVY)) >> 4
 *
 * `variants` is a set of dotclock_variant, and 0 for the console. */
DOTCLOCK_FACT uint16_t dotclock_blend(uint16_t effect, uint16_t top, uint16_t under,
                                      dotclock_weights weights, unsigned variants) {
    const uint16_t bias = variants & DOTCLOCK_ROUNDED_BLENDING ? DOTCLOCK_FULL_WEIGHT / 2 : 0;
    const uint16_t darken_bias =
        variants & DOTCLOCK_GBATEK_DARKEN ? DOTCLOCK_FULL_WEIGHT - 1 : bias;
    const bool alpha = effect == DOTCLOCK_EFFECT_ALPHA;
    const bool darken = effect == DOTCLOCK_EFFECT_DARKEN;
    const uint16_t evy = effect == DOTCLOCK_EFFECT_NONE ? 0 : weights.evy;
    const uint16_t rest = DOTCLOCK_FULL_WEIGHT - evy;
    const uint16_t fade = darken ? 0 : DOTCLOCK_WHITE;
    const dotclock_mixture m = {top, alpha ? under : fade, alpha ? weights.eva : rest,
                                alpha ? weights.evb : evy, darken ? darken_bias : bias};
    return dotclock_mix(m);
}

/* ---- Open sampling points ---- */

/* Where the sources leave open in which cycle a register is read:
 *
 *     X(rule, offset, bytes, bits of each halfword, the model's cycle, sooner, later)
 *
 * A core may read up to `sooner` cycles before the model, or `later` after it. The cycle is that
 * of column 0 where there is one for each column. */
/* clang-format off */
#define DOTCLOCK_OPEN_POINTS(X)                                                                    \
    X(ENABLE_SAMPLE,      DOTCLOCK_DISPCNT,   2, 0xFFFF, DOTCLOCK_CYCLE_ENABLE_SAMPLE, 3, 2)       \
    X(REFERENCE_DEADLINE, DOTCLOCK_BG2X,      4, 0xFFFF, DOTCLOCK_CYCLE_LINE_END,      0, 6)       \
    X(REFERENCE_DEADLINE, DOTCLOCK_BG2Y,      4, 0xFFFF, DOTCLOCK_CYCLE_LINE_END,      0, 6)       \
    X(REFERENCE_DEADLINE, DOTCLOCK_BG3X,      4, 0xFFFF, DOTCLOCK_CYCLE_LINE_END,      0, 6)       \
    X(REFERENCE_DEADLINE, DOTCLOCK_BG3Y,      4, 0xFFFF, DOTCLOCK_CYCLE_LINE_END,      0, 6)       \
    X(WINDOW_CYCLE,       DOTCLOCK_WIN0H,     2, 0xFFFF, DOTCLOCK_CYCLE_WINDOW,        1, 3)       \
    X(WINDOW_CYCLE,       DOTCLOCK_WIN0H + 2, 2, 0xFFFF, DOTCLOCK_CYCLE_WINDOW,        1, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_DISPCNT,   2, 0xFF80, DOTCLOCK_CYCLE_SELECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_GREENSWAP, 2, 0xFFFF, DOTCLOCK_CYCLE_EFFECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_BG0CNT,    8, 0x0003, DOTCLOCK_CYCLE_SELECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_WININ,     2, 0xFFFF, DOTCLOCK_CYCLE_SELECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_WINOUT,    2, 0xFFFF, DOTCLOCK_CYCLE_SELECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_BLDCNT,    2, 0xFFFF, DOTCLOCK_CYCLE_SELECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_BLDALPHA,  2, 0xFFFF, DOTCLOCK_CYCLE_EFFECT,        3, 3)       \
    X(COMPOSE_SAMPLE,     DOTCLOCK_BLDY,      2, 0xFFFF, DOTCLOCK_CYCLE_SELECT,        3, 3)
/* clang-format on */

/* sprite-pause: the model's pass stops at once, and one console test shows about this delay. */
enum { DOTCLOCK_SPRITE_PAUSE_LATEST = 3 };

#endif
