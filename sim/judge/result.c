#include "judge/result.h"

#include "base/printable.h"
#include "scene/digest.h"

#include <string.h>

const char *const verdict_names[VERDICT_COUNT + 1] = {"SKIP", "PASS",  "UNSETTLED",
                                                      "FAIL", "ERROR", NULL};

void finding_free(finding *f) {
    g_free(f->summary);
    g_free(f->cause);
    g_free(f->explanation);
    g_free(f->packed);
    g_free(f->remark);
    g_clear_pointer(&f->check, check_unref);
    g_array_unref(f->wrong);
    g_ptr_array_unref(f->notes);
    g_free(f);
}

plot *plot_new(const char *x_label, const char *y_label) {
    plot *p = g_new(plot, 1);
    *p = (plot){g_strdup(x_label), g_strdup(y_label), g_array_new(false, false, sizeof(plot_point)),
                g_array_new(false, false, sizeof(plot_point))};
    return p;
}

static void plot_free(plot *p) {
    g_free(p->x_label);
    g_free(p->y_label);
    g_array_unref(p->expected);
    g_array_unref(p->actual);
    g_free(p);
}

result *result_named(const char *name) {
    result *r = g_new0(result, 1);
    r->name = g_strdup(name);
    r->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    return r;
}

result *result_new(const scene *s) {
    result *r = result_named(s->name);
    r->path = g_strdup(scene_path(s));
    r->title = g_strdup(s->title);
    r->features = s->features;
    return r;
}

void result_free(result *r) {
    char *texts[] = {r->name,       r->path,  r->title, r->expected, r->actual,
                     r->difference, r->waves, r->log,   r->again,    r->key};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&r->plot, plot_free);
    g_ptr_array_unref(r->findings);
    g_free(r);
}

finding *result_add(result *r, level at, verdict v, const char *cause, const char *summary) {
    finding *f = g_new(finding, 1);
    *f = (finding){.level = at,
                   .verdict = v,
                   .rule = RULE_COUNT,
                   .wrong = g_array_new(false, false, sizeof(wrong_output)),
                   .summary = g_strdup(summary),
                   .cause = g_strdup(cause),
                   .notes = lines_new()};
    g_ptr_array_add(r->findings, f);
    return f;
}

finding *result_add_for(result *r, check *c, verdict v, const char *cause, const char *summary) {
    finding *f = result_add(r, c->level, v, cause, summary);
    f->check = check_ref(c);
    f->rule = c->rule;
    return f;
}

void finding_add_wrong(finding *f, wrong_output output) {
    enum { MOST_KEPT = 4 * DOTCLOCK_PIXELS };
    if (f->wrong->len < MOST_KEPT) {
        g_array_append_val(f->wrong, output);
        return;
    }
    wrong_output *rest = &g_array_index(f->wrong, wrong_output, MOST_KEPT - 1);
    rest->value = digest_number(digest_number(rest->value, output.place), output.value);
}

static unsigned plainness(const finding *f) {
    return ((f->verdict == VERDICT_FAIL) * 2 + (f->subject == SUBJECT_PIXELS)) * LEVEL_COUNT +
           (LEVEL_CYCLE - f->level);
}

const finding *result_plainest(const result *r, const char *check_name) {
    const finding *best = NULL;
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (finding_differs(f) && (!best || plainness(f) > plainness(best)) &&
            (!check_name || (f->check && g_ascii_strcasecmp(f->check->name, check_name) == 0)))
            best = f;
    }
    return best;
}

verdict result_verdict(const result *r, level up_to) {
    verdict worst = VERDICT_SKIP;
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->level <= up_to)
            worst = MAX(worst, f->verdict);
    }
    return worst;
}

static void make_printable(char **text) {
    g_autofree char *raw = *text;
    *text = printable(raw);
}

static void add_lines(GPtrArray *notes, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strchomp(g_strdelimit(*line, "\t", ' ')))
            g_ptr_array_add(notes, printable(*line));
}

static void finding_make_printable(finding *f) {
    g_autoptr(GPtrArray) raw = f->notes;
    f->notes = lines_new();
    char *rest = f->summary ? strchr(f->summary, '\n') : NULL;
    if (rest) {
        *rest = '\0';
        add_lines(f->notes, rest + 1);
    }
    for (guint i = 0; i < raw->len; i++)
        add_lines(f->notes, g_ptr_array_index(raw, i));
    make_printable(&f->summary);
    make_printable(&f->cause);
    make_printable(&f->explanation);
}

void result_make_printable(result *r) {
    char **texts[] = {&r->name, &r->path, &r->title, &r->again};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        make_printable(texts[i]);
    for (guint i = 0; i < r->findings->len; i++)
        finding_make_printable(result_finding(r, i));
    if (r->plot) {
        make_printable(&r->plot->x_label);
        make_printable(&r->plot->y_label);
    }
}
