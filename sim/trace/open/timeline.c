#include "trace/open/timeline.h"

void timeline_init(timeline *t, history *h) {
    t->history = h;
    for (size_t i = 0; i < REGISTERS; i++)
        t->registers[i] = changes_new();
    for (guint i = 0; i < h->changes->len; i++) {
        const change *c = &g_array_index(h->changes, change, i);
        if (c->address - DOTCLOCK_IO < DOTCLOCK_IO_BYTES)
            g_array_append_vals(t->registers[(c->address - DOTCLOCK_IO) / 2], c, 1);
    }
}

void timeline_clear(timeline *t) {
    history_free(t->history);
    for (size_t i = 0; i < REGISTERS; i++)
        g_array_unref(t->registers[i]);
}

change_range changes_between(const GArray *changes, int64_t from, int64_t to) {
    const change *all = (const change *)changes->data;
    guint low = 0;
    for (guint high = changes->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (all[middle].time <= from)
            low = middle + 1;
        else
            high = middle;
    }
    change_range range = {all + low, all + low};
    while (range.end < all + changes->len && range.end->time <= to)
        range.end++;
    return range;
}

register_span timeline_span(const timeline *t, unsigned offset, int64_t from, int64_t to) {
    const GArray *changes = t->registers[offset / 2];
    register_span span = {.changes = changes_between(changes, from, to)};
    const change *first = span.changes.first;
    span.value = first > (const change *)changes->data
                     ? first[-1].value
                     : dotclock_peek16(&t->history->start, DOTCLOCK_IO + offset);
    for (const change *c = first; c != span.changes.end; c++)
        span.changed |= c->value ^ c->old;
    return span;
}
