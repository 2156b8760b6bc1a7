/* JUnit XML: a test case for each check and for each problem of the run. */
#include "report/entry.h"
#include "report/formats.h"
#include "report/words.h"

/* A blocked check says nothing until its fault is fixed, so CI's failures are those to work on. */
static const char *element_for(const run_record *run, outcome o) {
    if (o == OUTCOME_ERROR)
        return "error";
    return outcome_fails(run, o) && o != OUTCOME_BLOCKED ? "failure" : "skipped";
}

static void append_entry(GString *text, const review *v, const fault *entry, detail depth) {
    const finding *f = entry->lead.finding;
    const unsigned number = review_placing(v, f).number;
    g_autoptr(entry_words) words = entry_words_new(v->run, entry, depth);
    g_autofree char *notes = entry_notes(words);
    if (number)
        g_string_append_printf(text, "Fault %u: ", number);
    else
        g_string_append_printf(text, "%s: ", outcome_names[finding_outcome(f)]);
    g_string_append_printf(text, "%s\n", words->headline);
    if (words->rule)
        g_string_append_printf(text, "%s\n", words->rule);
    for (guint i = 0; i < words->sentences->len; i++)
        g_string_append_printf(text, "%s\n", (char *)words->sentences->pdata[i]);
    g_string_append(text, notes);
}

static char *findings_text(const review *v, const test_case *c) {
    const result *r = c->seen.result;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->check == c->seen.finding->check && (f->verdict != VERDICT_PASS || f->summary))
            append_entry(text, v, &(fault){.lead = {r, f}}, DETAIL_ROOMY);
    }
    return g_string_free(text, false);
}

static char *message_of(const review *v, const test_case *c) {
    const finding *f = c->seen.finding;
    const unsigned number = review_placing(v, f).number;
    if (c->outcome == OUTCOME_SKIP)
        return words_skipped(v->run, f);
    if (c->outcome == OUTCOME_BLOCKED)
        return g_strdup_printf("it waits on fault %u, %s", number,
                               sighting_name(&review_entry(v, SECTION_FAULTS, number - 1)->lead));
    return g_strdup(c->outcome == OUTCOME_WAIVED ? f->remark : finding_text(f));
}

/* A scene's time goes to its first case. */
static void put_case(const review *v, const test_case *c, bool first, FILE *out) {
    const result *r = c->seen.result;
    const bool is_check = c->seen.finding->check;
    put_markup(out, "    <testcase classname=\"dotclock.%s%s%s\" name=\"%s\" time=\"%.3f\"",
               v->run->command, is_check ? "." : "", is_check ? r->name : "",
               sighting_name(&c->seen), first ? r->seconds : 0);
    if (r->path)
        put_markup(out, " file=\"%s\"", r->path);
    fputc('>', out);
    g_autofree char *text = findings_text(v, c);
    if (c->outcome != OUTCOME_PASS) {
        const char *element = element_for(v->run, c->outcome);
        g_autofree char *message = message_of(v, c);
        put_markup(out, "<%s message=\"%s: %s\">%s</%s>", element, outcome_names[c->outcome],
                   message, text, element);
    } else if (*text) {
        put_markup(out, "<system-out>%s</system-out>", text);
    }
    fputs("</testcase>\n", out);
}

static void put_problem(const run_problem *problem, FILE *out) {
    put_markup(out,
               "    <testcase classname=\"dotclock.run\" name=\"%s\" time=\"0\">"
               "<%s message=\"%s\"/></testcase>\n",
               problem->name, problem->verdict == VERDICT_ERROR ? "error" : "failure",
               problem->text);
}

static void put_lines(const GPtrArray *lines, FILE *out) {
    for (guint i = 0; i < lines->len; i++)
        put_markup(out, "%s\n", (char *)g_ptr_array_index(lines, i));
}

static void put_overview(const review *v, FILE *out) {
    g_autofree char *opening = words_opening(v);
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autoptr(GPtrArray) foot = words_foot(v);
    for (guint i = 0; i < v->sections[SECTION_FAULTS]->len; i++)
        append_entry(g_string_append_c(faults, '\n'), v, review_entry(v, SECTION_FAULTS, i),
                     DETAIL_BRIEF);
    put_markup(out, "    <system-out>%s\n", opening);
    put_lines(v->run->notes, out);
    put_markup(out, "%s\n", faults->str);
    put_lines(foot, out);
    fputs("</system-out>\n", out);
}

void junit_write(const review *v, FILE *out) {
    const run_record *run = v->run;
    g_autofree char *title = words_title(run);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"dotclock\">\n", out);
    put_markup(out,
               "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
               "skipped=\"%u\" time=\"%.3f\">\n",
               title, v->cases->len + run->problems->len, v->failed, v->errors,
               v->skipped + v->blocked, run->seconds);
    for (guint i = 0; i < v->cases->len; i++)
        put_case(v, review_case(v, i),
                 !i || review_case(v, i - 1)->seen.result != review_case(v, i)->seen.result, out);
    for (guint i = 0; i < run->problems->len; i++)
        put_problem(run_problem_at(run, i), out);
    put_overview(v, out);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
