/* How far a core has got in each part of the PPU: what works, and what to build next. */
#include "report/words.h"

enum { MOST_NAMED = 2, MOST_NEXT = 3 };

typedef struct {
    unsigned judged, passed, blocked;
    unsigned next;      /* The number of its first fault, or 0. */
    GPtrArray *working; /* The names of the checks that pass. */
} part;

/* The set of the names of the checks that others need. */
static GHashTable *find_needed(const review *v) {
    GHashTable *needed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < v->cases->len; i++) {
        const check *c = review_case(v, i)->seen.finding->check;
        for (guint j = 0; c && j < c->needs->len; j++)
            g_hash_table_add(needed, c->needs->pdata[j]);
    }
    return needed;
}

static int needed_first(const void *first, const void *second, void *needed) {
    return g_hash_table_contains(needed, *(char *const *)second) -
           g_hash_table_contains(needed, *(char *const *)first);
}

static part survey(const review *v, unsigned row, GHashTable *needed) {
    part p = {.working = g_ptr_array_new()};
    for (guint i = 0; i < v->cases->len; i++) {
        const test_case *c = review_case(v, i);
        if (c->outcome == OUTCOME_SKIP || c->outside || !(review_rows(v, &c->seen) >> row & 1))
            continue;
        p.judged++;
        p.passed += c->outcome == OUTCOME_PASS;
        p.blocked += c->outcome == OUTCOME_BLOCKED;
        if (c->outcome == OUTCOME_PASS && row != ROW_SCENES)
            g_ptr_array_add(p.working, (void *)sighting_name(&c->seen));
        if (c->fault && c->outcome != OUTCOME_BLOCKED && (!p.next || c->fault < p.next))
            p.next = c->fault;
    }
    g_ptr_array_sort_with_data(p.working, needed_first, needed);
    return p;
}

static char *describe(const review *v, const part *p) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u of %u pass", p->passed, p->judged);
    /* Where most of it is still to be built, what does work is news. */
    if (p->working->len && p->passed * 2 < p->judged) {
        g_autofree char *names = words_list(p->working, MOST_NAMED);
        g_string_append_printf(out, " (%s)", names);
    }
    if (p->blocked)
        g_string_append_printf(out, ", %u wait%s", p->blocked, p->blocked == 1 ? "s" : "");
    if (p->next)
        g_string_append_printf(out, "; next: fault %u, %s", p->next, review_fault_name(v, p->next));
    return g_string_free(out, false);
}

/* The faults on which the most checks wait. */
static char *describe_next(const review *v) {
    const guint count = v->sections[SECTION_FAULTS]->len;
    g_autofree unsigned *waiting = g_new0(unsigned, count + 1); /* By number. */
    for (guint i = 0; i < v->cases->len; i++)
        waiting[review_case(v, i)->fault] += review_case(v, i)->outcome == OUTCOME_BLOCKED;
    GString *out = g_string_new(NULL);
    for (unsigned shown = 0; shown < MOST_NEXT; shown++) {
        unsigned most = 0;
        for (unsigned number = 1; number <= count; number++)
            most = waiting[number] > waiting[most] ? number : most;
        if (most)
            g_string_append_printf(out, "%sfault %u holds up %u", shown ? ", " : "", most,
                                   waiting[most]);
        waiting[most] = 0;
    }
    return g_string_free(out, false);
}

static void line_clear(void *data) {
    g_free(((ladder_line *)data)->text);
}

GArray *ladder_new(const review *v) {
    GArray *lines = g_array_new(false, false, sizeof(ladder_line));
    g_array_set_clear_func(lines, line_clear);
    if (!v->has_checks || v->run->narrowed || !v->sections[SECTION_FAULTS]->len)
        return lines;
    g_autoptr(GHashTable) needed = find_needed(v);
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    for (unsigned row = 0; row < ROW_ALL; row++) {
        const part p = survey(v, row, needed);
        if (p.judged && (p.passed == p.judged || p.blocked == p.judged))
            g_ptr_array_add(p.passed ? whole : waiting, (void *)words_row(row));
        else if (p.judged)
            g_array_append_vals(lines, &(ladder_line){words_row(row), describe(v, &p)}, 1);
        g_ptr_array_unref(p.working);
    }
    if (lines->len + whole->len + waiting->len == 1)
        return g_array_set_size(lines, 0);
    if (whole->len)
        g_array_prepend_vals(lines, &(ladder_line){"all pass", words_list(whole, ROW_COUNT)}, 1);
    if (waiting->len)
        g_array_append_vals(lines, &(ladder_line){"all wait", words_list(waiting, ROW_COUNT)}, 1);
    if (v->blocked > 1 && v->sections[SECTION_FAULTS]->len > 1)
        g_array_append_vals(lines, &(ladder_line){"most needed", describe_next(v)}, 1);
    return lines;
}
