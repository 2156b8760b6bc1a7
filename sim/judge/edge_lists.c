#include "judge/edges.h"

#include <stdlib.h>

void edge_lists_sort(edge_lists *lists, const GArray *edges, int64_t end) {
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        const edge_kind *kind = &edge_kinds[k];
        lists->of[k] = g_array_new(false, false, sizeof(capture_edge));
        for (guint i = 0; i < edges->len; i++) {
            const capture_edge edge = g_array_index(edges, capture_edge, i);
            if (edge.time < end && edge.pin == kind->pin &&
                (edge.pin == PIN_VCOUNT || edge.value == kind->rising))
                g_array_append_val(lists->of[k], edge);
        }
    }
}

void edge_lists_draw(edge_lists *lists, const scene *s, int64_t end) {
    g_autofree player *p = player_new(s, DOTCLOCK_NO_WAIT_STATES);
    g_autoptr(capture) c = capture_new(0, false);
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    player_run(p, -EDGE_REACH - 1, NULL);
    player_run(p, -EDGE_REACH, &c->last);
    for (int64_t start = p->now; start < end + EDGE_REACH; start = p->now) {
        player_run(p, start + DOTCLOCK_LINE_CYCLES, pins);
        for (int i = 0; i < DOTCLOCK_LINE_CYCLES; i++)
            capture_cycle(c, start + i + EDGE_REACH, &pins[i]); /* It ignores times before 0. */
    }
    for (guint i = 0; i < c->edges->len; i++)
        g_array_index(c->edges, capture_edge, i).time -= EDGE_REACH;
    edge_lists_sort(lists, c->edges, INT64_MAX);
}

void edge_lists_clear(edge_lists *lists) {
    for (size_t k = 0; k < EDGE_KINDS; k++)
        g_clear_pointer(&lists->of[k], g_array_unref);
}

const capture_edge *edge_nearest(const GArray *list, int64_t time, int64_t reach) {
    const capture_edge *edges = (const capture_edge *)list->data;
    size_t low = 0, high = list->len;
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        *(edges[middle].time <= time ? &low : &high) = middle;
    }
    if (high < list->len && edges[high].time - time < llabs(edges[low].time - time))
        low = high;
    return list->len && llabs(edges[low].time - time) <= reach ? &edges[low] : NULL;
}
