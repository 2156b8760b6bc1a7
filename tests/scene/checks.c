/* The statements that describe checks. */
#include "sample.h"

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

static const char layers[] =
    "macro layer n\n"
    "  check Plain-BG{n} text-tile \"BG{n} is {min(n, 1), first, not first}.\"\n"
    "  needs backdrop tile-{n + 1}\n"
    "  family plain\n"
    "  pixels 8*n 50*n 8 4\n"
    "end\n"
    "for i = 0 to 2\n layer i\nend\n"
    "at 0:20:1100 write16 BLDY 1\n"
    "at 0:99:500 write16 BLDY 2\n"
    "at 0:170:0 read16 DISPSTAT\n"
    "check flags time-hblank \"A #1 flag.\"  # a comment\n"
    "needs all\n"
    "reads 0:170:0 0:170:9 2\n"
    "edges 0:0:0 0:180:0 hblank-rise HBLANK-FALL\n";

static void assert_layers(const scene *s) {
    assert_int_equal(s->checks->len, 4);
    const check *second = scene_find_check(s, "PLAIN-bg1"), *flags = scene_check_at(s, 3);
    assert_string_equal(second->name, "plain-bg1");
    assert_string_equal(second->sentence, "BG1 is not first.");
    assert_string_equal(second->family, "plain");
    assert_string_equal(second->needs->pdata[1], "tile-2");
    assert_int_equal(check_part_at(second, 0)->y, 50);
    assert_string_equal(flags->sentence, "A #1 flag.");
    assert_true(flags->needs_all);
    assert_int_equal(check_covers(flags, SUBJECT_READS, time_at(0, 170, 9), INT64_MAX), 2);
    assert_int_equal(check_covers(flags, SUBJECT_READS, time_at(0, 170, 10), INT64_MAX), 0);
    assert_int_equal(check_covers(flags, SUBJECT_EDGES, 0, 0), 6);
    const level levels[] = {LEVEL_FRAME, LEVEL_RASTER, LEVEL_MIDLINE, LEVEL_STATUS};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        assert_int_equal(scene_check_at(s, i)->level, levels[i]);
    assert_int_equal(scene_lowest_level(s), LEVEL_FRAME);
    assert_int_equal(scene_judged_end(s), time_at(0, 184, 0));
}

TEST(loops_and_macros_make_checks_that_survive_saving) {
    g_autoptr(scene) s = sample_load(layers);
    assert_layers(s);
    assert_true(scene_save(s, "saved.scene", NULL));
    g_autoptr(scene) again = sample_load_file("saved.scene");
    assert_layers(again);
}

TEST(an_older_scene_may_use_their_keywords_and_an_older_grade) {
    g_autoptr(scene) s = sample_load(
        "rule bus-split E\nlet pixels = 3\nmacro check v\nset16 BLDY v\nend\ncheck pixels\n");
    assert_int_equal(s->setup.registers[DOTCLOCK_BLDY / 2], 3);
    assert_int_equal(scene_judged_end(s), DOTCLOCK_FRAME_CYCLES);
}

TEST(a_check_that_could_not_check_is_refused) {
    static const char *const cases[][2] = {
        {"", "a.scene:1: the check 'a' looks at nothing"},
        {"reads 0:0:0 0:9:0", "a.scene:1: the check 'a' looks at reads"},
        {"pixels 0 0 1 1 1", "a.scene:1: the check 'a' looks past"},
        {"pixels 200 0 41 1", "a.scene:2: the width 41"},
        {"edges 0:9:0 0:0:0 vcount", "a.scene:2: the period ends"},
        {"edges 0:0:0 0:9:0 hblank", "a.scene:2: unknown edge"},
        {"edges 0:0:0", "a.scene:2: expected"},
        {"pins 0:0:0 0:9:0", "a.scene:2: expected a pin"},
        {"needs a", "a.scene:2: a check cannot need itself"},
        {"needs ../b", "a.scene:2: a check's name"},
        {"needs b{3, x, y}", "a.scene:2: there is no choice 3"},
        {"needs b{3", "a.scene:2: expected '}'"},
        {"check A bg-mode \"Again.\"", "a.scene:2: the name 'a' is already"},
        {"check b bg-mode Not quoted.", "a.scene:2: a check ends with its sentence"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("check a bg-mode \"It is so.\"\n", cases[i][0], NULL);
        sample_write("a.scene", text);
        g_autoptr(GError) error = NULL;
        g_autoptr(scene) s = scene_load("a.scene", &error);
        if (s || !g_str_has_prefix(error->message, cases[i][1]))
            fail_msg("'%s' gave '%s'", cases[i][0], s ? "no error" : error->message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_and_macros_make_checks_that_survive_saving),
        cmocka_unit_test(an_older_scene_may_use_their_keywords_and_an_older_grade),
        cmocka_unit_test(a_check_that_could_not_check_is_refused),
    };
    return cmocka_run_group_tests(tests, sample_enter, sample_leave);
}
