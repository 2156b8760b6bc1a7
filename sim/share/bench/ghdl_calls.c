/* The bench as GHDL calls it through VHPIDIRECT; dotclock_bench.vhd declares these. A vector is a
 * byte per bit, from the left, each a position in "UX01ZWLH-". */
#include "bench.h"

enum { LOGIC_0 = 2, LOGIC_1 = 3 };

void dotclock_bench_start(uint8_t *inputs);
void dotclock_bench_tick(const uint8_t *outputs, uint8_t *inputs);

static const bench_inputs *current;

/* '1' and 'H' are 1. An unknown is 0, as most of an FPGA is at power-on. */
static uint32_t take(const uint8_t **vector, unsigned bits) {
    uint32_t value = 0;
    while (bits--)
        value = value << 1 | ((*(*vector)++ & LOGIC_1) == LOGIC_1);
    return value;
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

void dotclock_bench_start(uint8_t *inputs) {
    current = bench_start();
    put_inputs(inputs);
}

void dotclock_bench_tick(const uint8_t *outputs, uint8_t *inputs) {
    dotclock_pins pins = {0};
#define PIN(symbol, field, bits, group, qualifier) pins.field = take(&outputs, bits);
#include "pins.def"
#undef PIN
    bench_tick(&pins);
    put_inputs(inputs);
}
