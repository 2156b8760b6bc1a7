/* The rules bg-*. It also follows each background pixel from its fetch to the screen. */
#include "trace/cover/watch.h"

#include <string.h>

static void watch_fetch(watch *w) {
    const dotclock_fetch_trace *fetch = &w->trace.fetch;
    if (w->pins.bg_en)
        w->last_fetcher = fetch->layer;
    else if (is_blank(w))
        HIT(w, COVER_BLANK_FETCH, kind_of(fetch));
    else
        HIT_IF(w, fetch->data, COVER_OPEN_BUS, fetch->kind != DOTCLOCK_FETCH_TEXT_MAP,
               w->last_fetcher != fetch->layer);
}

static void remember_fetch(watch *w) {
    const dotclock_fetch_trace *fetch = &w->trace.fetch;
    w->fetching[fetch->layer] = (bg_source){*fetch, live(w, DOTCLOCK_BG0CNT + 2 * fetch->layer)};
}

/* A text layer delivers from its old tile in the cycle of a map fetch. */
static void follow_pixels(watch *w) {
    const dotclock_deliver_trace *deliver = &w->trace.deliver;
    const unsigned kind = w->trace.fetch.kind;
    if (kind == DOTCLOCK_FETCH_BITMAP)
        remember_fetch(w);
    if (deliver->active)
        w->bg[deliver->layer][deliver->column] = w->fetching[deliver->layer];
    if (kind == DOTCLOCK_FETCH_TEXT_MAP || kind == DOTCLOCK_FETCH_AFFINE_MAP)
        remember_fetch(w);
    if (w->cycle == DOTCLOCK_CYCLE_LINE_END) {
        memset(w->fetching, 0, sizeof w->fetching);
        memset(w->bg, 0, sizeof w->bg);
    }
}

static void watch_absent_layers(watch *w) {
    const unsigned mode = live_mode(w);
    const bool bitmap = mode >= FIRST_BITMAP_MODE && mode <= 5;
    HIT_EACH(w, COVER_MODE_ABSENT, mode == 1 && is_shown(w, 3), mode == 2 && is_shown(w, 0),
             mode == 2 && is_shown(w, 1), bitmap && is_shown(w, 0), bitmap && is_shown(w, 1),
             bitmap && is_shown(w, 3), mode == 6 && is_shown(w, 2), mode == 7 && is_shown(w, 2));
}

static void watch_column(watch *w) {
    /* The word of each mode's BG0, had it one. */
    static const uint8_t mode_words[] = {0, 4, 5, 7, 8, 9};
    const dotclock_select_trace *select = &w->trace.select;
    if (select->column == DOTCLOCK_WIDTH / 2)
        watch_absent_layers(w);
    for (unsigned layer = DOTCLOCK_BG2; layer <= DOTCLOCK_BG3; layer++)
        if (w->bg[layer][select->column].fetch.outside && select->allowed >> layer & 1)
            watch_affine_hidden(w, &w->bg[layer][select->column]);

    const unsigned top = select->top.layer;
    if (top > DOTCLOCK_BG3 || select->held >> top & 1)
        return;
    HIT(w, COVER_MODE_SEEN, mode_words[live_mode(w)] + top);
    const bg_source *source = &w->bg[top][select->column];
    (kind_of(&source->fetch) == KIND_TEXT ? watch_text_seen : watch_affine_seen)(w, source);
}

void watch_backgrounds(watch *w) {
    if (w->trace.fetch.kind)
        watch_fetch(w);
    watch_text(w);
    watch_affine(w);
    follow_pixels(w);
    if (w->trace.select.active && !w->trace.select.blank)
        watch_column(w);
    if (changed(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_MODE && w->line < DOTCLOCK_HEIGHT - 1)
        HIT_EACH(w, COVER_MODE_CHANGE, w->cycle >= DOTCLOCK_CYCLE_HBLANK, is_drawing(w));
}
