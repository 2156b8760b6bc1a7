#include "report/review.h"

const char *const outcome_names[OUTCOME_COUNT] = {"SKIP",  "PASS",    "UNSETTLED", "WAIVED",
                                                  "KNOWN", "BLOCKED", "FAIL",      "ERROR"};

outcome finding_outcome(const finding *f) {
    static const outcome by_verdict[VERDICT_COUNT] = {OUTCOME_SKIP, OUTCOME_PASS, OUTCOME_UNSETTLED,
                                                      OUTCOME_FAIL, OUTCOME_ERROR};
    static const outcome by_excuse[] = {[EXCUSE_WAIVED] = OUTCOME_WAIVED,
                                        [EXCUSE_KNOWN] = OUTCOME_KNOWN,
                                        [EXCUSE_LOST] = OUTCOME_FAIL};
    return f->excuse == EXCUSE_NONE ? by_verdict[f->verdict] : by_excuse[f->excuse];
}

bool finding_counts(const run_record *run, const finding *f) {
    return f->level <= run->level || f->verdict == VERDICT_ERROR;
}

bool finding_pictured(const finding *f) {
    return finding_differs(f) &&
           (f->color || f->subject == SUBJECT_PIXELS || f->subject == SUBJECT_PINS);
}

bool result_checked_at(const result *r, level at) {
    bool checked = false;
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->level == at && at == LEVEL_CYCLE && f->verdict == VERDICT_SKIP && !f->check)
            return false;
        checked |= f->level == at && finding_judged(f);
    }
    return checked;
}

bool result_has_checks(const result *r) {
    for (guint i = 0; i < r->findings->len; i++)
        if (result_finding(r, i)->check)
            return true;
    return false;
}

bool outcome_fails(const run_record *run, outcome o) {
    return o >= OUTCOME_BLOCKED || (o == OUTCOME_UNSETTLED && run->strict);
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

/* SECTION_COUNT for a plain pass. */
static section section_of(const run_record *run, const finding *f) {
    static const section sections[OUTCOME_COUNT] = {
        [OUTCOME_SKIP] = SECTION_SKIPPED,   [OUTCOME_PASS] = SECTION_MEASURED,
        [OUTCOME_UNSETTLED] = SECTION_OPEN, [OUTCOME_WAIVED] = SECTION_WAIVED,
        [OUTCOME_KNOWN] = SECTION_KNOWN,    [OUTCOME_ERROR] = SECTION_ERRORS};
    if (!finding_counts(run, f))
        return finding_differs(f) ? SECTION_ABOVE : SECTION_COUNT;
    if (finding_differs(f) && outcome_fails(run, finding_outcome(f)))
        return SECTION_FAULTS;
    return f->verdict == VERDICT_PASS && (f->check || !f->summary) ? SECTION_COUNT
                                                                   : sections[finding_outcome(f)];
}

typedef struct {
    const run_record *run;
    section part;
} section_filter;

static bool is_in_section(const finding *f, const void *context) {
    const section_filter *filter = context;
    return section_of(filter->run, f) == filter->part;
}

/* One entry for each thing that is said; a measurement is its scene's own. */
static GPtrArray *group_by_summary(const run_record *run, section part) {
    GPtrArray *groups = faults_new();
    g_autoptr(GHashTable) by_summary = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->results->len; i++) {
        const result *r = run_result(run, i);
        for (guint j = 0; j < r->findings->len; j++) {
            const finding *f = result_finding(r, j);
            if (section_of(run, f) != part)
                continue;
            fault *group = g_hash_table_lookup(by_summary, finding_text(f));
            if (group && part != SECTION_MEASURED)
                g_array_append_vals(group->members, &(sighting){r, f, ROLE_ECHO}, 1);
            else
                g_hash_table_insert(by_summary, (void *)finding_text(f),
                                    faults_add(groups, (sighting){r, f, ROLE_LEAD}));
        }
    }
    return groups;
}

