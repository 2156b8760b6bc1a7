/* Times for accesses: most fall within a few cycles of a point at which the PPU samples. */
#include "scene/random/generator.h"

enum {
    SPREAD = 3,
    LINE_END = DOTCLOCK_CYCLE_LINE_END,
    HBLANK = DOTCLOCK_CYCLE_HBLANK,
    FIRST_FETCH = DOTCLOCK_CYCLE_FIRST_FETCH,
    LAST_FETCH = DOTCLOCK_CYCLE_LAST_FETCH,
    PASS = DOTCLOCK_CYCLE_SPRITE_PASS,
    /* Its last pixel, read and lookup are all within SPREAD of this. */
    SHORT_PASS_END = DOTCLOCK_CYCLE_SHORT_PASS_VRAM + 1,
    LAST_WINDOW_CYCLE = 4 * UINT8_MAX,
    TILES_IN_LINE = 31,
};

static int32_t composition(rng *r) {
    const int32_t column = RNG_PICK(r, 0, 4, LAST_COLUMN_CYCLES);
    return column + RNG_PICK(r, DOTCLOCK_CYCLE_SELECT, DOTCLOCK_CYCLE_EFFECT);
}

static int32_t map_fetch(generator *g, unsigned layer) {
    rng *r = &g->rng;
    const int32_t fine = g->registers[(DOTCLOCK_BG0HOFS + 4 * layer) / 2] % 8;
    const int32_t tile =
        rng_one_in(r, 3) ? RNG_PICK(r, 0, TILES_IN_LINE - 1) : rng_between(r, 0, TILES_IN_LINE);
    return FIRST_FETCH + (int32_t)layer + 4 * (8 * tile - fine);
}

static int32_t window_edge(generator *g, unsigned offset) {
    const uint16_t edges = g->registers[offset / 2];
    return RNG_PICK(&g->rng, 4 * (edges >> 8), 4 * (edges & 0xFF), 0, LAST_WINDOW_CYCLE);
}

static int32_t sampling_point(generator *g, unsigned offset) {
    rng *r = &g->rng;
    if (offset == DOTCLOCK_DISPCNT)
        return rng_one_in(r, 4) ? composition(r)
                                : RNG_PICK(r, FIRST_FETCH, DOTCLOCK_CYCLE_ENABLE_SAMPLE, PASS,
                                           SHORT_PASS_END, LAST_FETCH, LINE_END);
    if (offset == DOTCLOCK_DISPSTAT || offset == DOTCLOCK_VCOUNT)
        return RNG_PICK(r, 0, HBLANK, LINE_END);
    if (offset >= DOTCLOCK_BG0CNT && offset < DOTCLOCK_BG0HOFS && !rng_one_in(r, 3))
        return map_fetch(g, (offset - DOTCLOCK_BG0CNT) / 2);
    if (offset >= DOTCLOCK_BG0HOFS && offset < DOTCLOCK_BG2PA)
        return map_fetch(g, (offset - DOTCLOCK_BG0HOFS) / 4);
    if (offset >= DOTCLOCK_BG2PA && offset < DOTCLOCK_WIN0H)
        return is_reference(offset) || offset % 4 ? RNG_PICK(r, HBLANK, LINE_END, LINE_END)
                                                  : RNG_PICK(r, FIRST_FETCH + 2, LAST_FETCH);
    if (offset >= DOTCLOCK_WIN0H && offset < DOTCLOCK_WININ)
        return offset < DOTCLOCK_WIN0V ? window_edge(g, offset) : LINE_END;
    if (offset == DOTCLOCK_MOSAIC && !rng_one_in(r, 3))
        return RNG_PICK(r, PASS, LINE_END);
    return composition(r);
}

/* Much is sampled for every column, so some accesses fall anywhere. */
static unsigned near_or_anywhere(rng *r, int32_t point) {
    if (rng_one_in(r, 3))
        return rng_below(r, DOTCLOCK_LINE_CYCLES);
    return (unsigned)(RNG_NEAR(r, SPREAD, point) + DOTCLOCK_LINE_CYCLES) % DOTCLOCK_LINE_CYCLES;
}

unsigned aim_at_register(generator *g, unsigned offset) {
    return near_or_anywhere(&g->rng, sampling_point(g, offset));
}

unsigned aim_at_memory(generator *g, uint32_t base) {
    rng *r = &g->rng;
    if (base == DOTCLOCK_PRAM)
        return near_or_anywhere(r, composition(r));
    if (base == DOTCLOCK_VRAM)
        return near_or_anywhere(r, rng_one_in(r, 2) ? map_fetch(g, rng_below(r, 4))
                                                    : RNG_PICK(r, FIRST_FETCH, LAST_FETCH));
    return near_or_anywhere(r, RNG_PICK(r, PASS, PASS + 8, SHORT_PASS_END, LINE_END));
}
