/* What docs/vectors.md promises of the shipped scenes. */
#include "base/clock.h"
#include "base/text.h"
#include "scene/capture.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { SUITE_FRAMES = 100, QUICK_FRAMES = 12, ALL_FEATURES = (1 << FEATURE_COUNT) - 1 };

static GPtrArray *suite;

static void require(bool holds, const scene *s, const char *complaint) {
    if (!holds)
        fail_msg("%s: %s", scene_path(s), complaint);
}

static unsigned rules_of_grade(const scene *s, const char *grades) {
    unsigned count = 0;
    for (unsigned rule = 0; rule < RULE_COUNT; rule++)
        count += s->rules[rule] && strchr(grades, rule_grade(rule));
    return count;
}

/* These are packed for coverage, and so mix what the others keep apart. */
static bool is_corner(const scene *s) {
    return g_str_has_prefix(s->name, "corner-");
}

static int load_suite(void **state G_GNUC_UNUSED) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = scene_find((char *[]){"../../vectors", NULL}, &error);
    suite = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    for (guint i = 0; !error && i < paths->len; i++)
        g_ptr_array_add(suite, scene_load(paths->pdata[i], &error));
    if (error)
        print_error("%s\n", error->message);
    return error != NULL;
}

static int free_suite(void **state G_GNUC_UNUSED) {
    g_ptr_array_unref(suite);
    return 0;
}

static void frame_budgets_hold(void **state G_GNUC_UNUSED) {
    unsigned all = 0, quick = 0;
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        all += s->frames;
        quick += s->quick * s->frames;
    }
    assert_in_range(all, 1, SUITE_FRAMES);
    assert_in_range(quick, 1, QUICK_FRAMES);
}

static void quick_scenes_judge_every_feature(void **state G_GNUC_UNUSED) {
    feature_set judged = 0;
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        if (s->quick && rules_of_grade(s, "O") == 0)
            judged |= s->features;
    }
    assert_int_equal(judged, ALL_FEATURES);
}

static void every_rule_has_a_scene(void **state G_GNUC_UNUSED) {
    for (unsigned rule = 0; rule < RULE_COUNT; rule++) {
        bool found = false;
        for (guint i = 0; i < suite->len; i++) {
            const scene *s = suite->pdata[i];
            found |= s->rules[rule] && (rule_grade(rule) == 'O' || rules_of_grade(s, "O") == 0);
        }
        if (!found)
            fail_msg("no scene can give a verdict on %s", rule_names[rule]);
    }
}

/* The reader checks a grade only if there is one. */
static bool states_grades(const scene *s) {
    g_autoptr(text_reader) text = text_open(scene_path(s), NULL);
    for (char *line; (line = text_next(text, NULL));)
        if (g_regex_match_simple("^rule\\s+\\S+$", line, G_REGEX_CASELESS, 0))
            return false;
    return true;
}

static void scenes_describe_themselves(void **state G_GNUC_UNUSED) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        require(g_hash_table_add(names, s->name), s, "another scene has this name");
        require(s->title, s, "it has no title");
        require(rules_of_grade(s, "CEO") > 0, s, "it declares no rule");
        require(states_grades(s), s, "a rule lacks its grade");
        require(s->features, s, "it has no feature");
        require(!(s->features & ~scene_used_features(s)), s, "it declares a feature it lacks");
    }
}

/* Accesses do not tell that a scene is about the fetch pins, so `cycle` may be above the need. */
static void levels_are_right(void **state G_GNUC_UNUSED) {
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        g_autofree char *folder = g_path_get_dirname(scene_path(s));
        g_autofree char *group = g_path_get_basename(folder);
        require(strcmp(group, level_names[s->level]) == 0, s, "its folder is not its level");
        require(s->level == LEVEL_CYCLE || s->level == scene_needed_level(s), s,
                "its accesses need another level");
    }
}

static void open_rules_stay_in_their_own_scenes(void **state G_GNUC_UNUSED) {
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        const bool open = g_str_has_prefix(s->name, "open-");
        require(is_corner(s) || rules_of_grade(s, open ? "CE" : "O") == 0, s,
                "open rules belong in scenes named open-*, and no others do");
    }
}

/* Writes after the last picture show nowhere. */
static feature_set visible_features(const scene *s) {
    g_autoptr(scene) shown = scene_copy(s);
    guint count = 0;
    while (count < s->accesses->len &&
           scene_access_at(s, count)->time < time_at(s->frames - 1, DOTCLOCK_HEIGHT, 0))
        count++;
    g_array_set_size(shown->accesses, count);
    return scene_used_features(shown);
}

static void effects_stay_in_their_own_scenes(void **state G_GNUC_UNUSED) {
    const feature_set effects = 1 << FEATURE_BLEND | 1 << FEATURE_MOSAIC | 1 << FEATURE_GREEN_SWAP;
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        require(is_corner(s) || !(visible_features(s) & effects & ~s->features), s,
                "it uses an effect that it is not about");
    }
}

static bool same_results(const capture *a, const capture *b) {
    for (guint i = 0; i < a->frames->len; i++)
        if (memcmp(capture_frame(a, i), capture_frame(b, i), sizeof(picture)) != 0)
            return false;
    for (guint i = 0; i < a->accesses->len; i++)
        if (g_array_index(a->accesses, capture_access, i).end !=
            g_array_index(b->accesses, capture_access, i).end)
            return false;
    return true;
}

static bool exposes(const char *name, unsigned variant) {
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        if (strcmp(s->name, name) != 0)
            continue;
        g_autoptr(capture) console = capture_model(s, 0, NULL);
        g_autoptr(capture) departed = capture_model(s, variant, NULL);
        return !same_results(console, departed);
    }
    fail_msg("there is no scene %s", name);
    return false;
}

/* A core with a common departure fails the scene about it, and passes its neighbour. */
static void variants_show_where_they_should(void **state G_GNUC_UNUSED) {
    static const struct {
        unsigned variant;
        const char *fails, *passes;
    } cases[DOTCLOCK_VARIANTS] = {
        {DOTCLOCK_GBATEK_SPRITE_BUDGET, "sprite-budget", "sprite-shapes"},
        {DOTCLOCK_GBATEK_REFERENCE_WRITE, "reference-midline", "game-f-zero"},
        {DOTCLOCK_GBATEK_DARKEN, "blend-darken", "blend-registers"},
        {DOTCLOCK_NO_GREEN_SWAP, "green-swap", "text-layers"},
        {DOTCLOCK_NO_WAIT_STATES, "ports", "memories"},
        {DOTCLOCK_NO_SPRITE_LIMIT, "sprite-overload", "sprite-affine"},
        {DOTCLOCK_ROUNDED_BLENDING, "blend-arithmetic", "priority"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (!exposes(cases[i].fails, cases[i].variant) ||
            exposes(cases[i].passes, cases[i].variant))
            fail_msg("a variant should show in %s and not in %s", cases[i].fails, cases[i].passes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_budgets_hold),
        cmocka_unit_test(quick_scenes_judge_every_feature),
        cmocka_unit_test(every_rule_has_a_scene),
        cmocka_unit_test(scenes_describe_themselves),
        cmocka_unit_test(levels_are_right),
        cmocka_unit_test(open_rules_stay_in_their_own_scenes),
        cmocka_unit_test(effects_stay_in_their_own_scenes),
        cmocka_unit_test(variants_show_where_they_should),
    };
    return cmocka_run_group_tests(tests, load_suite, free_suite);
}
