/* GTKWave's save file: the groups, the colours, the marker and the zoom. */
#include "trace/waves/signals.h"

#include <math.h>
#include <string.h>

enum {
    COLOR_RED = 1,
    COLOR_ORANGE = 2,
    COLOR_GREEN = 4,
    NAMED_MARKERS = 26,
    CYCLES_BEFORE_MARKER = 10,
    FRAMES_IN_VIEW = 4, /* GTKWave's zoom is the logarithm of the time in 200 pixels. */
};

static void write_signal(FILE *out, const wave_signal *signal, pin_id marked) {
    static const char *const flags[] = {[RADIX_BIT] = "28",
                                        [RADIX_HEX] = "22",
                                        [RADIX_DECIMAL] = "24",
                                        [RADIX_SIGNED] = "420",
                                        [RADIX_TEXT] = "820"};
    const bool of_model = strcmp(signal->scope, "model") == 0;
    const bool wrong = strcmp(signal->name, "differs") == 0 ||
                       (!of_model && marked != PIN_COUNT && signal->name == pin_names[marked]);
    const int usual = of_model ? COLOR_GREEN : COLOR_ORANGE;
    fprintf(out, "@%s\n[color] %d\n", flags[signal->radix], wrong ? COLOR_RED : usual);
    /* An alias, as GTKWave would hide the scope. */
    fprintf(out, "+{%s %s} %s.%s", signal->scope, signal->name, signal->scope, signal->name);
    if (signal->bits > 1)
        fprintf(out, "[%u:0]", signal->bits - 1);
    fputc('\n', out);
}

static void write_group(FILE *out, const wave_signals *signals, const char *group, pin_id marked) {
    fprintf(out, "@800200\n-%s\n", group);
    for (size_t i = 0; i < signals->list->len; i++)
        if (strcmp(signal_at(signals, i)->group, group) == 0)
            write_signal(out, signal_at(signals, i), marked);
    fprintf(out, "@1000200\n-%s\n", group);
}

/* The view holds both markers. */
static void write_view(FILE *out, const waves_device *device, waves_range range) {
    const int64_t sent = range.sent ? range.sent_time : range.marker;
    const int64_t margin = MAX(CYCLES_BEFORE_MARKER, ABS(sent - range.marker) / 8);
    const int64_t left = vcd_picoseconds(MAX(range.from, MIN(sent, range.marker) - margin), 0, 1);
    const int64_t right = vcd_picoseconds(MAX(sent, range.marker) + margin, 0, 1);
    const int64_t made = vcd_picoseconds(range.marker, 0, 1);
    const int64_t opening = vcd_picoseconds(sent, range.sent_tick, MAX(device->ticks, 1));
    const int64_t named[NAMED_MARKERS] = {range.sent ? opening : 0, range.group ? made : 0};
    fprintf(out, "[timestart] %" PRId64 "\n[size] 1500 900\n*-%.2f %" PRId64, left,
            log2((double)(right - left) / FRAMES_IN_VIEW), opening);
    for (int i = 0; i < NAMED_MARKERS; i++)
        fprintf(out, " %" PRId64, named[i] ? named[i] : -1);
    fputs(range.group ? "\n[markername] Acore\n[markername] Breference\n" : "\n", out);
    fputs(device->inside ? "[treeopen] adapter.\n[sst_width] 220\n[sst_expanded] 1\n"
                         : "[sst_expanded] 0\n",
          out);
    fputs("[signals_width] 290\n", out);
}

void save_write(FILE *out, const wave_signals *signals, const char *dump, waves_range range,
                pin_id marked) {
    static const char *const groups[] = {"pixels",   "backgrounds", "fetches", "sprites",
                                         "affine",   "compose",     "bus",     "status",
                                         "requests", "registers"};
    /* With both paths, GTKWave finds the waveform also after their folder has moved. */
    g_autofree char *whole = g_canonicalize_filename(dump, NULL);
    g_autofree char *save = waves_save_path(whole);
    fprintf(out, "[dumpfile] \"%s\"\n[savefile] \"%s\"\n", whole, save);
    write_view(out, signals->device, range);

    const char *first = range.group           ? range.group
                        : marked == PIN_COUNT ? groups[0]
                                              : pin_group(marked);
    write_group(out, signals, "time", marked);
    write_group(out, signals, first, marked);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (strcmp(groups[i], first) != 0)
            write_group(out, signals, groups[i], marked);
}
