/* The rules affine-*, bitmap-* and reference-*. `index` is 0 for BG2 and 1 for BG3. */
#include "trace/cover/watch.h"

#include <stdlib.h>

enum {
    PAST_SCREEN_CYCLE = DOTCLOCK_CYCLE_LAST_FETCH - 3,
    HALF_RANGE = 1 << 27, /* Of a coordinate. */
    UNIT = 0x100,
};

/* `offset` is that of BG2's register for the x axis. */
static unsigned offset_for(unsigned offset, unsigned index, unsigned axis) {
    return offset + (DOTCLOCK_BG3PA - DOTCLOCK_BG2PA) * index + 4 * axis;
}

static bool on_this_line(const watch *w, unsigned index) {
    return kind_of(&w->log.latest[DOTCLOCK_BG2 + index]) != KIND_TEXT;
}

static void watch_fetch(watch *w) {
    const dotclock_fetch_trace *fetch = &w->now.trace.fetch;
    const bool bitmap = fetch->kind == DOTCLOCK_FETCH_BITMAP;
    const unsigned index = fetch->layer - DOTCLOCK_BG2;
    w->fetched |= 1U << index;
    HIT_IF(w, w->now.cycle >= PAST_SCREEN_CYCLE, COVER_AFFINE_LAST, bitmap ? 2 : index);
    HIT_IF(w, !bitmap && index == 0 && w->last_pins.bg_en && on_this_line(w, 1), COVER_AFFINE_BOTH);
    HIT_IF(w, fetch->outside && w->now.pins.bg_en, COVER_OUTSIDE_FETCH, bitmap,
           fetch->u < 0 || fetch->v < 0);
    for (unsigned axis = 0; axis < 2; axis++)
        HIT_IF(w,
               abs(w->now.after->affine[index].running[axis] -
                   w->before.affine[index].running[axis]) > HALF_RANGE,
               COVER_AFFINE_OVERFLOW, axis);
    HIT_IF(w,
           bitmap && !fetch->outside && w->now.trace.deliver.active &&
               !w->now.trace.deliver.opaque && w->now.pins.bg_en,
           COVER_BITMAP_PIXEL, 2);
}

static void watch_reference_write(watch *w, unsigned index, unsigned axis) {
    const unsigned offset = offset_for(DOTCLOCK_BG2X, index, axis);
    const unsigned low = accessed_bytes(w, true, offset),
                   high = accessed_bytes(w, true, offset + 2);
    if (!low && !high)
        return;
    const unsigned c = w->now.cycle;
    HIT_IF(w, c >= DOTCLOCK_CYCLE_SELECT, COVER_ORIGIN_WRITE, index, axis, is_drawing(w));
    HIT_EACH(w, COVER_ORIGIN_PART, low == 3 && !high, high == 3 && !low,
             w->now.request.size == DOTCLOCK_BYTE, !changed(w, offset) && !changed(w, offset + 2));
    HIT_EACH(w, COVER_ORIGIN_DEADLINE, c == DOTCLOCK_CYCLE_LINE_END - 1,
             c == DOTCLOCK_CYCLE_LINE_END, c == 0);
}

