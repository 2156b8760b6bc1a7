/* Plays a scene on the bundled RTL, which answers the bus by itself: no model is involved. */
#ifndef SIM_DEVICE_BUNDLED_DRIVER_H
#define SIM_DEVICE_BUNDLED_DRIVER_H

#include "device/bundled/shim.h"
#include "trace/waves/waves.h"

typedef struct {
    rtl *top;
    player *driver;
    uint64_t cycles; /* Simulated, the loading of the memories included. */
} bench;

/* A new RTL with the memories loaded over its bus, at reset. It fails if the bus hangs. */
bench *bench_new(const scene *s, GError **error);
void bench_free(bench *b);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bench, bench_free)

/* Runs `cycles` cycles, and writes the pins of each. */
void bench_run(bench *b, uint32_t cycles, dotclock_pins *pins);

/* Its pins and probes for a waveform that starts no earlier than the bench's next cycle. */
waves_device bench_waves(bench *b);

#endif
