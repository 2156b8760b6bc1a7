#include "mutation/fate.h"

#include "device/device.h"
#include "judge/judge.h"
#include "scene/random/random.h"
#include "trace/cover/coverage.h"

static unsigned selected;

int mutation_selected(void) {
    return (int)selected;
}

static int by_points(const void *a, const void *b, void *points) {
    return GPOINTER_TO_INT(g_hash_table_lookup(points, *(scene *const *)b)) -
           GPOINTER_TO_INT(g_hash_table_lookup(points, *(scene *const *)a));
}

GPtrArray *load_suite(char *const *arguments, GError **error) {
    g_autoptr(GPtrArray) paths = scene_find(arguments, error);
    if (!paths)
        return NULL;
    g_autoptr(GPtrArray) suite = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    g_autoptr(GHashTable) points = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < paths->len; i++) {
        scene *s = scene_load(paths->pdata[i], error);
        if (!s)
            return NULL;
        g_ptr_array_add(suite, s);
        g_autoptr(coverage) c = coverage_new("", (shard){1, 1});
        if (!coverage_watch(c, s, s->name, 0, error))
            return NULL;
        g_hash_table_insert(points, s, GSIZE_TO_POINTER(coverage_reached(c) / s->frames));
    }
    g_ptr_array_sort_with_data(suite, by_points, points);
    return g_steal_pointer(&suite);
}

/* How one scene tells a mutant from the model, from the least to the most. */
typedef enum { SHOWS_NOTHING, SHOWS_UNJUDGED, SHOWS_OPEN, SHOWS_FAIL, SHOWS_BROKEN } showing;

static const judge_options every_level = {.level = LEVEL_CYCLE, .verdicts_only = true};

/* The verdicts of `cosim --dut` on a core with every pin. */
static result *judge_as_core(const scene *s) {
    g_autoptr(device) core = lockstep_device_open();
    core->bundled = false;
    return judge_scene(core, s, &every_level);
}

static char *describe(showing shown, const result *r) {
    const verdict worst = result_verdict(r, LEVEL_CYCLE);
    const char *summary = NULL;
    for (guint i = 0; !summary && i < r->findings->len; i++)
        if (result_finding(r, i)->verdict == worst)
            summary = result_finding(r, i)->summary;
    return g_strdelimit(g_strdup_printf("%d%s", shown, summary ? summary : ""), "\t\n", ' ');
}

/* The showing as one digit, and then its summary. Lockstep is cheaper than the judge, and a scene
 * that is exact there cannot fail. The control, with no mutant, is judged to make sure of that. */
static char *simulate(const scene *s) {
    g_autoptr(result) pins = lockstep_judge(s, &every_level);
    const verdict exact = result_verdict(pins, LEVEL_CYCLE);
    if (exact == VERDICT_ERROR || (exact == VERDICT_PASS && selected))
        return describe(exact == VERDICT_PASS ? SHOWS_NOTHING : SHOWS_BROKEN, pins);
    g_autoptr(result) judged = judge_as_core(s);
    switch (result_verdict(judged, LEVEL_CYCLE)) {
    case VERDICT_ERROR:
        return describe(SHOWS_BROKEN, judged);
    case VERDICT_FAIL:
        return describe(SHOWS_FAIL, judged);
    case VERDICT_UNSETTLED:
        return describe(SHOWS_OPEN, judged);
    default:
        return describe(exact == VERDICT_PASS ? SHOWS_NOTHING : SHOWS_UNJUDGED, pins);
    }
}

/* If the scene shows more than `most`, this raises that and replaces `detail`. */
static void run_scene(const scene *s, const ledger *known, showing *most, char **detail) {
    const char *earlier = ledger_find(known, selected, s);
    g_autofree char *line = earlier ? g_strdup(earlier) : simulate(s);
    if (!earlier)
        ledger_add(known, selected, s, line);
    const showing shown = (showing)(line[0] - '0');
    if (shown <= *most)
        return;
    *most = shown;
    g_free(*detail);
    *detail =
        g_strdup_printf("%s%s: %s", s->name,
                        shown == SHOWS_UNJUDGED ? " passes, though in lockstep" : "", line + 1);
}

fate fate_of(unsigned mutant, const GPtrArray *suite, const ledger *known, char **detail) {
    static const fate uncaught[] = {[SHOWS_NOTHING] = FATE_SET_ASIDE,
                                    [SHOWS_UNJUDGED] = FATE_MISSED,
                                    [SHOWS_OPEN] = FATE_OPEN,
                                    [SHOWS_FAIL] = FATE_MISSED,
                                    [SHOWS_BROKEN] = FATE_BROKEN};
    selected = mutant;
    showing most = SHOWS_NOTHING;
    *detail = g_strdup_printf("no difference in %d random scenes", RANDOM_SCENES);
    for (guint i = 0; i < suite->len && most < SHOWS_FAIL; i++)
        run_scene(suite->pdata[i], known, &most, detail);
    if (most == SHOWS_FAIL)
        return FATE_CAUGHT;
    for (uint64_t seed = 1; seed <= RANDOM_SCENES && most < SHOWS_FAIL; seed++) {
        g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, 0, 1);
        run_scene(s, known, &most, detail);
    }
    return uncaught[most];
}
