#include "report/baseline.h"

#include "report/json.h"
#include "report/words.h"
#include "report/wrong.h"

#include <string.h>

enum { MOST_NAMED = 10 };

struct baseline {
    run_record *run;
    GHashTable *by_name;
};

static GHashTable *index_by_name(const run_record *run) {
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->results->len; i++)
        g_hash_table_insert(index, run_result(run, i)->name, run_result(run, i));
    return index;
}

baseline *baseline_read(const char *path, const char *command_name, GError **error) {
    g_autoptr(run_record) run = json_report_read(path, error);
    if (!run)
        return NULL;
    if (strcmp(run->command, command_name) != 0)
        return no_result(fail_at(error, path, 0, "this is a report of %s, not of %s", run->command,
                                 command_name));
    if (!run->whole)
        return no_result(
            fail_at(error, path, 0, "this run is incomplete, so it cannot be a baseline"));
    baseline *b = g_new(baseline, 1);
    b->by_name = index_by_name(run);
    b->run = g_steal_pointer(&run);
    return b;
}

void baseline_free(baseline *b) {
    g_hash_table_unref(b->by_name);
    run_free(b->run);
    g_free(b);
}

/* Whether `other` is about the same as `f`: its check, or outside checks its level. */
static bool same_case(const finding *f, const finding *other) {
    return f->check ? other->check && g_str_equal(f->check->name, other->check->name)
                    : !other->check && f->level == other->level;
}

/* The worst finding that a result (or NULL) has on the case of `f`, which is from another run. */
static const finding *counterpart(const result *r, const finding *f) {
    const finding *worst = NULL;
    for (guint i = 0; r && i < r->findings->len; i++) {
        const finding *other = result_finding(r, i);
        if (same_case(f, other) && (!worst || other->verdict > worst->verdict))
            worst = other;
    }
    return worst;
}

static verdict verdict_on(const result *r, const finding *f) {
    const finding *worst = counterpart(r, f);
    /* Outside a scene's checks, what agrees has no finding. */
    if (!worst && r && !f->check && result_has_checks(r))
        return MIN(result_verdict(r, LEVEL_CYCLE), VERDICT_PASS);
    return worst ? worst->verdict : VERDICT_SKIP;
}

static bool same_points(const GArray *a, const GArray *b) {
    return a->len == b->len &&
           (!a->len || memcmp(a->data, b->data, a->len * sizeof(plot_point)) == 0);
}

/* A sweep's words and plot are all that it measures. */
static bool same_measure(const sighting *now, const sighting *before) {
    const plot *a = now->result->plot, *b = before->result->plot;
    return g_strcmp0(now->finding->cause, before->finding->cause) == 0 &&
           (a && b ? same_points(a->actual, b->actual)
                   : !a && !b && g_strcmp0(now->finding->summary, before->finding->summary) == 0);
}

/* Some causes leave no doubt what the core gave, wherever it was wrong. */
static bool cause_fixes_values(const char *cause) {
    return cause && g_regex_match_simple("^(variant:|edge:.*:[-+][0-9]+$)", cause, 0, 0);
}

static uint64_t extent_of_cause(const result *r, const char *cause) {
    uint64_t extent = 0;
    for (guint i = 0; i < r->findings->len; i++)
        if (g_strcmp0(result_finding(r, i)->cause, cause) == 0)
            extent += result_finding(r, i)->extent;
    return extent;
}

static bool proven_by_cause(const sighting *now, const sighting *before) {
    const char *cause = now->finding->cause;
    return cause_fixes_values(cause) && g_strcmp0(cause, before->finding->cause) == 0 &&
           extent_of_cause(now->result, cause) <= extent_of_cause(before->result, cause);
}

