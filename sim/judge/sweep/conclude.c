#include "judge/sweep/conclude.h"

#include "base/clock.h"
#include "judge/comparison.h"
#include "judge/wording.h"
#include "trace/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEARCH_CYCLES = 20,  /* Wider than the gap between two writes. */
    BLIND_CYCLES = 64,   /* Where a counter overruns, even the reference has no fixed cycle. */
    LONGEST_DELAY = 200, /* Further off, a core has a sampling point of its own. */
    SPARSE_CYCLES = 8,   /* Less than the gap between writes that are not crowded. */
    NEAR_CYCLES = 12,    /* So close to H-blank or to the line's start is at it. */
};
static const double same_pace = 0.15;

static bool model_matches(const experiment *e, unsigned variants, int delay) {
    g_autofree picture *drawn = picture_new();
    experiment_draw(e, variants, delay, drawn);
    return memcmp(drawn, &e->actual, sizeof *drawn) == 0;
}

static bool has_cycles(const sampling *s) {
    return s->shape == SHAPE_ONCE || s->shape == SHAPE_PACED;
}

static bool same_shape(const measurement *m) {
    return has_cycles(&m->core) && m->core.shape == m->reference.shape &&
           fabs(m->core.pace - m->reference.pace) < same_pace;
}

/* A core that samples sooner takes a write later. */
static int rough_delay(const measurement *m) {
    const double centre = DOTCLOCK_WIDTH / 2.0;
    return (int)lround(m->reference.start - m->core.start +
                       centre * (m->reference.pace - m->core.pace));
}

/* Tries every `stride`th delay, and finds all those next to the first that matches. */
static void search_delays(const experiment *e, unsigned variants, cycle_range within, int stride,
                          measurement *out) {
    int delay = within.first;
    while (delay <= within.last && !model_matches(e, variants, delay))
        delay += stride;
    if (delay > within.last)
        return;
    out->delayed = true;
    out->delays = (cycle_range){delay, delay};
    while (out->delays.first > within.first && model_matches(e, variants, out->delays.first - 1))
        out->delays.first--;
    while (out->delays.last < within.last && model_matches(e, variants, out->delays.last + 1))
        out->delays.last++;
}

void measure(const experiment *e, unsigned variants, measurement *out) {
    const bool is_second_look = out->delayed;
    const cycle_range earlier = out->delays;
    sampling_measure(e, &e->actual, &out->core);
    out->delayed = model_matches(e, variants, 0);
    out->delays = (cycle_range){0, 0};
    if (!out->delayed && is_second_look)
        search_delays(e, variants, earlier, 1, out);
    if (out->delayed)
        return;
    const bool erratic = out->core.shape == SHAPE_ERRATIC;
    const int rough = same_shape(out) ? rough_delay(out) : 0;
    if (same_shape(out) && abs(rough) <= LONGEST_DELAY)
        search_delays(e, variants, (cycle_range){rough - SEARCH_CYCLES, rough + SEARCH_CYCLES}, 1,
                      out);
    else if (erratic && (out->reference.shape == SHAPE_ERRATIC || probe_moves_edge(e->probe)))
        search_delays(e, variants, (cycle_range){-BLIND_CYCLES, BLIND_CYCLES}, 1, out);
    if (!out->delayed && erratic && probe_moves_edge(e->probe))
        search_delays(e, variants, (cycle_range){0, DOTCLOCK_LINE_CYCLES}, SPARSE_CYCLES, out);
}

bool measurement_is_vague(const measurement *m) {
    const cycle_range range = m->delayed ? m->delays : m->core.once;
    const bool once =
        m->core.shape == SHAPE_ONCE || (m->delayed && m->reference.shape == SHAPE_ONCE);
    return once && range.first < range.last;
}

int measurement_focus(const measurement *m) {
    return m->core.shape == SHAPE_ONCE ? m->core.once.last
                                       : m->reference.once.last - m->delays.first;
}

static bool is_near(cycle_range r, int cycle) {
    return r.first <= cycle + NEAR_CYCLES && r.last >= cycle - NEAR_CYCLES;
}

static const char *line_words(int64_t line) {
    return line == 0    ? ""
           : line == -1 ? " of the line before"
           : line > 0   ? " of the line after"
                        : ", two or more lines before";
}

static void append_once(GString *text, cycle_range r) {
    const moment at = time_split(r.first);
    const int64_t line = (r.first - (int64_t)at.cycle) / DOTCLOCK_LINE_CYCLES;
    const cycle_range own = {(int)at.cycle, (int)at.cycle + r.last - r.first};
    g_string_append_printf(text, "sampled once per line, %s",
                           is_near(own, DOTCLOCK_CYCLE_HBLANK) ? "at H-blank, "
                           : is_near(r, 0)                     ? "at its start, "
                                                               : "");
    if (own.first == own.last)
        g_string_append_printf(text, "in cycle %d%s", own.first, line_words(line));
    else
        g_string_append_printf(text, "in one of cycles %d-%d%s", own.first, own.last,
                               line_words(line));
}

