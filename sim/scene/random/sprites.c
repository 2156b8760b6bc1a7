/* Random OAM: sprites on the screen's borders, and crowds that overlap or exhaust the pass. */
#include "scene/random/generator.h"

#include <string.h>

enum {
    ENTRY_HALFWORDS = 4,
    HIDDEN = DOTCLOCK_ATTR0_DOUBLE,
    INVALID = 3, /* As a shape, and as a mode. */
    /* With 256 cycles for the lookups, a line of this cost fits the pass by any published rule. */
    SAFE_LINE_COST = 900,
    LOOKUP_COST = 4,
};

static bool fits_budget(const uint16_t *oam) {
    int change[2 * 256] = {0}; /* Of the cost, from the line before; Y wraps at 256. */
    for (const uint16_t *attr = oam; attr < oam + OAM_HALFWORDS; attr += ENTRY_HALFWORDS) {
        if (dotclock_sprite_hidden(attr[0]))
            continue;
        const dotclock_box box = dotclock_sprite_box(attr[0], attr[1]);
        const int cost = dotclock_gbatek_cost(attr[0], box.width) + LOOKUP_COST;
        change[attr[0] & 0xFF] += cost;
        change[(attr[0] & 0xFF) + box.height] -= cost;
    }
    int cost = 0;
    for (int line = 0; line < 256; line++)
        cost += change[line];
    for (int line = 0; line < DOTCLOCK_HEIGHT; line++) {
        cost += change[line] + change[line + 256];
        if (cost > SAFE_LINE_COST)
            return false;
    }
    return true;
}

/* For a box of `size` on an axis with `screen` pixels, whose field wraps at `range`. */
static uint16_t position(rng *r, int crowd, int size, int screen, int range) {
    int at = 0;
    switch (rng_below(r, 8)) {
    case 0:
    case 1:
        at = RNG_NEAR(r, 2, -size, -size / 2, 0, screen - size, screen);
        break;
    case 2:
        at = rng_one_in(r, 2) ? rng_between(r, 0, range - 1) : RNG_NEAR(r, 1, 256 - size, 256);
        break;
    case 3:
    case 4:
        at = RNG_NEAR(r, 10, crowd - size / 2);
        break;
    default:
        at = rng_between(r, 1 - size, screen - 1);
    }
    return (uint16_t)((unsigned)at % (unsigned)range);
}

static unsigned pick_mode(generator *g) {
    rng *r = &g->rng;
    /* With one priority no transparent texel wins over a colour, which is an open rule for these.
     */
    if (uses(g, FEATURE_BLEND) && (may_be_open(g) || g->shared_rank >= 0) && rng_one_in(r, 3))
        return DOTCLOCK_SPRITE_SEMI;
    if (uses(g, FEATURE_WINDOWS) && rng_one_in(r, 4))
        return DOTCLOCK_SPRITE_WINDOW;
    return may_be_open(g) && rng_one_in(r, 16) ? INVALID : 0;
}

static uint16_t attribute2(generator *g) {
    rng *r = &g->rng;
    uint16_t value = rng_word(r) & 0xF000;
    value |= (g->shared_rank >= 0 ? g->shared_rank : rng_between(r, 0, 3)) << 10;
    /* Where a 2D row wraps, where bitmaps end, and where VRAM does. */
    const int tile =
        rng_one_in(r, 3) ? RNG_NEAR(r, 3, 30, 510, 542, 990, 1022) : rng_between(r, 0, 0x3FF);
    return value | (tile & 0x3FF);
}

static void make_sprite(generator *g, bool in_row, uint16_t *attr) {
    rng *r = &g->rng;
    const bool affine =
        uses(g, FEATURE_AFFINE_SPRITES) && (!uses(g, FEATURE_SPRITES) || rng_one_in(r, 3));
    attr[0] = (may_be_open(g) && rng_one_in(r, 16) ? INVALID : rng_below(r, INVALID)) << 14;
    attr[0] |= pick_mode(g) << 10;
    attr[0] |=
        rng_word(r) & (DOTCLOCK_ATTR0_8BPP | uses(g, FEATURE_MOSAIC) * DOTCLOCK_ATTR0_MOSAIC);
    if (affine)
        attr[0] |= DOTCLOCK_ATTR0_AFFINE | (rng_word(r) & DOTCLOCK_ATTR0_DOUBLE);
    attr[1] = (rng_one_in(r, 2) ? g->crowd_size : rng_below(r, 4)) << 14;
    attr[1] |= rng_word(r) & 0x3E00; /* The flips, or the matrix. */

    const dotclock_box box = dotclock_sprite_box(attr[0], attr[1]);
    attr[0] |= in_row ? (uint8_t)RNG_NEAR(r, 6, g->crowd_y - box.height / 2)
                      : position(r, g->crowd_y, box.height, DOTCLOCK_HEIGHT, 256);
    attr[1] |= position(r, g->crowd_x, box.width, DOTCLOCK_WIDTH, 512);
    attr[2] = attribute2(g);
}

static bool keeps_budget(const generator *g) {
    return uses(g, FEATURE_SPRITE_BUDGET) || fits_budget(g->oam);
}

static uint16_t parameter(generator *g, unsigned halfword) {
    const unsigned place = halfword / ENTRY_HALFWORDS % 4; /* PA to PD. */
    return matrix_value(g, place == 0 || place == 3);
}

uint16_t sprites_value(generator *g, unsigned halfword) {
    if (halfword % ENTRY_HALFWORDS == 3)
        return parameter(g, halfword);
    if (!uses_sprites(g))
        return (uint16_t)rng_word(&g->rng);
    uint16_t attr[3];
    make_sprite(g, false, attr);
    const uint16_t old = g->oam[halfword];
    g->oam[halfword] = attr[halfword % ENTRY_HALFWORDS];
    const uint16_t value = keeps_budget(g) ? g->oam[halfword] : old;
    g->oam[halfword] = old;
    return value;
}

void sprites_fill(generator *g) {
    rng *r = &g->rng;
    if (!uses_sprites(g))
        return;
    const bool overload = uses(g, FEATURE_SPRITE_BUDGET);
    const uint32_t shown = overload ? RNG_PICK(r, 64, 110, 128) : RNG_PICK(r, 16, 48, 100, 128);
    for (unsigned entry = 0; entry < DOTCLOCK_SPRITES; entry++)
        g->oam[entry * ENTRY_HALFWORDS] = HIDDEN;
    /* From the last, which is the one that a core is likeliest to miss. */
    for (unsigned entry = DOTCLOCK_SPRITES; entry--;) {
        uint16_t *attr = &g->oam[entry * ENTRY_HALFWORDS];
        const bool in_row = overload && !rng_one_in(r, 3);
        make_sprite(g, in_row, attr);
        attr[3] = parameter(g, entry * ENTRY_HALFWORDS);
        const bool at_end = entry == 0 || entry == DOTCLOCK_SPRITES - 1;
        if ((!at_end && rng_below(r, DOTCLOCK_SPRITES) >= shown) || !keeps_budget(g))
            attr[0] = (attr[0] & ~DOTCLOCK_ATTR0_AFFINE) | HIDDEN;
    }
    memcpy(g->scene->setup.oam, g->oam, sizeof g->oam);
}
