/* The verdict on a picture, and the variant or the open rule that accounts for it. */
#include "judge/verdicts.h"

#include "base/clock.h"

enum {
    BG0 = DOTCLOCK_DISPCNT_BG0,
    SPRITES = DOTCLOCK_DISPCNT_OBJ | DOTCLOCK_DISPCNT_OBJ_1D,
    BRIGHTEN_BG0 = 0x0081,
    DARKEN_BG0 = 0x00C1,
    BUS_VARIANTS = DOTCLOCK_NO_WAIT_STATES | DOTCLOCK_ONE_CYCLE_WORDS,
    GREEN_STEP = 1 << 5,
};

static void assert_pictures(fake *core, scene *s, const char *expected) {
    g_autoptr(result) r = judged_pictures(core, s);
    assert_findings(r, expected);
}

static scene *effect_scene(uint16_t bldcnt) {
    scene *s = noisy_scene(BG0);
    set_io(s, DOTCLOCK_BLDCNT, bldcnt);
    set_io(s, DOTCLOCK_BLDY, 7);
    return s;
}

static scene *crowded_scene(void) {
    scene *s = noisy_scene(BG0 | SPRITES);
    for (unsigned entry = 0; entry < 40; entry++)
        set_sprite(s, entry, entry < 17 ? 0 : 8 * (entry - 17), 50);
    return s;
}

/* On each line, two writes to a register that change it and change it back. */
static void write_lines(scene *s, unsigned offset, unsigned cycle, uint16_t value) {
    for (unsigned line = 0; line < DOTCLOCK_HEIGHT; line++) {
        scene_add_write(s, time_at(0, line, cycle + line), DOTCLOCK_HALF, DOTCLOCK_IO + offset,
                        value);
        scene_add_write(s, time_at(0, line, 1100), DOTCLOCK_HALF, DOTCLOCK_IO + offset,
                        s->setup.registers[offset / 2]);
    }
}

TEST(an_exact_core_passes_every_level_that_the_scene_exercises) {
    fake core = fake_core();
    g_autoptr(scene) s = crowded_scene();
    assert_judged(&core, s, LEVEL_CYCLE, "PASS frame, PASS status, PASS cycle");
    scene_add_read(s, time_at(0, 3, 46), DOTCLOCK_HALF, DOTCLOCK_PRAM);
    assert_judged(&core, s, LEVEL_CYCLE, "PASS status, PASS wait, PASS cycle");
}

static void spoil_one(const fake *self, capture *c) {
    capture_frame(c, c->frames->len - 1)->pixels[self->address] ^= self->amount;
}

TEST(a_scene_above_the_level_still_has_its_lower_pictures_judged) {
    fake core = fake_core();
    g_autoptr(scene) s = crowded_scene();
    s->frames = 2;
    scene_add_write(s, time_at(0, 3, 500), DOTCLOCK_HALF, DOTCLOCK_PRAM, 0x1234);
    assert_judged(&core, s, LEVEL_FRAME, "SKIP midline above-level");
    assert_judged(&core, s, LEVEL_RASTER, "SKIP midline above-level, PASS raster");
    core.finish = spoil_one;
    core.address = 51 * DOTCLOCK_WIDTH + 7;
    core.amount = 0x4210;
    assert_judged(&core, s, LEVEL_STATUS,
                  "SKIP midline above-level, FAIL raster pixels:unexplained, PASS status");
}

TEST(one_wrong_pixel_in_a_later_frame_fails) {
    fake core = fake_core();
    core.finish = spoil_one;
    core.address = 51 * DOTCLOCK_WIDTH + 7;
    core.amount = 0x4210;
    g_autoptr(scene) s = noisy_scene(BG0);
    s->frames = 3;
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
    assert_int_equal(result_verdict(r, LEVEL_FRAME), VERDICT_FAIL);
    assert_int_equal(result_finding(r, 0)->extent, 1);
    assert_says(r, "At (7,51) it shows");
    assert_says(r, "1 pixel on line 51, from frame 2");
    assert_says(r, "reference: ");
}

static scene *scene_for_variant(unsigned variant) {
    if (variant & (DOTCLOCK_GBATEK_SPRITE_BUDGET | DOTCLOCK_NO_SPRITE_LIMIT))
        return crowded_scene();
    scene *s = effect_scene(variant == DOTCLOCK_GBATEK_DARKEN ? DARKEN_BG0 : BRIGHTEN_BG0);
    set_io(s, DOTCLOCK_GREENSWAP, 1);
    if (variant == DOTCLOCK_GBATEK_REFERENCE_WRITE) {
        set_io(s, DOTCLOCK_DISPCNT, 2 | BG0 << 2);
        scene_add_write(s, time_at(0, 50, 500), DOTCLOCK_WORD, DOTCLOCK_IO + DOTCLOCK_BG2Y, 0);
    }
    for (unsigned line = 0; variant & BUS_VARIANTS && line < DOTCLOCK_HEIGHT; line++)
        for (unsigned i = 0; i < 128; i++)
            scene_add_write(s, time_at(0, line, 100), DOTCLOCK_WORD, DOTCLOCK_PRAM + 4 * i,
                            line * 0x00C700C7);
    return s;
}

