/* The model itself, as a live simulation, passes wherever in its frame it leaves reset. */
#include "judge/stream.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { POKE_CYCLE = 20, TRAFFIC_PERIOD = 97, RUN_LINES = 420 };

/* A bitmap is turned on, and then come reads and writes of every size. */
static dotclock_request next_request(GRand *dice, bool first) {
    static const uint32_t places[] = {DOTCLOCK_IO + DOTCLOCK_DISPSTAT, DOTCLOCK_PRAM, DOTCLOCK_VRAM,
                                      DOTCLOCK_OAM};
    if (first)
        return (dotclock_request){DOTCLOCK_IO + DOTCLOCK_DISPCNT, 0x1404, DOTCLOCK_HALF, true};
    const uint8_t size = (uint8_t)g_rand_int_range(dice, 0, 3);
    const uint32_t address = places[g_rand_int_range(dice, 0, G_N_ELEMENTS(places))];
    return (dotclock_request){address, dotclock_to_lanes(address, size, g_rand_int(dice)), size,
                              g_rand_boolean(dice)};
}

static void give_edge(follower *f, const dotclock_request *request, const dotclock_pins *pins) {
    logic_value in[SIGNAL_COUNT] = {[INPUT_ENABLE] = {1, 0}, [INPUT_RESET] = {!pins, 0}};
    for (pin_id pin = 0; pins && pin < PIN_COUNT; pin++)
        in[pin].bits = pin_get(pins, pin);
    if (request) {
        in[INPUT_BUS_REQ].bits = 1;
        in[INPUT_BUS_WE].bits = request->write;
        in[INPUT_BUS_SIZE].bits = request->size;
        in[INPUT_BUS_ADDR].bits = request->address;
        in[INPUT_BUS_WDATA].bits = request->data;
    }
    follower_edge(f, in);
}

static void run_from(follower *f, dotclock_ppu *ppu, uint32_t start, uint32_t cycles) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(start);
    dotclock_reset(ppu);
    dotclock_run(ppu, start, NULL);
    give_edge(f, NULL, NULL);
    dotclock_request request = next_request(dice, true);
    bool busy = true;
    for (uint32_t cycle = 0; cycle < cycles; cycle++) {
        if (cycle == POKE_CYCLE) {
            dotclock_poke16(ppu, DOTCLOCK_PRAM + 2, 0x1234);
            follower_poke16(f, DOTCLOCK_PRAM + 2, 0x1234);
        }
        dotclock_pins pins;
        dotclock_step(ppu, busy ? &request : NULL, &pins);
        give_edge(f, busy ? &request : NULL, &pins);
        if (!busy || pins.bus_ready) {
            busy = cycle % TRAFFIC_PERIOD < 3;
            request = next_request(dice, false);
        }
    }
}

static void assert_passes(pin_set pins, const uint32_t *starts, size_t count) {
    g_autoptr(stream) s = stream_new("model", LEVEL_CYCLE);
    g_autofree dotclock_ppu *ppu = g_new(dotclock_ppu, 1);
    dotclock_init(ppu, 0);
    s->follower->pins = pins;
    follower_zero(s->follower, (1U << MEMORY_COUNT) - 1);
    for (size_t i = 0; i < count; i++) {
        run_from(s->follower, ppu, starts[i], RUN_LINES * DOTCLOCK_LINE_CYCLES + starts[i] % 101);
        if (s->first)
            fail_msg("from %u: %s", starts[i], s->first->summary);
    }
    follower_finish(s->follower, 0);
    assert_null(s->first);
    assert_null(s->follower->broken);
    assert_int_equal(result_verdict(s->result, LEVEL_CYCLE), VERDICT_PASS);
}

static void every_start_passes_with_pokes_and_resets(void **state G_GNUC_UNUSED) {
    const uint32_t starts[] = {0,
                               1,
                               700,
                               time_at(0, 50, 1200),
                               time_at(0, DOTCLOCK_HEIGHT, 0),
                               SEGMENT_FROM - 1,
                               SEGMENT_FROM,
                               time_at(0, DOTCLOCK_LINES - 1, 300)};
    assert_passes(PINS_ALL, starts, G_N_ELEMENTS(starts));
}

static void a_stream_of_pixels_begins_on_the_line_of_the_start(void **state G_GNUC_UNUSED) {
    const uint32_t start = time_at(0, 50, 0);
    assert_passes(PINS_ALL & ~(1U << PIN_PIXEL_X | 1U << PIN_PIXEL_Y), &start, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_passes_with_pokes_and_resets),
        cmocka_unit_test(a_stream_of_pixels_begins_on_the_line_of_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
