/* Verdicts check by check, and the list of faults that they come to. */
#include "judge/verdicts.h"

#include "base/clock.h"
#include "judge/faults.h"

#include <string.h>

enum { CELL = 8, DISPSTAT = DOTCLOCK_IO + DOTCLOCK_DISPSTAT };

static check *add_check(scene *s, const char *name, rule_id rule, const char *need, check_part part,
                        level at) {
    check *c = check_new(name, rule, "It is so.");
    if (need)
        g_ptr_array_add(c->needs, g_strdup(need));
    g_array_append_val(c->parts, part);
    c->level = at;
    g_ptr_array_add(s->checks, c);
    return c;
}

/* The checks' cells lie side by side along the top. */
static check *add_cell(scene *s, const char *name, rule_id rule, const char *need) {
    return add_check(s, name, rule, need,
                     (check_part){.x = CELL * s->checks->len, .width = CELL, .height = CELL},
                     LEVEL_FRAME);
}

static check_part period(subject kind, uint32_t mask) {
    return (check_part){.subject = kind, .to = time_at(0, 100, 0), .mask = mask};
}

/* Spoils a pixel in each cell whose bit is set. */
static void spoil_cells(const fake *self, capture *c) {
    for (unsigned cell = 0; cell < DOTCLOCK_WIDTH / CELL; cell++)
        capture_frame(c, 0)->pixels[cell * CELL] ^= self->amount >> cell & 1 ? 0x4210 : 0;
}

static scene *ladder(void) {
    scene *s = noisy_scene(DOTCLOCK_DISPCNT_BG0);
    add_cell(s, "flip", RULE_TEXT_TILE, "tile");
    add_cell(s, "tile", RULE_TEXT_TILE, "base");
    add_cell(s, "base", RULE_COMPOSE_PRIORITY, NULL);
    add_cell(s, "bank", RULE_TEXT_TILE, "tile");
    add_cell(s, "win0", RULE_WINDOW_FLAGS, "base")->family = g_strdup("win");
    add_cell(s, "win1", RULE_WINDOW_ORDER, "base")->family = g_strdup("win");
    add_cell(s, "noise", RULE_BG_MODE, NULL)->needs_all = true;
    return s;
}

/* Each entry is its lead, then =echoes, ~related and <blocked. */
static void assert_faults(fake *core, scene *s, const char *expected) {
    g_autoptr(result) r = judged(core, s, (judge_options){.level = LEVEL_WAIT});
    g_autoptr(GPtrArray) faults = faults_find(&r, 1, NULL, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < faults->len; i++) {
        const GArray *members = ((const fault *)faults->pdata[i])->members;
        const char *const marks[] = {i ? "; " : "", " =", " ~", " <"};
        for (guint j = 0; j < members->len; j++) {
            const sighting *seen = sighting_at(members, j);
            const check *c = seen->finding->check;
            g_string_append_printf(found, "%s%s", marks[seen->role], c ? c->name : "rest");
        }
    }
    assert_string_equal(found->str, expected);
}

static void assert_cells(scene *s, int cells, const char *expected) {
    fake core = fake_core();
    core.finish = spoil_cells;
    core.amount = cells;
    assert_faults(&core, s, expected);
}

TEST(only_the_checks_that_look_at_a_wrong_pixel_fail) {
    fake core = fake_core();
    core.finish = spoil_cells;
    core.amount = 1 << 1 | 1 << 20;
    g_autoptr(scene) s = ladder();
    assert_judged(&core, s, LEVEL_CYCLE,
                  "FAIL tile pixels:unexplained, FAIL frame pixels:unexplained, PASS flip, "
                  "PASS base, PASS bank, PASS win0, PASS win1, PASS noise");
}

TEST(the_most_basic_failure_leads_and_blocks_what_needs_it) {
    g_autoptr(scene) s = ladder();
    assert_cells(s, 0, "");
    assert_cells(s, 0x03, "tile <flip");
    assert_cells(s, 0x05, "base <flip"); /* Through a check that passes. */
    assert_cells(s, 0x11, "win0; flip");
    assert_cells(s, 0x09, "flip ~bank");
    assert_cells(s, 0x30, "win0 =win1");
}

TEST(a_net_is_an_entry_only_if_nothing_else_fails) {
    g_autoptr(scene) s = ladder();
    assert_cells(s, 0x40, "noise");
    assert_cells(s, 1 << 20, "rest");
    assert_cells(s, 0x41 | 1 << 20, "flip <noise <rest");
}

static rule_id rule_of_net(rule_id about, uint16_t dispcnt) {
    g_autoptr(scene) s = noisy_scene(dispcnt);
    add_cell(s, "noise", about, NULL)->needs_all = true;
    fake core = fake_core();
    core.finish = spoil_cells;
    core.amount = 1;
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_FRAME});
    assert_int_equal(result_finding(r, 0)->verdict, VERDICT_FAIL);
    return result_finding(r, 0)->rule;
}