static char *shape_words(const sampling *s) {
    static const char *const plain[] = {
        [SHAPE_GARBLED] = "the picture is wrong even while nothing is written, so run cosim first",
        [SHAPE_DEAF] = "writes have no effect",
        [SHAPE_ERRATIC] = "sampled in no fixed cycle"};
    GString *text = g_string_new(has_cycles(s) ? "" : plain[s->shape]);
    if (s->shape == SHAPE_ONCE)
        append_once(text, s->once);
    if (s->shape == SHAPE_PACED) {
        const int64_t start = lround(s->start), cycle = time_split(start).cycle;
        g_string_printf(text, "read at %.1f cycles per pixel, from about cycle %" PRId64 "%s",
                        s->pace, cycle, line_words((start - cycle) / DOTCLOCK_LINE_CYCLES));
    }
    return g_string_free(text, false);
}

static char *core_words(const measurement *m) {
    const cycle_range d = m->delays;
    if (m->delayed && d.first == d.last)
        return g_strconcat("sampled ", phrase_offset(d.first).text, NULL);
    if (m->delayed)
        return g_strdup_printf("sampled %d to %s", MIN(abs(d.first), abs(d.last)),
                               phrase_offset(d.first > 0 ? d.last : d.first).text);
    if (same_shape(m) && m->core.shape == SHAPE_PACED)
        return g_strdup_printf("sampled about %s, but not just as the reference is",
                               phrase_offset(rough_delay(m)).text);
    return shape_words(&m->core);
}

static char *core_cause(const probe *p, const measurement *m) {
    static const char *const keys[] = {"garbled", "no-effect", "erratic", "once-per-line", "pace"};
    if (m->delayed && m->delays.first == m->delays.last)
        return g_strdup_printf("sweep:%s:%+d", p->name, m->delays.first);
    return g_strdup_printf("sweep:%s:%s", p->name,
                           !m->delayed           ? keys[m->core.shape]
                           : m->delays.first > 0 ? "late"
                                                 : "early");
}

/* The open sampling point that governs all the bits that the probe changes, or NULL. */
static const open_point *open_point_of(const probe *p) {
    for (const open_point *point = open_points; point < open_points + OPEN_POINTS; point++)
        if (point->move.kind == MOVE_BY && p->address - point->move.address < point->move.bytes &&
            !((p->values[0] ^ p->values[1]) & ~point->move.bits))
            return point;
    return NULL;
}

static bool is_unsettled(const probe *p, const measurement *m) {
    const open_point *point = open_point_of(p);
    if (!point)
        return rule_grade(p->rule) == 'O';
    return m->delayed && m->delays.first <= point->latest && m->delays.last >= point->earliest;
}

static void note_reasons(finding *f, const experiment *e, unsigned variants, const measurement *m) {
    g_autofree char *reference = shape_words(&m->reference);
    if (m->delayed)
        lines_add(f->notes,
                  "the core draws just what the reference does if each write comes that much %s",
                  m->delays.first > 0 ? "later" : "sooner");
    else if (m->core.shape == SHAPE_DEAF && probe_moves_edge(e->probe))
        lines_add(f->notes, "each write is for the next line, so they may only be a line late");
    else if (!m->controlled && m->core.shape != SHAPE_GARBLED)
        lines_add(f->notes, "sweep it alone to rule out a fault in the still picture");
    lines_add(f->notes, "reference: %s", reference);
    const open_point *point = open_point_of(e->probe);
    if (point)
        lines_add(f->notes, "the sources allow only a delay of %d to %d cycles (%s)",
                  point->earliest, point->latest, rule_names[point->rule]);
    for (unsigned index = 0; index < DOTCLOCK_VARIANTS; index++)
        if (model_matches(e, variants | 1U << index, 0))
            lines_add(f->notes, "%s", cause_of_variant(index).explanation);
}

result *conclude(const experiment *e, unsigned variants, const measurement *m) {
    const probe *p = e->probe;
    g_autoptr(scene) still = probe_scene(p, 1);
    result *r = result_named(p->name);
    r->features = scene_used_features(still);
    r->plot = plot_new("cycle of the write", "first changed column");
    sampling_plot(e, &m->reference, r->plot->expected);
    sampling_plot(e, &m->core, r->plot->actual);

    g_autofree char *words = core_words(m), *key = core_cause(p, m);
    g_autofree char *summary =
        g_strdup_printf("%s: %s (grade %c)", p->name, words, rule_grade(p->rule));
    const bool agrees = m->delayed && !m->delays.first;
    finding *f = result_add(r, LEVEL_MIDLINE,
                            agrees               ? VERDICT_PASS
                            : is_unsettled(p, m) ? VERDICT_UNSETTLED
                                                 : VERDICT_FAIL,
                            agrees ? NULL : key, summary);
    f->rule = p->rule;
    if (!agrees)
        note_reasons(f, e, variants, m);
    return r;
}
