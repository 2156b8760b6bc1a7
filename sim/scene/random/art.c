/* Random memory contents. Any part of VRAM may serve as a map, as tiles or as a bitmap, so it is
 * noise with transparent holes at every scale, through which the layers behind show. */
#include "scene/random/generator.h"

enum { BLOCK_HALFWORDS = 16 };

uint16_t art_color(generator *g) {
    rng *r = &g->rng;
    if (!rng_one_in(r, 4))
        return (uint16_t)rng_word(r);
    uint32_t color = rng_below(r, 2);
    for (int channel = 0; channel < 3; channel++)
        color = color << 5 | RNG_PICK(r, 0, 0, 1, 15, 16, 30, 31, 31);
    return (uint16_t)color;
}

/* Clears some pixels of either depth. */
static uint16_t holes(rng *r) {
    return RNG_PICK(r, 0x0000, 0x0000, 0x00FF, 0xFF00, 0x0FF0, 0xF00F, 0x0F0F, 0xF0F0, 0xFFFF);
}

static void fill_tiles(generator *g, unsigned from, unsigned to) {
    rng *r = &g->rng;
    const uint32_t empty_eighths = RNG_PICK(r, 1, 2, 4);
    for (unsigned block = from / 2; block < to / 2; block += BLOCK_HALFWORDS) {
        if (rng_below(r, 8) < empty_eighths)
            continue;
        const bool dense = rng_one_in(r, 2);
        for (unsigned i = 0; i < BLOCK_HALFWORDS; i++) {
            const uint16_t kept = dense ? 0xFFFF : holes(r);
            g->scene->setup.vram[block + i] = rng_word(r) & kept;
        }
    }
}

void art_fill(generator *g) {
    scene_setup *setup = &g->scene->setup;
    for (size_t i = 0; i < G_N_ELEMENTS(setup->pram); i++)
        setup->pram[i] = art_color(g);

    const bool bus = uses(g, FEATURE_BUS);
    const bool bitmap = uses(g, FEATURE_BITMAP);
    if (bus || bitmap || uses(g, FEATURE_TEXT) || uses(g, FEATURE_AFFINE))
        fill_tiles(g, 0, DOTCLOCK_OBJ_TILES);
    if (bus || uses_sprites(g))
        fill_tiles(g, DOTCLOCK_OBJ_TILES, DOTCLOCK_VRAM_BYTES);
    else if (bitmap)
        fill_tiles(g, DOTCLOCK_OBJ_TILES, DOTCLOCK_BITMAP_BOUNDARY);
}
