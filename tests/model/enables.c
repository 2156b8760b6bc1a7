/* What shows after a layer has been off for a moment. */
#include "helpers.h"

/* Palette entry n is colour n. */
static void power_on_with_palette(unsigned dispcnt) {
    power_on(0);
    for (unsigned entry = 0; entry < 512; entry++)
        fill(DOTCLOCK_PRAM + 2 * entry, entry, 1);
    set(DOTCLOCK_DISPCNT, dispcnt);
}

/* The layers are off in the cycles from `from` to before `to`. */
static void switch_off(unsigned line, unsigned from, unsigned to) {
    const unsigned dispcnt = dotclock_peek16(&ppu, DOTCLOCK_IO);
    run_to(line, from);
    set(DOTCLOCK_DISPCNT, 0);
    run_to(line, to);
    set(DOTCLOCK_DISPCNT, dispcnt);
}

/* A bit for each of lines 10-13 on which the layer shows. */
static unsigned lines_shown(dotclock_layer layer) {
    unsigned lines = 0;
    for (unsigned line = 10; line <= 13; line++) {
        run_to(line, 500);
        lines = lines << 1 | (dotclock_shown(&ppu) >> layer & 1);
    }
    return lines;
}

static unsigned lines_after_pulse(dotclock_layer layer, unsigned from, unsigned to) {
    power_on_with_palette(0x1100);
    switch_off(10, from, to);
    return lines_shown(layer);
}

static void a_sampled_pulse_replays_or_restarts(void **state) {
    (void)state;
    assert_int_equal(lines_after_pulse(DOTCLOCK_BG0, 39, 40), 0xD);
    assert_int_equal(lines_after_pulse(DOTCLOCK_OBJ, 39, 40), 0x1);
    assert_int_equal(lines_after_pulse(DOTCLOCK_OBJ, 0, 39), 0xF);
    assert_int_equal(lines_after_pulse(DOTCLOCK_OBJ, 40, 400), 0xF);
}

static void an_overridden_sample_restarts_sprites_too(void **state) {
    (void)state;
    power_on_with_palette(0x1100);
    run_to(10, 0);
    dotclock_override_sample(&ppu, 0x0100);
    run_to(10, 100);
    dotclock_override_sample(&ppu, 0x1100);
    assert_int_equal(lines_shown(DOTCLOCK_OBJ), 0x1);
}

/* Every tile's pixels are 1 to 8 at 4bpp, in bank 2. BG0 is off in cycles 200-399 of line 10. */
static void draw_with_gap(unsigned bgcnt, unsigned flip, unsigned hofs) {
    power_on_with_palette(0x0100);
    for (unsigned half = 0; half < 32; half++)
        fill(DOTCLOCK_VRAM + 2 * half, half % 2 ? 0x8765 : 0x4321, 1);
    fill(DOTCLOCK_VRAM + 0xF800, 0x2000 | flip, 0x400);
    set(DOTCLOCK_BG0CNT, 0x1F00 | bgcnt);
    set(DOTCLOCK_BG0HOFS, hofs);
    switch_off(10, 200, 400);
    run_to(160, 0);
}

/* Column 88 is composed while the layer is off, and 89-91 are delivered then. */
static void expect_from_88(const uint16_t expected[4]) {
    assert_memory_equal(dotclock_frame(&ppu) + 10 * 240 + 88, expected, 4 * sizeof *expected);
}

/* The last fetch is in dot 49 for a tile's first halfword, or with HOFS 3 in dot 50 for its last.
 */
static void stale_pixels_repeat_the_last_halfword(void **state) {
    (void)state;
    draw_with_gap(0, 0, 0);
    expect_from_88((uint16_t[]){0, 0x22, 0x23, 0x24});
    draw_with_gap(0, 0x0400, 0);
    expect_from_88((uint16_t[]){0, 0x27, 0x26, 0x25});
    draw_with_gap(0, 0, 3);
    expect_from_88((uint16_t[]){0, 0x25, 0x26, 0x27});
    draw_with_gap(0x0080, 0, 0);
    expect_from_88((uint16_t[]){0, 0x43, 0x21, 0x43});
}

static void the_trace_marks_stale_pixels(void **state) {
    (void)state;
    power_on_with_palette(0x0100);
    run_to(10, 0);
    unsigned fresh[4] = {0}, stale[4] = {0};
    for (unsigned cycle = 0; cycle < 1232; cycle++) {
        dotclock_pins pins;
        dotclock_trace trace;
        dotclock_step_traced(&ppu, NULL, &pins, &trace);
        if (trace.deliver.active)
            (trace.deliver.stale ? stale : fresh)[trace.deliver.layer]++;
        else
            assert_false(trace.deliver.stale);
    }
    assert_memory_equal(fresh, ((unsigned[]){240, 0, 0, 0}), sizeof fresh);
    assert_memory_equal(stale, ((unsigned[]){0, 240, 240, 240}), sizeof stale);
}

/* A long span skips the stale pixels that nothing can show, but mosaic can hold an old one. */
static void mosaic_holds_a_stale_pixel(void **state) {
    (void)state;
    for (unsigned on = 400; on < 464; on++) {
        power_on_with_palette(0x0100);
        fill(DOTCLOCK_VRAM, 0x4321, 16);
        set(DOTCLOCK_BG0CNT, 0x1F40);
        set(DOTCLOCK_MOSAIC, 0x000F);
        switch_off(10, 200, on);
        assert_int_equal(pixel((on - 43) / 4, 10), 1);
    }
}

/* Affine BG3 delivers columns 100 and 101 in cycles 432 and 436, and text BG3 in 438 and 442. */
static void a_transparent_stale_pixel_replaces_an_affine_one(void **state) {
    (void)state;
    for (unsigned way = 0; way < 4; way++) {
        const bool hidden = way & 1, in_steps = way & 2;
        power_on_with_palette(0x0802);
        fill(DOTCLOCK_VRAM, 0x0505, 32);
        set(DOTCLOCK_BG0CNT + 6, 0x3F00);
        run_to(10, 437);
        set(DOTCLOCK_DISPCNT, hidden ? 0 : 0x0800);
        for (unsigned cycle = 437; in_steps && cycle < 444; cycle++)
            dotclock_run(&ppu, 1, NULL);
        run_to(10, 444);
        set(DOTCLOCK_DISPCNT, 0x0800);
        assert_int_equal(pixel(97, 10), 5);
        assert_int_equal(pixel(100, 10), 0);
        assert_int_equal(pixel(101, 10), 0);
    }
}

int enable_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sampled_pulse_replays_or_restarts),
        cmocka_unit_test(an_overridden_sample_restarts_sprites_too),
        cmocka_unit_test(stale_pixels_repeat_the_last_halfword),
        cmocka_unit_test(the_trace_marks_stale_pixels),
        cmocka_unit_test(mosaic_holds_a_stale_pixel),
        cmocka_unit_test(a_transparent_stale_pixel_replaces_an_affine_one)};
    return cmocka_run_group_tests_name("enables", tests, NULL, NULL);
}
