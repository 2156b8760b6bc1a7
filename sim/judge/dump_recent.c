#include "judge/dump_recent.h"

recent_past *recent_new(void) {
    recent_past *past = g_new0(recent_past, 1);
    past->accesses = scene_new("dump");
    past->accesses->frames = SCENE_MAX_FRAMES;
    return past;
}

void recent_free(recent_past *past) {
    scene_free(past->accesses);
    g_free(past);
}

static void take_snapshot(recent_past *past, const checker *c) {
    past->newer.ppu = c->ppu;
    past->newer.scene = past->accesses;
    past->newer.now = c->time;
    past->newer.next = past->accesses->accesses->len - c->waiting;
}

void recent_restart(recent_past *past, const checker *c) {
    g_array_set_size(past->accesses->accesses, 0);
    take_snapshot(past, c);
    past->older = past->newer;
}

void recent_add_cycle(recent_past *past, const checker *c) {
    const uint32_t time = (uint32_t)(c->time - 1);
    const dotclock_request *request = &c->request;
    past->pins[time % RECENT_CYCLES] = c->actual;
    if (c->fresh && request->write)
        scene_add_write(past->accesses, time, request->size, request->address,
                        dotclock_from_lanes(request->address, request->size, request->data));
    else if (c->fresh)
        scene_add_read(past->accesses, time, request->size, request->address);
}

void recent_turn_over(recent_past *past, const checker *c) {
    g_array_remove_range(past->accesses->accesses, 0, (guint)past->newer.next);
    past->older = past->newer;
    past->older.next = 0;
    take_snapshot(past, c);
}

static void sample(void *context, int64_t time, dotclock_pins *pins, uint32_t *probes) {
    (void)probes;
    const dotclock_pins *kept = &((const recent_past *)context)->pins[time % RECENT_CYCLES];
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        pin_put(pins, pin, pin_get(kept, pin));
}

waves_device recent_waves(recent_past *past, pin_set pins) {
    return (waves_device){.scope = "core", .pins = pins, .sample = sample, .context = past};
}
