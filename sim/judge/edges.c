/* The status level on the pins: when each flag and request changes, as a signed offset. */
#include "judge/edges.h"

#include "base/clock.h"
#include "judge/wording.h"

enum { VCOUNT_CHANGE, HBLANK_RISE }; /* In edge_kinds. */
enum { MOST_CAUSES = 4, KIND_BITS = 4 };

/* How an edge is wrong: by an offset in cycles, or in one of these ways. */
enum { SLIP_MISSING = 1 << 20, SLIP_EXTRA, SLIP_VALUE, SLIP_STUCK, SLIP_ERRATIC };

typedef struct {
    int64_t time; /* The reference's, but for an extra one. */
    int64_t slip;
} edge_pair;

typedef struct {
    int64_t slip;
    size_t count;
} slip_count;

/* Of one kind. */
typedef struct {
    GArray *pairs; /* Of edge_pair. */
    GArray *slips; /* Of slip_count, the commonest first. */
    int64_t usual; /* The offset of most. */
} pairing;

static void pairing_clear(pairing *p) {
    g_array_unref(p->pairs);
    g_array_unref(p->slips);
}

static guint slip_rank(const pairing *p, int64_t slip) {
    guint rank = 0;
    while (rank < p->slips->len && g_array_index(p->slips, slip_count, rank).slip != slip)
        rank++;
    return rank;
}

static void add_pair(pairing *p, int64_t time, int64_t slip) {
    g_array_append_vals(p->pairs, &(edge_pair){time, slip}, 1);
    const guint rank = slip_rank(p, slip);
    if (rank == p->slips->len)
        g_array_append_vals(p->slips, &(slip_count){slip, 0}, 1);
    g_array_index(p->slips, slip_count, rank).count++;
}

/* Two edges are a pair if each is the nearest to the other, once `own` is moved by `lead`. */
static const capture_edge *partner(const capture_edge *edge, const GArray *own, const GArray *other,
                                   int64_t lead) {
    const capture_edge *near = edge_nearest(other, edge->time + lead, EDGE_REACH);
    return near && edge_nearest(own, near->time - lead, EDGE_REACH) == edge ? near : NULL;
}

static int by_count(const void *first, const void *second) {
    const size_t a = ((const slip_count *)first)->count, b = ((const slip_count *)second)->count;
    return (a < b) - (a > b);
}

/* Pairs each of the core's edges with the reference's that is nearest to `lag` cycles before it. */
static pairing pair_up(const comparison *c, const GArray *expected, const GArray *actual,
                       int64_t lag) {
    const int64_t begin = MAX(c->actual->window.edges_from, 0), end = c->end;
    pairing p = {g_array_new(false, false, sizeof(edge_pair)),
                 g_array_new(false, false, sizeof(slip_count)), 0};
    for (guint i = 0; i < actual->len; i++) {
        const capture_edge *edge = &g_array_index(actual, capture_edge, i);
        const capture_edge *pair = partner(edge, actual, expected, -lag);
        /* Outside the run the core has no edge that could be the nearer partner. */
        if (!pair || ((pair->time < 0 || pair->time >= end) &&
                      llabs(edge->time - lag - pair->time) > DOTCLOCK_LINE_CYCLES / 2))
            add_pair(&p, edge->time, SLIP_EXTRA);
        else
            add_pair(&p, pair->time,
                     pair->value == edge->value ? edge->time - pair->time : SLIP_VALUE);
    }
    g_array_sort(p.slips, by_count);
    if (p.slips->len && g_array_index(p.slips, slip_count, 0).slip < SLIP_MISSING)
        p.usual = g_array_index(p.slips, slip_count, 0).slip;
    for (guint i = 0; i < expected->len; i++) {
        const capture_edge *edge = &g_array_index(expected, capture_edge, i);
        const int64_t due = edge->time + p.usual;
        if (MIN(due, edge->time) >= begin && MAX(due, edge->time) < end &&
            !partner(edge, expected, actual, lag))
            add_pair(&p, edge->time, SLIP_MISSING);
    }
    return p;
}

/* What comes on every line pairs up a line apart too, and only its first and last tell which is
 * meant. */
static pairing pair_kind(const comparison *c, const GArray *expected, const GArray *actual) {
    pairing best = pair_up(c, expected, actual, 0);
    const int64_t nearest = best.usual;
    for (int lines = -1; lines <= 1 && best.slips->len > 1; lines += 2) {
        pairing other = pair_up(c, expected, actual, nearest + lines * DOTCLOCK_LINE_CYCLES);
        const bool whole = other.slips->len == 1 && other.usual;
        pairing_clear(whole ? &best : &other);
        best = whole ? other : best;
    }
    return best;
}

cause cause_of_offset(const edge_kind *kind, int64_t offset) {
    return cause_new(kind->rule, "edge:%s:%+" PRId64, kind->name, offset);
}

static cause cause_of_slip(const edge_kind *kind, int64_t slip) {
    static const char *const keys[] = {"missing", "extra", "value", "stuck", "erratic"};
    if (slip < SLIP_MISSING)
        return cause_of_offset(kind, slip);
    return cause_new(kind->rule, "edge:%s:%s",
                     slip == SLIP_STUCK ? pin_names[kind->pin] : kind->name,
                     keys[slip - SLIP_MISSING]);
}

