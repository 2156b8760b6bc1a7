/* Shrinks busy scenes for cores whose one fault is known. */
#include "judge/verdicts.h"

#include "base/clock.h"
#include "judge/shrink/parts.h"
#include "judge/shrink/shrink.h"

enum { ALL_LAYERS = 0x1F40, BUDGET = 30, HOFS = DOTCLOCK_IO + DOTCLOCK_BG0HOFS };

/* Three frames of 100 sprites and four layers, with two writes on every line. */
static scene *busy_scene(void) {
    scene *s = noisy_scene(ALL_LAYERS);
    s->frames = 3;
    for (unsigned entry = 0; entry < 100; entry++)
        set_sprite(s, entry, 120 + entry, 60 + entry);
    for (unsigned line = 0; line < 3 * DOTCLOCK_LINES; line++) {
        scene_add_write(s, time_at(0, line, 1010), DOTCLOCK_HALF, HOFS, line);
        scene_add_write(s, time_at(0, line, 1020), DOTCLOCK_HALF, HOFS + 4, 2 * line);
    }
    return s;
}

static size_t count_parts(const scene *s, part_kind kind) {
    g_autoptr(GArray) parts = parts_list(s);
    size_t count = 0;
    for (guint i = 0; i < parts->len; i++)
        count += g_array_index(parts, part, i).kind == kind;
    return count;
}

static void shrink_for(fake *core, scene *s, const char *cause, uint64_t budget, shrunk *out) {
    scene_sort(s);
    scene_classify(s);
    const shrink_options options = {{.level = LEVEL_WAIT}, cause, NULL, budget};
    assert_true(shrink(&core->device, s, &options, out, NULL));
    assert_in_range(out->frames, s->frames, s->frames + budget);
}

static void assert_left(const shrunk *small, size_t accesses, size_t enables, size_t sprites) {
    assert_int_equal(small->scene->frames, 1);
    assert_int_equal(count_parts(small->scene, PART_ACCESS), accesses);
    assert_int_equal(count_parts(small->scene, PART_ENABLE), enables);
    assert_int_equal(count_parts(small->scene, PART_SPRITE), sprites);
}

TEST(a_write_that_is_taken_late_is_all_that_is_left) {
    fake core = fake_core();
    core.edit = fake_delay;
    core.address = HOFS + 2;
    core.amount = 40;
    g_autoptr(scene) s = busy_scene();
    scene_add_write(s, time_at(2, 30, 300), DOTCLOCK_HALF, core.address, 50);
    g_auto(shrunk) small = {0};
    shrink_for(&core, s, NULL, BUDGET, &small);
    assert_left(&small, 1, 1, 0);
    assert_int_equal(scene_access_at(small.scene, 0)->time, time_at(0, 30, 300));
    assert_true(small.minimal);
    assert_in_range(small.frames, 4, 15);
    g_autoptr(result) r = judged_pictures(&core, small.scene);
    assert_findings(r, "FAIL midline timing:BG0VOFS");
}

static void ignore_hflip(const fake *self G_GNUC_UNUSED, scene *s) {
    for (size_t i = 1; i < G_N_ELEMENTS(s->setup.oam); i += 4)
        s->setup.oam[i] &= ~DOTCLOCK_ATTR1_HFLIP;
}

TEST(one_sprite_of_a_hundred_is_left) {
    fake core = fake_core();
    core.edit = ignore_hflip;
    g_autoptr(scene) s = busy_scene();
    set_sprite(s, 77, DOTCLOCK_ATTR1_HFLIP | 10, 5);
    g_auto(shrunk) small = {0};
    shrink_for(&core, s, NULL, BUDGET, &small);
    assert_left(&small, 0, 1, 1);
    assert_int_equal(small.scene->setup.oam[4 * 77], 5);
    assert_in_range(small.frames, 4, 15);
}

TEST(a_cause_can_be_chosen_and_the_budget_holds) {
    fake core = fake_core();
    core.variants = DOTCLOCK_NO_WAIT_STATES | DOTCLOCK_NO_GREEN_SWAP;
    g_autoptr(scene) s = busy_scene();
    set_io(s, DOTCLOCK_GREENSWAP, 1);
    scene_add_read(s, time_at(1, 9, DOTCLOCK_CYCLE_SELECT), DOTCLOCK_HALF, DOTCLOCK_PRAM);
    g_auto(shrunk) small = {0}, hasty = {0};
    shrink_for(&core, s, "*wait*", BUDGET, &small);
    assert_left(&small, 1, 0, 0);
    assert_string_equal(small.finding->cause, "variant:no-wait-states");
    shrink_for(&core, s, NULL, 2, &hasty);
    assert_string_equal(hasty.finding->cause, "variant:no-green-swap");
    assert_false(hasty.minimal);
}

/* One fault in a sprite, and another, which no experiment explains either, in the backdrop. */
static void two_faults(const fake *self G_GNUC_UNUSED, const player *p,
                       const dotclock_trace *trace G_GNUC_UNUSED, dotclock_pins *pins) {
    const bool sprites = dotclock_shown(&p->ppu) >> DOTCLOCK_OBJ & 1 && p->ppu.oam[0] == 5;
    if (pins->pixel_x == 20 && ((pins->pixel_y == 9 && sprites) || pins->pixel_y == 150))
        pins->pixel_color ^= 0x4210;
}

TEST(it_does_not_drift_to_another_fault_with_the_same_key) {
    fake core = fake_core();
    core.after = two_faults;
    g_autoptr(scene) s = noisy_scene(ALL_LAYERS);
    set_sprite(s, 0, 10, 5);
    g_auto(shrunk) small = {0};
    shrink_for(&core, s, "pixels:*", BUDGET, &small);
    assert_int_equal(small.finding->first.y, 9);
    assert_int_equal(count_parts(small.scene, PART_SPRITE), 1);
}

static void spoil_after_burst(const fake *self G_GNUC_UNUSED, capture *c) {
    capture_frame(c, 0)->pixels[30 * DOTCLOCK_WIDTH + 40] ^= 0x4210;
}

/* With wait states, the burst's last write would come after that pixel. */
TEST(without_bus_ready_the_model_guesses_without_wait_states) {
    fake core = fake_core();
    core.device.pins &= ~(1U << PIN_BUS_READY);
    core.variants = DOTCLOCK_NO_WAIT_STATES;
    core.finish = spoil_after_burst;
    g_autoptr(scene) s = noisy_scene(0);
    set_io(s, DOTCLOCK_BLDY, 3);
    for (unsigned i = 0; i < 150; i++)
        scene_add_write(s, time_at(0, 30, 50), DOTCLOCK_HALF, DOTCLOCK_PRAM, i);
    g_auto(shrunk) small = {0};
    shrink_for(&core, s, NULL, BUDGET, &small);
    assert_left(&small, 1, 0, 0);
    assert_in_range(small.runs, 2, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_is_taken_late_is_all_that_is_left),
        cmocka_unit_test(one_sprite_of_a_hundred_is_left),
        cmocka_unit_test(a_cause_can_be_chosen_and_the_budget_holds),
        cmocka_unit_test(it_does_not_drift_to_another_fault_with_the_same_key),
        cmocka_unit_test(without_bus_ready_the_model_guesses_without_wait_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
