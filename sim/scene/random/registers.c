/* Register values, biased to edges. The two bytes of any two values of a register also make a
 * value that keeps to the features, so byte writes need no more care. */
#include "scene/random/generator.h"

#include <string.h>

enum { LAST_TILE_SCROLL = 5 }; /* This fine scroll fetches a map entry in cycles 1003-1005. */

/* `bits` once in `odds` times, and never unless `allowed`. */
static uint16_t sometimes(generator *g, bool allowed, uint32_t odds, uint16_t bits) {
    return allowed && rng_one_in(&g->rng, odds) ? bits : 0;
}

static uint16_t mostly(generator *g, bool allowed, uint16_t bits) {
    return allowed && !rng_one_in(&g->rng, 6) ? bits : 0;
}

/* That of its BG2. The modes without layers go with the bitmaps. */
static feature feature_of_mode(unsigned dispcnt) {
    const dotclock_mode *mode = dotclock_mode_of(dispcnt);
    return mode->affine ? FEATURE_AFFINE : mode->text ? FEATURE_TEXT : FEATURE_BITMAP;
}

static unsigned pick_mode(generator *g) {
    static const uint8_t modes[] = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 5};
    if (!uses(g, FEATURE_TEXT) && !uses(g, FEATURE_AFFINE) && !uses(g, FEATURE_BITMAP))
        return rng_below(&g->rng, FIRST_BITMAP_MODE);
    if (!g->named && rng_one_in(&g->rng, 60))
        return rng_between(&g->rng, 6, 7);
    for (;;) {
        const unsigned mode = modes[rng_below(&g->rng, G_N_ELEMENTS(modes))];
        if (uses(g, feature_of_mode(mode)))
            return mode;
    }
}

static uint16_t dispcnt_value(generator *g) {
    const bool text = uses(g, FEATURE_TEXT);
    const bool background = text || uses(g, FEATURE_AFFINE) || uses(g, FEATURE_BITMAP);
    const bool windows = uses(g, FEATURE_WINDOWS);
    uint16_t value = pick_mode(g);
    value |= sometimes(g, may_be_open(g), 8, DOTCLOCK_DISPCNT_CGB);
    value |= sometimes(g, true, 2, DOTCLOCK_DISPCNT_PAGE);
    value |= sometimes(g, uses(g, FEATURE_SPRITE_BUDGET), 3, DOTCLOCK_DISPCNT_HBLANK_FREE);
    value |= sometimes(g, true, 2, DOTCLOCK_DISPCNT_OBJ_1D);
    value |= sometimes(g, uses(g, FEATURE_ENABLE), 24, DOTCLOCK_DISPCNT_BLANK);
    for (unsigned layer = DOTCLOCK_BG0; layer <= DOTCLOCK_BG3; layer++)
        value |= mostly(g, layer < DOTCLOCK_BG2 ? text : background, DOTCLOCK_DISPCNT_BG0 << layer);
    value |= mostly(g, uses_sprites(g), DOTCLOCK_DISPCNT_OBJ);
    value |= sometimes(g, windows, 2, DOTCLOCK_DISPCNT_WIN0);
    value |= sometimes(g, windows, 2, DOTCLOCK_DISPCNT_WIN1);
    value |= sometimes(g, windows && (may_be_open(g) || value & DOTCLOCK_DISPCNT_OBJ), 2,
                       DOTCLOCK_DISPCNT_OBJ_WIN);
    return value;
}

/* That its map takes as a text layer's, or perhaps as an affine one's. */
static unsigned map_blocks(unsigned bgcnt, bool affine) {
    enum { TILE_AREA = 64 };
    const unsigned text = 2 * dotclock_text_width(bgcnt) * dotclock_text_height(bgcnt);
    const unsigned square = dotclock_affine_size(bgcnt) * dotclock_affine_size(bgcnt);
    return MAX(text, affine * square) / TILE_AREA / DOTCLOCK_MAP_BLOCK_BYTES;
}

static uint16_t bgcnt_value(generator *g, unsigned layer) {
    rng *r = &g->rng;
    const unsigned size = rng_below(r, 4);
    const bool deep = rng_one_in(r, 2);
    const bool affine = layer >= DOTCLOCK_BG2 && uses(g, FEATURE_AFFINE);

    /* Any tile number may turn up in a map, and 1024 deep tiles fill all of BG VRAM. */
    const bool any_tiles = g->past_vram || !uses(g, FEATURE_TEXT);
    const unsigned tile_block = rng_below(r, any_tiles ? 4 : deep ? 1 : 3);
    const unsigned blocks =
        g->past_vram ? 1 : map_blocks(dotclock_in_field(size, DOTCLOCK_BGCNT_SIZE), affine);
    const unsigned last_map = DOTCLOCK_MAP_BLOCKS - blocks;
    const unsigned map = rng_one_in(r, 4) ? last_map - rng_below(r, 3) : rng_below(r, last_map + 1);

    uint16_t value = size << 14 | map << 8 | deep * DOTCLOCK_BGCNT_8BPP | tile_block << 2;
    value |= rng_word(r) & (DOTCLOCK_BGCNT_WRAP | 0x0033); /* Priority, and two unused bits. */
    return value | sometimes(g, uses(g, FEATURE_MOSAIC), 2, DOTCLOCK_BGCNT_MOSAIC);
}