/* `first.expected` holds the kind, and `first.actual` the slip. */
static void blame(comparison *c, size_t k, edge_pair pair, int64_t named) {
    const edge_kind *kind = &edge_kinds[k];
    const cause why = cause_of_slip(kind, named);
    const bool moved = pair.slip < SLIP_MISSING, throughout = pair.slip == SLIP_STUCK;
    const difference d = {
        SUBJECT_EDGES,
        LEVEL_STATUS,
        pair.slip <= SLIP_EXTRA ? open_edge(c->open, kind, pair.time, moved ? pair.slip : 0)
                                : RULE_COUNT,
        {MAX(0, pair.time + MIN(0, pair.slip)), (uint32_t)k, (uint32_t)named, 0, 0},
        {(uint64_t)(pair.time + EDGE_REACH) << KIND_BITS | k, (uint64_t)pair.slip}};
    const bool also_falls = throughout && k + 1 < EDGE_KINDS && !edge_kinds[k + 1].rising;
    comparison_blame(c, &why, &d, pair.time, throughout ? c->end : pair.time,
                     (also_falls ? 3U : 1U) << k);
}

static int64_t time_of(const finding *f, size_t index) {
    return (int64_t)(g_array_index(f->wrong, wrong_output, index).place >> KIND_BITS) - EDGE_REACH;
}

static void describe(const comparison *c, finding *f, const void *context) {
    static const char *const words[] = {"less often than on the console",
                                        "more often than on the console", "to a wrong value", NULL,
                                        "at other wrong times"};
    const pairing *all = context;
    const size_t k = f->first.expected;
    const edge_kind *kind = &edge_kinds[k];
    const int64_t slip = (int32_t)f->first.actual;
    if (slip == SLIP_STUCK) {
        f->summary =
            sentence_case(g_strdup_printf("%s stays %s throughout.", kind->noun,
                                          pin_get(&c->actual->last, kind->pin) ? "high" : "low"));
        return;
    }
    const bool several = f->wrong->len > 1;
    f->summary = sentence_case(g_strdup_printf(
        "%s %s %s: %s %s %s%s%s.", kind->noun, kind->verb,
        slip < SLIP_MISSING ? phrase_offset(slip).text : words[slip - SLIP_MISSING],
        phrase_count(f->extent, "edge").text, several ? "from" : "at",
        scene_time_format(c->scene, time_of(f, 0)).text, several ? " to " : "",
        several ? scene_time_format(c->scene, time_of(f, f->wrong->len - 1)).text : ""));
    /* Time is anchored on VCOUNT, but an author who counts from HBLANK sees the same fault there.
     */
    const size_t other = k == HBLANK_RISE ? VCOUNT_CHANGE : k;
    if (comparison_has_pin(c, edge_kinds[other].pin) && all[HBLANK_RISE].usual &&
        slip == all[k].usual)
        lines_add(f->notes, "counted from the rise of HBLANK, %s %s %s", edge_kinds[other].noun,
                  edge_kinds[other].verb,
                  phrase_offset(all[other].usual - all[HBLANK_RISE].usual).text);
}

/* The level that a flag keeps for as long as the core is watched, or -1 if it changes. */
static int steady_level(const comparison *c, const capture *side, pin_id pin) {
    for (guint i = 0; i < side->edges->len; i++) {
        const capture_edge edge = g_array_index(side->edges, capture_edge, i);
        if (edge.pin == pin && edge.time >= c->actual->window.edges_from)
            return edge.time < c->end ? -1 : !edge.value;
    }
    return (int)pin_get(&side->last, pin);
}

/* A flag that never changes has no edge to be wrong. */
static bool is_stuck(const comparison *c, size_t k) {
    const pin_id pin = edge_kinds[k].pin;
    const int expected = steady_level(c, c->expected, pin),
              actual = steady_level(c, c->actual, pin);
    return edge_kinds[k].rising && pin != PIN_VCOUNT && MIN(expected, actual) >= 0 &&
           expected != actual;
}

size_t compare_edges(comparison *c, const edge_lists *expected) {
    g_auto(edge_lists) actual = {0};
    edge_lists_sort(&actual, c->actual->edges, c->end);
    pairing all[EDGE_KINDS];
    size_t compared = 0;
    for (size_t k = 0; k < EDGE_KINDS; k++) {
        const edge_kind *kind = &edge_kinds[k];
        all[k] = pair_kind(c, expected->of[k], actual.of[k]);
        if (!comparison_has_pin(c, kind->pin) || c->device->supplied[kind->rule])
            continue;
        for (guint i = 0; i < all[k].pairs->len; i++) {
            const edge_pair pair = g_array_index(all[k].pairs, edge_pair, i);
            const bool rare =
                pair.slip < SLIP_MISSING && slip_rank(&all[k], pair.slip) >= MOST_CAUSES;
            compared += comparison_judges(c, pair.time);
            if (pair.slip && pair.time + MIN(pair.slip, 0) >= c->actual->window.edges_from)
                blame(c, k, pair, rare ? SLIP_ERRATIC : pair.slip);
        }
        if (is_stuck(c, k))
            blame(c, k,
                  (edge_pair){MAX(MAX(c->actual->window.from, c->actual->window.edges_from), 0),
                              SLIP_STUCK},
                  SLIP_STUCK);
    }
    comparison_describe(c, SUBJECT_EDGES, describe, all);
    for (size_t k = 0; k < EDGE_KINDS; k++)
        pairing_clear(&all[k]);
    return compared;
}
