#include "report/words.h"

#include "base/names.h"

const char *words_unit(const review *v) {
    return v->has_checks || !g_str_equal(v->run->command, "cosim") ? "check" : "scene";
}

static void append_faults(GString *out, const review *v) {
    const guint faults = v->sections[SECTION_FAULTS]->len;
    if (!faults)
        return;
    g_string_append_printf(out, " %s", phrase_count(faults, "fault").text);
    if (v->blocked)
        g_string_append_printf(out, "; %s wait%s on %s",
                               phrase_count(v->blocked, words_unit(v)).text,
                               v->blocked == 1 ? "s" : "", faults == 1 ? "it" : "them");
    g_string_append_c(out, '.');
}

char *words_opening(const review *v) {
    static const char *const states[OUTCOME_COUNT] = {
        [OUTCOME_UNSETTLED] = "open", [OUTCOME_WAIVED] = "waived", [OUTCOME_KNOWN] = "known"};
    const unsigned skipped = v->count[OUTCOME_SKIP];
    const unsigned judged = v->cases->len - skipped - v->count[OUTCOME_ERROR] - v->outside;
    GString *out = g_string_new(judged       ? NULL
                                : v->outside ? "No check was judged."
                                             : "Nothing was checked.");
    if (judged)
        g_string_printf(out, "%s of %s %ss pass.", count_format(v->passed).text,
                        count_format(judged).text, words_unit(v));
    append_faults(out, v);
    if (v->outside)
        g_string_append_printf(out, " %s differ%s outside the checks.",
                               phrase_count(v->outside, "scene").text, v->outside == 1 ? "s" : "");
    for (outcome o = 0; o < OUTCOME_COUNT; o++)
        if (states[o] && v->count[o] && !outcome_fails(v->run, o))
            g_string_append_printf(out, " %s %s %s.", count_format(v->count[o]).text,
                                   v->count[o] == 1 ? "is" : "are", states[o]);
    if (skipped)
        g_string_append_printf(out, " %s%s %s skipped.", count_format(skipped).text,
                               judged ? " more" : "", skipped == 1 ? "was" : "were");
    if (v->errors)
        g_string_append_printf(out, " The run has %s.", phrase_count(v->errors, "error").text);
    return g_string_free(out, false);
}

char *words_title(const run_record *run) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s%s%s", run->command, *run->device ? " of " : "", run->device);
    if (run->level_asked)
        g_string_append_printf(out, ", level %s", level_names[run->level]);
    if (run->strict)
        g_string_append(out, ", strict");
    if (run->variants)
        names_append(g_string_append(out, ", variant "), variant_names, run->variants, " + ");
    if (run->shard.count > 1)
        g_string_append_printf(out, ", shard %u/%u", run->shard.number, run->shard.count);
    return g_string_free(out, false);
}

const char *words_row(unsigned row) {
    static const char *const own[] = {"layers", "scenes", "all"};
    return row < FEATURE_COUNT ? feature_names[row] : own[row - FEATURE_COUNT];
}

const char *words_section(section part) {
    static const char *const titles[SECTION_COUNT] = {
        "Faults",
        "Open rules, where the console's behaviour is not known",
        "Waived",
        "Known from the baseline",
        "Above the level asked for, and so not counted",
        "Errors",
        "Not checked",
        "Passed"};
    return titles[part];
}

char *words_skipped(const run_record *run, const finding *f) {
    return finding_counts(run, f) ? g_strdup(finding_text(f))
                                  : g_strconcat("above level ", level_names[run->level], NULL);
}

char *words_list(const GPtrArray *names, guint most) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, most); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)names->pdata[i]);
    if (names->len > most)
        g_string_append_printf(list, " and %s more", count_format(names->len - most).text);
    return g_string_free(list, false);
}

/* Tells the author of a core that is not cycle-exact which --level it would pass. */
static void add_level_reached(const review *v, GPtrArray *lines) {
    if (v->errors || run_is_partial(v->run) || v->run->narrowed)
        return;
    const char *reached = NULL;
    for (level at = 0; at < LEVEL_COUNT; at++) {
        const score *cell = &v->card[ROW_ALL][at];
        if (outcome_fails(v->run, cell->worst)) {
            if (reached)
                lines_add(lines, "nothing fails up to level %s; the first failure is at level %s",
                          reached, level_names[at]);
            return;
        }
        if (cell->checked)
            reached = level_names[at];
    }
}

GPtrArray *words_foot(const review *v) {
    GPtrArray *lines = lines_new();
    add_level_reached(v, lines);
    if (v->run->narrowed && v->has_checks && v->sections[SECTION_FAULTS]->len)
        lines_add(lines, "only some checks were judged, and one can fail for a fault in another "
                         "that it needs");
    for (guint i = 0; i < v->run->remarks->len; i++)
        g_ptr_array_add(lines, g_strdup(g_ptr_array_index(v->run->remarks, i)));
    if (v->run->coverage->len)
        g_ptr_array_add(lines, g_strdup(g_ptr_array_index(v->run->coverage, 0)));
    const uint64_t frames = (v->cycles + DOTCLOCK_FRAME_CYCLES / 2) / DOTCLOCK_FRAME_CYCLES;
    if (v->cycles)
        lines_add(lines, "simulated %s in %.1f s", phrase_count(frames, "frame").text,
                  v->run->seconds);
    if (v->run->not_run)
        lines_add(lines, "INCOMPLETE: %s not run", phrase_count(v->run->not_run, "scene").text);
    return lines;
}

char *words_closing(const review *v) {
    static const char *const kinds[OUTCOME_COUNT] = {[OUTCOME_SKIP] = "skipped",
                                                     [OUTCOME_UNSETTLED] = "unsettled",
                                                     [OUTCOME_WAIVED] = "waived",
                                                     [OUTCOME_KNOWN] = "known"};
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u passed, %u failed", v->passed, v->failed);
    if (v->blocked)
        g_string_append_printf(out, ", %u blocked", v->blocked);
    for (outcome o = 0; o < OUTCOME_COUNT; o++)
        if (kinds[o] && v->count[o] && !outcome_fails(v->run, o))
            g_string_append_printf(out, ", %u %s", v->count[o], kinds[o]);
    if (v->errors)
        g_string_append_printf(out, ", %u error%s", v->errors, plural(v->errors));
    if (v->run->unmet)
        g_string_append_printf(out, ": %s", v->run->unmet);
    return g_string_free(out, false);
}

void put_markup(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fputs(text, out);
}

void put_markup_lines(FILE *out, const char *before, const GPtrArray *lines, const char *after) {
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *text = g_markup_escape_text(lines->pdata[i], -1);
        fprintf(out, "%s%s%s", before, text, after);
    }
}
