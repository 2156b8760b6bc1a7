/* An experiment names the fault that was planted, and claims nothing for one that it cannot be. */
#include "judge/verdicts.h"

#include "base/clock.h"

enum {
    BG0 = DOTCLOCK_DISPCNT_BG0,
    SPRITES = DOTCLOCK_DISPCNT_OBJ | DOTCLOCK_DISPCNT_OBJ_1D,
    MODE_2 = 2 | BG0 << 2 | BG0 << 3,
    HOFS = DOTCLOCK_IO + DOTCLOCK_BG0HOFS,
};

static void assert_cause(fake *core, scene *s, const char *expected, const char *words) {
    g_autoptr(result) r = judged_pictures(core, s);
    assert_findings(r, expected);
    assert_says(r, words);
}

static fake edited_by(void (*edit)(const fake *, scene *), uint32_t address, int amount) {
    fake core = fake_core();
    core.edit = edit;
    core.address = address;
    core.amount = amount;
    return core;
}

static void add_to(const fake *self, scene *s) {
    *scene_setup_at(&s->setup, self->address) += self->amount;
}

static void clear_in_sprites(const fake *self, scene *s) {
    for (size_t i = self->address; i < G_N_ELEMENTS(s->setup.oam); i += 4)
        s->setup.oam[i] &= ~self->amount;
}

static scene *two_sprites(void) {
    scene *s = noisy_scene(BG0 | SPRITES);
    set_sprite(s, 0, DOTCLOCK_ATTR1_VFLIP | 10, 10);
    set_sprite(s, 1, 100, 10);
    return s;
}

TEST(a_field_that_is_stuck_or_off_by_one) {
    g_autoptr(scene) s = two_sprites();
    fake core = edited_by(clear_in_sprites, 1, DOTCLOCK_ATTR1_VFLIP);
    assert_cause(&core, s, "FAIL frame field:obj-vflip",
                 "exactly as if each sprite's vertical flip");
    core = edited_by(add_to, HOFS, -1);
    assert_cause(&core, s, "FAIL frame field:hofs", "exactly as if BG0HOFS were 1 less");
}

static void copy_mosaic_bit(const fake *self G_GNUC_UNUSED, scene *s) {
    uint16_t *bg2 = &s->setup.registers[DOTCLOCK_BG0CNT / 2 + 2];
    for (size_t i = s->accesses->len; i-- > 0;) {
        const scene_access write = *scene_access_at(s, i);
        scene_add_write(s, write.time, DOTCLOCK_HALF, write.address + 2,
                        bg2[1] | (write.value & DOTCLOCK_BGCNT_MOSAIC));
    }
    scene_sort(s);
}

TEST(a_field_that_follows_its_sibling_through_writes) {
    g_autoptr(scene) s = noisy_scene(MODE_2);
    set_io(s, DOTCLOCK_MOSAIC, 3);
    set_io(s, DOTCLOCK_BG0CNT + 4, 0x1801);
    set_io(s, DOTCLOCK_BG0CNT + 6, 0x1900);
    for (unsigned line = 20; line < 100; line += 20)
        scene_add_write(s, time_at(0, line, 1100), DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_BG0CNT + 4,
                        0x1801 | (line % 40 ? DOTCLOCK_BGCNT_MOSAIC : 0));
    fake core = edited_by(copy_mosaic_bit, 0, 0);
    assert_cause(&core, s, "FAIL raster field:bg-mosaic", "it took BG2's mosaic bit for BG3's");
}

TEST(writes_that_come_late) {
    g_autoptr(scene) s = noisy_scene(BG0);
    for (unsigned line = 0; line < DOTCLOCK_HEIGHT; line++)
        scene_add_write(s, time_at(0, line, 1010), DOTCLOCK_HALF, HOFS, line * line);
    fake core = edited_by(fake_delay, HOFS, DOTCLOCK_LINE_CYCLES);
    assert_cause(&core, s, "FAIL raster line-late:BG0HOFS", "came a line later");

    g_autoptr(scene) fade = noisy_scene(BG0);
    set_io(fade, DOTCLOCK_BLDCNT, 0x00C1);
    for (unsigned line = 0; line < DOTCLOCK_HEIGHT; line++)
        scene_add_write(fade, time_at(0, line, 200 + line), DOTCLOCK_HALF,
                        DOTCLOCK_IO + DOTCLOCK_BLDY, line % 2 * 9);
    core = edited_by(fake_delay, DOTCLOCK_IO + DOTCLOCK_BLDY, 28);
    assert_cause(&core, fade, "FAIL midline timing:BLDY", "came 28 cycles later");
}

static void drop_bytes(const fake *self G_GNUC_UNUSED, scene *s) {
    for (size_t i = s->accesses->len; i-- > 0;)
        if (scene_access_at(s, i)->size == DOTCLOCK_BYTE)
            g_array_remove_index(s->accesses, i);
}

TEST(byte_writes_that_are_lost) {
    g_autoptr(scene) s = noisy_scene(BG0);
    scene_add_write(s, time_at(0, 9, 1100), DOTCLOCK_HALF, DOTCLOCK_PRAM + 4, 0x1234);
    scene_add_write(s, time_at(0, 19, 1100), DOTCLOCK_BYTE, DOTCLOCK_PRAM + 2, 0x55);
    fake core = edited_by(drop_bytes, 0, 0);
    assert_cause(&core, s, "FAIL raster bytes:PRAM", "a byte written to PRAM were lost");
}

