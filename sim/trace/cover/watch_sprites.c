/* The rules sprite-*. */
#include "trace/cover/watch.h"

enum {
    SMALLEST = 8,
    LARGEST_BOX = 128,
    TILE_BYTES = 32,
    ROW_TILES = 32,
};

static unsigned x_of(const uint16_t *attr) {
    return attr[1] & DOTCLOCK_ATTR1_X;
}

static unsigned y_of(const uint16_t *attr) {
    return attr[0] & DOTCLOCK_ATTR0_Y;
}

static unsigned tile_of(const uint16_t *attr) {
    return attr[2] & DOTCLOCK_ATTR2_TILE;
}

static bool is_one_d(const watch *w) {
    return live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ_1D;
}

static void watch_skip(watch *w) {
    const uint16_t *attr = &w->now.after->oam[4 * w->now.trace.lookup.entry];
    const unsigned line = w->now.after->sprites.line;
    const bool hidden = dotclock_sprite_hidden(attr[0]);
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
    const dotclock_lookup_trace *lookup = &w->now.trace.lookup;
    if (lookup->step == DOTCLOCK_LOOKUP_ATTR01 && !lookup->accepted)
        watch_skip(w);
    HIT_IF(w, w->now.trace.draw.active, COVER_LOOKUP_BESIDE,
           sprite_is_affine(w->now.trace.draw.attr), !w->before.first_slot);
    HIT_IF(w, w->now.cycle == DOTCLOCK_CYCLE_PASS_END, COVER_BUDGET_LOOKUP);
}

/* A texel meets the colour of an earlier sprite. */
static void watch_overlap(watch *w, unsigned outcome, bool opaque, unsigned old) {
    const uint16_t *attr = w->now.trace.draw.attr;
    const unsigned priority = dotclock_field(attr[2], DOTCLOCK_ATTR2_PRIORITY);
    const unsigned old_priority = old >> DOTCLOCK_OBJ_PRIORITY_SHIFT;
    if (sprite_mode(attr) == DOTCLOCK_SPRITE_WINDOW) {
        HIT_EACH(w, COVER_OBJ_WINDOW, false, false, opaque, outcome == DOTCLOCK_PLOT_TRANSPARENT);
        return;
    }
    HIT(w, COVER_OVERLAP, opaque, (priority >= old_priority) + (priority > old_priority));
    if (outcome != DOTCLOCK_PLOT_TRANSPARENT)
        return;
    const bool mosaic = attr[0] & DOTCLOCK_ATTR0_MOSAIC;
    const bool old_semi = old & DOTCLOCK_OBJ_SEMI;
    HIT_IF(w, mosaic != !!(old & DOTCLOCK_OBJ_MOSAIC), COVER_OVERLAP_MOSAIC, mosaic);
    HIT_IF(w, old_semi != (sprite_mode(attr) == DOTCLOCK_SPRITE_SEMI), COVER_OVERLAP_SEMI,
           old_semi);
}

static void watch_opaque_texel(watch *w) {
    const unsigned first = tile_of(w->now.trace.draw.attr) & ~1U;
    const unsigned tile = (w->now.trace.draw.address - DOTCLOCK_OBJ_TILES) / TILE_BYTES;
    HIT_EACH(w, COVER_MAPPING_WRAP, is_one_d(w) && tile < first,
             !is_one_d(w) && tile % ROW_TILES < first % ROW_TILES,
             !is_one_d(w) && tile / ROW_TILES < first / ROW_TILES);
    HIT_EACH(w, COVER_PASS, w->now.pins.hblank, w->now.cycle < DOTCLOCK_CYCLE_SPRITE_PASS,
             is_blank(w));
}

static void watch_plot(watch *w, size_t i) {
    const dotclock_sprites *sprites = &w->now.after->sprites;
    const uint16_t *attr = w->now.trace.draw.attr;
    const dotclock_extent size = dotclock_sprite_size(attr[0], attr[1]);
    const unsigned outcome = w->now.trace.draw.plot[i].outcome;
    const int x = w->now.trace.draw.plot[i].column;
    const int u = w->now.trace.draw.plot[i].u, v = w->now.trace.draw.plot[i].v;
    const bool opaque = w->now.trace.draw.plot[i].index, affine = sprite_is_affine(attr);
    const cover_group budget = sprites->short_pass ? COVER_SHORT_BUDGET : COVER_BUDGET;

    HIT_IF(w, x == DOTCLOCK_WIDTH, COVER_CLIP, affine, 2);
    HIT_IF(w, outcome == DOTCLOCK_PLOT_DROPPED && opaque, budget, affine, 1);
    HIT_IF(w, outcome == DOTCLOCK_PLOT_WINDOW, COVER_OBJ_WINDOW, affine);
    if (outcome == DOTCLOCK_PLOT_OUTSIDE)
        HIT_EACH(w, COVER_TEXTURE_SIDE, u < 0, u >= size.width, v < 0, v >= size.height);
    if (outcome < DOTCLOCK_PLOT_WINDOW)
        return;

    const sprite_plot *earlier = w->log.passes[sprites->line % 2].last[x]->earlier;
    if (earlier && earlier->stored & 0xFF)
        watch_overlap(w, outcome, opaque, earlier->stored);
    if (outcome == DOTCLOCK_PLOT_OPAQUE) {
        HIT_IF(w,
               w->now.cycle == (sprites->short_pass ? DOTCLOCK_CYCLE_SHORT_PASS_PLOT
                                                    : DOTCLOCK_CYCLE_PASS_PLOT),
               budget, affine);
        watch_opaque_texel(w);
    }
}

