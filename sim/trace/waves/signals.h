/* The signals of a waveform, their values in each cycle, and the files that show them. */
#ifndef SIM_TRACE_WAVES_SIGNALS_H
#define SIM_TRACE_WAVES_SIGNALS_H

#include "trace/waves/waves.h"

typedef enum { RADIX_BIT, RADIX_HEX, RADIX_DECIMAL, RADIX_SIGNED, RADIX_TEXT } radix;

typedef struct {
    const char *scope; /* "model", "compare" or the device's. */
    const char *name, *group;
    unsigned bits;
    radix radix;
    const uint64_t *value; /* In the cycle sampled last. */
} wave_signal;

enum { MAX_MODEL_SIGNALS = 96 };

typedef struct {
    GArray *list; /* Of wave_signal: each of the device's follows the model's of the same name. */
    const waves_device *device;
    pin_id differing; /* In the cycle sampled last, or PIN_COUNT. */
    size_t next_pixel;
    uint64_t clock, differs, pixel_expected;
    uint64_t expected[PIN_COUNT], actual[PIN_COUNT];
    uint64_t inner[MAX_MODEL_SIGNALS], probes[WAVES_MAX_PROBES];
    dotclock_select_trace select; /* Held until the next column's. */
} wave_signals;

wave_signals *signals_new(const waves_device *device);
void signals_free(wave_signals *signals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(wave_signals, signals_free)

static inline const wave_signal *signal_at(const wave_signals *signals, size_t index) {
    return &g_array_index(signals->list, wave_signal, index);
}

/* Runs the model's next cycle, and samples it and the device. */
void signals_sample(wave_signals *signals, player *model);

/* Then, for each tick of that cycle: samples the pixel that a user's core sends in it. */
void signals_sample_tick(wave_signals *signals, int64_t time, unsigned tick);

/* vcd_writer.c: plays the cycles of `range`, from the model's next one. Returns the first pin that
 * differs at its marker, or PIN_COUNT. */
pin_id vcd_write(FILE *out, wave_signals *signals, player *model, waves_range range);

/* When one of the equal `parts` of a cycle begins, since reset. */
int64_t vcd_picoseconds(int64_t time, unsigned part, unsigned parts);

/* gtkw.c: `marked` is that pin, whose group comes first. */
void save_write(FILE *out, const wave_signals *signals, const char *dump, waves_range range,
                pin_id marked);

#endif
