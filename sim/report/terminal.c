#include "report/entry.h"
#include "report/formats.h"
#include "report/words.h"

#include <string.h>
#include <unistd.h>

/* A dozen faults fit on two screens. A few have room for their notes. */
enum { WIDTH = 100, LABEL_WIDTH = 16, MOST_ROOMY = 4, MOST_IN_FULL = 12, MOST_IN_BRIEF = 4 };

typedef struct {
    const review *review;
    FILE *out;
    bool verbose, color;
} terminal;

static int width_of(const char *text) {
    return (int)g_utf8_strlen(text, -1);
}

static void put_colored(const terminal *t, outcome o, const char *text, int width) {
    static const char *const colors[OUTCOME_COUNT] = {"2",  "32", "33",   "36",
                                                      "36", "31", "1;31", "1;35"};
    if (t->color)
        fprintf(t->out, "\033[%sm%*s\033[0m", colors[o], width, text);
    else
        fprintf(t->out, "%*s", width, text);
}

static void put_lines(const terminal *t, int indent, const GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++)
        fprintf(t->out, "%*s%s\n", indent, "", (char *)lines->pdata[i]);
}

/* Goes on from `column`, and returns the column that it reaches. */
static int put_wrapped(const terminal *t, int indent, int column, const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + width_of(*word) > WIDTH)
            column = fprintf(t->out, "\n%*s", indent, "") - 1;
        else if (word > words)
            column += fprintf(t->out, " ");
        fputs(*word, t->out);
        column += width_of(*word);
    }
    return column;
}

/* Cut short at a word, if need be. */
static void put_one_line(const terminal *t, int column, const char *text) {
    if (column + width_of(text) <= WIDTH) {
        fprintf(t->out, "%s\n", text);
        return;
    }
    const char *end = g_utf8_offset_to_pointer(text, WIDTH - column - width_of("..."));
    const char *space = g_strrstr_len(text, end - text + 1, " ");
    fprintf(t->out, "%.*s...\n", (int)((space ? space : end) - text), text);
}

static void put_item(const terminal *t, const char *text) {
    fputs("  ", t->out);
    put_wrapped(t, 4, 2, text);
    fputc('\n', t->out);
}

/* Unless room is `tight`, a sentence shares a line only if it fits there whole. */
static int put_sentence(const terminal *t, int indent, int column, const char *text, bool tight) {
    if (column + 1 + (tight ? (int)strcspn(text, " ") : width_of(text)) <= WIDTH)
        return put_wrapped(t, indent, column + fprintf(t->out, " "), text);
    fprintf(t->out, "\n%*s", indent, "");
    return put_wrapped(t, indent, indent, text);
}

static void put_entry(const terminal *t, const char *label, const fault *entry, detail depth) {
    g_autoptr(entry_words) words = entry_words_new(t->review->run, entry, depth);
    const int indent = MIN(width_of(label), 3) + 1;
    put_colored(t, finding_outcome(entry->lead.finding), label, 0);
    fputc(' ', t->out);
    int column = put_wrapped(t, indent, width_of(label) + 1, words->headline);
    g_autofree char *displaced = NULL;
    if (words->rule && column + 2 + width_of(words->rule) <= WIDTH)
        put_colored(t, OUTCOME_SKIP, words->rule, WIDTH - column);
    else if (words->rule)
        displaced = g_strconcat("(", words->rule, ")", NULL);
    column = displaced ? put_sentence(t, indent, column, displaced, false) : WIDTH;
    for (guint i = 0; i < words->sentences->len; i++)
        column = put_sentence(t, indent, column, words->sentences->pdata[i], depth == DETAIL_BRIEF);
    fputc('\n', t->out);
    put_lines(t, indent, words->lines);
}

/* Under -v, each of the findings that an entry sums up. */
static void put_members(const terminal *t, const fault *entry) {
    for (guint i = 1; t->verbose && i < entry->members->len; i++)
        if (sighting_at(entry->members, i)->role != ROLE_BLOCKED)
            put_entry(t, "  +", &(fault){.lead = *sighting_at(entry->members, i)}, DETAIL_ROOMY);
}

