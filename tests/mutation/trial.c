#include "mutation/trial.h"

#include "judge/lockstep.h"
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

GPtrArray *trial_suite(char *const *arguments, GError **error) {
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

/* The verdict as one digit, and then its summary. */
static char *simulate(const scene *s, const ledger *known) {
    g_autoptr(result) r = lockstep_judge(s, &(judge_options){.level = LEVEL_CYCLE});
    const finding *f = result_finding(r, 0);
    char *line = g_strdup_printf("%d%s", f->verdict, f->summary ? f->summary : "");
    ledger_add(known, selected, s, line);
    return line;
}

/* Anything but a pass sets `detail`. */
static verdict run_scene(const scene *s, const ledger *known, char **detail) {
    const char *earlier = ledger_find(known, selected, s);
    g_autofree char *line = earlier ? g_strdup(earlier) : simulate(s, known);
    const verdict v = (verdict)(line[0] - '0');
    if (v != VERDICT_PASS)
        *detail = g_strdup_printf("%s: %s", s->name, line + 1);
    return v;
}

fate trial_run(unsigned mutant, const GPtrArray *suite, const ledger *known, char **detail) {
    selected = mutant;
    for (guint i = 0; i < suite->len; i++) {
        const verdict v = run_scene(suite->pdata[i], known, detail);
        if (v != VERDICT_PASS)
            return v == VERDICT_FAIL ? FATE_CAUGHT : FATE_BROKEN;
    }
    for (uint64_t seed = 1; seed <= RANDOM_SCENES; seed++) {
        g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, 0, 1);
        const verdict v = run_scene(s, known, detail);
        if (v != VERDICT_PASS)
            return v == VERDICT_FAIL ? FATE_MISSED : FATE_BROKEN;
    }
    *detail = g_strdup_printf("no difference in %d random scenes", RANDOM_SCENES);
    return FATE_SET_ASIDE;
}
