/* The rules window-*. */
#include "trace/cover/watch.h"

static bool is_enabled(const watch *w, unsigned window) {
    return live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_WIN0 << window;
}

static void watch_edges(watch *w, unsigned window, unsigned axis) {
    const unsigned edges = live(w, DOTCLOCK_WIN0H + 4 * axis + 2 * window);
    const unsigned open = edges >> 8, close = edges & 0xFF;
    const unsigned screen = axis ? DOTCLOCK_HEIGHT : DOTCLOCK_WIDTH;
    HIT(w, COVER_WINDOW_EDGES, window, axis,
        open == close               ? 2
        : MAX(open, close) > screen ? 3
                                    : open > close);
}

static void watch_carry(watch *w, unsigned window) {
    const unsigned left = live(w, DOTCLOCK_WIN0H + 2 * window) >> 8;
    const unsigned edges = live(w, DOTCLOCK_WIN0V + 2 * window);
    const unsigned top = edges >> 8, bottom = edges & 0xFF;
    HIT_ROW(w, COVER_WINDOW_CARRY, window, w->now.trace.select.column == 0 && left != 0,
            w->now.line == 0 && top != 0, top < bottom && w->now.line > bottom);
}

static void watch_overlap(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    const unsigned win1 = live(w, DOTCLOCK_WININ) >> 8;
    const unsigned obj = live(w, DOTCLOCK_WINOUT) >> 8;
    const bool over_win1 = is_enabled(w, 1) && w->log.line.pixels[select->column].inside & 2 &&
                           (select->allowed ^ win1) & select->opaque;
    const bool over_obj = is_enabled(w, 2) && is_shown(w, DOTCLOCK_OBJ) &&
                          obj_stored(w, select->column) & DOTCLOCK_OBJ_WINDOW &&
                          (select->allowed ^ obj) & select->opaque;
    const bool first = select->region == DOTCLOCK_REGION_WIN0;
    HIT_EACH(w, COVER_WINDOW_OVERLAP, first && over_win1, first && over_obj, !first && over_obj);
}

static void watch_column(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    const unsigned region = select->region - DOTCLOCK_REGION_WIN0;
    const unsigned hidden = select->opaque & ~select->allowed;
    for (unsigned i = 0; i < 4 && select->column == 0; i++)
        if (is_enabled(w, i / 2))
            watch_edges(w, i / 2, i % 2);
    if (select->region <= DOTCLOCK_REGION_WIN1) {
        watch_carry(w, region);
        watch_overlap(w);
    }
    for (unsigned layer = 0; layer <= DOTCLOCK_OBJ; layer++)
        HIT_IF(w, hidden >> layer & 1, COVER_WINDOW_HIDES, region, layer);
    HIT_IF(w,
           hidden && !is_shown(w, DOTCLOCK_OBJ) &&
               (live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_WINDOWS) == DOTCLOCK_DISPCNT_OBJ_WIN,
           COVER_WINDOW_OBJ_HIDDEN);
}

static void watch_write(watch *w, unsigned window) {
    const unsigned offset = DOTCLOCK_WIN0H + 2 * window;
    if (!is_enabled(w, window) || !w->now.after->windows.vertical[window] || !is_drawing(w))
        return;
    for (unsigned right = 0; right < 2; right++) {
        const unsigned shift = right ? 0 : 8;
        const unsigned cycle = 4 * (w->now.after->registers.live[offset / 2] >> shift & 0xFF);
        if (changed(w, offset) >> shift & 0xFF)
            HIT_ROW(w, COVER_WINDOW_WRITE, right, w->now.cycle + 1 == cycle, w->now.cycle == cycle);
    }
}

void watch_windows(watch *w) {
    const dotclock_select_trace *select = &w->now.trace.select;
    if (select->active && !select->blank && select->region != DOTCLOCK_REGION_ALL)
        watch_column(w);
    for (unsigned window = 0; window < 2 && accesses_registers(w, true); window++)
        watch_write(w, window);
}
