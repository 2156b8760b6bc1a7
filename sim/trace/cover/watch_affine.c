/* The rules affine-*, bitmap-* and reference-*. `index` is 0 for BG2 and 1 for BG3. */
#include "trace/cover/watch.h"

#include <stdlib.h>

enum {
    PAST_SCREEN_CYCLE = 1002,
    COORDINATE_PIXELS = 1 << 20, /* The whole range of 28 bits. */
    INDEXED_MODE = 4,
    SMALL_MODE = 5,
    SMALL_WIDTH = 160,
    SMALL_HEIGHT = 128,
    UNIT = 0x100,
};

/* `offset` is that of BG2's register for the x axis. */
static unsigned offset_for(unsigned offset, unsigned index, unsigned axis) {
    return offset + BG3_AFFINE * index + 4 * axis;
}

static bool on_this_line(const watch *w, unsigned index) {
    const dotclock_fetch_trace *fetch = &w->fetching[DOTCLOCK_BG2 + index].fetch;
    return fetch->kind && kind_of(fetch) != KIND_TEXT;
}

static void watch_fetch(watch *w) {
    const dotclock_fetch_trace *fetch = &w->trace.fetch;
    const bool bitmap = fetch->kind == DOTCLOCK_FETCH_BITMAP;
    const unsigned index = fetch->layer - DOTCLOCK_BG2;
    w->fetched |= 1U << index;
    HIT_IF(w, w->cycle >= PAST_SCREEN_CYCLE, COVER_AFFINE_LAST, bitmap ? 2 : index);
    HIT_IF(w, !bitmap && index == 0 && w->last_pins.bg_en && on_this_line(w, 1), COVER_AFFINE_BOTH);
    HIT_IF(w, fetch->outside && w->pins.bg_en, COVER_OUTSIDE_FETCH, bitmap,
           fetch->u < 0 || fetch->v < 0);
    if (on_this_line(w, index)) {
        const dotclock_fetch_trace *last = &w->fetching[fetch->layer].fetch;
        HIT_EACH(w, COVER_AFFINE_OVERFLOW, abs(fetch->u - last->u) > COORDINATE_PIXELS / 2,
                 abs(fetch->v - last->v) > COORDINATE_PIXELS / 2);
    }
    HIT_IF(w,
           bitmap && !fetch->outside && w->trace.deliver.active && !w->trace.deliver.opaque &&
               w->pins.bg_en,
           COVER_BITMAP_PIXEL, 2);
}

static void watch_reference_write(watch *w, unsigned index, unsigned axis) {
    const unsigned offset = offset_for(DOTCLOCK_BG2X, index, axis);
    const unsigned low = accessed_bytes(w, true, offset),
                   high = accessed_bytes(w, true, offset + 2);
    if (!low && !high)
        return;
    const unsigned c = w->cycle;
    HIT_IF(w, c >= DOTCLOCK_CYCLE_SELECT, COVER_ORIGIN_WRITE, index, axis, is_drawing(w));
    HIT_EACH(w, COVER_ORIGIN_PART, low == 3 && !high, high == 3 && !low,
             w->request.size == DOTCLOCK_BYTE, !changed(w, offset) && !changed(w, offset + 2));
    HIT_EACH(w, COVER_ORIGIN_DEADLINE, c == DOTCLOCK_CYCLE_LINE_END - 1,
             c == DOTCLOCK_CYCLE_LINE_END, c == 0);
}

