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

static void put_entry(const review *v, const fault *entry, detail depth, FILE *out) {
    const finding *f = entry->lead.finding;
    g_autoptr(entry_words) words = entry_words_new(v->run, entry, depth);
    if (review_number(v, f))
        put_markup(out, "Fault %u: %s\n", review_number(v, f), words->headline);
    else
        put_markup(out, "%s: %s\n", outcome_names[finding_outcome(f)], words->headline);
    if (words->rule)
        fprintf(out, "%s\n", words->rule);
    put_markup_lines(out, "", words->sentences, "\n");
    put_markup_lines(out, "", words->lines, "\n");
}

static char *message_of(const review *v, const test_case *c) {
    const finding *f = c->seen.finding;
    if (c->outcome == OUTCOME_SKIP)
        return words_skipped(v->run, f);
    if (c->outcome == OUTCOME_BLOCKED)
        return g_strdup_printf("it waits on fault %u, %s", c->fault,
                               review_fault_name(v, c->fault));
    return g_strdup(c->outcome == OUTCOME_WAIVED ? f->remark : finding_text(f));
}

/* A case that passes has an element only if it has something to say. */
static void put_findings(const review *v, const test_case *c, FILE *out) {
    const result *r = c->seen.result;
    const char *element = c->outcome == OUTCOME_PASS ? NULL : element_for(v->run, c->outcome);
    g_autofree char *message = message_of(v, c);
    if (element)
        put_markup(out, "<%s message=\"%s: %s\">", element, outcome_names[c->outcome], message);
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (f->check != c->seen.finding->check || (f->verdict == VERDICT_PASS && !f->summary))
            continue;
        if (!element)
            fprintf(out, "<%s>", element = "system-out");
        put_entry(v, &(fault){.lead = {r, f, ROLE_LEAD}}, DETAIL_ROOMY, out);
    }
    if (element)
        fprintf(out, "</%s>", element);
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
    put_findings(v, c, out);
    fputs("</testcase>\n", out);
}

static void put_problem(const run_problem *problem, FILE *out) {
    put_markup(out,
               "    <testcase classname=\"dotclock.run\" name=\"%s\" time=\"0\">"
               "<%s message=\"%s\"/></testcase>\n",
               problem->name, problem->verdict == VERDICT_ERROR ? "error" : "failure",
               problem->text);
}

static void put_overview(const review *v, FILE *out) {
    g_autofree char *opening = words_opening(v);
    g_autoptr(GPtrArray) foot = words_foot(v);
    put_markup(out, "    <system-out>%s\n", opening);
    put_markup_lines(out, "", v->run->notes, "\n");
    for (guint i = 0; i < v->sections[SECTION_FAULTS]->len; i++) {
        fputc('\n', out);
        put_entry(v, review_entry(v, SECTION_FAULTS, i), DETAIL_BRIEF, out);
    }
    fputc('\n', out);
    put_markup_lines(out, "", foot, "\n");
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
