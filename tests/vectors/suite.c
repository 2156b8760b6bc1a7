/* The shape of the suite: its budgets, and a ladder of checks that is whole. */
#include "scene/capture.h"
#include "vectors/shipped.h"

enum { SUITE_FRAMES = 121, QUICK_FRAMES = 21, ALL_FEATURES = (1 << FEATURE_COUNT) - 1 };

typedef struct {
    const check *check;
    const scene *scene;
    enum { UNSEEN, VISITING, DONE } mark;
} rung;

static GHashTable *rungs; /* By name. */
static unsigned complaints;

static void require(bool holds, const char *name, const char *complaint, const char *other) {
    if (!holds)
        print_error("%s: %s%s\n", name, complaint, other);
    complaints += !holds;
}

static void assert_no_complaints(void) {
    const unsigned count = complaints;
    complaints = 0;
    assert_int_equal(count, 0);
}

static void frame_budgets_hold(void **state G_GNUC_UNUSED) {
    unsigned all = 0, quick = 0;
    feature_set judged = 0;
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        all += s->frames;
        quick += s->quick * s->frames;
        judged |= s->quick * s->features;
    }
    assert_in_range(all, 1, SUITE_FRAMES);
    assert_in_range(quick, 1, QUICK_FRAMES);
    assert_int_equal(judged, ALL_FEATURES);
}

static void scenes_describe_themselves(void **state G_GNUC_UNUSED) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        require(g_hash_table_add(names, s->name), s->name, "another scene has this name", "");
        require(s->title && s->checks->len, s->name, "it needs a title and checks", "");
        require(s->features && !(s->features & ~scene_used_features(s)), s->name,
                "it declares no feature, or one that it lacks", "");
    }
    assert_no_complaints();
}

static void climb(rung *r) {
    require(r->mark != VISITING, r->check->name, "its needs form a circle", "");
    if (r->mark != UNSEEN)
        return;
    r->mark = VISITING;
    for (guint i = 0; i < r->check->needs->len; i++) {
        const char *own = r->check->name, *name = r->check->needs->pdata[i];
        rung *need = g_hash_table_lookup(rungs, name);
        require(need, own, "there is no check ", name);
        if (!need)
            continue;
        require(need->scene->quick || !r->scene->quick, own, "it is quick, unlike ", name);
        require(!need->check->needs_all, own, "it needs the net ", name);
        require(need->check->level <= MAX(r->check->level, LEVEL_STATUS), own,
                "its level is below that of ", name);
        climb(need);
    }
    r->mark = DONE;
}

static void the_ladder_is_whole(void **state G_GNUC_UNUSED) {
    g_autoptr(GHashTable) all = rungs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        for (guint j = 0; j < s->checks->len; j++) {
            const check *c = scene_check_at(s, j);
            rung *r = g_memdup2(&(rung){c, s, UNSEEN}, sizeof *r);
            require(g_hash_table_insert(all, c->name, r), c->name, "the name is used twice", "");
            require(g_str_has_suffix(c->sentence, "."), c->name, "no sentence: ", c->sentence);
        }
    }
    g_autoptr(GList) each = g_hash_table_get_values(all);
    for (const GList *item = each; item; item = item->next)
        climb(item->data);
    assert_no_complaints();
}

/* The harness writes every register before a scene, so none can show what reset left in them. */
static void every_rule_but_reset_has_a_check(void **state G_GNUC_UNUSED) {
    bool cited[RULE_COUNT] = {[RULE_TIME_RESET] = true};
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        for (guint j = 0; j < s->checks->len; j++) {
            const check *c = scene_check_at(s, j);
            const bool open = rule_grade(c->rule) == 'O';
            cited[c->rule] |= open || !c->needs_all;
            require(!open || c->needs_all, c->name, "an open rule's check must be a net", "");
        }
    }
    for (unsigned rule = 0; rule < RULE_COUNT; rule++)
        require(cited[rule], rule_names[rule], "no check cites this rule", "");
    assert_no_complaints();
}

static bool shows_only(const capture *drawn, const check *c, uint16_t color) {
    for (guint i = 0; i < c->parts->len; i++) {
        const check_part *part = check_part_at(c, i);
        if (part->subject != SUBJECT_PIXELS)
            return false;
        for (uint32_t y = part->y; y < part->y + part->height; y++)
            for (uint32_t x = part->x; x < part->x + part->width; x++)
                if (capture_frame(drawn, part->frame)->pixels[y * DOTCLOCK_WIDTH + x] != color)
                    return false;
    }
    return true;
}

/* A check whose art was mislaid or covered would pass on a core that draws nothing. */
static void only_checks_of_absence_show_bare_backdrop(void **state G_GNUC_UNUSED) {
    static const char absences[] =
        "^(backdrop|backdrop-alone|backdrop-needs-second|picture-.*|crowded-lines|.*-off-at-once|"
        "sprites-(off|cleared-in-blank)|bitmap-off|mode.-missing-layers|bg.-left-edge|"
        "affine-far-outside|sprite-(cleared|not-carried-to-top|x-bit-8|below-screen|budget-limit|"
        "low-tile-mode[345]|mosaic-right-edge|mosaic-bottom)|affine-sprite-tallest-once|"
        "obj-window-(inside|alone)|window-(sprite-(8bpp|affine|priority)|empty-mask))$";
    for (guint i = 0; i < suite->len; i++) {
        const scene *s = suite->pdata[i];
        g_autoptr(capture) drawn = capture_model(s, 0, NULL);
        for (guint j = 0; j < s->checks->len; j++) {
            const check *c = scene_check_at(s, j);
            require(shows_only(drawn, c, s->setup.pram[0]) ==
                        g_regex_match_simple(absences, c->name, 0, 0),
                    c->name, "either it shows only the backdrop, or it is listed as doing so", "");
        }
    }
    assert_no_complaints();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_budgets_hold),
        cmocka_unit_test(scenes_describe_themselves),
        cmocka_unit_test(the_ladder_is_whole),
        cmocka_unit_test(every_rule_but_reset_has_a_check),
        cmocka_unit_test(only_checks_of_absence_show_bare_backdrop),
    };
    return cmocka_run_group_tests(tests, load_suite, free_suite);
}