static uint16_t scroll_value(generator *g, bool horizontal) {
    rng *r = &g->rng;
    const uint16_t value = rng_one_in(r, 2) ? RNG_NEAR(r, 8, 0, 16, 96, 256, 272, 352, 512)
                                            : (int32_t)rng_below(r, 0x10000);
    /* That last fetch shows in the wait states, and in what a fetch past VRAM returns. */
    const bool avoided = horizontal && !may_be_open(g) && (g->level >= LEVEL_WAIT || g->past_vram);
    return avoided && value % 8 == LAST_TILE_SCROLL ? value - 1 : value;
}

uint16_t matrix_value(generator *g, bool diagonal) {
    rng *r = &g->rng;
    switch (rng_below(r, 16)) {
    case 0:
        return RNG_NEAR(r, 1, 0, 0x4000, 0x7FFF, 0x8000);
    case 1:
        return (uint16_t)rng_word(r);
    case 2:
    case 3:
        return rng_between(r, -0x800, 0x800);
    case 4:
    case 5:
    case 6:
        return diagonal ? RNG_PICK(r, 0x100, 0x100, -0x100, 0x80, 0x200) : 0;
    case 7:
        return RNG_NEAR(r, 1, 0, 0x100, -0x100);
    default:
        return rng_between(r, -0x180, 0x180);
    }
}

/* Near the borders of the maps and bitmaps, or of the 28-bit range. */
uint32_t reference_value(generator *g) {
    rng *r = &g->rng;
    int32_t pixel = rng_between(r, -64, 240);
    if (rng_one_in(r, 3))
        pixel = RNG_NEAR(r, 4, 0, 0, -120, 128, 160, 240, 256, 512, 1024);
    if (rng_one_in(r, 8))
        pixel += RNG_PICK(r, -1, 1) * (1 << 19);
    else if (rng_one_in(r, 8))
        pixel ^= 1 << rng_between(r, 8, 18);
    uint32_t value = (uint32_t)pixel << 8;
    value |= rng_one_in(r, 2) ? rng_below(r, 0x100) : (uint32_t)RNG_PICK(r, 0, 0, 0x80, 0xFF);
    return rng_one_in(r, 2) ? value : value ^ rng_below(r, 16) << 28;
}

static unsigned window_edge(rng *r, int32_t screen, int32_t total) {
    return (uint8_t)(rng_one_in(r, 3) ? RNG_NEAR(r, 1, 0, screen, total)
                                      : rng_between(r, 0, screen));
}

static uint16_t window_value(generator *g, int32_t screen, int32_t total) {
    rng *r = &g->rng;
    const unsigned a = window_edge(r, screen, total);
    const unsigned b =
        rng_one_in(r, 12) ? (uint8_t)RNG_NEAR(r, 1, a) : window_edge(r, screen, total);
    return rng_one_in(r, 4) ? a << 8 | b : MIN(a, b) << 8 | MAX(a, b);
}

/* Most bits set, so that layers show and effects find their targets. */
static uint16_t generous_bits(rng *r) {
    const uint32_t some = rng_word(r);
    return rng_one_in(r, 4) ? some : some | some >> 16;
}

static uint16_t coefficient(rng *r) {
    const uint16_t value = rng_one_in(r, 3) ? RNG_NEAR(r, 1, 0, 16, 31) : rng_between(r, 1, 15);
    return (value & 0x1F) | rng_below(r, 8) << 5;
}

static uint16_t effect_value(generator *g, unsigned offset) {
    rng *r = &g->rng;
    if (offset == DOTCLOCK_BLDCNT) {
        const uint16_t effect = RNG_PICK(r, 0, 1, 1, 1, 2, 2, 3, 3);
        return (generous_bits(r) & ~0x00C0) | effect << 6;
    }
    const uint16_t low = coefficient(r);
    return low | coefficient(r) << 8;
}

static uint16_t dispstat_value(generator *g) {
    rng *r = &g->rng;
    const uint8_t target = rng_one_in(r, 2) ? RNG_NEAR(r, 1, 0, DOTCLOCK_HEIGHT, LAST_LINE)
                                            : rng_between(r, 0, LAST_LINE);
    return target << 8 | (generous_bits(r) & 0xFF);
}