static void watch_writes(watch *w, unsigned index) {
    if (!(w->fetched >> index & 1) || !is_shown(w, DOTCLOCK_BG2 + index) ||
        w->now.line >= DOTCLOCK_HEIGHT - 2)
        return;
    const bool fetching = is_drawing(w) && on_this_line(w, index);
    for (unsigned axis = 0; axis < 2; axis++) {
        HIT_IF(w, fetching && changed(w, offset_for(DOTCLOCK_BG2PA, index, axis)),
               COVER_AFFINE_CHANGE, index, axis);
        watch_reference_write(w, index, axis);
    }
    HIT_IF(w,
           fetching && dotclock_mode_of(live_mode(w))->paged &&
               changed(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_PAGE,
           COVER_BITMAP_FLIP);
}

static void watch_origin(watch *w, unsigned index, unsigned axis) {
    const dotclock_affine *before = &w->before.affine[index];
    const bool moved = before->origin[axis] != w->now.after->affine[index].origin[axis];
    const unsigned step = live(w, offset_for(DOTCLOCK_BG2PB, index, axis));
    if (!(w->fetched >> index & 1) || before->written[axis])
        return;
    HIT_IF(w, w->now.line == LAST_LINE && moved, COVER_ORIGIN_RELOAD, index, axis);
    if (w->now.line >= DOTCLOCK_HEIGHT - 1)
        return;
    HIT_IF(w, moved, COVER_ORIGIN_STEP, index, axis, step >> 15);
    HIT_IF(w, axis == 1 && step && !moved && !on_this_line(w, index), COVER_ORIGIN_HOLD, index);
}

void watch_affine(watch *w) {
    const unsigned kind = w->now.trace.fetch.kind;
    if (kind == DOTCLOCK_FETCH_AFFINE_MAP || kind == DOTCLOCK_FETCH_BITMAP)
        watch_fetch(w);
    for (unsigned index = 0; index < 2 && accesses_registers(w, true); index++)
        watch_writes(w, index);
    if (w->now.cycle != DOTCLOCK_CYCLE_LINE_END)
        return;
    for (unsigned i = 0; i < 4; i++)
        watch_origin(w, i / 2, i % 2);
    if (w->now.line == LAST_LINE)
        w->fetched = 0;
}

/* The side that a position is just beyond, in the order left, right, top, bottom; or -1. */
static int side_of(const dotclock_fetch_trace *fetch, int32_t width, int32_t height) {
    if (fetch->v >= 0 && fetch->v < height)
        return fetch->u == -1 ? 0 : fetch->u == width ? 1 : -1;
    if (fetch->u >= 0 && fetch->u < width)
        return fetch->v == -1 ? 2 : fetch->v == height ? 3 : -1;
    return -1;
}

static void watch_map_edge(watch *w, const bg_origin *source, bool wrapped) {
    const dotclock_fetch_trace *fetch = &source->map.trace;
    const int32_t size = (int32_t)dotclock_affine_size(source->control);
    const int side = side_of(fetch, size, size);
    HIT_IF(w, (fetch->u | fetch->v) & -size, COVER_AFFINE_SIZE,
           dotclock_field(source->control, DOTCLOCK_BGCNT_SIZE), wrapped);
    HIT_IF(w, side >= 0, COVER_AFFINE_SIDE, fetch->layer - DOTCLOCK_BG2, side, wrapped);
}

void watch_affine_hidden(watch *w, unsigned layer, const bg_origin *source) {
    const dotclock_mode *mode = dotclock_mode_of(live_mode(w));
    HIT_IF(w,
           !source->pixel.active && is_shown(w, layer) &&
               (mode->affine | mode->bitmap) >> layer & 1,
           COVER_UNDELIVERED, !!mode->bitmap);
    if (source->map.trace.outside) {
        watch_map_edge(w, source, false);
    } else if (source->data.trace.outside && mode->bitmap) {
        const int side = side_of(&source->data.trace, mode->width, mode->height);
        HIT_IF(w, side >= 0, COVER_BITMAP_SIDE, live_mode(w) - FIRST_BITMAP_MODE, side);
        HIT_IF(w, source->control & DOTCLOCK_BGCNT_WRAP, COVER_BITMAP_WRAP);
    }
}

static bool has_reset_matrix(const watch *w, unsigned index) {
    const unsigned pa = offset_for(DOTCLOCK_BG2PA, index, 0);
    return live(w, pa) == UNIT && !live(w, pa + 2) && !live(w, pa + 4) && live(w, pa + 6) == UNIT;
}

void watch_affine_seen(watch *w, const bg_origin *source) {
    const unsigned index = source->pixel.layer - DOTCLOCK_BG2;
    for (unsigned axis = 0; axis < 2; axis++) {
        HIT(w, COVER_AFFINE_STEP, index, axis,
            step_word(live(w, offset_for(DOTCLOCK_BG2PA, index, axis))));
        const unsigned top = live(w, offset_for(DOTCLOCK_BG2X, index, axis) + 2) >> 11;
        HIT_IF(w, top != 0 && top != 0x1F, COVER_AFFINE_TOP_BITS, axis);
    }
    HIT_IF(w, has_reset_matrix(w, index), COVER_RESET_MATRIX, index);
    if (kind_of(source) == KIND_AFFINE) {
        watch_map_edge(w, source, true);
    } else if (dotclock_mode_of(live_mode(w))->bitmap) {
        HIT(w, COVER_BITMAP_PAGE, live_mode(w) - FIRST_BITMAP_MODE,
            !!(live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_PAGE));
        if (w->now.trace.select.top.direct)
            HIT_EACH(w, COVER_BITMAP_PIXEL, source->data.trace.data == 0,
                     source->data.trace.data >> 15, false);
    }
}