static void watch_draw(watch *w) {
    for (size_t i = 0; i < G_N_ELEMENTS(w->now.trace.draw.plot); i++)
        if (w->now.trace.draw.plot[i].outcome)
            watch_plot(w, i);
    HIT_IF(w, w->now.trace.draw.read && live_mode(w) >= FIRST_BITMAP_MODE, COVER_MAPPING_BITMAP,
           w->now.pins.obj_en);
}

static void watch_matrix(watch *w, unsigned matrix) {
    HIT_EACH(w, COVER_LOOKUP_ENTRY, false, false, matrix == 0, matrix == 31);
    for (unsigned i = 0; i < 4; i++)
        HIT(w, COVER_SPRITE_MATRIX, i, step_word(w->now.after->oam[4 * (4 * matrix + i) + 3]));
}

static void watch_seen(watch *w, const sprite_plot *source) {
    const uint16_t *attr = source->attr;
    const dotclock_box box = dotclock_sprite_box(attr[0], attr[1]);
    const bool affine = sprite_is_affine(attr), deep = attr[0] & DOTCLOCK_ATTR0_8BPP;
    const bool one_d = source->dispcnt & DOTCLOCK_DISPCNT_OBJ_1D, left = box.left < 0;
    const unsigned kind = affine + !!(attr[0] & DOTCLOCK_ATTR0_DOUBLE);
    const unsigned shape = dotclock_field(attr[0], DOTCLOCK_ATTR0_SHAPE);

    HIT_IF(w, !sprite_shape_is_invalid(attr), COVER_BOX_SIZE, kind,
           4 * shape + dotclock_field(attr[1], DOTCLOCK_ATTR1_SIZE));
    HIT_ROW(w, COVER_BOX_WRAP, kind, left, box.top < 0);
    HIT_EACH(w, COVER_BOX_EDGE, x_of(attr) == DOTCLOCK_WIDTH - 1, false,
             box.top + box.height == 255, false);
    HIT_EACH(w, COVER_INVALID, sprite_shape_is_invalid(attr),
             sprite_mode(attr) == DOTCLOCK_SPRITE_INVALID);
    HIT_EACH(w, COVER_PASS_LINE, w->now.line == 0, w->now.line == DOTCLOCK_HEIGHT - 1);
    HIT_EACH(w, COVER_LOOKUP_ENTRY, source->entry == 0, source->entry == DOTCLOCK_SPRITES - 1,
             false, false);
    HIT_IF(w, left, COVER_CLIP, affine, x_of(attr) % 2);
    HIT_IF(w, source->v >= SMALLEST, COVER_MAPPING, affine, one_d, deep);
    HIT_IF(w, deep && tile_of(attr) % 2, COVER_ODD_TILE, one_d);
    if (affine)
        watch_matrix(w, dotclock_field(attr[1], DOTCLOCK_ATTR1_MATRIX));
    else
        HIT(w, COVER_REGULAR, deep,
            dotclock_field(attr[1], DOTCLOCK_ATTR1_HFLIP | DOTCLOCK_ATTR1_VFLIP));
}

static void watch_pass(watch *w) {
    const dotclock_sprites *sprites = &w->now.after->sprites;
    const bool draws = w->now.trace.draw.active, works = draws || w->now.trace.lookup.step;
    if (w->now.cycle == DOTCLOCK_CYCLE_SPRITE_PASS && sprites->passing)
        w->paused = false;
    HIT_IF(w, w->paused && works, COVER_PAUSE, draws);
    w->paused = !works && (w->paused || (sprites->passing && sprites->entry > 0 &&
                                         !(live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_OBJ)));
    if (w->now.cycle == DOTCLOCK_CYCLE_SHORT_PASS_OAM && sprites->short_pass)
        HIT_EACH(w, COVER_SHORT_LOOKUP, w->now.trace.lookup.step, draws);
    if (w->now.cycle == DOTCLOCK_CYCLE_SHORT_PASS_OAM && works)
        HIT_EACH(w, COVER_FREE_SAMPLE, w->free_written == DOTCLOCK_CYCLE_SPRITE_PASS - 1,
                 w->free_written == DOTCLOCK_CYCLE_SPRITE_PASS);
}

void watch_sprites(watch *w) {
    const unsigned control = changed(w, DOTCLOCK_DISPCNT);
    if (w->now.cycle == 0 || control & DOTCLOCK_DISPCNT_HBLANK_FREE)
        w->free_written = w->now.cycle;
    HIT_IF(w, control & DOTCLOCK_DISPCNT_OBJ_1D && w->now.after->sprites.drawing,
           COVER_MAPPING_CHANGE);
    if (w->now.cycle % 2)
        return;
    watch_pass(w);
    if (w->now.trace.draw.active)
        watch_draw(w);
    if (w->now.trace.lookup.step)
        watch_lookup(w);
    const dotclock_select_trace *select = &w->now.trace.select;
    if (select->active && !select->blank && select->top.layer == DOTCLOCK_OBJ &&
        !(select->held >> DOTCLOCK_OBJ & 1))
        watch_seen(w, origin_sprite(&w->log.line, select->column));
}
