/* Sweeps cores whose sampling is known. */
#include "judge/verdicts.h"

#include "base/clock.h"
#include "judge/sweep/probes.h"
#include "judge/sweep/sweep.h"

#include <string.h>

static result *sweep_one(fake *core, const char *name) {
    g_autoptr(GPtrArray) chosen = probes_named((char *[]){(char *)name, NULL}, NULL);
    g_autoptr(GPtrArray) results = sweep(&core->device, chosen, 0);
    assert_int_equal(results->len, 1);
    return g_ptr_array_index(results, 0);
}

static void assert_swept(fake *core, const char *name, const char *findings, const char *words) {
    g_autoptr(result) r = sweep_one(core, name);
    assert_findings(r, findings);
    assert_says(r, words);
}

static void delay_all(const fake *self, scene *s) {
    for (size_t i = 0; i < s->accesses->len; i++) {
        scene_access *access = &g_array_index(s->accesses, scene_access, i);
        access->time = MAX(0, (int64_t)access->time + self->amount);
    }
}

TEST(no_probe_is_blind_to_one_cycle_either_way) {
    g_autoptr(GPtrArray) all = probes_named((char *[]){NULL}, NULL);
    for (int delay = -1; delay <= 1; delay += 2) {
        fake core = fake_core();
        core.variants = DOTCLOCK_NO_WAIT_STATES;
        core.edit = delay_all;
        core.amount = delay;
        g_autoptr(GPtrArray) results = sweep(&core.device, all, 0);
        assert_true(core.device.cycles <= (uint64_t)SWEEP_MOST_FRAMES * DOTCLOCK_FRAME_CYCLES);
        for (guint i = 0; i < results->len; i++) {
            g_autoptr(result) r = g_ptr_array_index(results, i);
            g_autofree char *words =
                g_strdup_printf("%s: sampled 1 cycle %s", r->name, delay > 0 ? "late" : "early");
            assert_says(r, words);
        }
    }
}

TEST(second_looks_keep_a_full_sweep_within_its_frames) {
    fake core = fake_core();
    core.edit = delay_all;
    core.amount = 100;
    g_autoptr(GPtrArray) all = probes_named((char *[]){NULL}, NULL);
    g_autoptr(GPtrArray) results = sweep(&core.device, all, 0);
    g_ptr_array_set_free_func(results, (GDestroyNotify)result_free);
    assert_in_range(core.device.cycles / DOTCLOCK_FRAME_CYCLES, all->len + 10, SWEEP_MOST_FRAMES);
    assert_swept(&core, "BG2X", "FAIL midline sweep:BG2X:+100", "BG2X: sampled 100 cycles late");
}

TEST(a_delay_is_unsettled_only_within_the_open_span) {
    fake core = fake_core();
    core.edit = delay_all;
    core.amount = 3;
    assert_swept(&core, "BLDY", "UNSETTLED midline sweep:BLDY:+3", "3 cycles late (grade O)");
    assert_swept(&core, "BG0HOFS", "FAIL midline sweep:BG0HOFS:+3", "3 cycles late (grade C)");
    core.amount = 4;
    assert_swept(&core, "BLDY", "FAIL midline sweep:BLDY:+4", "BLDY: sampled 4 cycles late");
}

/* A write up to cycle 1005 counts for the whole of its line, and a later one for the next. */
static void latch_at_hblank(const fake *self G_GNUC_UNUSED, scene *s) {
    for (size_t i = 0; i < s->accesses->len; i++) {
        scene_access *access = &g_array_index(s->accesses, scene_access, i);
        const unsigned cycle = time_split(access->time).cycle;
        access->time -= cycle < DOTCLOCK_CYCLE_HBLANK ? cycle : 0;
    }
}

TEST(a_latch_is_found_to_the_cycle) {
    fake core = fake_core();
    core.edit = latch_at_hblank;
    assert_swept(&core, "BLDY", "FAIL midline sweep:BLDY:once-per-line",
                 "BLDY: sampled once per line, at H-blank, in cycle 1006");
}

/* Column x reads in cycle 2.5 x, so a write comes to the reference's column 0.4 times its cycle. */
static void hurry(const fake *self G_GNUC_UNUSED, scene *s) {
    for (size_t i = 0; i < s->accesses->len; i++) {
        scene_access *access = &g_array_index(s->accesses, scene_access, i);
        const unsigned cycle = time_split(access->time).cycle;
        access->time += MIN(DOTCLOCK_CYCLE_SELECT + cycle * 8 / 5, 1200) - cycle;
    }
}

TEST(another_pace_is_measured_and_plotted) {
    fake core = fake_core();
    core.variants = DOTCLOCK_NO_WAIT_STATES;
    core.edit = hurry;
    g_autoptr(result) r = sweep_one(&core, "pram");
    assert_findings(r, "FAIL midline sweep:PRAM:pace");
    assert_says(r, "PRAM: read at 2.5 cycles per pixel");
    assert_says(r, "reference: read at 4.0 cycles per pixel");
    const plot_point expected = g_array_index(r->plot->expected, plot_point, 50);
    const plot_point actual = g_array_index(r->plot->actual, plot_point, 50);
    assert_int_equal(expected.x, 350);
    assert_int_equal(expected.y, (350 - DOTCLOCK_CYCLE_SELECT) / 4 + 1);
    assert_int_equal(actual.y, 350 * 2 / 5 + 1);
}

static void draw_nothing(const fake *self G_GNUC_UNUSED, capture *c) {
    memset(capture_frame(c, 0), 0, sizeof(picture));
}

TEST(a_deaf_a_blank_and_a_broken_core_do_not_pass) {
    fake core = fake_core();
    core.variants = DOTCLOCK_NO_GREEN_SWAP;
    assert_swept(&core, "GREENSWAP", "FAIL midline sweep:GREENSWAP:no-effect",
                 "--variant no-green-swap");
    core.finish = draw_nothing;
    assert_swept(&core, "BG1VOFS", "FAIL midline sweep:BG1VOFS:garbled", "run cosim first");
    core.crash = "it called $finish";
    assert_swept(&core, "OAM", "ERROR midline broken-run", "it called $finish");
}

static void shift_bg1(const fake *self G_GNUC_UNUSED, scene *s) {
    set_io(s, DOTCLOCK_BG0HOFS + 4, 1);
}

TEST(a_shifted_layer_is_not_called_a_timing_fault) {
    fake core = fake_core();
    core.edit = shift_bg1;
    assert_swept(&core, "BG1VOFS", "FAIL midline sweep:BG1VOFS:garbled", "run cosim first");
}

TEST(a_late_window_edge_is_measured) {
    fake core = fake_core();
    core.edit = delay_all;
    core.amount = 300;
    /* An edge that is missed hides whether the next one is. */
    assert_swept(&core, "WIN0V", "FAIL midline sweep:WIN0V:late", "sampled 300 to 301 cycles late");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_probe_is_blind_to_one_cycle_either_way),
        cmocka_unit_test(second_looks_keep_a_full_sweep_within_its_frames),
        cmocka_unit_test(a_delay_is_unsettled_only_within_the_open_span),
        cmocka_unit_test(a_latch_is_found_to_the_cycle),
        cmocka_unit_test(another_pace_is_measured_and_plotted),
        cmocka_unit_test(a_shifted_layer_is_not_called_a_timing_fault),
        cmocka_unit_test(a_late_window_edge_is_measured),
        cmocka_unit_test(a_deaf_a_blank_and_a_broken_core_do_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