TEST(each_variant_is_named_and_can_be_accepted) {
    for (unsigned index = 0; index < DOTCLOCK_VARIANTS; index++) {
        fake core = fake_core();
        core.variants = 1U << index;
        g_autoptr(scene) s = scene_for_variant(core.variants);
        g_autoptr(result) r = judged_pictures(&core, s);
        g_autofree char *expected = g_strdup_printf("FAIL %s variant:%s", level_names[s->level],
                                                    dotclock_variant_name(index));
        assert_findings(r, expected);
        g_autoptr(result) accepted =
            judged(&core, s, (judge_options){.level = LEVEL_CYCLE, .variants = core.variants});
        assert_int_equal(result_verdict(accepted, LEVEL_CYCLE), VERDICT_PASS);
    }
}

static void lose_lines(const fake *self, capture *c) {
    for (size_t i = self->address * DOTCLOCK_WIDTH;
         i < (self->address + self->amount) * DOTCLOCK_WIDTH; i++)
        capture_frame(c, 0)->pixels[i] = PIXEL_MISSING;
}

TEST(variants_combine_with_each_other_and_with_other_faults) {
    fake core = fake_core();
    core.variants = DOTCLOCK_GBATEK_DARKEN | DOTCLOCK_NO_GREEN_SWAP;
    g_autoptr(scene) s = effect_scene(DARKEN_BG0);
    set_io(s, DOTCLOCK_GREENSWAP, 1);
    assert_pictures(&core, s, "FAIL frame variant:gbatek-darken, FAIL frame variant:no-green-swap");
    core.finish = spoil_one;
    core.amount = 0x4210;
    core.address = 1000;
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
    assert_int_equal(r->findings->len, 3);
    assert_int_equal(result_finding(r, 2)->extent, 1);
}

TEST(a_pixel_that_is_missing_fails_whatever_is_open) {
    fake core = fake_core();
    core.finish = lose_lines;
    g_autoptr(scene) s = noisy_scene(BG0 | SPRITES);
    set_sprite(s, 0, 0, 10);
    s->setup.oam[0] |= DOTCLOCK_ATTR0_SHAPE;
    s->rules[RULE_SPRITE_INVALID] = true;
    core.address = 10;
    core.amount = 5;
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
    assert_findings(r, "FAIL frame never-written");
    assert_says(r, "It never sends 1,200 pixels on lines 10-14");
}

TEST(an_open_rule_that_a_scene_declares_excuses_nothing) {
    fake core = fake_core();
    core.finish = spoil_one;
    core.amount = 0x4210;
    g_autoptr(scene) s = noisy_scene(BG0);
    s->rules[RULE_SPRITE_INVALID] = s->rules[RULE_TIME_MATCH_WRITE] = true;
    assert_pictures(&core, s, "FAIL frame pixels:unexplained");
}

/* Flips the bits `amount` of each pixel that has an effect, or with `address` of each other one. */
static void flip_bits(const fake *self, const player *p, const dotclock_trace *trace G_GNUC_UNUSED,
                      dotclock_pins *pins) {
    if (pins->pixel_valid &&
        ((p->ppu.compose.effect[pins->pixel_x] & UINT8_MAX) == 0) == self->address)
        pins->pixel_color ^= self->amount;
}

static void round_green(const fake *self G_GNUC_UNUSED, const player *p G_GNUC_UNUSED,
                        const dotclock_trace *trace, dotclock_pins *pins) {
    static uint16_t rounded[DOTCLOCK_WIDTH];
    const dotclock_effect_trace *e = &trace->effect;
    if (e->active)
        rounded[e->column] = dotclock_blend(e->effect, e->top, 0, (dotclock_weights){.evy = e->evy},
                                            DOTCLOCK_ROUNDED_BLENDING);
    if (pins->pixel_valid)
        pins->pixel_color ^= (pins->pixel_color ^ rounded[pins->pixel_x]) & DOTCLOCK_GREEN;
}

TEST(one_step_is_unsettled_only_in_green_and_only_under_an_effect) {
    fake core = fake_core();
    core.after = round_green;
    g_autoptr(scene) s = effect_scene(BRIGHTEN_BG0);
    assert_judged(
        &core, s, LEVEL_CYCLE,
        "UNSETTLED frame open:blend-green, PASS status, UNSETTLED cycle open:blend-green");
    core.after = flip_bits;
    const int others[] = {GREEN_STEP | 1, 2 * GREEN_STEP, GREEN_STEP};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        core.amount = others[i];
        core.address = core.amount == GREEN_STEP;
        g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
        assert_int_equal(result_verdict(r, LEVEL_FRAME), VERDICT_FAIL);
    }
}

