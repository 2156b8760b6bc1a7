/* One page that needs no other file: its style, script and pictures are inside it. */
#include "report/entry.h"
#include "report/formats.h"
#include "report/words.h"

#include <sys/stat.h>

/* These keep the page of a large run readable, and small enough for a browser. */
enum {
    MOST_OPEN = 12,
    MOST_PICTURED = 200,
    MOST_LISTED_PER_ENTRY = 200,
    MOST_TABLE_ROWS = 5000,
    LARGEST_PNG = 1 << 20
};

static const char style[] = {
#include "report.css.inc"
    0};
static const char script[] = {
#include "report.js.inc"
    0};

typedef struct {
    const review *review;
    FILE *out;
    unsigned pictured;
} page;

static void put_badge(FILE *out, const char *name) {
    fprintf(out, "<span class=\"badge %s\">%s</span>", name, name);
}

static void put_list(FILE *out, const GPtrArray *lines) {
    fputs("<ul class=\"notes\">\n", out);
    put_markup_lines(out, "<li>", lines, "</li>\n");
    fputs("</ul>\n", out);
}

static void put_header(const page *p) {
    static const outcome by_status[] = {OUTCOME_PASS, OUTCOME_FAIL, OUTCOME_ERROR};
    const review *v = p->review;
    const char *status = outcome_names[by_status[review_status(v)]];
    g_autofree char *title = words_title(v->run);
    g_autofree char *opening = words_opening(v);
    put_markup(p->out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"generator\" content=\"dotclock " DOTCLOCK_VERSION "\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<link rel=\"icon\" href=\"data:,\">\n<title>%s: dotclock %s</title>\n",
               status, title);
    fprintf(p->out, "<style>\n%s</style>\n</head>\n<body>\n", style);
    put_markup(p->out, "<header>\n<p class=\"brand\">dotclock %s: %s</p>\n<h1>", v->run->version,
               title);
    put_badge(p->out, status);
    fprintf(
        p->out,
        " %s</h1>\n<div class=\"bar\"><i class=\"PASS\" style=\"flex:%u\"></i>"
        "<i class=\"FAIL\" style=\"flex:%u\"></i><i class=\"BLOCKED\" style=\"flex:%u\"></i>"
        "<i class=\"ERROR\" style=\"flex:%u\"></i><i class=\"SKIP\" style=\"flex:%u\"></i></div>\n",
        opening, v->passed, v->failed, v->blocked, v->errors, v->skipped);
    g_autoptr(GPtrArray) foot = words_foot(v);
    put_list(p->out, v->run->notes);
    put_list(p->out, foot);
    fputs("</header>\n", p->out);
}

static void put_problems(const page *p) {
    for (guint i = 0; i < p->review->run->problems->len; i++) {
        const run_problem *problem = run_problem_at(p->review->run, i);
        const char *name = verdict_names[problem->verdict];
        fprintf(p->out, "<p class=\"cause problem %s\">", name);
        put_badge(p->out, name);
        put_markup(p->out, " <b>%s</b> %s</p>\n", problem->name, problem->text);
    }
}

static void put_cell(FILE *out, const score *cell, unsigned row, level at) {
    const char *name = outcome_names[cell->worst];
    if (!cell->checked)
        fputs(cell->skipped ? "<td class=\"SKIP\"><small>skipped</small></td>" : "<td></td>", out);
    else if (cell->worst == OUTCOME_PASS)
        fprintf(out, "<td class=\"%s\">%u of %u pass</td>", name, cell->passed, cell->checked);
    else
        fprintf(out,
                "<td class=\"%s\" title=\"the worst is %s\"><button value=\"%s:%s\" "
                "aria-pressed=\"false\">%u of %u pass</button></td>",
                name, name, words_row(row), level_names[at], cell->passed, cell->checked);
}

static void put_score_card(const page *p) {
    const review *v = p->review;
    if (!review_has_row(v, ROW_ALL))
        return;
    fprintf(
        p->out,
        "<h2>Score card <small>%ss by level; click a cell to see only its entries</small></h2>\n"
        "<div class=\"scroll\"><table class=\"card\">\n<tr><td></td>",
        words_unit(v));
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (review_has_level(v, at))
            fprintf(p->out, "<th>%s%s</th>", level_names[at],
                    at > v->run->level ? " <small>not counted</small>" : "");
    fputs("</tr>\n", p->out);
    for (unsigned row = 0; row < ROW_COUNT; row++) {
        if (!review_has_row(v, row))
            continue;
        fprintf(p->out, "<tr><th scope=\"row\">%s</th>", words_row(row));
        for (level at = 0; at < LEVEL_COUNT; at++)
            if (review_has_level(v, at))
                put_cell(p->out, &v->card[row][at], row, at);
        fputs("</tr>\n", p->out);
    }
    fputs("</table></div>\n", p->out);
}

