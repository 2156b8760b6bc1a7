#include "trace/waves/signals.h"

#include "base/picture.h"
#include "scene/address.h"
#include "trace/origin.h"

enum {
    PINS_PIXEL = 1 << PIN_PIXEL_VALID | 1 << PIN_PIXEL_X | 1 << PIN_PIXEL_Y | 1 << PIN_PIXEL_COLOR
};

/* Eight characters as a vector, which any viewer can show as text. */
static uint64_t pack(const char *text) {
    uint64_t value = 0;
    for (int i = 0; i < 8; i++)
        value = value << 8 | (uint8_t)(*text ? *text++ : ' ');
    return value;
}

static const char *const fetch_names[] = {"",        "BG0 map", "BG0 tile",
                                          "BG0 map", "BG0 tex", "BG0 bmp"};
static const char *const lookup_names[] = {"", "attr 0,1", "attr 2", "PA", "PB", "PC", "PD"};
static const char *const plot_names[] = {"",       "outside", "off edge", "dropped",
                                         "window", "lost",    "clear",    "opaque"};
static const char *const region_names[] = {"", "WIN0", "WIN1", "OBJ", "outside"};
static const char *const effect_names[] = {"", "alpha", "brighten", "darken"};

static uint64_t fetch_name(const dotclock_fetch_trace *fetch) {
    return pack(fetch_names[fetch->kind]) + ((uint64_t)fetch->layer << 40); /* Into the digit. */
}

static const wave_signal inner_signals[] = {
#define SIGNAL(group, name, bits, radix, value) {"model", #name, group, bits, RADIX_##radix, NULL},
#include "trace/waves/signals.def"
#undef SIGNAL
};

static bool is_stored_register(const named_address *entry) {
    return entry->address < DOTCLOCK_PRAM && entry->address != DOTCLOCK_IO + DOTCLOCK_VCOUNT;
}

static void add(wave_signals *signals, wave_signal signal, const uint64_t *value) {
    signal.value = value;
    g_array_append_val(signals->list, signal);
}

static void add_inner(wave_signals *signals, wave_signal signal, const uint64_t *value) {
    const waves_device *device = signals->device;
    add(signals, signal, value);
    for (size_t i = 0; i < device->probe_count; i++) {
        if (strcmp(device->probes[i].name, signal.name) == 0) {
            signal.scope = device->scope;
            signal.bits = device->probes[i].bits;
            add(signals, signal, &signals->probes[i]);
        }
    }
}

static void add_pin(wave_signals *signals, pin_id pin) {
    const unsigned bits = pin_bits(pin);
    const radix shown = bits == 1 ? RADIX_BIT : bits == 8 ? RADIX_DECIMAL : RADIX_HEX;
    wave_signal signal = {"model", pin_names[pin], pin_group(pin), bits, shown, NULL};
    add(signals, signal, &signals->expected[pin]);
    signal.scope = signals->device->scope;
    if (signals->device->pins >> pin & 1)
        add(signals, signal, &signals->actual[pin]);
}

wave_signals *signals_new(const waves_device *device) {
    wave_signals *signals = g_new0(wave_signals, 1);
    signals->list = g_array_new(false, false, sizeof(wave_signal));
    signals->device = device;
    add(signals, (wave_signal){"compare", "clk", "time", 1, RADIX_BIT, NULL}, &signals->clock);
    add(signals, (wave_signal){"compare", "differs", "time", 1, RADIX_BIT, NULL},
        &signals->differs);
    const uint64_t *value = signals->inner;
    for (size_t i = 0; i < G_N_ELEMENTS(inner_signals); i++)
        add_inner(signals, inner_signals[i], value++);
    for (const named_address *entry = named_addresses; entry->name; entry++)
        if (is_stored_register(entry))
            add(signals,
                (wave_signal){"model", entry->name, "registers", 8 * entry->bytes, RADIX_HEX, NULL},
                value++);
    for (pin_id pin = 0; pin < PIN_COUNT; pin++)
        add_pin(signals, pin);
    if (device->pixels)
        add(signals, (wave_signal){"compare", "pixel_expected", "pixels", 15, RADIX_HEX, NULL},
            &signals->pixel_expected);
    return signals;
}

void signals_free(wave_signals *signals) {
    g_array_unref(signals->list);
    g_free(signals);
}

static void sample_inner(const latches *before, const traced_cycle *c,
                         const dotclock_select_trace *select, uint64_t *out) {
#define SIGNAL(group, name, bits, radix, value) *out++ = (uint64_t)(value);
#include "trace/waves/signals.def"
#undef SIGNAL
    for (const named_address *entry = named_addresses; entry->name; entry++) {
        if (is_stored_register(entry)) {
            const uint16_t *halves = &before->registers.live[(entry->address - DOTCLOCK_IO) / 2];
            *out++ = halves[0] | (entry->bytes == 4 ? (uint32_t)halves[1] << 16 : 0);
        }
    }
}

void signals_sample(wave_signals *signals, player *model) {
    const waves_device *device = signals->device;
    dotclock_pins actual = {0};
    uint32_t probes[WAVES_MAX_PROBES] = {0};
    if (device->record)
        actual = g_array_index(device->record, dotclock_pins, model->now - device->record_from);
    else
        device->sample(device->context, model->now, &actual, probes);
    for (size_t i = 0; i < device->probe_count; i++)
        signals->probes[i] = probes[i];

    latches before;
    traced_cycle c;
    traced_step(model, &before, &c);
    if (c.trace.select.active || c.cycle == DOTCLOCK_CYCLE_HBLANK)
        signals->select = c.trace.select;
    sample_inner(&before, &c, &signals->select, signals->inner);

#define PIN(symbol, field, bits, group, qualifier)                                                 \
    signals->expected[PIN_##symbol] = c.pins.field;                                                \
    signals->actual[PIN_##symbol] = actual.field;
#include "pins/pins.def"

#include <string.h>
#undef PIN
    const pin_set own_time = device->pixels ? PINS_PIXEL : 0;
    signals->differing = pins_compare(&c.pins, &actual, device->pins & ~own_time);
    signals->differs = signals->differing != PIN_COUNT;
}

void signals_sample_tick(wave_signals *signals, int64_t time, unsigned tick) {
    const waves_device *device = signals->device;
    if (!device->pixels)
        return;
    const waves_pixel *pixels = (const waves_pixel *)device->pixels->data;
    while (signals->next_pixel < device->pixels->len && pixels[signals->next_pixel].time < time)
        signals->next_pixel++;
    const bool valid = signals->next_pixel < device->pixels->len &&
                       pixels[signals->next_pixel].time == time &&
                       pixels[signals->next_pixel].tick == tick;
    const waves_pixel pixel = valid ? pixels[signals->next_pixel++] : (waves_pixel){0};
    signals->actual[PIN_PIXEL_VALID] = valid;
    signals->actual[PIN_PIXEL_X] = pixel.x;
    signals->actual[PIN_PIXEL_Y] = pixel.y;
    signals->actual[PIN_PIXEL_COLOR] = signals->pixel_expected = pixel.color;
    if (valid && pixel.x < DOTCLOCK_WIDTH && pixel.y < DOTCLOCK_HEIGHT) {
        const picture *frame = g_ptr_array_index(device->frames, pixel.frame);
        signals->pixel_expected = frame->pixels[pixel.y * DOTCLOCK_WIDTH + pixel.x];
    }
    signals->differs = signals->differing != PIN_COUNT || signals->pixel_expected != pixel.color;
}
