/* The rules sprite-*. It also follows each sprite pixel from its texel to the screen. */
#include "trace/cover/watch.h"

#include <string.h>

enum {
    ENTRIES = 128,
    INVALID = 3, /* As a shape, and as a mode. */
    SMALLEST = 8,
    LARGEST_BOX = 128,
    TILE_BYTES = 32,
    ROW_TILES = 32,
    /* The last slot that plots, and the last that reads OAM, in a full pass and in a short one. */
    LAST_PLOT = 36,
    LAST_LOOKUP = 38,
    SHORT_LAST_PLOT = 996,
    SHORT_LAST_LOOKUP = 1002,
    SIZE_BITS = DOTCLOCK_ATTR0_AFFINE | DOTCLOCK_ATTR0_DOUBLE,
};

static unsigned x_of(const uint16_t *attr) {
    return attr[1] & 0x1FF;
}

static unsigned y_of(const uint16_t *attr) {
    return attr[0] & 0xFF;
}

static unsigned tile_of(const uint16_t *attr) {
    return attr[2] & 0x3FF;
}

static unsigned bottom_of(const dotclock_sprite *sprite) {
    return y_of(sprite->attr) + sprite->height * sprite->box_width / sprite->width;
}

static bool is_one_d(const watch *w) {
    return live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ_1D;
}

static void watch_skip(watch *w) {
    const uint16_t *attr = &w->after->oam[4 * w->trace.lookup.entry];
    const unsigned line = w->after->sprites.line;
    const bool hidden = (attr[0] & SIZE_BITS) == DOTCLOCK_ATTR0_DOUBLE;
    const bool on_line = line - y_of(attr) < SMALLEST;
    const bool on_screen = x_of(attr) < DOTCLOCK_WIDTH;
    HIT_EACH(w, COVER_LOOKUP_SKIP, hidden && on_line && on_screen,
             !hidden && on_screen && line + 1 == y_of(attr), !hidden && on_line && !on_screen);
    HIT_IF(w, !hidden && on_line && x_of(attr) == DOTCLOCK_WIDTH, COVER_BOX_EDGE, 1);
    /* Only the tallest box reaches from the screen to line 256. */
    HIT_IF(w, !hidden && on_line && on_screen && y_of(attr) == 256 - LARGEST_BOX, COVER_BOX_EDGE,
           3);
}

static void watch_lookup(watch *w) {
    const dotclock_lookup_trace *lookup = &w->trace.lookup;
    if (lookup->step == DOTCLOCK_LOOKUP_ATTR01 && !lookup->accepted)
        watch_skip(w);
    HIT_IF(w, w->trace.draw.active, COVER_LOOKUP_BESIDE, is_affine(&w->before.draw),
           !w->before.first_slot);
    HIT_IF(w, w->cycle == LAST_LOOKUP, COVER_BUDGET_LOOKUP);
}

/* A texel meets the colour of an earlier sprite. */
static void watch_overlap(watch *w, unsigned outcome, bool opaque, unsigned old) {
    const dotclock_sprite *sprite = &w->before.draw;
    const unsigned priority = sprite->attr[2] >> 10 & 3;
    const unsigned old_priority = old >> DOTCLOCK_OBJ_PRIORITY_SHIFT;
    if (mode_of(sprite) == OBJ_MODE_WINDOW) {
        HIT_EACH(w, COVER_OBJ_WINDOW, false, false, opaque, outcome == DOTCLOCK_PLOT_TRANSPARENT);
        return;
    }
    HIT(w, COVER_OVERLAP, opaque, (priority >= old_priority) + (priority > old_priority));
    if (outcome != DOTCLOCK_PLOT_TRANSPARENT)
        return;
    const bool mosaic = sprite->attr[0] & DOTCLOCK_ATTR0_MOSAIC;
    const bool old_semi = old & DOTCLOCK_OBJ_SEMI;
    HIT_IF(w, mosaic != !!(old & DOTCLOCK_OBJ_MOSAIC), COVER_OVERLAP_MOSAIC, mosaic);
    HIT_IF(w, old_semi != (mode_of(sprite) == OBJ_MODE_SEMI), COVER_OVERLAP_SEMI, old_semi);
}

static void watch_opaque_texel(watch *w) {
    const unsigned first = tile_of(w->before.draw.attr) & ~1U;
    const unsigned tile = (w->trace.draw.address - DOTCLOCK_OBJ_TILES) / TILE_BYTES;
    HIT_EACH(w, COVER_MAPPING_WRAP, is_one_d(w) && tile < first,
             !is_one_d(w) && tile % ROW_TILES < first % ROW_TILES,
             !is_one_d(w) && tile / ROW_TILES < first / ROW_TILES);
    HIT_EACH(w, COVER_PASS, w->pins.hblank, w->cycle < DOTCLOCK_CYCLE_SPRITE_PASS, is_blank(w));
}

