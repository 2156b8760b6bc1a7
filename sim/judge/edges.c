/* The status level on the pins: when each flag and request changes, as a signed offset. */
#include "judge/edges.h"

#include "base/clock.h"

#include <stdlib.h>

enum {
    HBLANK_RISE = 1,
    MARGIN = 3 * DOTCLOCK_LINE_CYCLES,
    MOST_FAULTS = 4,
};

void edge_lists_sort(edge_lists *lists, const GArray *edges) {
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        const edge_kind *kind = &edge_kinds[k];
        lists->of[k] = g_array_new(false, false, sizeof(capture_edge));
        for (guint i = 0; i < edges->len; i++) {
            const capture_edge edge = g_array_index(edges, capture_edge, i);
            if (edge.pin == kind->pin && (edge.pin == PIN_VCOUNT || edge.value == kind->rising))
                g_array_append_val(lists->of[k], edge);
        }
    }
}

void edge_lists_draw(edge_lists *lists, const scene *s) {
    g_autofree player *p = player_new(s, DOTCLOCK_NO_WAIT_STATES);
    g_autoptr(capture) c = capture_new(0, false);
    dotclock_pins pins[DOTCLOCK_LINE_CYCLES];
    player_run(p, -MARGIN - 1, NULL);
    player_run(p, -MARGIN, &c->last);
    for (int64_t start = p->now; start < player_end(p) + MARGIN; start = p->now) {
        player_run(p, start + DOTCLOCK_LINE_CYCLES, pins);
        for (int i = 0; i < DOTCLOCK_LINE_CYCLES; i++)
            capture_cycle(c, start + i + MARGIN, &pins[i]); /* It ignores times before 0. */
    }
    for (guint i = 0; i < c->edges->len; i++)
        g_array_index(c->edges, capture_edge, i).time -= MARGIN;
    edge_lists_sort(lists, c->edges);
}

void edge_lists_clear(edge_lists *lists) {
    for (size_t k = 0; k < EDGE_KINDS; k++)
        g_clear_pointer(&lists->of[k], g_array_unref);
}

const capture_edge *edge_nearest(const GArray *list, int64_t time, int64_t reach) {
    const capture_edge *edges = (const capture_edge *)list->data;
    size_t low = 0, high = list->len;
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        *(edges[middle].time <= time ? &low : &high) = middle;
    }
    if (high < list->len && edges[high].time - time < llabs(edges[low].time - time))
        low = high;
    return list->len && llabs(edges[low].time - time) <= reach ? &edges[low] : NULL;
}

void edge_allow_open_rule(const trial *t, pin_id pin, finding *f) {
    if ((pin == PIN_VMATCH || pin == PIN_IRQ_VCOUNT) && t->scene->rules[RULE_TIME_MATCH_WRITE])
        trial_allow_open_rule(t, f);
}

/* Edges that are wrong in the same way. */
typedef enum { FAULT_OFFSET, FAULT_MISSING, FAULT_EXTRA, FAULT_VALUE } fault_kind;

typedef struct {
    fault_kind kind;
    int64_t offset;
    size_t count;
    int64_t first, last; /* On the reference's side, but for extra ones. */
} slip;

typedef struct {
    GArray *faults;
    size_t compared;
    int64_t usual; /* The offset of most. */
} comparison;

static void add_fault(comparison *c, fault_kind kind, int64_t offset, int64_t time) {
    c->compared++;
    for (guint i = 0; i < c->faults->len; i++) {
        slip *known = &g_array_index(c->faults, slip, i);
        if (known->kind == kind && known->offset == offset) {
            known->count++;
            known->last = time;
            return;
        }
    }
    const slip first = {kind, offset, 1, time, time};
    g_array_append_val(c->faults, first);
}

/* Two edges are a pair if each is the nearest to the other, once `own` is moved by `lead`. */
static const capture_edge *partner(const capture_edge *edge, const GArray *own, const GArray *other,
                                   int64_t lead) {
    const capture_edge *near = edge_nearest(other, edge->time + lead, MARGIN);
    return near && edge_nearest(own, near->time - lead, MARGIN) == edge ? near : NULL;
}

static int by_count(const void *first, const void *second) {
    const size_t a = ((const slip *)first)->count, b = ((const slip *)second)->count;
    return (a < b) - (a > b);
}

/* Pairs each of the core's edges with the reference's that is nearest to `lag` cycles before it. */
static comparison pair_up(const GArray *expected, const GArray *actual, int64_t end, int64_t lag) {
    comparison c = {.faults = g_array_new(false, false, sizeof(slip))};
    for (guint i = 0; i < actual->len; i++) {
        const capture_edge *edge = &g_array_index(actual, capture_edge, i);
        const capture_edge *pair = partner(edge, actual, expected, -lag);
        /* Outside the run the core has no edge that could be the nearer partner. */
        if (!pair || ((pair->time < 0 || pair->time >= end) &&
                      llabs(edge->time - lag - pair->time) > DOTCLOCK_LINE_CYCLES / 2))
            add_fault(&c, FAULT_EXTRA, 0, edge->time);
        else if (pair->value != edge->value)
            add_fault(&c, FAULT_VALUE, 0, pair->time);
        else
            add_fault(&c, FAULT_OFFSET, edge->time - pair->time, pair->time);
    }
    g_array_sort(c.faults, by_count);
    c.usual = c.faults->len ? g_array_index(c.faults, slip, 0).offset : 0;
    for (guint i = 0; i < expected->len; i++) {
        const capture_edge *edge = &g_array_index(expected, capture_edge, i);
        const int64_t due = edge->time + c.usual;
        if (MIN(due, edge->time) >= 0 && MAX(due, edge->time) < end &&
            !partner(edge, expected, actual, lag))
            add_fault(&c, FAULT_MISSING, 0, edge->time);
    }
    return c;
}

