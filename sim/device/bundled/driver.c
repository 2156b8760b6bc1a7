#include "device/bundled/driver.h"

#include "base/error.h"
#include "scene/address.h"

/* The simulation starts with zeros in its memories. */
static bool load_memory(bench *b, uint32_t base, const uint16_t *halves, size_t bytes,
                        GError **error) {
    for (size_t i = 0; i < bytes / 2; i += 2) {
        const dotclock_request request = {
            base + 2 * (uint32_t)i, halves[i] | (uint32_t)halves[i + 1] << 16, DOTCLOCK_WORD, true};
        if (!request.data)
            continue;
        dotclock_pins pins = {0};
        for (unsigned waited = 0; !pins.bus_ready; waited++, b->cycles++) {
            if (waited == DOTCLOCK_LINE_CYCLES)
                return fail(error, "the RTL never completes the set-up's write to %s",
                            address_format(request.address).text);
            rtl_run(b->top, &request, 1, &pins);
        }
    }
    return true;
}

bench *bench_new(const scene *s, GError **error) {
    g_autoptr(bench) b = g_new0(bench, 1);
    b->top = rtl_new();
    b->driver = player_new(s, 0);
    rtl_reset(b->top);
    if (!load_memory(b, DOTCLOCK_PRAM, s->setup.pram, sizeof s->setup.pram, error) ||
        !load_memory(b, DOTCLOCK_OAM, s->setup.oam, sizeof s->setup.oam, error) ||
        !load_memory(b, DOTCLOCK_VRAM, s->setup.vram, sizeof s->setup.vram, error))
        return NULL;
    rtl_reset(b->top);
    return g_steal_pointer(&b);
}

void bench_free(bench *b) {
    rtl_free(b->top);
    g_free(b->driver);
    g_free(b);
}

void bench_run(bench *b, uint32_t cycles, dotclock_pins *pins) {
    b->cycles += cycles;
    while (cycles > 0) {
        dotclock_request request;
        const bool busy = player_request(b->driver, &request);
        const uint32_t count = busy ? 1 : player_idle(b->driver, cycles);
        rtl_run(b->top, busy ? &request : NULL, count, pins);
        player_follow(b->driver, count, pins[count - 1].bus_ready);
        pins += count;
        cycles -= count;
    }
}

static void sample(void *context, int64_t time, dotclock_pins *pins, uint32_t *probes) {
    bench *b = context;
    while (b->driver->now <= time)
        bench_run(b, 1, pins);
    rtl_probe(b->top, probes);
}

waves_device bench_waves(bench *b) {
    static const waves_probe probes[] = {
#define PROBE(name, bits) {#name, bits},
#include "device/bundled/probes.def"
#undef PROBE
    };
    return (waves_device){.scope = "rtl",
                          .pins = PINS_ALL,
                          .probes = probes,
                          .probe_count = G_N_ELEMENTS(probes),
                          .sample = sample,
                          .context = b};
}