static void put_faults(const terminal *t) {
    const guint count = t->review->sections[SECTION_FAULTS]->len;
    const detail depth = t->verbose            ? DETAIL_FULL
                         : count <= MOST_ROOMY ? DETAIL_ROOMY
                                               : DETAIL_BRIEF;
    for (guint i = 0; i < count; i++) {
        const fault *entry = review_entry(t->review, SECTION_FAULTS, i);
        g_autofree char *label = g_strdup_printf("%*u.", count > 9 ? 2 : 1, i + 1);
        if (i == 0 || depth > DETAIL_BRIEF)
            fputc('\n', t->out);
        if (t->verbose || i < MOST_IN_FULL) {
            put_entry(t, label, entry, depth);
            put_members(t, entry);
            continue;
        }
        g_autofree char *line = entry_in_one_line(entry, false);
        put_colored(t, OUTCOME_FAIL, label, 0);
        fputc(' ', t->out);
        put_one_line(t, width_of(label) + 1, line);
    }
    if (!t->verbose && count > MOST_IN_FULL)
        fprintf(t->out, "    -v shows faults %d to %u in full.\n", MOST_IN_FULL + 1, count);
}

static void put_in_full(const terminal *t, const fault *entry) {
    g_autofree char *label =
        g_strconcat(outcome_names[finding_outcome(entry->lead.finding)], " ", NULL);
    put_entry(t, label, entry, t->verbose ? DETAIL_FULL : DETAIL_ROOMY);
}

/* Beside a long list of faults, it is only counted. */
static bool is_crowded(const terminal *t) {
    return !t->verbose && t->review->sections[SECTION_FAULTS]->len > MOST_ROOMY;
}

/* What does not fail takes a line, unless it is all that the run is about. */
static void put_section(const terminal *t, section part) {
    const guint count = t->review->sections[part]->len;
    const bool alone = t->review->cases->len == 1 && part != SECTION_MEASURED;
    const guint shown = t->verbose || part == SECTION_MEASURED ? count : MIN(count, MOST_IN_BRIEF);
    if (count && is_crowded(t) && part != SECTION_MEASURED) {
        fprintf(t->out, "\n%s: %s entr%s, which -v shows\n", words_section(part),
                count_format(count).text, count == 1 ? "y" : "ies");
        return;
    }
    if (count)
        fprintf(t->out, "\n%s:\n", words_section(part));
    for (guint i = 0; i < shown; i++) {
        const fault *entry = review_entry(t->review, part, i);
        g_autofree char *line = entry_in_one_line(entry, true);
        if (t->verbose || alone)
            put_in_full(t, entry);
        else
            put_item(t, line);
    }
    if (count > shown)
        fprintf(t->out, "  and %s more, which -v shows\n", count_format(count - shown).text);
}

static void put_errors(const terminal *t) {
    const guint count = t->review->sections[SECTION_ERRORS]->len;
    const guint shown = t->verbose ? count : MIN(count, MOST_IN_FULL);
    for (guint i = 0; i < shown; i++) {
        fputc('\n', t->out);
        put_in_full(t, review_entry(t->review, SECTION_ERRORS, i));
    }
    if (count > shown)
        fprintf(t->out, "\nand %s more, which -v shows\n", count_format(count - shown).text);
}

static char *skipped_line(const fault *entry) {
    const finding *f = entry->lead.finding;
    g_autofree char *extent = entry_extent(entry);
    return g_strdup_printf("%s%s%s: %s.", extent, f->check ? "" : " at level ",
                           f->check ? "" : level_names[f->level], finding_text(f));
}

static void put_skipped(const terminal *t) {
    const review *v = t->review;
    const guint count = v->sections[SECTION_SKIPPED]->len;
    guint above = 0;
    for (guint i = 0; i < v->cases->len; i++)
        above += !finding_counts(v->run, review_case(v, i)->seen.finding);
    if (!above && !count)
        return;
    fprintf(t->out, "\n%s:", words_section(SECTION_SKIPPED));
    if (above)
        fprintf(t->out, "\n  %s above level %s.", phrase_count(above, words_unit(v)).text,
                level_names[v->run->level]);
    int column = WIDTH;
    for (guint i = 0; i < count && !t->verbose; i++) {
        g_autofree char *line = skipped_line(review_entry(v, SECTION_SKIPPED, i));
        column = put_sentence(t, 2, is_crowded(t) ? column : WIDTH, line, false);
    }
    fputc('\n', t->out);
    for (guint i = 0; i < count && t->verbose; i++)
        put_in_full(t, review_entry(v, SECTION_SKIPPED, i));
}