static void number_faults(review *v) {
    for (guint i = 0; i < v->sections[SECTION_FAULTS]->len; i++) {
        const GArray *members = review_entry(v, SECTION_FAULTS, i)->members;
        for (guint j = 0; j < members->len; j++) {
            const sighting *seen = sighting_at(members, j);
            g_hash_table_insert(v->numbers, (void *)seen->finding, GUINT_TO_POINTER(i + 1));
            if (seen->role == ROLE_BLOCKED)
                g_hash_table_add(v->waiting, (void *)seen->finding);
        }
    }
}

static unsigned row_of_rule(rule_id rule) {
    static const struct {
        const char *prefix;
        unsigned row;
    } rows[] = {{"time-", FEATURE_TIMING},
                {"bus-", FEATURE_BUS},
                {"enable-", FEATURE_ENABLE},
                {"text-", FEATURE_TEXT},
                {"affine-", FEATURE_AFFINE},
                {"reference-", FEATURE_AFFINE},
                {"bitmap-", FEATURE_BITMAP},
                {"sprite-affine", FEATURE_AFFINE_SPRITES},
                {"sprite-outside", FEATURE_AFFINE_SPRITES},
                {"sprite-budget", FEATURE_SPRITE_BUDGET},
                {"sprite-hblank-free", FEATURE_SPRITE_BUDGET},
                {"sprite-free-", FEATURE_SPRITE_BUDGET},
                {"sprite-window", FEATURE_WINDOWS},
                {"sprite-", FEATURE_SPRITES},
                {"window-", FEATURE_WINDOWS},
                {"mosaic-", FEATURE_MOSAIC},
                {"blend-", FEATURE_BLEND},
                {"green-", FEATURE_GREEN_SWAP}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_str_has_prefix(rule_names[rule], rows[i].prefix))
            return rows[i].row;
    return ROW_LAYERS;
}

uint32_t review_rows(const review *v, const sighting *seen) {
    const finding *f = seen->finding;
    const feature_set used = seen->result->features;
    if (v->has_checks)
        return 1U << ROW_ALL |
               1U << (finding_specific(f) ? row_of_rule(f->check->rule) : ROW_SCENES);
    /* Flags and reads say nothing about the layers that a scene happens to draw. */
    const feature_set own = used & (1U << FEATURE_TIMING | 1U << FEATURE_BUS);
    return 1U << ROW_ALL | (f->level != LEVEL_STATUS ? used : own ? own : 1U << FEATURE_TIMING);
}

static void add_score(review *v, const test_case *c) {
    const level at = c->seen.finding->level;
    const uint32_t rows = review_rows(v, &c->seen);
    if (c->outcome == OUTCOME_SKIP && at > v->run->level)
        return;
    for (unsigned row = 0; row < ROW_COUNT; row++) {
        if (!(rows >> row & 1))
            continue;
        score *cell = &v->card[row][at];
        cell->skipped += c->outcome == OUTCOME_SKIP;
        cell->checked += c->outcome != OUTCOME_SKIP;
        cell->passed += c->outcome == OUTCOME_PASS;
        cell->worst = graver(v->run, cell->worst, c->outcome);
    }
}

static void weigh(const review *v, test_case *c, const result *r, const finding *f, outcome o) {
    if (!c->seen.finding || gravity(v->run, o) > gravity(v->run, c->outcome))
        *c = (test_case){.seen = {r, f, ROLE_LEAD}, .outcome = o, .fault = review_number(v, f)};
}

static void add_case(review *v, const test_case *c) {
    g_array_append_vals(v->cases, c, 1);
    v->count[c->outcome]++;
    v->failed += outcome_fails(v->run, c->outcome) && c->outcome != OUTCOME_BLOCKED &&
                 c->outcome != OUTCOME_ERROR;
}

/* The case that a check's findings come to, or with NULL those of a scene with no checks. It is
 * scored at each level at which it has any, even above that of the run. */
