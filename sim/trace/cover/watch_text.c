/* The rules text-*. */
#include "trace/cover/watch.h"

enum { BLOCK_PIXELS = 256 };

static void watch_map_fetch(watch *w) {
    const unsigned layer = w->now.trace.fetch.layer;
    HIT(w, COVER_TEXT_FINE, layer, live(w, DOTCLOCK_BG0HOFS + 4 * layer) % 8);
    HIT_IF(w, w->now.cycle >= DOTCLOCK_CYCLE_LAST_TILE, COVER_TEXT_LAST,
           w->now.cycle - DOTCLOCK_CYCLE_LAST_TILE);
    HIT_IF(w, w->now.trace.fetch.displaced, COVER_TEXT_COLLISION, w->before.text[layer].deep);
}

static void watch_changes(watch *w) {
    for (unsigned layer = 0; layer < 4; layer++) {
        if (!w->now.after->text[layer].left || !is_drawing(w))
            continue;
        const unsigned hofs = changed(w, DOTCLOCK_BG0HOFS + 4 * layer);
        const unsigned control = changed(w, DOTCLOCK_BG0CNT + 2 * layer);
        HIT_EACH(w, COVER_TEXT_CHANGE, hofs & 0x0007, hofs & 0x00F8,
                 changed(w, DOTCLOCK_BG0VOFS + 4 * layer) & 0x00FF, control & DOTCLOCK_BGCNT_8BPP,
                 control & DOTCLOCK_BGCNT_TILES, control & DOTCLOCK_BGCNT_MAP);
    }
}

/* In its own cycle, a layer with a tile in progress either moves on or is frozen. */
static void watch_frozen_tile(watch *w) {
    const unsigned layer = (w->now.cycle + 1) % 4, bit = 1U << layer;
    const unsigned left = w->before.text[layer].left;
    const bool delivers = w->now.trace.deliver.active && w->now.trace.deliver.layer == layer &&
                          !w->now.trace.deliver.stale;
    HIT_IF(w, w->frozen & bit && left && delivers, COVER_TEXT_RESUME);
    w->frozen = left && left == w->now.after->text[layer].left && !w->now.trace.fetch.kind
                    ? w->frozen | bit
                    : w->frozen & ~bit;
}

void watch_text(watch *w) {
    if (w->now.trace.fetch.kind == DOTCLOCK_FETCH_TEXT_MAP)
        watch_map_fetch(w);
    if (accesses_registers(w, true))
        watch_changes(w);
    watch_frozen_tile(w);
}

void watch_text_seen(watch *w, const bg_origin *source) {
    const dotclock_fetch_trace *map = &source->map.trace;
    const bool deep = source->control & DOTCLOCK_BGCNT_8BPP;
    const unsigned size = dotclock_field(source->control, DOTCLOCK_BGCNT_SIZE);
    const bool bank = map->data & DOTCLOCK_MAP_BANK;
    const bool right = map->u >= BLOCK_PIXELS, low = map->v >= BLOCK_PIXELS;
    HIT(w, COVER_TILE_FLIP, deep,
        dotclock_field(map->data, DOTCLOCK_MAP_HFLIP | DOTCLOCK_MAP_VFLIP));
    HIT(w, COVER_TILE_DEPTH, map->layer, deep);
    HIT(w, COVER_TILE_SIZE, map->layer, size);
    HIT(w, COVER_TILE_BASE, dotclock_field(source->control, DOTCLOCK_BGCNT_TILES));
    HIT_IF(w, right || low, COVER_TILE_BLOCK, size == 3 ? 1U + right + 2 * low : size - 1);
    HIT_EACH(w, COVER_TILE_OTHER, map->data & 0x0200, bank && !deep, bank && deep,
             map->u == 0 && w->now.trace.select.column >= 8,
             map->v == 0 && w->now.line > 0 && !(source->control & DOTCLOCK_BGCNT_MOSAIC));
}
