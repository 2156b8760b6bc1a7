/* Any split of a run into spans gives the pins and the picture of single steps. */
#include "helpers.h"

#include <string.h>

#ifndef SPAN_SEEDS
#define SPAN_SEEDS 60
#endif

enum { LONGEST = 3000 };

static uint64_t seed;
static dotclock_ppu traced, with_pins, without_pins;

static uint32_t below(uint32_t limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 32) * limit >> 32);
}

static unsigned register_value(unsigned offset) {
    const unsigned value = below(0x10000);
    if (offset == DOTCLOCK_DISPCNT)
        return (value & (below(16) ? 0xFF78 : 0xFFFF)) | below(6) | (below(0x20) << 8);
    if (offset >= 0x20 && offset < 0x40 && below(4)) /* Mostly on the screen. */
        return offset & 8 ? (offset & 2 ? 0 : value) : below(0x400) - 0x200;
    return offset == DOTCLOCK_MOSAIC && below(2) ? 0 : value;
}

static void randomize(unsigned variants) {
    dotclock_init(&ppu, variants);
    for (unsigned i = 0; i < 0x18000; i += 2) {
        const unsigned mask = below(0x10000); /* Leaves more texels transparent. */
        fill(DOTCLOCK_VRAM + i, below(0x10000) & mask, 1);
    }
    for (unsigned i = 0; i < 0x400; i += 2) {
        fill(DOTCLOCK_PRAM + i, below(0x10000), 1);
        fill(DOTCLOCK_OAM + i, below(0x10000), 1);
    }
    for (unsigned offset = 0; offset < 0x58; offset += 2)
        set(offset, register_value(offset));
    traced = with_pins = without_pins = ppu;
}

static dotclock_pins step_both(const dotclock_request *request) {
    dotclock_pins pins;
    dotclock_pins again;
    dotclock_trace trace;
    dotclock_step(&ppu, request, &pins);
    dotclock_step_traced(&traced, request, &again, &trace);
    if (memcmp(&pins, &again, sizeof pins) != 0)
        fail_msg("a traced step differs before %u:%u", dotclock_line(&ppu), dotclock_cycle(&ppu));
    return pins;
}

static void run_idle(uint32_t cycles) {
    static dotclock_pins span[LONGEST];
    dotclock_run(&with_pins, cycles, span);
    const uint32_t first = below(cycles + 1);
    dotclock_run(&without_pins, first, NULL);
    dotclock_run(&without_pins, cycles - first, NULL);
    for (uint32_t i = 0; i < cycles; i++) {
        const dotclock_pins pins = step_both(NULL);
        if (memcmp(&pins, &span[i], sizeof pins) != 0)
            fail_msg("a span differs before %u:%u", dotclock_line(&ppu), dotclock_cycle(&ppu));
    }
}

static uint32_t run_access(void) {
    const unsigned offset = 2 * below(0x2C);
    dotclock_request request = {DOTCLOCK_IO + offset, register_value(offset) * 0x10001U,
                                DOTCLOCK_HALF, true};
    if (below(3) == 0)
        request = (dotclock_request){DOTCLOCK_PRAM + below(0x3000000), below(UINT32_MAX),
                                     (uint8_t)below(3), below(2)};
    uint32_t cycles = 1;
    while (!step_both(&request).bus_ready)
        cycles++;
    const dotclock_reply reply = dotclock_access(&without_pins, &request);
    assert_int_equal(reply.cycles, cycles);
    assert_int_equal(reply.data, dotclock_read_data(&ppu));
    assert_int_equal(dotclock_access(&with_pins, &request).cycles, cycles);
    return cycles;
}

static void any_split_gives_the_same(void **state) {
    (void)state;
    for (unsigned run = 0; run < SPAN_SEEDS; run++) {
        seed = run;
        randomize(run % 4 == 3 ? below(128) : 0);
        const uint32_t longest = run % 3 ? LONGEST : 40;
        for (uint32_t cycles = 0; cycles < 280896 + 20000;) {
            const uint32_t idle = below(longest);
            run_idle(idle);
            cycles += idle + (below(4) ? 0 : run_access());
        }
        assert_memory_equal(ppu.frame, with_pins.frame, sizeof ppu.frame);
        assert_memory_equal(ppu.frame, without_pins.frame, sizeof ppu.frame);
    }
}

/* Registers change on the way, and the skip may end anywhere in a line. */
static void a_skip_keeps_what_later_lines_need(void **state) {
    (void)state;
    for (unsigned run = 0; run < SPAN_SEEDS; run++) {
        seed = run;
        randomize(run % 4 == 3 ? below(128) : 0);
        for (unsigned part = 0; part < 100; part++) {
            const uint32_t idle = below(2 * LONGEST);
            dotclock_run(&ppu, idle, NULL);
            dotclock_skip(&without_pins, idle);
            const unsigned offset = 2 * below(0x2C);
            const unsigned value = register_value(offset);
            dotclock_poke16(&ppu, DOTCLOCK_IO + offset, (uint16_t)value);
            dotclock_poke16(&without_pins, DOTCLOCK_IO + offset, (uint16_t)value);
        }
        const unsigned line = (dotclock_line(&ppu) + 2) % DOTCLOCK_LINES;
        const uint32_t rest = 3 * DOTCLOCK_LINE_CYCLES - dotclock_cycle(&ppu);
        dotclock_run(&ppu, rest, NULL);
        dotclock_run(&without_pins, rest, NULL);
        assert_memory_equal(&ppu.timing, &without_pins.timing, sizeof ppu.timing);
        if (line < DOTCLOCK_HEIGHT)
            assert_memory_equal(&ppu.frame[line * DOTCLOCK_WIDTH],
                                &without_pins.frame[line * DOTCLOCK_WIDTH], 2 * DOTCLOCK_WIDTH);
    }
}

int span_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_split_gives_the_same),
                                       cmocka_unit_test(a_skip_keeps_what_later_lines_need)};
    return cmocka_run_group_tests_name("spans", tests, NULL, NULL);
}