static void watch_writes(watch *w, unsigned index) {
    if (!(w->fetched >> index & 1) || !is_shown(w, DOTCLOCK_BG2 + index) ||
        w->line >= DOTCLOCK_HEIGHT - 2)
        return;
    const bool fetching = is_drawing(w) && on_this_line(w, index);
    for (unsigned axis = 0; axis < 2; axis++) {
        HIT_IF(w, fetching && changed(w, offset_for(DOTCLOCK_BG2PA, index, axis)),
               COVER_AFFINE_CHANGE, index, axis);
        watch_reference_write(w, index, axis);
    }
    HIT_IF(w,
           fetching && live_mode(w) >= INDEXED_MODE &&
               changed(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_PAGE,
           COVER_BITMAP_FLIP);
}

static void watch_origin(watch *w, unsigned index, unsigned axis) {
    const dotclock_affine *before = &w->before.affine[index];
    const bool moved = before->origin[axis] != w->after->affine[index].origin[axis];
    const unsigned step = live(w, offset_for(DOTCLOCK_BG2PB, index, axis));
    if (!(w->fetched >> index & 1) || before->written[axis])
        return;
    HIT_IF(w, w->line == LAST_LINE && moved, COVER_ORIGIN_RELOAD, index, axis);
    if (w->line >= DOTCLOCK_HEIGHT - 1)
        return;
    HIT_IF(w, moved, COVER_ORIGIN_STEP, index, axis, step >> 15);
    HIT_IF(w, axis == 1 && step && !moved && !on_this_line(w, index), COVER_ORIGIN_HOLD, index);
}

void watch_affine(watch *w) {
    const unsigned kind = w->trace.fetch.kind;
    if (kind == DOTCLOCK_FETCH_AFFINE_MAP || kind == DOTCLOCK_FETCH_BITMAP)
        watch_fetch(w);
    for (unsigned index = 0; index < 2 && accesses_registers(w, true); index++)
        watch_writes(w, index);
    if (w->cycle != DOTCLOCK_CYCLE_LINE_END)
        return;
    for (unsigned i = 0; i < 4; i++)
        watch_origin(w, i / 2, i % 2);
    if (w->line == LAST_LINE)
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

static void watch_map_edge(watch *w, const bg_source *source, bool wrapped) {
    const dotclock_fetch_trace *fetch = &source->fetch;
    const int32_t size = 128 << (source->control >> 14);
    const int side = side_of(fetch, size, size);
    HIT_IF(w, (fetch->u | fetch->v) & -size, COVER_AFFINE_SIZE, source->control >> 14, wrapped);
    HIT_IF(w, side >= 0, COVER_AFFINE_SIDE, fetch->layer - DOTCLOCK_BG2, side, wrapped);
}

void watch_affine_hidden(watch *w, const bg_source *source) {
    const unsigned mode = live_mode(w);
    if (kind_of(&source->fetch) == KIND_AFFINE) {
        watch_map_edge(w, source, false);
    } else if (mode >= FIRST_BITMAP_MODE && mode <= SMALL_MODE) {
        const int side = mode == SMALL_MODE
                             ? side_of(&source->fetch, SMALL_WIDTH, SMALL_HEIGHT)
                             : side_of(&source->fetch, DOTCLOCK_WIDTH, DOTCLOCK_HEIGHT);
        HIT_IF(w, side >= 0, COVER_BITMAP_SIDE, mode - FIRST_BITMAP_MODE, side);
        HIT_IF(w, source->control & DOTCLOCK_BGCNT_WRAP, COVER_BITMAP_WRAP);
    }
}

static bool has_reset_matrix(const watch *w, unsigned index) {
    const unsigned pa = offset_for(DOTCLOCK_BG2PA, index, 0);
    return live(w, pa) == UNIT && !live(w, pa + 2) && !live(w, pa + 4) && live(w, pa + 6) == UNIT;
}

void watch_affine_seen(watch *w, const bg_source *source) {
    const unsigned index = source->fetch.layer - DOTCLOCK_BG2;
    for (unsigned axis = 0; axis < 2; axis++) {
        HIT(w, COVER_AFFINE_STEP, index, axis,
            step_word(live(w, offset_for(DOTCLOCK_BG2PA, index, axis))));
        const unsigned top = live(w, offset_for(DOTCLOCK_BG2X, index, axis) + 2) >> 11;
        HIT_IF(w, top != 0 && top != 0x1F, COVER_AFFINE_TOP_BITS, axis);
    }
    HIT_IF(w, has_reset_matrix(w, index), COVER_RESET_MATRIX, index);
    if (kind_of(&source->fetch) == KIND_AFFINE) {
        watch_map_edge(w, source, true);
    } else if (live_mode(w) >= FIRST_BITMAP_MODE) {
        HIT(w, COVER_BITMAP_PAGE, live_mode(w) - FIRST_BITMAP_MODE,
            !!(live(w, DOTCLOCK_DISPCNT) & DOTCLOCK_DISPCNT_PAGE));
        if (w->trace.select.top.direct)
            HIT_EACH(w, COVER_BITMAP_PIXEL, source->fetch.data == 0, source->fetch.data >> 15,
                     false);
    }
}