static uint16_t affine_value(generator *g, unsigned offset) {
    const unsigned as_bg2 = DOTCLOCK_BG2PA + offset % BG3_AFFINE;
    if (as_bg2 < DOTCLOCK_BG2X)
        return matrix_value(g, as_bg2 == DOTCLOCK_BG2PA || as_bg2 == DOTCLOCK_BG2PD);
    return reference_value(g) >> (offset & 2 ? 16 : 0);
}

bool register_in_use(const generator *g, unsigned offset) {
    const bool transformed = uses(g, FEATURE_AFFINE) || uses(g, FEATURE_BITMAP);
    if (offset == DOTCLOCK_DISPCNT)
        return true;
    if (offset == DOTCLOCK_GREENSWAP)
        return uses(g, FEATURE_GREEN_SWAP);
    if (offset == DOTCLOCK_DISPSTAT)
        return uses(g, FEATURE_TIMING);
    if (offset < DOTCLOCK_BG0CNT || offset == DOTCLOCK_MOSAIC + 2 || offset > DOTCLOCK_BLDY)
        return false;
    if (offset < DOTCLOCK_BG0HOFS)
        return uses(g, FEATURE_TEXT) || (transformed && offset >= DOTCLOCK_BG0CNT + 4);
    if (offset < DOTCLOCK_BG2PA)
        return uses(g, FEATURE_TEXT);
    if (offset < DOTCLOCK_WIN0H)
        return offset < DOTCLOCK_BG2PA + BG3_AFFINE ? transformed : uses(g, FEATURE_AFFINE);
    if (offset < DOTCLOCK_MOSAIC)
        return uses(g, FEATURE_WINDOWS);
    return uses(g, offset == DOTCLOCK_MOSAIC ? FEATURE_MOSAIC : FEATURE_BLEND);
}

uint16_t register_value(generator *g, unsigned offset) {
    rng *r = &g->rng;
    if (!register_in_use(g, offset)) {
        const bool ignored =
            offset == DOTCLOCK_VCOUNT || offset == DOTCLOCK_MOSAIC + 2 || offset > DOTCLOCK_BLDY;
        return ignored ? (uint16_t)rng_word(r) : g->registers[offset / 2];
    }
    if (offset == DOTCLOCK_DISPCNT)
        return dispcnt_value(g);
    if (offset == DOTCLOCK_DISPSTAT)
        return dispstat_value(g);
    if (offset < DOTCLOCK_BG0CNT)
        return generous_bits(r);
    if (offset < DOTCLOCK_BG0HOFS)
        return bgcnt_value(g, (offset - DOTCLOCK_BG0CNT) / 2);
    if (offset < DOTCLOCK_BG2PA)
        return scroll_value(g, offset % 4 == 0);
    if (offset < DOTCLOCK_WIN0H)
        return affine_value(g, offset);
    if (offset < DOTCLOCK_WIN0V)
        return window_value(g, DOTCLOCK_WIDTH, UINT8_MAX);
    if (offset < DOTCLOCK_WININ)
        return window_value(g, DOTCLOCK_HEIGHT, LAST_LINE);
    if (offset < DOTCLOCK_MOSAIC)
        return generous_bits(r);
    if (offset == DOTCLOCK_MOSAIC)
        return rng_one_in(r, 2) ? rng_word(r) & 0x3333 : rng_word(r) & 0xFFFF;
    return effect_value(g, offset);
}

/* A scene starts with something to look at. */
static uint16_t first_dispcnt(generator *g) {
    uint16_t value = dispcnt_value(g) & ~DOTCLOCK_DISPCNT_BLANK;
    if (uses_sprites(g))
        value |= DOTCLOCK_DISPCNT_OBJ;
    if (uses(g, feature_of_mode(value)))
        value |= DOTCLOCK_DISPCNT_BG0 << DOTCLOCK_BG2;
    if (g->named && uses(g, FEATURE_WINDOWS) && value < DOTCLOCK_DISPCNT_WIN0)
        value |= DOTCLOCK_DISPCNT_WIN0;
    return value;
}

void registers_fill(generator *g) {
    uint16_t *setup = g->scene->setup.registers;
    setup[DOTCLOCK_DISPCNT / 2] = first_dispcnt(g);
    const bool reset_matrices = rng_one_in(&g->rng, 8);
    for (unsigned offset = DOTCLOCK_GREENSWAP; offset < DOTCLOCK_IO_BYTES; offset += 2) {
        const bool affine = offset >= DOTCLOCK_BG2PA && offset < DOTCLOCK_WIN0H;
        if (!register_in_use(g, offset) || (reset_matrices && affine && !is_reference(offset)))
            continue;
        if (is_reference(offset)) {
            const uint32_t value = reference_value(g);
            setup[offset / 2] = (uint16_t)value;
            offset += 2;
            setup[offset / 2] = value >> 16;
        } else {
            setup[offset / 2] = register_value(g, offset);
        }
    }
    memcpy(g->registers, setup, sizeof g->registers);
}
