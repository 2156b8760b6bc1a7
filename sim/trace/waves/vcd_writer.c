/* Writes signals as a VCD file. */
#include "trace/waves/signals.h"

#include <string.h>

enum { CODE_FIRST = '!', CODES = '~' - '!' + 1 };

/* A cycle is 10^12 / 2^24 ps, which is 5^12 / 2^12. */
int64_t vcd_picoseconds(int64_t time, unsigned part, unsigned parts) {
    enum { NUMERATOR = 244140625, DENOMINATOR = 4096 };
    return ((time + DOTCLOCK_FRAME_CYCLES) * NUMERATOR + (int64_t)part * NUMERATOR / parts) /
           DENOMINATOR;
}

static void write_code(FILE *out, size_t index) {
    putc_unlocked((int)(CODE_FIRST + index % CODES), out);
    if (index >= CODES)
        putc_unlocked((int)(CODE_FIRST + index / CODES), out);
}

static void declare_scope(FILE *out, const wave_signals *signals, const char *scope) {
    fprintf(out, "$scope module %s $end\n", scope);
    for (size_t i = 0; i < signals->list->len; i++) {
        const wave_signal *signal = signal_at(signals, i);
        if (strcmp(signal->scope, scope) != 0)
            continue;
        fprintf(out, "$var wire %u ", signal->bits);
        write_code(out, i);
        fprintf(out, " %s", signal->name);
        if (signal->bits > 1)
            fprintf(out, " [%u:0]", signal->bits - 1);
        fputs(" $end\n", out);
    }
    fputs("$upscope $end\n", out);
}

static void write_change(FILE *out, const wave_signal *signal, size_t index) {
    const uint64_t value = *signal->value & UINT64_MAX >> (64 - signal->bits);
    if (signal->bits > 1)
        putc_unlocked('b', out);
    for (int bit = 63 - __builtin_clzll(value | 1); bit >= 0; bit--)
        putc_unlocked(value >> bit & 1 ? '1' : '0', out);
    if (signal->bits > 1)
        putc_unlocked(' ', out);
    write_code(out, index);
    putc_unlocked('\n', out);
}

/* Of the first `count` signals. `shown` has the values that were written last. */
static void write_changes(FILE *out, const wave_signals *signals, size_t count, uint64_t *shown,
                          bool all) {
    for (size_t i = 0; i < count; i++) {
        const wave_signal *signal = signal_at(signals, i);
        if (*signal->value != shown[i] || all)
            write_change(out, signal, i);
        shown[i] = *signal->value;
    }
}

pin_id vcd_write(FILE *out, wave_signals *signals, player *model, waves_range range) {
    const waves_device *device = signals->device;
    fputs("$version dotclock " DOTCLOCK_VERSION " $end\n$timescale 1ps $end\n", out);
    declare_scope(out, signals, "compare");
    declare_scope(out, signals, "model");
    declare_scope(out, signals, device->scope);
    if (device->inside)
        hierarchy_declare(device->inside, out);
    fputs("$enddefinitions $end\n", out);

    g_autofree uint64_t *shown = g_new0(uint64_t, signals->list->len);
    const unsigned halves = 2 * MAX(device->ticks, 1);
    pin_id marked = PIN_COUNT;
    size_t step = 0;
    for (int64_t time = range.from; time < range.to && !ferror(out); time++) {
        signals_sample(signals, model);
        if (time == range.marker)
            marked = signals->differing;
        for (unsigned half = 0; half < halves; half++, step++) {
            fprintf(out, "#%" PRId64 "\n", vcd_picoseconds(time, half, halves));
            signals->clock = 2 * half < halves;
            if (half % 2 == 0)
                signals_sample_tick(signals, time, half / 2);
            /* Only the clock, which is the first signal, changes inside a tick. */
            write_changes(out, signals, half % 2 ? 1 : signals->list->len, shown, step == 0);
            if (device->inside)
                hierarchy_write(device->inside, step, out);
        }
    }
    fprintf(out, "#%" PRId64 "\n", vcd_picoseconds(range.to, 0, 1));
    return marked;
}
