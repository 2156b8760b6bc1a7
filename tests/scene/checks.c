/* The statements that describe checks. */
#include "sample.h"
#include "scene/digest.h"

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
        {"at 0:1:0 read8 VCOUNT\nreads 0:0:0 0:9:0 0x100",
         "a.scene:1: the check 'a' looks at bits"},
        {"at 0:0:0 read32 DISPCNT\nat 0:1:0 read16 VCOUNT\nreads 0:1:0 0:9:0 0x30000",
         "a.scene:1: the check 'a' looks at bits"},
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

TEST(a_loop_pays_for_the_words_that_it_fills_in) {
    g_autofree char *filler = g_strnfill(60000, 'x');
    g_autofree char *text = g_strdup_printf(
        "check a bg-mode \"So.\"\npixels 0 0 1 1\nfor i = 1 to 1000\nfamily {0, f, %s}\nend",
        filler);
    sample_write("a.scene", text);
    g_autoptr(GError) error = NULL;
    assert_null(scene_load("a.scene", &error));
    assert_non_null(strstr(error->message, "a.scene:4: the scene's loops"));
}

/* With a pass over the accesses for each part, this would take many minutes. */
TEST(many_checks_over_many_accesses_get_their_levels) {
    g_autoptr(scene) s = sample_load("frames 10\n"
                                     "at 0:0:0 write16 DISPSTAT 0 repeat 1000000 every 2\n"
                                     "at 9:50:500 write16 BLDY 1\n"
                                     "at 9:200:0 read16 VCOUNT\n"
                                     "for i = 0 to 1999\n"
                                     "  check c{i} bg-mode \"So.\"\n"
                                     "  for x = 0 to 49\n"
                                     "    pixels x 159-i%160 1 1 9\n"
                                     "  end\n"
                                     "  if i == 7\n reads 0:0:0 9:200:0\n end\n"
                                     "end\n");
    for (unsigned i = 0; i < s->checks->len; i++) {
        const unsigned line = 159 - i % 160;
        const level drawn = line < 50 ? LEVEL_FRAME : line <= 51 ? LEVEL_MIDLINE : LEVEL_RASTER;
        assert_int_equal(scene_check_at(s, i)->level, i == 7 ? LEVEL_STATUS : drawn);
    }
}

static void mutate(GString *text, GRand *dice) {
    static const char *const pieces[] = {
        "{",   "}",        ",",        "\"",      "(",      ")",      " ",       "\n",
        "#",   "-",        ":",        "0",       "9999",   "{n}",    "{0,{}",   "{0,\"}",
        "all", "\nneeds ", "\nwaits ", "\npins ", "0:0:0 ", " bg_en", "\nend\n", "\xC3\xA9"};
    const gssize at = g_rand_int_range(dice, 0, text->len);
    if (g_rand_int_range(dice, 0, 3) == 0)
        g_string_erase(text, at, g_rand_int_range(dice, 0, MIN(text->len - at, 8) + 1));
    else
        g_string_insert(text, at, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
}

TEST(a_damaged_scene_is_refused_at_a_line_or_survives_saving) {
    enum { SEEDS = 1500 };
    unsigned accepted = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(layers);
        for (unsigned i = 0; i <= seed % 3; i++)
            mutate(text, dice);
        sample_write("a.scene", text->str);
        g_autoptr(GError) error = NULL;
        g_autoptr(scene) s = scene_load("a.scene", &error);
        if (!s) {
            assert_true(g_regex_match_simple("^a.scene:\\d+: .", error->message, 0, 0));
            continue;
        }
        accepted++;
        assert_true(scene_save(s, "saved.scene", NULL));
        g_autoptr(scene) again = scene_load("saved.scene", NULL);
        if (!again || digest_scene(0, again) != digest_scene(0, s))
            fail_msg("seed %u comes back changed:\n%s", seed, text->str);
    }
    assert_true(accepted > SEEDS / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_and_macros_make_checks_that_survive_saving),
        cmocka_unit_test(an_older_scene_may_use_their_keywords_and_an_older_grade),
        cmocka_unit_test(a_check_that_could_not_check_is_refused),
        cmocka_unit_test(a_loop_pays_for_the_words_that_it_fills_in),
        cmocka_unit_test(a_damaged_scene_is_refused_at_a_line_or_survives_saving),
        cmocka_unit_test(many_checks_over_many_accesses_get_their_levels),
    };
    return cmocka_run_group_tests(tests, sample_enter, sample_leave);
}
