/* Each variant, beside the console's rule that it replaces. */
#include "helpers.h"

static unsigned backdrop_with(unsigned variants, unsigned bldcnt) {
    power_on(variants);
    fill(DOTCLOCK_PRAM, 13, 1);
    set(DOTCLOCK_BLDCNT, bldcnt);
    set(DOTCLOCK_BLDY, 5);
    set(DOTCLOCK_BLDALPHA, 0x0304);
    return pixel(0, 0) & 31;
}

static void effects(void **state) {
    (void)state;
    assert_int_equal(backdrop_with(0, 0x00E0), 13 * 11 / 16);
    assert_int_equal(backdrop_with(DOTCLOCK_GBATEK_DARKEN, 0x00E0), 13 - 13 * 5 / 16);
    assert_int_equal(backdrop_with(0, 0x00A0), 18);
    assert_int_equal(backdrop_with(DOTCLOCK_GBATEK_DARKEN, 0x00A0), 18);
    assert_int_equal(backdrop_with(DOTCLOCK_ROUNDED_BLENDING, 0x00A0), 19);
    assert_int_equal(backdrop_with(0, 0x2060), 5);
    assert_int_equal(backdrop_with(DOTCLOCK_ROUNDED_BLENDING, 0x2060), 6);
}

static void green_swap(void **state) {
    (void)state;
    for (int off = 0; off < 2; off++) {
        power_on(off ? DOTCLOCK_NO_GREEN_SWAP : 0);
        fill(DOTCLOCK_VRAM, 0x7FFF, 1);
        set(DOTCLOCK_DISPCNT, 0x0403);
        set(DOTCLOCK_GREENSWAP, 1);
        warm_up();
        assert_int_equal(pixel(0, 0), off ? 0x7FFF : 0x7C1F);
        assert_int_equal(pixel(1, 0), off ? 0 : 0x03E0);
    }
}

static void wait_states(void **state) {
    (void)state;
    for (int off = 0; off < 2; off++) {
        power_on(off ? DOTCLOCK_NO_WAIT_STATES : 0);
        run_to(1, 46);
        assert_int_equal(bus_read(DOTCLOCK_HALF, DOTCLOCK_PRAM).cycles, off ? 1 : 2);
    }
}

/* How many pixels of a line's 64-wide sprites are drawn: only the one that may be cut is opaque. */
static unsigned sprite_pixels(unsigned variants, unsigned dispcnt, unsigned last) {
    power_on(variants);
    fill(DOTCLOCK_PRAM + 0x202, 0x7FFF, 1);
    fill(DOTCLOCK_VRAM + 0x10800, 0x1111, 1024);
    for (unsigned entry = 0; entry <= last; entry++)
        set_sprite(entry, 0, 0xC000, entry == last ? 64 : 0);
    set(DOTCLOCK_DISPCNT, dispcnt);
    unsigned drawn = 0;
    while (pixel(drawn, 20))
        drawn++;
    return 64 * last + drawn;
}

static void sprite_budgets(void **state) {
    (void)state;
    assert_int_equal(sprite_pixels(0, 0x1040, 19), 1226);
    assert_int_equal(sprite_pixels(0, 0x1060, 14), 954);
    assert_int_equal(sprite_pixels(DOTCLOCK_GBATEK_SPRITE_BUDGET, 0x1040, 18), 1210);
    assert_int_equal(sprite_pixels(DOTCLOCK_GBATEK_SPRITE_BUDGET, 0x1060, 14), 954);
    assert_int_equal(sprite_pixels(DOTCLOCK_NO_SPRITE_LIMIT, 0x1040, 127), 128 * 64);
}

/* The bitmap's row that `line` shows, after BG2Y = 100 is written in line 10. */
static unsigned row_shown(unsigned variants, unsigned write_cycle, unsigned line) {
    power_on(variants);
    for (unsigned row = 0; row < 160; row++)
        fill(DOTCLOCK_VRAM + 480 * row, row, 240);
    set(DOTCLOCK_DISPCNT, 0x0403);
    warm_up();
    run_to(10, write_cycle);
    bus_write(DOTCLOCK_WORD, DOTCLOCK_IO + DOTCLOCK_BG2Y, 100 << 8);
    return pixel(200, line);
}

static void reference_writes(void **state) {
    (void)state;
    assert_int_equal(row_shown(0, 5, 10), 10);
    assert_int_equal(row_shown(0, 500, 11), 100);
    assert_int_equal(row_shown(0, 1230, 11), 100);
    assert_int_equal(row_shown(0, 1231, 11), 11);
    assert_int_equal(row_shown(DOTCLOCK_GBATEK_REFERENCE_WRITE, 5, 10), 100);
    assert_int_equal(row_shown(DOTCLOCK_GBATEK_REFERENCE_WRITE, 500, 11), 101);
    assert_int_equal(row_shown(DOTCLOCK_GBATEK_REFERENCE_WRITE, 1100, 11), 100);
}

static void names(void **state) {
    (void)state;
    assert_string_equal(dotclock_variant_name(0), "gbatek-sprite-budget");
    assert_string_equal(dotclock_variant_name(6), "rounded-blending");
    assert_string_equal(dotclock_variant_name(7), "one-cycle-words");
    assert_null(dotclock_variant_name(8));
}

int variant_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects),          cmocka_unit_test(green_swap),
        cmocka_unit_test(wait_states),      cmocka_unit_test(sprite_budgets),
        cmocka_unit_test(reference_writes), cmocka_unit_test(names)};
    return cmocka_run_group_tests_name("variants", tests, NULL, NULL);
}
