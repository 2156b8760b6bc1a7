/* The rules mosaic-*. */
#include "trace/cover/watch.h"

enum { LAST_COUNT = 15 };

static void watch_bg(watch *w, unsigned layer) {
    const dotclock_mosaic *counters = &w->before.mosaic;
    if (!(live(w, DOTCLOCK_BG0CNT + 2 * layer) & DOTCLOCK_BGCNT_MOSAIC)) {
        HIT_IF(w, counters->bg_x && counters->bg_y, COVER_MOSAIC_EXEMPT);
        return;
    }
    const bool across = w->now.trace.select.held >> layer & 1, down = counters->bg_y;
    HIT_ROW(w, COVER_MOSAIC_KIND, kind_of(&w->log.latest[layer]), across, down);
    HIT_ROW(w, COVER_MOSAIC_LAYER, layer, across, down);
    HIT_EACH(w, COVER_MOSAIC_LARGEST, counters->bg_x == LAST_COUNT, counters->bg_y == LAST_COUNT);
}

static void watch_obj_hold(watch *w) {
    const unsigned old = w->before.mosaic.held_obj;
    const unsigned next = obj_stored(w, w->now.trace.select.column);
    /* The model holds nothing while every column is a block. */
    if (!(live(w, DOTCLOCK_MOSAIC) & DOTCLOCK_MOSAIC_OBJ_X) || !(old & 0xFF) ||
        !((old ^ next) & 0xFF))
        return;
    const bool grid = w->before.mosaic.obj_x == 0;
    const bool old_plain = !(old & DOTCLOCK_OBJ_MOSAIC), new_plain = !(next & DOTCLOCK_OBJ_MOSAIC);
    const bool lower = next >> DOTCLOCK_OBJ_PRIORITY_SHIFT < old >> DOTCLOCK_OBJ_PRIORITY_SHIFT;
    if (grid + old_plain + new_plain + lower <= 1)
        HIT_EACH(w, COVER_MOSAIC_HOLD, w->now.trace.select.held >> DOTCLOCK_OBJ & 1, grid,
                 old_plain, new_plain, lower);
}

static void watch_counters(watch *w) {
    const dotclock_mosaic *counters = &w->before.mosaic;
    const unsigned sizes = live(w, DOTCLOCK_MOSAIC);
    HIT_EACH(w, COVER_MOSAIC_OVERRUN, counters->bg_x > dotclock_field(sizes, DOTCLOCK_MOSAIC_BG_X),
             counters->bg_y > dotclock_field(sizes, DOTCLOCK_MOSAIC_BG_Y),
             counters->obj_x > dotclock_field(sizes, DOTCLOCK_MOSAIC_OBJ_X),
             counters->obj_y > dotclock_field(sizes, DOTCLOCK_MOSAIC_OBJ_Y));
}

static void watch_obj_row(watch *w) {
    const dotclock_sprite *sprite = &w->now.after->sprites.lookup;
    const unsigned count = w->now.after->mosaic.obj_y;
    const unsigned row = (uint8_t)(w->now.after->sprites.line - sprite->attr[0]);
    if (!(sprite->attr[0] & DOTCLOCK_ATTR0_MOSAIC) || !count || !row)
        return;
    if (sprite->row == row)
        HIT(w, COVER_MOSAIC_ROW_EXEMPT);
    else
        HIT(w, COVER_MOSAIC_ROW, sprite_is_affine(sprite->attr), count > row);
}

void watch_mosaic(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    if (w->now.trace.lookup.step == DOTCLOCK_LOOKUP_ATTR01 && w->now.trace.lookup.accepted)
        watch_obj_row(w);
    if (!select->active || select->blank)
        return;
    const sprite_plot *plot = w->log.line.sprites->last[select->column];
    HIT_IF(w,
           select->region == DOTCLOCK_REGION_OBJ && plot && plot->outcome == DOTCLOCK_PLOT_WINDOW &&
               plot->attr[0] & DOTCLOCK_ATTR0_MOSAIC && w->before.mosaic.obj_x,
           COVER_MOSAIC_WINDOW);
    if (select->top.layer <= DOTCLOCK_BG3)
        watch_bg(w, select->top.layer);
    if (is_shown(w, DOTCLOCK_OBJ))
        watch_obj_hold(w);
    watch_counters(w);
}