static void put_ladder(const page *p) {
    g_autoptr(GArray) ladder = ladder_new(p->review);
    if (!ladder->len)
        return;
    fputs("<h2>What works, and what to build next</h2>\n<dl>\n", p->out);
    for (guint i = 0; i < ladder->len; i++) {
        const ladder_line *line = &g_array_index(ladder, ladder_line, i);
        put_markup(p->out, "<dt>%s</dt><dd>%s</dd>\n", line->label, line->text);
    }
    fputs("</dl>\n", p->out);
}

/* A merged report may name files that were not brought along. */
static void put_picture(FILE *out, const char *path, const char *caption) {
    struct stat status;
    g_autofree char *png = NULL;
    size_t size = 0;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_PNG || !g_file_get_contents(path, &png, &size, NULL) ||
        !g_str_has_prefix(png, "\x89PNG"))
        return;
    g_autofree char *encoded = g_base64_encode((const guchar *)png, size);
    fprintf(out,
            "<figure><img tabindex=\"0\" alt=\"%s\" src=\"data:image/png;base64,%s\">"
            "<figcaption>%s</figcaption></figure>\n",
            caption, encoded, caption);
}

static void put_evidence(page *p, const entry_words *words, const sighting *seen, bool pictured) {
    const result *r = seen->result;
    fputs("<p>", p->out);
    for (guint i = 0; i < words->sentences->len; i++)
        put_markup(p->out, i ? "<br>\n%s" : "%s", (char *)words->sentences->pdata[i]);
    fputs("</p>\n", p->out);
    fputs(words->lines->len ? "<pre>" : "", p->out);
    put_markup_lines(p->out, "", words->lines, "\n");
    fputs(words->lines->len ? "</pre>\n" : "", p->out);
    if (r->plot)
        plot_write(r->plot, p->out);
    if (!pictured || !r->difference || !finding_pictured(seen->finding) ||
        p->pictured == MOST_PICTURED)
        return;
    p->pictured++;
    fputs("<div class=\"pictures\">\n", p->out);
    put_picture(p->out, r->expected, "reference");
    put_picture(p->out, r->actual, "core");
    put_picture(p->out, r->difference, "difference");
    fputs("</div>\n", p->out);
}

/* Unless they are blocked, the pictures of one more scene than the lead's go with them. */
static void put_members(page *p, const fault *entry, role which, const char *title) {
    const result *shown = which == ROLE_BLOCKED ? NULL : entry->lead.result;
    g_autoptr(GArray) list = entry_members(entry, which, NULL);
    if (!list->len)
        return;
    fprintf(p->out, "<details class=\"rest\"><summary>%s: %s</summary>\n", title,
            count_format(list->len).text);
    for (guint i = 0; i < MIN(list->len, MOST_LISTED_PER_ENTRY); i++) {
        const sighting *seen = sighting_at(list, i);
        const check *c = seen->finding->check;
        g_autoptr(entry_words) words =
            entry_words_new(p->review->run, &(fault){.lead = *seen}, DETAIL_ROOMY);
        put_markup(p->out, "<details><summary><b>%s</b> %s</summary>\n", sighting_name(seen),
                   c ? c->sentence : finding_text(seen->finding));
        const bool pictured = shown && shown != seen->result;
        put_evidence(p, words, seen, pictured);
        shown = pictured ? NULL : shown;
        fputs("</details>\n", p->out);
    }
    if (list->len > MOST_LISTED_PER_ENTRY)
        fputs("<p>The JSON report has the others.</p>\n", p->out);
    fputs("</details>\n", p->out);
}

/* The cells of the score card that a click leads here from. */
static void put_cells_of(const page *p, const fault *entry) {
    const GArray *members = entry->members;
    uint32_t rows[LEVEL_COUNT] = {0};
    for (guint i = 0; i < members->len; i++)
        rows[sighting_at(members, i)->finding->level] |=
            review_rows(p->review, sighting_at(members, i));
    for (level at = 0; at < LEVEL_COUNT; at++)
        for (unsigned row = 0; row < ROW_COUNT; row++)
            if (rows[at] >> row & 1)
                fprintf(p->out, " %s:%s", words_row(row), level_names[at]);
}