static void assert_delay(scene *s, unsigned offset, int cycles, const char *expected) {
    fake core = fake_core();
    core.edit = fake_delay;
    core.address = DOTCLOCK_IO + offset;
    core.amount = cycles;
    assert_pictures(&core, s, expected);
}

TEST(a_sampling_point_is_unsettled_only_within_its_span) {
    g_autoptr(scene) s = effect_scene(BRIGHTEN_BG0);
    write_lines(s, DOTCLOCK_BLDY, 300, 16);
    write_lines(s, DOTCLOCK_BG0HOFS, 500, 8);
    assert_delay(s, DOTCLOCK_BLDY, 3, "UNSETTLED midline open:compose-sample");
    assert_delay(s, DOTCLOCK_BLDY, -3, "UNSETTLED midline open:compose-sample");
    assert_delay(s, DOTCLOCK_BLDY, 4, "FAIL midline timing:BLDY");
    assert_delay(s, DOTCLOCK_BG0HOFS, 1, "FAIL midline pixels:unexplained"); /* Two pixels. */
    assert_delay(s, DOTCLOCK_BG0HOFS, 12, "FAIL midline timing:BG0HOFS");

    g_autoptr(scene) window = noisy_scene(BG0 | DOTCLOCK_DISPCNT_WIN0);
    set_io(window, DOTCLOCK_WININ, 1);
    set_io(window, DOTCLOCK_WIN0V, DOTCLOCK_HEIGHT);
    write_lines(window, DOTCLOCK_WIN0H, 400, 120 << 8 | 200);
    assert_delay(window, DOTCLOCK_WIN0H, 1, "UNSETTLED midline open:window-cycle");
    assert_delay(window, DOTCLOCK_WIN0H, 2, "FAIL midline timing:WIN0H");
}

TEST(the_reference_deadline_and_the_enable_sample_are_open_too) {
    g_autoptr(scene) s = noisy_scene(2 | BG0 << 2);
    scene_add_write(s, time_at(0, 50, 4), DOTCLOCK_WORD, DOTCLOCK_IO + DOTCLOCK_BG2X, 0x2000);
    scene_add_write(s, time_at(0, 90, 5), DOTCLOCK_WORD, DOTCLOCK_IO + DOTCLOCK_BG2X, 0x1000);
    assert_delay(s, DOTCLOCK_BG2X, -6, "UNSETTLED midline open:reference-deadline");
    assert_delay(s, DOTCLOCK_BG2X, -300, "FAIL midline variant:gbatek-reference-write");

    g_autoptr(scene) enable = noisy_scene(0);
    scene_add_write(enable, time_at(0, 50, 37), DOTCLOCK_HALF, DOTCLOCK_IO, BG0);
    assert_delay(enable, DOTCLOCK_DISPCNT, 2, "UNSETTLED midline open:enable-sample");
    assert_delay(enable, DOTCLOCK_DISPCNT, -DOTCLOCK_LINE_CYCLES,
                 "FAIL midline line-early:DISPCNT");
}

TEST(what_the_glue_supplies_is_no_pass) {
    fake core = fake_core();
    core.device.supplied[RULE_BUS_BYTE] = true;
    g_autoptr(scene) s = noisy_scene(BG0);
    assert_pictures(&core, s, "PASS frame");
    scene_add_write(s, time_at(0, 9, 1100), DOTCLOCK_BYTE, DOTCLOCK_PRAM, 0x55);
    assert_pictures(&core, s, "SKIP raster supplied:bus-byte");
    core.finish = lose_lines;
    core.address = core.amount = 2;
    assert_pictures(&core, s, "FAIL raster never-written");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_core_passes_every_level_that_the_scene_exercises),
        cmocka_unit_test(a_scene_above_the_level_still_has_its_lower_pictures_judged),
        cmocka_unit_test(one_wrong_pixel_in_a_later_frame_fails),
        cmocka_unit_test(each_variant_is_named_and_can_be_accepted),
        cmocka_unit_test(variants_combine_with_each_other_and_with_other_faults),
        cmocka_unit_test(a_pixel_that_is_missing_fails_whatever_is_open),
        cmocka_unit_test(an_open_rule_that_a_scene_declares_excuses_nothing),
        cmocka_unit_test(one_step_is_unsettled_only_in_green_and_only_under_an_effect),
        cmocka_unit_test(a_sampling_point_is_unsettled_only_within_its_span),
        cmocka_unit_test(the_reference_deadline_and_the_enable_sample_are_open_too),
        cmocka_unit_test(what_the_glue_supplies_is_no_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