TEST(a_net_with_no_cause_cites_a_rule_only_if_it_is_about_one_thing) {
    const uint16_t text = DOTCLOCK_DISPCNT_BG0;
    assert_int_equal(rule_of_net(RULE_TEXT_TILE, text), RULE_TEXT_TILE);
    assert_int_equal(rule_of_net(RULE_TEXT_TILE, text | DOTCLOCK_DISPCNT_WIN0), RULE_COUNT);
    assert_int_equal(rule_of_net(RULE_TEXT_MIDLINE, text), RULE_COUNT);
}

static void shift_right(const fake *self G_GNUC_UNUSED, capture *c) {
    uint16_t *pixels = capture_frame(c, 0)->pixels;
    memmove(pixels + 1, pixels, (DOTCLOCK_PIXELS - 1) * sizeof *pixels);
}

TEST(no_check_leads_if_text_and_sprites_are_shifted_alike) {
    fake core = fake_core();
    core.finish = shift_right;
    g_autoptr(scene) s = noisy_scene(DOTCLOCK_DISPCNT_BG0);
    add_cell(s, "tile", RULE_TEXT_TILE, NULL);
    assert_faults(&core, s, "tile =rest");
    set_io(s, DOTCLOCK_DISPCNT, DOTCLOCK_DISPCNT_BG0 | DOTCLOCK_DISPCNT_OBJ);
    set_sprite(s, 0, 100, 10);
    assert_faults(&core, s, "rest =tile");
}

TEST(needs_that_form_a_circle_still_give_an_entry) {
    g_autoptr(scene) s = noisy_scene(DOTCLOCK_DISPCNT_BG0);
    add_cell(s, "hen", RULE_TEXT_TILE, "egg");
    add_cell(s, "egg", RULE_BG_MODE, "hen");
    assert_cells(s, 3, "egg <hen");
}

static scene *status_scene(void) {
    scene *s = noisy_scene(DOTCLOCK_DISPCNT_BG0);
    scene_add_read(s, time_at(0, 5, DOTCLOCK_CYCLE_HBLANK), DOTCLOCK_HALF, DISPSTAT);
    add_cell(s, "noise", RULE_BG_MODE, NULL)->needs_all = true;
    add_check(s, "rise", RULE_TIME_HBLANK, NULL, period(SUBJECT_EDGES, 1 << 1), LEVEL_STATUS);
    add_check(s, "flag", RULE_TIME_HBLANK, NULL, period(SUBJECT_READS, DOTCLOCK_DISPSTAT_HBLANK),
              LEVEL_STATUS);
    add_check(s, "other", RULE_TIME_VBLANK, NULL, period(SUBJECT_READS, DOTCLOCK_DISPSTAT_VBLANK),
              LEVEL_STATUS);
    add_check(s, "wait", RULE_BUS_WAIT, NULL, period(SUBJECT_WAITS, 1), LEVEL_WAIT);
    return s;
}

static void delay_hblank(const fake *self, capture *c) {
    for (guint i = 0; i < c->edges->len; i++) {
        capture_edge *edge = &g_array_index(c->edges, capture_edge, i);
        edge->time += edge->pin == PIN_HBLANK && edge->value;
    }
    g_array_index(c->accesses, capture_access, 0).data &= ~DOTCLOCK_DISPSTAT_HBLANK;
    spoil_cells(self, c);
}

TEST(a_late_flag_is_one_entry_and_holds_up_no_picture) {
    fake core = fake_core();
    core.finish = delay_hblank;
    g_autoptr(scene) s = status_scene();
    assert_faults(&core, s, "rise =flag =rest");
    core.amount = 1;
    assert_faults(&core, s, "rise =flag =rest; noise");
}

TEST(a_check_that_was_not_judged_is_no_pass) {
    fake core = fake_core();
    g_autoptr(scene) s = status_scene();
    assert_judged(&core, s, LEVEL_WAIT, "PASS noise, PASS rise, PASS flag, PASS other, PASS wait");
    assert_judged(&core, s, LEVEL_FRAME,
                  "PASS noise, SKIP rise above-level, SKIP flag above-level, SKIP other "
                  "above-level, SKIP wait above-level");
    core.device.pins &= ~(1U << PIN_HBLANK | 1U << PIN_BUS_READY);
    core.device.supplied[RULE_TIME_VBLANK] = true;
    assert_judged(&core, s, LEVEL_WAIT,
                  "PASS noise, SKIP rise no-pins:status, PASS flag, SKIP other "
                  "supplied:time-vblank, SKIP wait no-pins:wait");
    core = fake_core();
    core.device.pins &= ~(1U << PIN_PIXEL_COLOR | 1U << PIN_BUS_RDATA);
    assert_judged(&core, s, LEVEL_WAIT,
                  "SKIP noise no-pins:frame, PASS rise, SKIP flag no-pins:status, SKIP other "
                  "no-pins:status, PASS wait");
    g_array_index(s->accesses, scene_access, 0).address = DOTCLOCK_IO + DOTCLOCK_BG0HOFS;
    core = fake_core();
    assert_judged(&core, s, LEVEL_WAIT,
                  "PASS noise, PASS rise, SKIP flag undriven, SKIP other undriven, PASS wait");
}

