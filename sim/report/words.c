#include "report/words.h"

#include "base/printable.h"
#include "base/text.h"

const char *words_summary(const finding *f) {
    return f->summary ? f->summary : f->cause ? f->cause : "";
}

static void append_files(GString *out, const sighting *seen, const char *indent) {
    const result *r = seen->result;
    g_autofree char *pictures =
        r->difference && finding_pictured(seen->finding) ? printable_path(r->difference) : NULL;
    g_autofree char *waves = r->waves ? printable_path(r->waves) : NULL;
    if (!pictures && !waves)
        return;
    g_string_append(out, indent);
    if (pictures)
        g_string_append_printf(out, "pictures %s%s", pictures, waves ? "   " : "");
    if (waves)
        g_string_append_printf(out, "waves: gtkwave %s", waves);
    g_string_append_c(out, '\n');
}

char *words_details(const sighting *seen, const char *indent) {
    const finding *f = seen->finding;
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < f->notes->len; i++)
        g_string_append_printf(out, "%s%s\n", indent, (char *)g_ptr_array_index(f->notes, i));
    if (f->remark)
        g_string_append_printf(out, "%s%s\n", indent, f->remark);
    if (finding_differs(f) && f->cause)
        g_string_append_printf(out, "%scause: %s\n", indent, f->cause);
    if (finding_differs(f))
        append_files(out, seen, indent);
    if (f->verdict > VERDICT_PASS && seen->result->again)
        g_string_append_printf(out, "%sagain: %s\n", indent, seen->result->again);
    return g_string_free(out, false);
}

char *words_title(const run_record *run) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s of %s", run->command, run->device);
    if (run->level_asked)
        g_string_append_printf(out, ", level %s", level_names[run->level]);
    if (run->strict)
        g_string_append(out, ", strict");
    const char *before = ", variant ";
    for (unsigned i = 0; i < DOTCLOCK_VARIANTS; i++) {
        if (run->variants >> i & 1) {
            g_string_append_printf(out, "%s%s", before, dotclock_variant_name(i));
            before = " + ";
        }
    }
    if (run->shard.count > 1)
        g_string_append_printf(out, ", shard %u/%u", run->shard.number, run->shard.count);
    return g_string_free(out, false);
}

const char *words_row(unsigned row) {
    return row == ALL_FEATURES ? "all" : feature_names[row];
}

/* Tells the author of a core that is not cycle-exact which --level it would pass. */
static void add_level_reached(const review *v, GPtrArray *lines) {
    if (v->errors || run_is_partial(v->run))
        return;
    const char *reached = NULL;
    for (level at = 0; at < LEVEL_COUNT; at++) {
        const score *cell = &v->card[ALL_FEATURES][at];
        if (outcome_fails(v->run, cell->worst)) {
            if (reached)
                g_ptr_array_add(lines,
                                g_strdup_printf("nothing fails up to level %s; the first failure "
                                                "is at level %s",
                                                reached, level_names[at]));
            return;
        }
        if (cell->checked)
            reached = level_names[at];
    }
}

GPtrArray *words_foot(const review *v) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    add_level_reached(v, lines);
    for (guint i = 0; i < v->run->remarks->len; i++)
        g_ptr_array_add(lines, g_strdup(g_ptr_array_index(v->run->remarks, i)));
    if (v->run->coverage->len)
        g_ptr_array_add(lines, g_strdup(g_ptr_array_index(v->run->coverage, 0)));
    const uint64_t frames = (v->cycles + DOTCLOCK_FRAME_CYCLES / 2) / DOTCLOCK_FRAME_CYCLES;
    if (v->cycles)
        g_ptr_array_add(lines,
                        g_strdup_printf("simulated %s frame%s in %.1f s", count_format(frames).text,
                                        plural(frames), v->run->seconds));
    if (v->run->not_run)
        g_ptr_array_add(lines, g_strdup_printf("INCOMPLETE: %s scene%s not run",
                                               count_format(v->run->not_run).text,
                                               plural(v->run->not_run)));
    return lines;
}

char *words_closing(const review *v) {
    static const char *const kinds[OUTCOME_COUNT] = {[OUTCOME_SKIP] = "skipped",
                                                     [OUTCOME_UNSETTLED] = "unsettled",
                                                     [OUTCOME_WAIVED] = "waived",
                                                     [OUTCOME_KNOWN] = "known"};
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u passed, %u failed", v->passed, v->failed);
    for (outcome o = 0; o < OUTCOME_COUNT; o++)
        if (kinds[o] && v->scenes[o] && !outcome_fails(v->run, o))
            g_string_append_printf(out, ", %u %s", v->scenes[o], kinds[o]);
    return g_string_free(out, false);
}

void put_markup(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fputs(text, out);
}