/* For a core that mostly works, the list of faults says it all. */
static void put_ladder(const terminal *t) {
    if (is_crowded(t) && t->review->passed > 2 * (t->review->failed + t->review->blocked))
        return;
    g_autoptr(GArray) ladder = ladder_new(t->review);
    if (ladder->len)
        fputs("\nWhat works, and what to build next:\n", t->out);
    for (guint i = 0; i < ladder->len; i++) {
        const ladder_line *line = &g_array_index(ladder, ladder_line, i);
        const int indent = fprintf(t->out, "  %-*s", LABEL_WIDTH, line->label);
        put_wrapped(t, indent, indent, line->text);
        fputc('\n', t->out);
    }
}

static phrase cell_text(const score *cell) {
    if (!cell->checked)
        return cell->skipped ? (phrase){"skipped"} : (phrase){"-"};
    phrase out;
    g_snprintf(out.text, sizeof out.text, "%u of %u", cell->passed, cell->checked);
    return out;
}

static int column_width(const review *v, level at) {
    return MAX(width_of("skipped"), width_of(cell_text(&v->card[ROW_ALL][at]).text)) + 3;
}

static void put_row(const terminal *t, unsigned row) {
    const score *cells = t->review->card[row];
    fprintf(t->out, "  %-*s", LABEL_WIDTH, words_row(row));
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (review_has_level(t->review, at))
            put_colored(t, cells[at].worst, cell_text(&cells[at]).text,
                        column_width(t->review, at));
    fputc('\n', t->out);
}

static void put_score_card(const terminal *t) {
    const review *v = t->review;
    if (!review_has_row(v, ROW_ALL))
        return;
    g_autofree char *title = g_strdup_printf("%ss that pass", words_unit(v));
    fprintf(t->out, "\n%-*s", LABEL_WIDTH + 2, sentence_case(title));
    for (level at = 0; at < LEVEL_COUNT; at++)
        if (review_has_level(v, at))
            fprintf(t->out, "%*s", column_width(v, at), level_names[at]);
    fputc('\n', t->out);
    for (unsigned row = t->verbose ? 0 : ROW_ALL; row < ROW_COUNT; row++)
        if (review_has_row(v, row))
            put_row(t, row);
}

static void put_problems(const terminal *t) {
    const run_record *run = t->review->run;
    for (guint i = 0; i < run->problems->len; i++) {
        const run_problem *problem = run_problem_at(run, i);
        put_colored(t, problem->verdict == VERDICT_ERROR ? OUTCOME_ERROR : OUTCOME_FAIL,
                    verdict_names[problem->verdict], 0);
        fprintf(t->out, "  %s  %s\n", problem->name, problem->text);
    }
}

void terminal_write(const review *v, bool verbose, FILE *out) {
    const char *no_color = g_getenv("NO_COLOR");
    const terminal t = {v, out, verbose,
                        isatty(fileno(out)) && !(no_color && *no_color) &&
                            g_strcmp0(g_getenv("TERM"), "dumb") != 0};
    g_autofree char *opening = words_opening(v);
    g_autofree char *title = words_title(v->run);
    fprintf(out, "%s\n%s\n", opening, title);
    put_lines(&t, 2, v->run->notes);
    put_errors(&t);
    put_faults(&t);
    for (section part = SECTION_OPEN; part <= SECTION_ABOVE; part++)
        put_section(&t, part);
    put_section(&t, SECTION_MEASURED);
    put_skipped(&t);
    put_ladder(&t);
    put_score_card(&t);
    for (guint i = 1; verbose && i < v->run->coverage->len; i++)
        fprintf(out, "%s%s\n", i == 1 ? "\n" : "", (char *)v->run->coverage->pdata[i]);
    fputc('\n', out);
    g_autoptr(GPtrArray) foot = words_foot(v);
    put_lines(&t, 0, foot);
    put_problems(&t);
}
