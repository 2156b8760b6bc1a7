/* The sprites' lookup stage: one OAM read a slot (sprite-lookup). */
#ifndef DOTCLOCK_SPRITE_LOOKUP_H
#define DOTCLOCK_SPRITE_LOOKUP_H

#include "registers.h"

/* In halfwords of OAM. The fourth of each entry is a coefficient, and four entries hold a matrix.
 */
enum { ENTRY_HALVES = DOTCLOCK_OAM_ENTRY_BYTES / 2, COEFFICIENT_HALF = 3, MATRIX_ENTRIES = 4 };

INLINE bool is_affine(const dotclock_sprite *sprite) {
    return sprite->attr[0] & DOTCLOCK_ATTR0_AFFINE;
}

INLINE unsigned obj_mode(const dotclock_sprite *sprite) {
    return dotclock_field(sprite->attr[0], DOTCLOCK_ATTR0_MODE);
}

/* mosaic-obj-window: a window sprite has none. */
INLINE bool has_mosaic(const dotclock_sprite *sprite) {
    return sprite->attr[0] & DOTCLOCK_ATTR0_MOSAIC && obj_mode(sprite) != DOTCLOCK_SPRITE_WINDOW;
}

/* The variant gbatek-sprite-budget: drawing stops at the column where the count runs out. */
static inline void charge_budget(dotclock_sprites *sprites, dotclock_sprite *sprite) {
    const bool affine = is_affine(sprite);
    const int for_columns = sprites->budget - dotclock_gbatek_cost(sprite->attr[0], 0);
    const int rest = sprites->budget - dotclock_gbatek_cost(sprite->attr[0], sprite->box_width);
    if (rest < 0)
        sprite->end = (uint8_t)(for_columns > 0 ? for_columns >> affine : 0);
    sprites->budget = (int16_t)(rest < 0 ? 0 : rest);
}

/* Reads attributes 0 and 1. True if the sprite is on the line and has columns to draw.
 * mosaic-obj-vertical: a mosaic sprite's row is reduced by the counter, not below 0.
 * sprite-clip: columns left of the screen are skipped, in pairs for a regular sprite. */
INLINE bool lookup_place(dotclock_ppu *ppu) {
    dotclock_sprites *sprites = &ppu->sprites;
    const unsigned attr0 = ppu->oam[ENTRY_HALVES * sprites->entry];
    const unsigned attr1 = ppu->oam[ENTRY_HALVES * sprites->entry + 1];
    if (dotclock_sprite_hidden(attr0))
        return false;
    const int height = dotclock_box_side(attr0, dotclock_sprite_size(attr0, attr1).height);
    const unsigned row = (unsigned)(sprites->line - dotclock_box_top(attr0, height));
    if (row >= (unsigned)height)
        return false;

    dotclock_sprite *sprite = &sprites->lookup;
    const dotclock_extent size = dotclock_sprite_size(attr0, attr1);
    *sprite = (dotclock_sprite){.attr = {(uint16_t)attr0, (uint16_t)attr1},
                                .entry = sprites->entry,
                                .width = size.width,
                                .height = size.height,
                                .left = (int16_t)dotclock_box_left(attr1)};
    sprite->end = sprite->box_width = (uint8_t)dotclock_box_side(attr0, size.width);
    sprite->row = (uint8_t)(row - (has_mosaic(sprite) ? min_of(ppu->mosaic.obj_y, row) : 0));
    if (has_variant(ppu, DOTCLOCK_GBATEK_SPRITE_BUDGET))
        charge_budget(sprites, sprite);
    const unsigned skipped = sprite->left < 0 ? (unsigned)-sprite->left : 0;
    sprite->column = (uint8_t)(is_affine(sprite) ? skipped : skipped & ~1U);
    return skipped < sprite->end;
}

/* One slot reads attributes 0 and 1, or attribute 2, or one of an affine sprite's PA to PD. After
 * its last read a sprite goes to the draw stage. `pins` are that cycle's, or NULL. */
INLINE void lookup_slot(dotclock_ppu *ppu, dotclock_pins *pins, dotclock_trace *trace) {
    dotclock_sprites *sprites = &ppu->sprites;
    if (sprites->entry == DOTCLOCK_SPRITES)
        return;
    dotclock_sprite *sprite = &sprites->lookup;
    const unsigned step = sprites->step;
    unsigned half = ENTRY_HALVES * sprites->entry; /* Of OAM. */
    bool dropped = false;
    bool complete = false;
    if (step == DOTCLOCK_LOOKUP_ATTR01) {
        dropped = !lookup_place(ppu);
    } else if (step == DOTCLOCK_LOOKUP_ATTR2) {
        half += 2;
        sprite->attr[2] = ppu->oam[half];
        complete = !is_affine(sprite);
    } else {
        const unsigned matrix = dotclock_field(sprite->attr[1], DOTCLOCK_ATTR1_MATRIX);
        half =
            ENTRY_HALVES * (MATRIX_ENTRIES * matrix + step - DOTCLOCK_LOOKUP_PA) + COEFFICIENT_HALF;
        sprite->matrix[step - DOTCLOCK_LOOKUP_PA] = (int16_t)ppu->oam[half];
        complete = step == DOTCLOCK_LOOKUP_PD;
    }
    if (pins) {
        pins->oam_en = 1;
        pins->oam_addr = (uint16_t)(half / 2 * 4);
    }
    if (trace)
        trace->lookup = (dotclock_lookup_trace){(uint8_t)step, sprites->entry, !dropped};
    if (complete) {
        sprites->draw = *sprite;
        sprites->drawing = sprites->first_slot = true;
    }
    sprites->entry += dropped || complete;
    sprites->step = (uint8_t)(dropped || complete ? DOTCLOCK_LOOKUP_ATTR01 : step + 1);
}

#endif