/* What comes on every line pairs up a line apart too, and only its first and last tell which is
 * meant. */
static comparison compare_kind(const GArray *expected, const GArray *actual, int64_t end) {
    comparison best = pair_up(expected, actual, end, 0);
    const int64_t nearest = best.usual;
    for (int lines = -1; lines <= 1 && best.faults->len > 1; lines += 2) {
        const comparison other =
            pair_up(expected, actual, end, nearest + lines * DOTCLOCK_LINE_CYCLES);
        const bool whole = other.faults->len == 1 && other.usual;
        g_array_unref(whole ? best.faults : other.faults);
        best = whole ? other : best;
    }
    return best;
}

static finding *report_fault(trial *t, const edge_kind *kind, const slip *wrong, size_t of) {
    static const char *const keys[] = {NULL, "missing", "extra", "value"};
    static const char *const words[] = {NULL, "less often than on the console",
                                        "more often than on the console", "to a wrong value"};
    g_autofree char *cause = wrong->kind == FAULT_OFFSET
                                 ? g_strdup_printf("edge:%s:%+" PRId64, kind->name, wrong->offset)
                                 : g_strdup_printf("edge:%s:%s", kind->name, keys[wrong->kind]);
    const int64_t time = MAX(0, wrong->first + MIN(0, wrong->offset));
    finding *f = trial_mismatch(t, LEVEL_STATUS, VERDICT_FAIL, (judge_spot){.time = time},
                                wrong->count, cause, "%s %s %s", kind->noun, kind->verb,
                                wrong->kind == FAULT_OFFSET ? phrase_offset(wrong->offset).text
                                                            : words[wrong->kind]);
    finding_note(f, "%zu of %s, %s %s%s%s", wrong->count, phrase_count(of, "edge").text,
                 wrong->count > 1 ? "from" : "at", time_format(wrong->first).text,
                 wrong->count > 1 ? " to " : "",
                 wrong->count > 1 ? time_format(wrong->last).text : "");
    finding_note(f, "rule %s (grade %c): %s", rule_names[kind->rule], rule_grade(kind->rule),
                 rule_statement(kind->rule));
    edge_allow_open_rule(t, kind->pin, f);
    return f;
}

/* Time is anchored on VCOUNT, but an author who counts from HBLANK sees the same slip there. */
static void note_from_hblank(finding *f, size_t k, const comparison *all) {
    const int64_t base = all[HBLANK_RISE].usual;
    if (!base)
        return;
    const edge_kind *kind = &edge_kinds[k == HBLANK_RISE ? 0 : k];
    finding_note(f, "counted from the rise of HBLANK, %s %s %s", kind->noun, kind->verb,
                 phrase_offset((k == HBLANK_RISE ? all[0].usual : all[k].usual) - base).text);
}

static bool report_kind(trial *t, size_t k, const comparison *all) {
    size_t reported = 0;
    for (guint i = 0; i < all[k].faults->len && reported < MOST_FAULTS; i++) {
        const slip *wrong = &g_array_index(all[k].faults, slip, i);
        if (wrong->kind == FAULT_OFFSET && !wrong->offset)
            continue;
        finding *f = report_fault(t, &edge_kinds[k], wrong, all[k].compared);
        if (i == 0 && wrong->kind == FAULT_OFFSET)
            note_from_hblank(f, k, all);
        reported++;
    }
    return reported;
}

/* A flag that never changes has no edge to be wrong. */
static bool report_stuck(trial *t, const edge_kind *kind) {
    const uint32_t expected = pin_get(&t->expected->last, kind->pin);
    if (pin_get(&t->actual->last, kind->pin) == expected)
        return false;
    g_autofree char *cause = g_strdup_printf("edge:%s:stuck", pin_names[kind->pin]);
    trial_mismatch(t, LEVEL_STATUS, VERDICT_FAIL, (judge_spot){0}, 1, cause,
                   "%s stays %s throughout", kind->noun, expected ? "low" : "high");
    return true;
}

static bool has_edges(const capture *c, pin_id pin) {
    for (guint i = 0; i < c->edges->len; i++)
        if (g_array_index(c->edges, capture_edge, i).pin == pin)
            return true;
    return false;
}

bool edges_agree(trial *t, const edge_lists *expected, size_t *compared) {
    g_auto(edge_lists) actual = {0};
    edge_lists_sort(&actual, t->actual->edges);
    comparison all[EDGE_KINDS];
    for (size_t k = 0; k < EDGE_KINDS; k++)
        all[k] = compare_kind(expected->of[k], actual.of[k], time_at(t->scene->frames, 0, 0));
    bool agree = true;
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        const edge_kind *kind = &edge_kinds[k];
        if (!trial_has_pin(t, kind->pin) || t->device->supplied[kind->rule])
            continue;
        *compared += all[k].compared;
        agree &= !report_kind(t, k, all);
        if (kind->rising && !has_edges(t->expected, kind->pin) && !has_edges(t->actual, kind->pin))
            agree &= !report_stuck(t, kind);
    }
    for (size_t k = 0; k < EDGE_KINDS; k++)
        g_array_unref(all[k].faults);
    return agree;
}