/* It would take minutes to go through all the accesses for each part. */
TEST(each_of_many_parts_finds_its_own_access) {
    enum { CHECKS = 400, PARTS = 1000 };
    fake core = fake_core();
    g_autoptr(scene) s = noisy_scene(0);
    s->frames = 2;
    for (uint32_t time = 0; time < CHECKS * PARTS; time++) {
        const check_part own = {.subject = SUBJECT_READS, .from = time, .to = time, .mask = 1};
        const bool readable = time < CHECKS * PARTS - 1;
        scene_add_read(s, time, DOTCLOCK_HALF,
                       DOTCLOCK_IO + (readable ? DOTCLOCK_BG0CNT : DOTCLOCK_BG0HOFS));
        if (time % PARTS)
            g_array_append_val(scene_check_at(s, time / PARTS)->parts, own);
        else
            add_check(s, "read", RULE_BUS_REGISTER, NULL, own, LEVEL_STATUS);
    }
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_STATUS});
    for (size_t i = 0; i < CHECKS; i++)
        assert_int_equal(result_finding(r, i)->verdict,
                         i < CHECKS - 1 ? VERDICT_PASS : VERDICT_SKIP);
}

static void flip_reads(const fake *self G_GNUC_UNUSED, capture *c) {
    for (guint i = 0; i < c->accesses->len; i++)
        g_array_index(c->accesses, capture_access, i).data ^= 8;
}

/* Bit 3 of DISPCNT is open, and that of BG0CNT is not. */
TEST(what_is_open_beside_a_failure_is_part_of_it) {
    fake core = fake_core();
    core.finish = flip_reads;
    g_autoptr(scene) s = noisy_scene(0);
    scene_add_write(s, 0, DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_DISPCNT, 8);
    scene_add_read(s, 10, DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_DISPCNT);
    assert_judged(&core, s, LEVEL_MIDLINE, "PASS midline, UNSETTLED status open:bus-cgb-bit");
    scene_add_read(s, 20, DOTCLOCK_HALF, DOTCLOCK_IO + DOTCLOCK_BG0CNT);
    assert_judged(&core, s, LEVEL_MIDLINE, "PASS midline, FAIL status read:BG0CNT");
    add_check(s, "net", RULE_BUS_REGISTER, NULL, period(SUBJECT_READS, UINT32_MAX), LEVEL_MIDLINE)
        ->needs_all = true;
    assert_judged(&core, s, LEVEL_MIDLINE, "FAIL net read:BG0CNT");
}

static void spoil_read(const fake *self G_GNUC_UNUSED, capture *c) {
    g_array_index(c->accesses, capture_access, c->accesses->len - 1).data ^= 0x100;
}

TEST(a_wrong_read_shows_the_last_write_there) {
    fake core = fake_core();
    core.finish = spoil_read;
    g_autoptr(scene) s = noisy_scene(0);
    scene_add_write(s, time_at(0, 170, 0), DOTCLOCK_BYTE, DOTCLOCK_PRAM + DOTCLOCK_PRAM_BYTES + 8,
                    0x12);
    scene_add_write(s, time_at(0, 170, 10), DOTCLOCK_HALF, DOTCLOCK_PRAM + 10, 0x3456);
    scene_add_read(s, time_at(0, 170, 20), DOTCLOCK_HALF, DOTCLOCK_PRAM + 8);
    g_autoptr(result) r = judged(&core, s, (judge_options){.level = LEVEL_STATUS});
    assert_says(
        r, "gives 0x1312, not 0x1212. The last write there was write8 PRAM+0x408 0x12 at 0:170:0.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_checks_that_look_at_a_wrong_pixel_fail),
        cmocka_unit_test(the_most_basic_failure_leads_and_blocks_what_needs_it),
        cmocka_unit_test(a_net_is_an_entry_only_if_nothing_else_fails),
        cmocka_unit_test(a_net_with_no_cause_cites_a_rule_only_if_it_is_about_one_thing),
        cmocka_unit_test(no_check_leads_if_text_and_sprites_are_shifted_alike),
        cmocka_unit_test(needs_that_form_a_circle_still_give_an_entry),
        cmocka_unit_test(a_late_flag_is_one_entry_and_holds_up_no_picture),
        cmocka_unit_test(a_check_that_was_not_judged_is_no_pass),
        cmocka_unit_test(each_of_many_parts_finds_its_own_access),
        cmocka_unit_test(what_is_open_beside_a_failure_is_part_of_it),
        cmocka_unit_test(a_wrong_read_shows_the_last_write_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