static void both_faults(const fake *self G_GNUC_UNUSED, scene *s) {
    s->setup.oam[1] &= ~DOTCLOCK_ATTR1_VFLIP;
    set_sprite(s, 2, 150, 90);
}

TEST(a_cause_is_claimed_only_for_its_own_pixels) {
    g_autoptr(scene) s = two_sprites();
    fake core = edited_by(both_faults, 0, 0);
    assert_cause(&core, s, "FAIL frame field:obj-vflip, FAIL frame pixels:unexplained",
                 "it shows a colour of the sprites' palette, not BG0");
}

/* Shows BG1 in place of BG0 in a patch, which no field or write can do. */
static void swap_patch(const fake *self G_GNUC_UNUSED, const player *p,
                       const dotclock_trace *trace G_GNUC_UNUSED, dotclock_pins *pins) {
    const unsigned under = p->ppu.layers.bg[1][DOTCLOCK_BG_MARGIN + pins->pixel_x];
    if (pins->pixel_valid && pins->pixel_x / 32 == 2 && pins->pixel_y / 16 == 3 && under)
        pins->pixel_color = p->ppu.pram[under] & DOTCLOCK_WHITE;
}

TEST(what_no_experiment_explains_is_described) {
    g_autoptr(scene) s = noisy_scene(BG0 | BG0 << 1);
    fake core = fake_core();
    core.after = swap_patch;
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
    assert_findings(r, "FAIL frame pixels:unexplained");
    assert_says(r, "it shows BG1, not BG0");
    assert_null(result_finding(r, 0)->explanation);
}

/* A sprite that is only somewhere else could be "explained", where it is missing, by many changes.
 */
TEST(a_change_that_merely_hides_the_wrong_thing_is_no_cause) {
    g_autoptr(scene) s = noisy_scene(BG0 | SPRITES);
    set_sprite(s, 0, 10, 10);
    fake core = edited_by(add_to, DOTCLOCK_OAM + 2, 100);
    assert_cause(&core, s, "FAIL frame pixels:unexplained", "it shows BG0, not a sprite");
}

static void lag_color(const fake *self G_GNUC_UNUSED, const player *p G_GNUC_UNUSED,
                      const dotclock_trace *trace G_GNUC_UNUSED, dotclock_pins *pins) {
    static uint16_t last;
    const uint16_t now = pins->pixel_color;
    if (pins->pixel_valid) {
        pins->pixel_color = last;
        last = now;
    }
}

TEST(a_shifted_picture_is_one_finding_that_points_at_the_adapter) {
    fake core = fake_core();
    core.after = lag_color;
    g_autoptr(scene) s = two_sprites();
    assert_cause(&core, s, "FAIL frame shift:picture:x+1", "adapter");
    set_io(s, DOTCLOCK_DISPCNT, BG0);
    assert_cause(&core, s, "FAIL frame shift:picture:x+1", "1 pixel to the right");
}

static void lower_picture(const fake *self G_GNUC_UNUSED, capture *c) {
    uint16_t *pixels = capture_frame(c, 0)->pixels;
    for (size_t i = DOTCLOCK_PIXELS; i-- > 0;)
        pixels[i] = i < DOTCLOCK_WIDTH ? PIXEL_MISSING : pixels[i - DOTCLOCK_WIDTH];
}

TEST(the_edge_that_a_shift_uncovers_does_not_speak_for_the_picture) {
    fake core = fake_core();
    core.finish = lower_picture;
    g_autoptr(scene) s = two_sprites();
    assert_cause(&core, s, "FAIL frame shift:picture:y+1", ",1) it shows");
}

static void spoil_corner(const fake *self G_GNUC_UNUSED, capture *c) {
    capture_frame(c, 0)->pixels[0] = 0x089A;
}

TEST(a_colour_in_forced_blank_is_not_called_white) {
    fake core = fake_core();
    core.finish = spoil_corner;
    g_autoptr(scene) s = noisy_scene(DOTCLOCK_DISPCNT_BLANK);
    assert_cause(&core, s, "FAIL frame pixels:unexplained",
                 "shows 0x089A, not the white of forced blank");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_is_stuck_or_off_by_one),
        cmocka_unit_test(a_field_that_follows_its_sibling_through_writes),
        cmocka_unit_test(writes_that_come_late),
        cmocka_unit_test(byte_writes_that_are_lost),
        cmocka_unit_test(a_cause_is_claimed_only_for_its_own_pixels),
        cmocka_unit_test(what_no_experiment_explains_is_described),
        cmocka_unit_test(a_change_that_merely_hides_the_wrong_thing_is_no_cause),
        cmocka_unit_test(a_shifted_picture_is_one_finding_that_points_at_the_adapter),
        cmocka_unit_test(the_edge_that_a_shift_uncovers_does_not_speak_for_the_picture),
        cmocka_unit_test(a_colour_in_forced_blank_is_not_called_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
