/* The bundled RTL as a device. Each run has an RTL of its own. */
#include "device/device.h"

#include "base/text.h"
#include "device/bundled/driver.h"

/* The data of a read comes a cycle after its end, so one cycle past the scene's last is run. */
static void capture_run(capture *c, bench *b) {
    const scene *s = b->driver->scene;
    const int64_t end = player_end(b->driver);
    for (size_t completed = 0; b->driver->now <= end;) {
        const int64_t time = b->driver->now;
        const bool follows_access = completed < b->driver->next;
        dotclock_pins pins;
        bench_run(b, 1, &pins);
        if (follows_access)
            capture_add_access(c, scene_access_at(s, completed++), time - 1, pins.bus_rdata,
                               pins.bus_rlanes);
        if (time < -1 || time == end)
            continue;
        capture_cycle(c, time, &pins);
        if (time >= 0)
            picture_take_pixel(capture_frame(c, (size_t)time / DOTCLOCK_FRAME_CYCLES), &pins);
    }
}

static capture *run(device *self, const scene *s, bool with_record, GError **error) {
    g_autoptr(bench) b = bench_new(s, error);
    if (!b)
        return NULL;
    capture *c = capture_new(s->frames, with_record);
    capture_run(c, b);
    self->cycles += b->cycles;
    return c;
}

device *lockstep_device_open(void) {
    device *d = g_new(device, 1);
    *d = (device){.name = g_strdup("the bundled RTL"),
                  .bundled = true,
                  .pins = PINS_ALL,
                  .notes = lines_new(),
                  .run = run};
    return d;
}
