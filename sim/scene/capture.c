#include "scene/capture.h"

#include "scene/player.h"

#include <string.h>

capture *capture_new(uint32_t frames, bool with_record) {
    capture *c = g_new0(capture, 1);
    c->window = (capture_window){INT64_MIN, INT64_MIN, INT64_MAX, INT64_MAX};
    c->frames = g_ptr_array_new_full(frames, g_free);
    for (uint32_t i = 0; i < frames; i++)
        g_ptr_array_add(c->frames, picture_new());
    c->accesses = g_array_new(false, false, sizeof(capture_access));
    c->edges = g_array_new(false, false, sizeof(capture_edge));
    c->record = with_record ? g_array_new(false, false, sizeof(dotclock_pins)) : NULL;
    return c;
}

void capture_free(capture *c) {
    g_ptr_array_unref(c->frames);
    g_array_unref(c->accesses);
    g_array_unref(c->edges);
    if (c->record)
        g_array_unref(c->record);
    g_free(c);
}

/* The pins that have edges lie side by side, as pins.c asserts. */
static bool has_edge(const dotclock_pins *before, const dotclock_pins *after) {
    const size_t first = offsetof(dotclock_pins, vcount);
    const size_t size = (size_t)__builtin_popcount(PINS_WITH_EDGES);
    return memcmp((const char *)before + first, (const char *)after + first, size) != 0;
}

static inline void take_edges(capture *c, int64_t time, const dotclock_pins *pins) {
    if (!has_edge(&c->last, pins))
        return;
    for (pin_id pin = 0; time >= 0 && PINS_WITH_EDGES >> pin & 1; pin++) {
        const capture_edge edge = {time, (uint8_t)pin, (uint8_t)pin_get(pins, pin)};
        if (edge.value != pin_get(&c->last, pin))
            g_array_append_val(c->edges, edge);
    }
    c->last = *pins;
}

void capture_edges(capture *c, int64_t time, const dotclock_pins *pins) {
    take_edges(c, time, pins);
}

void capture_cycle(capture *c, int64_t time, const dotclock_pins *pins) {
    take_edges(c, time, pins);
    if (c->record && time >= 0)
        g_array_append_vals(c->record, pins, 1);
}

void capture_note_unknown(capture *c, int64_t time, pin_set pins) {
    for (pin_id pin = 0; pins >> pin; pin++)
        if (pins >> pin & 1 && !c->unknown[pin].cycles++)
            c->unknown[pin].first = time;
}

pin_id capture_first_unknown(const capture *c) {
    pin_id first = PIN_COUNT;
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        if (c->unknown[pin].cycles &&
            (first == PIN_COUNT || c->unknown[pin].first < c->unknown[first].first))
            first = pin;
    return first;
}

/* Runs the model through one line. */
static void capture_line(capture *c, player *p) {
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    const int64_t start = p->now;
    do {
        const scene_access *done =
            player_advance(p, start + DOTCLOCK_LINE_CYCLES, pins + (p->now - start));
        if (done)
            capture_add_access(c, done, p->now - 1, dotclock_read_data(&p->ppu),
                               dotclock_read_lanes(&p->ppu));
    } while (p->now < start + DOTCLOCK_LINE_CYCLES);
    for (int i = 0; i < DOTCLOCK_LINE_CYCLES; i++)
        take_edges(c, start + i, &pins[i]);
}

void capture_add_access(capture *c, const scene_access *access, int64_t end, uint32_t data,
                        uint8_t lanes) {
    const guint before = c->accesses->len;
    const int64_t free_from =
        before ? g_array_index(c->accesses, capture_access, before - 1).end + 1 : 0;
    const capture_access entry = {MAX(access->time, free_from), end, data, lanes};
    g_array_append_val(c->accesses, entry);
}

capture *capture_model(const scene *s, unsigned variants, GError **error) {
    g_autofree player *p = player_new(s, variants);
    g_autoptr(capture) c = capture_new(s->frames, false);
    player_run(p, -1, NULL);
    player_run(p, 0, &c->last);
    for (uint32_t frame = 0; frame < s->frames; frame++) {
        for (int line = 0; line < DOTCLOCK_LINES; line++)
            capture_line(c, p);
        memcpy(capture_frame(c, frame), dotclock_frame(&p->ppu), sizeof(picture));
    }
    return player_finished(p, error) ? g_steal_pointer(&c) : NULL;
}
