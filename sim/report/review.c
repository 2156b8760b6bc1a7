#include "report/review.h"

const char *const outcome_names[OUTCOME_COUNT] = {"SKIP",  "PASS", "UNSETTLED", "WAIVED",
                                                  "KNOWN", "FAIL", "ERROR"};

outcome finding_outcome(const finding *f) {
    static const outcome outcomes[VERDICT_COUNT] = {OUTCOME_SKIP, OUTCOME_PASS, OUTCOME_UNSETTLED,
                                                    OUTCOME_FAIL, OUTCOME_ERROR};
    if (f->excuse == EXCUSE_NONE)
        return outcomes[f->verdict];
    return f->excuse == EXCUSE_WAIVED ? OUTCOME_WAIVED : OUTCOME_KNOWN;
}

bool finding_counts(const run_record *run, const finding *f) {
    return f->level <= run->level || f->verdict == VERDICT_ERROR;
}

bool finding_pictured(const finding *f) {
    return finding_differs(f) && f->level != LEVEL_STATUS && f->level != LEVEL_WAIT;
}

bool result_checked_at(const result *r, level at) {
    bool checked = false;
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->level == at && at == LEVEL_CYCLE && f->verdict == VERDICT_SKIP)
            return false;
        checked |= f->level == at && (f->verdict == VERDICT_PASS || finding_differs(f));
    }
    return checked;
}

bool outcome_fails(const run_record *run, outcome o) {
    return o >= OUTCOME_FAIL || (o == OUTCOME_UNSETTLED && run->strict);
}

/* Under --strict, an excused failure must not hide an unsettled finding beside it. */
static unsigned gravity(const run_record *run, outcome o) {
    return outcome_fails(run, o) * OUTCOME_COUNT + o;
}

static outcome graver(const run_record *run, outcome a, outcome b) {
    return gravity(run, a) > gravity(run, b) ? a : b;
}

outcome result_outcome(const run_record *run, const result *r) {
    outcome worst = OUTCOME_SKIP;
    for (guint i = 0; i < r->findings->len; i++)
        if (finding_counts(run, result_finding(r, i)))
            worst = graver(run, worst, finding_outcome(result_finding(r, i)));
    return worst;
}

bool result_outcome_at(const run_record *run, const result *r, level at, outcome *worst) {
    bool present = false;
    *worst = OUTCOME_SKIP;
    for (guint i = 0; i < r->findings->len; i++) {
        if (result_finding(r, i)->level == at) {
            present = true;
            *worst = graver(run, *worst, finding_outcome(result_finding(r, i)));
        }
    }
    if (*worst == OUTCOME_PASS && !result_checked_at(r, at))
        *worst = OUTCOME_SKIP;
    return present;
}

/* Flags and reads say nothing about the layers that a scene happens to draw. */
feature_set result_rows(const result *r, level at) {
    const feature_set own = r->features & (1U << FEATURE_TIMING | 1U << FEATURE_BUS);
    return at != LEVEL_STATUS ? r->features : own ? own : 1U << FEATURE_TIMING;
}

static void score_level(review *v, const result *r, level at) {
    outcome worst = OUTCOME_SKIP;
    if (!result_outcome_at(v->run, r, at, &worst) || (worst == OUTCOME_SKIP && at > v->run->level))
        return;
    for (unsigned row = 0; row <= ALL_FEATURES; row++) {
        if (row != ALL_FEATURES && !(result_rows(r, at) >> row & 1))
            continue;
        score *cell = &v->card[row][at];
        cell->scenes++;
        cell->checked += worst != OUTCOME_SKIP;
        cell->passed += worst == OUTCOME_PASS;
        if (graver(v->run, cell->worst, worst) != cell->worst) {
            cell->worst = worst;
            cell->at_worst = 0;
        }
        cell->at_worst += worst == cell->worst;
    }
}

static void group_free(void *data) {
    cause_group *group = data;
    g_array_unref(group->sightings);
    g_free(group);
}

/* An ERROR's summary is all that tells one break from another, and a waiver's reason is shown
 * once for a group, so those are part of the key. */