static void add_findings(review *v, const result *r, const check *of, guint first) {
    test_case whole = {0}, by_level[LEVEL_COUNT] = {0};
    for (guint i = first; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->check != of)
            continue;
        const outcome o =
            g_hash_table_contains(v->waiting, f) ? OUTCOME_BLOCKED : finding_outcome(f);
        const bool in_part = o == OUTCOME_PASS && !of && !result_checked_at(r, f->level);
        weigh(v, &whole, r, f, finding_counts(v->run, f) ? o : OUTCOME_SKIP);
        weigh(v, &by_level[f->level], r, f, in_part ? OUTCOME_SKIP : o);
    }
    add_case(v, &whole);
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (by_level[at].seen.finding)
            add_score(v, &by_level[at]);
}

static void add_outside(review *v, const result *r) {
    test_case whole = {0};
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        const unsigned number = review_number(v, f);
        if (f->check || f->verdict <= VERDICT_PASS)
            continue;
        score *cell = &v->card[ROW_ALL][f->level];
        cell->worst = graver(v->run, cell->worst, finding_outcome(f));
        if (f->verdict == VERDICT_ERROR ||
            (number && review_entry(v, SECTION_FAULTS, number - 1)->lead.finding == f))
            weigh(v, &whole, r, f, finding_outcome(f));
    }
    if (!whole.seen.finding)
        return;
    whole.outside = true;
    v->outside += whole.outcome != OUTCOME_ERROR;
    add_case(v, &whole);
}

static void add_result(review *v, const result *r) {
    static const finding nothing = {.rule = RULE_COUNT, .summary = "nothing in it was judged"};
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    v->cycles += r->cycles;
    if (result_has_checks(r)) {
        g_hash_table_add(done, NULL);
        add_outside(v, r);
    }
    if (!r->findings->len)
        add_case(v, &(test_case){.seen = {r, &nothing, ROLE_LEAD}, .outcome = OUTCOME_SKIP});
    for (guint i = 0; i < r->findings->len; i++)
        if (g_hash_table_add(done, result_finding(r, i)->check))
            add_findings(v, r, result_finding(r, i)->check, i);
}

review *review_new(const run_record *run) {
    review *v = g_new(review, 1);
    *v = (review){.run = run,
                  .cases = g_array_new(false, false, sizeof(test_case)),
                  .numbers = g_hash_table_new(NULL, NULL),
                  .waiting = g_hash_table_new(NULL, NULL)};
    for (section part = 0; part < SECTION_COUNT; part++)
        v->sections[part] = part < SECTION_ERRORS
                                ? run_faults(run, is_in_section, &(section_filter){run, part})
                                : group_by_summary(run, part);
    number_faults(v);
    for (guint i = 0; i < run->results->len; i++)
        v->has_checks |= result_has_checks(run_result(run, i));
    for (guint i = 0; i < run->results->len; i++)
        add_result(v, run_result(run, i));
    v->passed = v->count[OUTCOME_PASS];
    v->blocked = v->count[OUTCOME_BLOCKED];
    v->errors = v->count[OUTCOME_ERROR];
    v->skipped = v->cases->len - v->passed - v->failed - v->blocked - v->errors;
    for (guint i = 0; i < run->problems->len; i++)
        ++*(run_problem_at(run, i)->verdict == VERDICT_ERROR ? &v->errors : &v->failed);
    return v;
}

void review_free(review *v) {
    for (section part = 0; part < SECTION_COUNT; part++)
        g_ptr_array_unref(v->sections[part]);
    g_hash_table_unref(v->numbers);
    g_hash_table_unref(v->waiting);
    g_array_unref(v->cases);
    g_free(v);
}

exit_status review_status(const review *v) {
    return v->errors ? STATUS_BROKEN : v->failed || v->blocked ? STATUS_MISMATCH : STATUS_AGREE;
}

bool review_has_row(const review *v, unsigned row) {
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (v->card[row][at].checked || v->card[row][at].skipped)
            return true;
    return false;
}
