/* The bench as GHDL calls it through VHPIDIRECT; dotclock_bench.vhd declares these. A vector is a
 * byte per bit, from the left, each a position in "UX01ZWLH-". */
#include "bench.h"

#include <stddef.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

enum { LOGIC_0 = 2, LOGIC_1 = 3 };

void dotclock_bench_start(uint8_t *inputs);
void dotclock_bench_tick(const uint8_t *outputs, uint8_t *inputs);

static const bench_inputs *current;

/* GHDL prints to the stdout that it started with, and the bench dates only lines on its own. */
static FILE *ghdl_stdout;
static char printed[1 << 16];

enum {
#define PIN(symbol, field, bits, group, qualifier) PIN_##symbol,
#include "pins.def"
#undef PIN
    PIN_COUNT
};

/* '0' and 'L' are 0, '1' and 'H' are 1, and the rest are unknown. */
static uint32_t take(const uint8_t **vector, unsigned bits, uint32_t *unknown) {
    uint32_t value = 0;
    for (*unknown = 0; bits--; (*vector)++) {
        value = value << 1 | ((**vector & LOGIC_1) == LOGIC_1);
        *unknown = *unknown << 1 | !(**vector & LOGIC_0);
    }
    return value;
}

/* Marks a colour and the lanes of a read as unknown. Returns the other pins that are, where that
 * matters. */
static uint32_t mark_unknown(dotclock_pins *pins, uint32_t unknown[PIN_COUNT]) {
    if (unknown[PIN_PIXEL_COLOR])
        pins->pixel_color = BENCH_UNKNOWN_COLOR;
    for (unsigned lane = 0; lane < 4; lane++)
        if (unknown[PIN_BUS_RDATA] >> 8 * lane & 0xFF)
            pins->bus_rlanes &= ~(1U << lane);
    unknown[PIN_PIXEL_COLOR] = unknown[PIN_BUS_RDATA] = unknown[PIN_BUS_RLANES] = 0;
    unknown[PIN_BUS_READY] &= current->requesting;

    uint32_t values[PIN_COUNT], set = 0;
#define PIN(symbol, field, bits, group, qualifier) values[PIN_##symbol] = pins->field;
#include "pins.def"
#undef PIN
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    if (unknown[PIN_##symbol] && (PIN_##qualifier == PIN_##symbol || values[PIN_##qualifier]))     \
        set |= 1U << PIN_##symbol;
#include "pins.def"
#undef PIN
    return set;
}

static void put(uint8_t **vector, unsigned bits, uint32_t value) {
    while (bits--)
        *(*vector)++ = LOGIC_0 + (value >> bits & 1);
}

static void put_inputs(uint8_t *vector) {
    put(&vector, 32, current->request.data);
    put(&vector, 28, current->request.address);
    put(&vector, 2, current->request.size);
    put(&vector, 1, current->request.write);
    put(&vector, 1, current->requesting);
    put(&vector, 1, current->reset);
    put(&vector, 1, current->enable);
    put(&vector, 1, current->clock_at_fall);
    put(&vector, 1, current->clock_at_rise);
}

static void pass_on_printed(void) {
    const size_t size = __fpending(ghdl_stdout);
    if (size) {
        fwrite(printed, 1, size, stdout);
        __fpurge(ghdl_stdout);
    }
}

void dotclock_bench_start(uint8_t *inputs) {
    fflush(ghdl_stdout = stdout);
    setvbuf(ghdl_stdout, printed, _IOFBF, sizeof printed);
    atexit(pass_on_printed);
    current = bench_start(NULL);
    put_inputs(inputs);
}

void dotclock_bench_tick(const uint8_t *outputs, uint8_t *inputs) {
    dotclock_pins pins = {0};
    uint32_t unknown[PIN_COUNT];
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    pins.field = take(&outputs, bits, &unknown[PIN_##symbol]);
#include "pins.def"
#undef PIN
    pass_on_printed();
    bench_unknown(mark_unknown(&pins, unknown));
    bench_tick(&pins);
    put_inputs(inputs);
}