static void put_entry(page *p, section part, guint index) {
    const fault *entry = review_entry(p->review, part, index);
    const char *name = outcome_names[finding_outcome(entry->lead.finding)];
    const bool open = (part == SECTION_FAULTS || part == SECTION_ERRORS) && index < MOST_OPEN;
    g_autoptr(entry_words) words = entry_words_new(p->review->run, entry, DETAIL_ROOMY);
    g_autofree char *extent = entry_extent(entry);
    fprintf(p->out, "<details class=\"cause %s\"%s data-cells=\"", name, open ? " open" : "");
    put_cells_of(p, entry);
    if (part == SECTION_FAULTS)
        fprintf(p->out, "\" id=\"fault-%u\"><summary><span class=\"badge\">%u</span>", index + 1,
                index + 1);
    else
        fprintf(p->out, "\"><summary><span class=\"badge\">%s</span>", name);
    put_markup(p->out, " <b>%s</b>", words->headline);
    if (words->rule)
        put_markup(p->out, " <span class=\"tag\" title=\"%s\">%s</span>",
                   rule_statement(entry->lead.finding->rule), words->rule);
    fprintf(p->out, " <span class=\"tag\">%s</span></summary>\n", extent);
    put_evidence(p, words, &entry->lead, true);
    if (part != SECTION_SKIPPED)
        put_members(p, entry, ROLE_ECHO, "Echoes");
    put_members(p, entry, ROLE_RELATED, "Others of this rule");
    put_members(p, entry, ROLE_BLOCKED, "Blocked");
    fputs("</details>\n", p->out);
}

static void put_section(page *p, section part) {
    const guint count = p->review->sections[part]->len;
    if (count)
        put_markup(p->out, "<h2>%s", words_section(part));
    if (count)
        fputs(part == SECTION_FAULTS ? " <small>in the order in which to fix them</small> "
                                       "<button id=\"open\">Close all</button></h2>\n"
                                     : "</h2>\n",
              p->out);
    for (guint i = 0; i < count; i++)
        put_entry(p, part, i);
}

static void put_case(const page *p, const test_case *c) {
    const result *r = c->seen.result;
    const finding *f = c->seen.finding;
    const char *name = outcome_names[c->outcome];
    g_autofree char *reason = c->outcome == OUTCOME_SKIP ? words_skipped(p->review->run, f) : NULL;
    put_markup(p->out, "<tr><th scope=\"row\" title=\"%s\">%s</th><td class=\"%s\" title=\"%s\">%s",
               r->path ? r->path : "", sighting_name(&c->seen), name, reason ? reason : "", name);
    if (c->fault)
        fprintf(p->out, " <a href=\"#fault-%u\">%u</a>", c->fault, c->fault);
    put_markup(p->out, "</td><td>%s</td></tr>\n",
               f->check   ? f->check->sentence
               : r->title ? r->title
                          : "");
}

static void put_cases(const page *p) {
    const guint count = p->review->cases->len;
    fprintf(p->out,
            "<details class=\"all\"><summary><h2>All %ss <small>%s%s</small></h2></summary>\n"
            "<input type=\"search\" id=\"filter\" placeholder=\"Filter by any word\" "
            "aria-label=\"Filter\">\n<div class=\"scroll\"><table id=\"cases\">\n",
            words_unit(p->review), count_format(count).text,
            count > MOST_TABLE_ROWS ? ", of which the first are shown" : "");
    for (guint i = 0; i < MIN(count, MOST_TABLE_ROWS); i++)
        put_case(p, review_case(p->review, i));
    fputs("</table></div>\n</details>\n", p->out);
}

static void put_coverage(const page *p) {
    const GPtrArray *lines = p->review->run->coverage;
    if (lines->len < 2)
        return;
    put_markup(
        p->out,
        "<details class=\"all\"><summary><h2>Coverage <small>%s</small></h2></summary>\n<pre>",
        (char *)g_ptr_array_index(lines, 0));
    for (guint i = 1; i < lines->len; i++)
        put_markup(p->out, "%s\n", (char *)g_ptr_array_index(lines, i));
    fputs("</pre></details>\n", p->out);
}

void html_write(const review *v, FILE *out) {
    page p = {v, out, 0};
    put_header(&p);
    fputs("<main>\n", out);
    put_problems(&p);
    put_section(&p, SECTION_ERRORS);
    for (section part = 0; part < SECTION_COUNT; part++)
        if (part != SECTION_ERRORS)
            put_section(&p, part);
    put_ladder(&p);
    put_score_card(&p);
    put_coverage(&p);
    put_cases(&p);
    fprintf(out,
            "</main>\n<dialog id=\"zoom\"><img alt=\"\"><p></p></dialog>\n"
            "<script>\n%s</script>\n</body>\n</html>\n",
            script);
}
