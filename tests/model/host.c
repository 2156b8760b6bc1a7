/* The calls for a host give the pulses that single steps show on the pins. */
#include "helpers.h"

static dotclock_ppu stepped;
static unsigned seen;

/* Steps the twin through a call's cycles, and compares. */
static void follow(dotclock_reply reply, const dotclock_request *request) {
    unsigned pulses = 0;
    for (uint32_t cycle = 0; cycle < reply.cycles; cycle++) {
        assert_true(request || !pulses); /* A run stops at its first. */
        dotclock_pins p;
        dotclock_step(&stepped, request, &p);
        const uint8_t high[] = {p.irq_vblank, p.irq_hblank, p.irq_vcount,
                                p.dma_vblank, p.dma_hblank, p.dma_video};
        for (unsigned pulse = 0; pulse < 6; pulse++) {
            if (high[pulse])
                assert_int_equal(reply.pulse_at[pulse], cycle);
            pulses |= high[pulse] << pulse;
        }
    }
    assert_int_equal(reply.pulses, pulses);
    assert_int_equal(reply.data, request ? dotclock_read_data(&stepped) : 0);
    seen |= pulses;
}

static void make(dotclock_request request) {
    follow(dotclock_access(&ppu, &request), &request);
}

static void no_pulse_is_lost_or_moved(void **state) {
    (void)state;
    power_on(0);
    set(DOTCLOCK_DISPCNT, 0x0C02);
    fill(DOTCLOCK_VRAM, 0x1234, 2);
    stepped = ppu;
    uint32_t seed = 1;
    for (unsigned turn = 0; turn < 20000; turn++) {
        seed = seed * 1664525 + 1013904223;
        const uint32_t limit = (seed >> 8) % (seed >> 31 ? 4 : 2000);
        const dotclock_reply reply = dotclock_run_to_pulse(&ppu, limit);
        assert_true(reply.cycles == limit || (reply.cycles < limit && reply.pulses));
        follow(reply, NULL);
        const unsigned target = dotclock_line(&ppu) + (seed >> 20 & 1);
        if (turn % 3 == 0)
            make((dotclock_request){0x04000004, target << 8 | (seed >> 21 & 0x38), 1, true});
        if (turn % 7 == 0)
            make((dotclock_request){0x06000000, 0, DOTCLOCK_WORD, false});
    }
    assert_int_equal(seen, 0x3F);
}

static void an_access_tells_of_the_pulses_in_its_wait(void **state) {
    (void)state;
    power_on(0);
    set(DOTCLOCK_DISPCNT, 0x0C02);
    set(DOTCLOCK_DISPSTAT, 0x0010);
    run_to(10, 500);
    const dotclock_reply reply = bus_read(DOTCLOCK_WORD, DOTCLOCK_VRAM);
    assert_int_equal(reply.cycles, 508);
    assert_int_equal(reply.pulses, 1 << DOTCLOCK_DMA_HBLANK | 1 << DOTCLOCK_IRQ_HBLANK);
    assert_int_equal(reply.pulse_at[DOTCLOCK_DMA_HBLANK], 506);
    assert_int_equal(reply.pulse_at[DOTCLOCK_IRQ_HBLANK], 507);
}

int host_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_pulse_is_lost_or_moved),
                                       cmocka_unit_test(an_access_tells_of_the_pulses_in_its_wait)};
    return cmocka_run_group_tests_name("host", tests, NULL, NULL);
}