static char *group_key(const run_record *run, const result *r, const finding *f) {
    const char *detail = f->excuse == EXCUSE_WAIVED    ? f->remark
                         : f->verdict == VERDICT_ERROR ? f->summary
                                                       : NULL;
    return g_strdup_printf("%d %d %s\n%s", finding_outcome(f), finding_counts(run, f),
                           f->cause && f->verdict != VERDICT_PASS ? f->cause : r->name,
                           detail ? detail : "");
}

static void add_to_group(review *v, GHashTable *by_key, const result *r, const finding *f) {
    g_autofree char *key = group_key(v->run, r, f);
    cause_group *group = g_hash_table_lookup(by_key, key);
    if (!group) {
        group = g_new(cause_group, 1);
        *group = (cause_group){finding_outcome(f), finding_counts(v->run, f),
                               g_array_new(false, false, sizeof(sighting))};
        g_ptr_array_add(v->groups, group);
        g_hash_table_insert(by_key, g_steal_pointer(&key), group);
    } else if (group_sighting(group, group->sightings->len - 1)->result == r) {
        return;
    }
    const sighting seen = {r, f};
    g_array_append_val(group->sightings, seen);
}

/* The lowest level shows a fault most plainly, and a scene with few features shows little else. */
static int compare_sightings(const void *first, const void *second) {
    const sighting *a = first, *b = second;
    if (a->finding->level != b->finding->level)
        return (int)a->finding->level - (int)b->finding->level;
    return __builtin_popcount(a->result->features) - __builtin_popcount(b->result->features);
}

static int compare_groups(const void *first, const void *second, void *run) {
    const cause_group *a = *(cause_group *const *)first, *b = *(cause_group *const *)second;
    if (a->counts != b->counts)
        return b->counts - a->counts;
    if (a->outcome != b->outcome)
        return (int)gravity(run, b->outcome) - (int)gravity(run, a->outcome);
    const level a_level = group_sighting(a, 0)->finding->level;
    const level b_level = group_sighting(b, 0)->finding->level;
    return a_level != b_level ? (int)a_level - (int)b_level
                              : (int)b->sightings->len - (int)a->sightings->len;
}

static void group_findings(review *v) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < v->run->results->len; i++) {
        const result *r = run_result(v->run, i);
        for (guint j = 0; j < r->findings->len; j++) {
            const finding *f = result_finding(r, j);
            if (f->verdict != VERDICT_PASS || f->summary)
                add_to_group(v, by_key, r, f);
        }
    }
    /* GLib's sorts are stable, so ties stay in the order of the scenes. */
    for (guint i = 0; i < v->groups->len; i++)
        g_array_sort(((cause_group *)g_ptr_array_index(v->groups, i))->sightings,
                     compare_sightings);
    g_ptr_array_sort_with_data(v->groups, compare_groups, (void *)v->run);
}

review *review_new(const run_record *run) {
    review *v = g_new0(review, 1);
    v->run = run;
    v->groups = g_ptr_array_new_with_free_func(group_free);
    for (guint i = 0; i < run->results->len; i++) {
        const result *r = run_result(run, i);
        const outcome o = result_outcome(run, r);
        v->scenes[o]++;
        v->failed += outcome_fails(run, o);
        v->cycles += r->cycles;
        for (level at = 0; at < LEVEL_COUNT; at++)
            score_level(v, r, at);
    }
    v->passed = v->scenes[OUTCOME_PASS];
    v->skipped = run->results->len - v->passed - v->failed;
    v->errors = v->scenes[OUTCOME_ERROR];
    for (guint i = 0; i < run->problems->len; i++) {
        v->failed++;
        v->errors += run_problem_at(run, i)->verdict == VERDICT_ERROR;
    }
    group_findings(v);
    return v;
}

void review_free(review *v) {
    g_ptr_array_unref(v->groups);
    g_free(v);
}

exit_status review_status(const review *v) {
    return v->errors ? STATUS_BROKEN : v->failed ? STATUS_MISMATCH : STATUS_AGREE;
}

bool review_has_row(const review *v, unsigned row) {
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (v->card[row][at].scenes)
            return true;
    return false;
}
