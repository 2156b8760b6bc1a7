#include "trace/waves/vcd.h"

#include <inttypes.h>
#include <string.h>

enum { CODE_FIRST = '!', CODES = '~' - '!' + 1, LONGEST_CHANGE = 70 };

/* A cycle is 10^12 / 2^24 ps, which is 5^12 / 2^12. */
static int64_t half_cycle_picoseconds(int64_t halves) {
    return (halves + 2 * (int64_t)DOTCLOCK_FRAME_CYCLES) * 244140625 / 8192;
}

int64_t vcd_picoseconds(int64_t time) {
    return half_cycle_picoseconds(2 * time);
}

static char *put_code(char *out, size_t index) {
    *out++ = (char)(CODE_FIRST + index % CODES);
    if (index >= CODES)
        *out++ = (char)(CODE_FIRST + index / CODES);
    return out;
}

static void declare_scope(FILE *out, const wave_signals *signals, const char *scope) {
    fprintf(out, "$scope module %s $end\n", scope);
    for (size_t i = 0; i < signals->list->len; i++) {
        const wave_signal *signal = signal_at(signals, i);
        if (strcmp(signal->scope, scope) != 0)
            continue;
        char code[3] = {0};
        put_code(code, i);
        fprintf(out, "$var wire %u %s %s", signal->bits, code, signal->name);
        if (signal->bits > 1)
            fprintf(out, " [%u:0]", signal->bits - 1);
        fputs(" $end\n", out);
    }
    fputs("$upscope $end\n", out);
}

static char *put_change(char *out, const wave_signal *signal, size_t index) {
    const uint64_t value = *signal->value & UINT64_MAX >> (64 - signal->bits);
    if (signal->bits > 1)
        *out++ = 'b';
    for (int bit = 63 - __builtin_clzll(value | 1); bit >= 0; bit--)
        *out++ = (char)('0' + (value >> bit & 1));
    if (signal->bits > 1)
        *out++ = ' ';
    out = put_code(out, index);
    *out++ = '\n';
    return out;
}

pin_id vcd_write(FILE *out, wave_signals *signals, player *model, waves_range range) {
    fputs("$version dotclock " DOTCLOCK_VERSION " $end\n$timescale 1ps $end\n", out);
    declare_scope(out, signals, "compare");
    declare_scope(out, signals, "model");
    declare_scope(out, signals, signals->device->scope);
    fputs("$enddefinitions $end\n", out);

    const size_t count = signals->list->len;
    g_autofree uint64_t *shown = g_new0(uint64_t, count);
    g_autofree char *changes = g_malloc(count * LONGEST_CHANGE);
    pin_id marked = PIN_COUNT;
    for (int64_t time = range.from; time < range.to && !ferror(out); time++) {
        signals_sample(signals, model);
        if (time == range.marker)
            marked = signals->differing;
        signals->clock = 1;
        char *end = changes;
        for (size_t i = 0; i < count; i++) {
            const wave_signal *signal = signal_at(signals, i);
            if (*signal->value != shown[i] || time == range.from)
                end = put_change(end, signal, i);
            shown[i] = *signal->value;
        }
        shown[0] = 0; /* The clock is the first signal, and falls in mid-cycle. */
        fprintf(out, "#%" PRId64 "\n%.*s#%" PRId64 "\n0%c\n", vcd_picoseconds(time),
                (int)(end - changes), changes, half_cycle_picoseconds(2 * time + 1), CODE_FIRST);
    }
    fprintf(out, "#%" PRId64 "\n", vcd_picoseconds(range.to));
    return marked;
}