static void watch_plot(watch *w, size_t i) {
    const dotclock_sprites *sprites = &w->after->sprites;
    const dotclock_sprite *sprite = &w->before.draw;
    const unsigned outcome = w->trace.draw.plot[i].outcome;
    const int x = w->trace.draw.plot[i].column;
    const int u = w->trace.draw.plot[i].u, v = w->trace.draw.plot[i].v;
    const bool opaque = w->trace.draw.plot[i].index, affine = is_affine(sprite);
    const cover_group budget = sprites->short_pass ? COVER_SHORT_BUDGET : COVER_BUDGET;

    HIT_IF(w, x == DOTCLOCK_WIDTH, COVER_CLIP, affine, 2);
    HIT_IF(w, outcome == DOTCLOCK_PLOT_DROPPED && opaque, budget, affine, 1);
    HIT_IF(w, outcome == DOTCLOCK_PLOT_WINDOW, COVER_OBJ_WINDOW, affine);
    if (outcome == DOTCLOCK_PLOT_OUTSIDE)
        HIT_EACH(w, COVER_TEXTURE_SIDE, u < 0, u >= sprite->width, v < 0, v >= sprite->height);
    if (outcome < DOTCLOCK_PLOT_WINDOW)
        return;

    obj_source *column = &w->obj[sprites->line % 2][x];
    if (column->stored & 0xFF)
        watch_overlap(w, outcome, opaque, column->stored);
    if (outcome == DOTCLOCK_PLOT_OPAQUE) {
        *column = (obj_source){.sprite = *sprite, .v = v, .one_d = is_one_d(w)};
        HIT_IF(w, w->cycle == (sprites->short_pass ? SHORT_LAST_PLOT : LAST_PLOT), budget, affine);
        watch_opaque_texel(w);
    }
    column->stored = sprites->buffer[sprites->line % 2][DOTCLOCK_OBJ_MARGIN + x];
}

static void watch_draw(watch *w) {
    for (size_t i = 0; i < G_N_ELEMENTS(w->trace.draw.plot); i++)
        if (w->trace.draw.plot[i].outcome)
            watch_plot(w, i);
    HIT_IF(w, w->trace.draw.read && live_mode(w) >= FIRST_BITMAP_MODE, COVER_MAPPING_BITMAP,
           w->pins.obj_en);
}

static void watch_matrix(watch *w, const dotclock_sprite *sprite) {
    const unsigned matrix = sprite->attr[1] >> 9 & 31;
    HIT_EACH(w, COVER_LOOKUP_ENTRY, false, false, matrix == 0, matrix == 31);
    for (unsigned i = 0; i < 4; i++)
        HIT(w, COVER_SPRITE_MATRIX, i, step_word((uint16_t)sprite->matrix[i]));
}

static void watch_seen(watch *w, const obj_source *source) {
    const dotclock_sprite *sprite = &source->sprite;
    const uint16_t *attr = sprite->attr;
    const bool affine = is_affine(sprite), deep = attr[0] & DOTCLOCK_ATTR0_8BPP;
    const unsigned kind = affine + (sprite->box_width > sprite->width), shape = attr[0] >> 14;

    HIT_IF(w, shape != INVALID, COVER_BOX_SIZE, kind, 4 * shape + (attr[1] >> 14));
    HIT_ROW(w, COVER_BOX_WRAP, kind, sprite->left<0, bottom_of(sprite)> 256);
    HIT_EACH(w, COVER_BOX_EDGE, x_of(attr) == DOTCLOCK_WIDTH - 1, false, bottom_of(sprite) == 255,
             false);
    HIT_EACH(w, COVER_INVALID, shape == INVALID, mode_of(sprite) == INVALID);
    HIT_EACH(w, COVER_PASS_LINE, w->line == 0, w->line == DOTCLOCK_HEIGHT - 1);
    HIT_EACH(w, COVER_LOOKUP_ENTRY, sprite->entry == 0, sprite->entry == ENTRIES - 1, false, false);
    HIT_IF(w, sprite->left < 0, COVER_CLIP, affine, x_of(attr) % 2);
    HIT_IF(w, source->v >= SMALLEST, COVER_MAPPING, affine, source->one_d, deep);
    HIT_IF(w, deep && tile_of(attr) % 2, COVER_ODD_TILE, source->one_d);
    if (affine)
        watch_matrix(w, sprite);
    else
        HIT(w, COVER_REGULAR, deep, attr[1] >> 12 & 3);
}

static void watch_pass(watch *w) {
    const dotclock_sprites *sprites = &w->after->sprites;
    const bool draws = w->trace.draw.active, works = draws || w->trace.lookup.step;
    if (w->cycle == DOTCLOCK_CYCLE_SPRITE_PASS && sprites->passing) {
        memset(w->obj[sprites->line % 2], 0, sizeof w->obj[0]);
        w->paused = false;
    }
    HIT_IF(w, w->paused && works, COVER_PAUSE, draws);
    w->paused = !works && (w->paused || (sprites->passing && sprites->entry > 0 &&
                                         !(live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ)));
    if (w->cycle == SHORT_LAST_LOOKUP && sprites->short_pass)
        HIT_EACH(w, COVER_SHORT_LOOKUP, w->trace.lookup.step, draws);
    if (w->cycle == SHORT_LAST_LOOKUP && works)
        HIT_EACH(w, COVER_FREE_SAMPLE, w->free_written == DOTCLOCK_CYCLE_SPRITE_PASS - 1,
                 w->free_written == DOTCLOCK_CYCLE_SPRITE_PASS);
}

void watch_sprites(watch *w) {
    const unsigned control = changed(w, DOTCLOCK_DISPCNT);
    if (w->cycle == 0 || control & DOTCLOCK_DISPCNT_HBLANK_FREE)
        w->free_written = w->cycle;
    HIT_IF(w, control & DOTCLOCK_DISPCNT_OBJ_1D && w->after->sprites.drawing, COVER_MAPPING_CHANGE);
    if (w->cycle % 2)
        return;
    watch_pass(w);
    if (w->trace.draw.active)
        watch_draw(w);
    if (w->trace.lookup.step)
        watch_lookup(w);
    const dotclock_select_trace *select = &w->trace.select;
    if (select->active && !select->blank && select->top.layer == DOTCLOCK_OBJ &&
        !(select->held >> DOTCLOCK_OBJ & 1))
        watch_seen(w, &w->obj[w->line % 2][select->column]);
}