/* NULL if it is known, or else how it stands to the baseline. */
static const char *novelty(const baseline *b, const run_record *run, const sighting *now,
                           const result *earlier) {
    const finding *f = now->finding;
    const bool of_sweep = g_str_equal(run->command, "sweep");
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    bool too_many = false;
    for (guint i = 0; earlier && i < earlier->findings->len; i++) {
        const sighting before = {earlier, result_finding(earlier, i), ROLE_LEAD};
        const finding *old = before.finding;
        if (!finding_differs(old) || old->verdict < f->verdict ||
            (b->run->has_values && (!same_case(f, old) || old->subject != f->subject)))
            continue;
        if (of_sweep ? same_measure(now, &before)
                     : !b->run->has_values && run->variants == b->run->variants &&
                           proven_by_cause(now, &before))
            return NULL;
        g_ptr_array_add(alike, (void *)old);
        too_many |= wrong_is_digest(old);
    }
    if (!alike->len)
        return "It is new since the baseline";
    if (!b->run->has_values && !of_sweep)
        return "The baseline cannot show that it was wrong in this way";
    if (wrong_within(f, alike))
        return NULL;
    return too_many ? "It has changed since the baseline, which has too many wrong outputs to list"
                    : "It has changed since the baseline: an output is newly wrong, or has another "
                      "value";
}

/* The checks of a scene that had none were all part of it. */
static bool passed_before(const result *earlier, const finding *f) {
    const finding as_scene = {.level = f->level};
    return earlier &&
           verdict_on(earlier, result_has_checks(earlier) ? f : &as_scene) == VERDICT_PASS;
}

void baseline_apply(const baseline *b, const run_record *run, result *r) {
    const result *earlier = g_hash_table_lookup(b->by_name, r->name);
    for (guint i = 0; i < r->findings->len; i++) {
        finding *f = result_finding(r, i);
        if (!finding_differs(f) || f->excuse != EXCUSE_NONE)
            continue;
        f->remark = g_strdup(novelty(b, run, &(sighting){r, f, ROLE_LEAD}, earlier));
        if (!f->remark)
            f->excuse = EXCUSE_KNOWN;
        else if (f->verdict == VERDICT_UNSETTLED && passed_before(earlier, f))
            f->excuse = EXCUSE_LOST;
    }
}

/* A scene of a higher level is not run, so it lacks even the lower levels' findings. */
static bool is_above(const result *r, level asked) {
    for (guint i = 0; i < r->findings->len; i++)
        if (result_finding(r, i)->level <= asked)
            return false;
    return true;
}

static void add_name(GPtrArray *names, const result *r, const finding *f) {
    char *name = f->check ? g_strdup(f->check->name)
                          : g_strdup_printf("%s (%s)", r->name, level_names[f->level]);
    if (names->len && g_str_equal(names->pdata[names->len - 1], name))
        g_free(name);
    else
        g_ptr_array_add(names, name);
}

static void compare_result(const run_record *run, const result *earlier, const result *r,
                           GPtrArray *vanished, GPtrArray *fixed) {
    for (guint i = 0; i < earlier->findings->len; i++) {
        const finding *old = result_finding(earlier, i);
        if (!finding_judged(old) || old->level > run->level ||
            (run->narrowed && !counterpart(r, old)))
            continue;
        const verdict now = verdict_on(r, old);
        const bool split = r && result_has_checks(r) && !result_has_checks(earlier);
        if (now == VERDICT_SKIP)
            add_name(vanished, earlier, old);
        else if (finding_differs(old) &&
                 (split ? result_verdict(r, LEVEL_CYCLE) : now) == VERDICT_PASS)
            add_name(fixed, earlier, old);
    }
}

void baseline_compare(const baseline *b, run_record *run) {
    g_autoptr(GHashTable) current = index_by_name(run);
    g_autoptr(GPtrArray) vanished = lines_new();
    g_autoptr(GPtrArray) fixed = lines_new();
    for (guint i = 0; i < b->run->results->len; i++) {
        const result *earlier = run_result(b->run, i);
        const result *r = g_hash_table_lookup(current, earlier->name);
        if (r ? result_verdict(r, LEVEL_CYCLE) == VERDICT_ERROR ||
                    (run->level < b->run->level && is_above(r, run->level))
              : run_is_partial(run) || run->narrowed)
            continue;
        compare_result(run, earlier, r, vanished, fixed);
    }
    g_autofree char *vanished_names = words_list(vanished, MOST_NAMED);
    g_autofree char *fixed_names = words_list(fixed, MOST_NAMED);
    if (vanished->len)
        run_add_problem(run, VERDICT_FAIL, "baseline", "no longer checked: %s", vanished_names);
    if (fixed->len)
        lines_add(run->remarks, "fixed since the baseline: %s", fixed_names);
    if (!b->run->has_values)
        lines_add(run->remarks,
                  "the baseline is from dotclock %s and lacks the wrong values, so it excuses "
                  "little; write a new one with --json",
                  b->run->version);
}
