/* The rules bg-*. */
#include "trace/cover/watch.h"

static void watch_fetch(watch *w) {
    const dotclock_fetch_trace *fetch = &w->now.trace.fetch;
    if (w->now.pins.bg_en)
        w->last_fetcher = fetch->layer;
    else if (is_blank(w))
        HIT(w, COVER_BLANK_FETCH, kind_of(&w->log.latest[fetch->layer]));
    else
        HIT_IF(w, fetch->data, COVER_OPEN_BUS, fetch->kind != DOTCLOCK_FETCH_TEXT_MAP,
               w->last_fetcher != fetch->layer);
}

static void watch_absent_layers(watch *w) {
    const unsigned mode = live_mode(w);
    const bool bitmap = dotclock_mode_of(mode)->bitmap;
    HIT_EACH(w, COVER_MODE_ABSENT, mode == 1 && is_shown(w, 3), mode == 2 && is_shown(w, 0),
             mode == 2 && is_shown(w, 1), bitmap && is_shown(w, 0), bitmap && is_shown(w, 1),
             bitmap && is_shown(w, 3), mode == 6 && is_shown(w, 2), mode == 7 && is_shown(w, 2));
}

static void watch_column(watch *w) {
    /* The word of each mode's BG0, had it one. */
    static const uint8_t mode_words[] = {0, 4, 5, 7, 8, 9};
    const dotclock_select_trace *select = &w->now.trace.select;
    if (select->column == DOTCLOCK_WIDTH / 2)
        watch_absent_layers(w);
    for (unsigned layer = DOTCLOCK_BG2; layer <= DOTCLOCK_BG3; layer++)
        if (select->allowed >> layer & 1)
            watch_affine_hidden(w, layer, &w->log.line.bg[layer][select->column]);

    const unsigned top = select->top.layer;
    if (top > DOTCLOCK_BG3 || select->held >> top & 1)
        return;
    HIT(w, COVER_MODE_SEEN, mode_words[live_mode(w)] + top);
    const bg_origin *source = &w->log.line.bg[top][select->column];
    if (source->pixel.stale)
        HIT(w, COVER_TEXT_STALE, w->before.text[top].deep);
    else
        (kind_of(source) == KIND_TEXT ? watch_text_seen : watch_affine_seen)(w, source);
}

void watch_backgrounds(watch *w) {
    if (w->now.trace.fetch.kind)
        watch_fetch(w);
    watch_text(w);
    watch_affine(w);
    if (w->now.trace.select.active && !w->now.trace.select.blank)
        watch_column(w);
    if (changed(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_MODE && w->now.line < DOTCLOCK_HEIGHT - 1)
        HIT_EACH(w, COVER_MODE_CHANGE, w->now.cycle >= DOTCLOCK_CYCLE_HBLANK, is_drawing(w));
}
