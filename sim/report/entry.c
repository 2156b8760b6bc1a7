#include "report/entry.h"

#include "base/paths.h"
#include "base/printable.h"
#include "report/words.h"

#include <string.h>

static const guint most_related[] = {2, 5, G_MAXUINT}, most_named[] = {2, 8, G_MAXUINT};

static const void *identity_of(const sighting *seen) {
    return seen->finding->check ? (const void *)seen->finding->check : seen->result;
}

GArray *entry_members(const fault *entry, role which, const sighting *besides) {
    GArray *distinct = g_array_new(false, false, sizeof(sighting));
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    if (besides)
        g_hash_table_add(met, (void *)identity_of(besides));
    for (guint i = 0; entry->members && i < entry->members->len; i++) {
        const sighting *seen = sighting_at(entry->members, i);
        if ((which == ROLE_ANY || seen->role == which) &&
            g_hash_table_add(met, (void *)identity_of(seen)))
            g_array_append_vals(distinct, seen, 1);
    }
    return distinct;
}

/* "3 other checks and 1 scene". */
static char *count_kinds(const GArray *list, bool other) {
    guint checks = 0;
    for (guint i = 0; i < list->len; i++)
        checks += sighting_at(list, i)->finding->check != NULL;
    const guint scenes = list->len - checks;
    if (!checks)
        return g_strdup(phrase_count(scenes, other ? "other scene" : "scene").text);
    return g_strconcat(phrase_count(checks, other ? "other check" : "check").text,
                       scenes ? " and " : NULL, phrase_count(scenes, "scene").text, NULL);
}

static char *list_names(const GArray *list, guint most) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++)
        g_ptr_array_add(names, (void *)sighting_name(sighting_at(list, i)));
    return words_list(names, most);
}

static char *with_stop(const char *text) {
    return g_strconcat(text, *text && !strchr(".!?", text[strlen(text) - 1]) ? "." : "", NULL);
}

G_GNUC_PRINTF(2, 3) static void say(entry_words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (*text)
        g_ptr_array_add(words->sentences, with_stop(text));
}

/* A measurement, such as a flag's offset, is a diagnosis too. */
static bool is_measured(const finding *f) {
    return !f->check && !f->explanation && f->verdict == VERDICT_FAIL && f->rule != RULE_COUNT;
}

/* Or NULL if the cause is unknown. */
static const char *diagnosis_of(const finding *f) {
    return finding_specific(f) ? f->check->sentence : f->explanation;
}

static char *headline_of(const sighting *seen) {
    const finding *f = seen->finding;
    if (!finding_differs(f))
        return g_strdup_printf("%s: %s", sighting_name(seen), finding_text(f));
    if (diagnosis_of(f))
        return with_stop(diagnosis_of(f));
    if (f->verdict == VERDICT_UNSETTLED)
        return g_strdup_printf("%s differs under an open rule.", sighting_name(seen));
    return is_measured(f)
               ? with_stop(finding_text(f))
               : g_strdup_printf("%s differs, and the cause is unknown.", sighting_name(seen));
}

static void say_difference(entry_words *words, const sighting *seen, detail depth) {
    const finding *f = seen->finding;
    if (f->rule != RULE_COUNT)
        words->rule =
            g_strdup_printf("rule %s, grade %c", rule_names[f->rule], rule_grade(f->rule));
    if (finding_specific(f))
        say(words, "%s", finding_text(f));
    else if (is_measured(f))
        say(words, "In %s, at level %s", sighting_name(seen), level_names[f->level]);
    else if (f->explanation)
        say(words, "%s, level %s: %s", sighting_name(seen), level_names[f->level], finding_text(f));
    else
        say(words, "Level %s: %s", level_names[f->level], finding_text(f));
    if (finding_specific(f) && f->explanation)
        say(words, "%s", f->explanation);
    if (f->rule != RULE_COUNT && (!f->check || f->rule != f->check->rule || depth == DETAIL_FULL))
        say(words, "%s: %s", rule_grade(f->rule) == 'O' ? "The reference assumes" : "The rule",
            rule_statement(f->rule));
    if (f->check && !finding_specific(f) && depth > DETAIL_BRIEF)
        say(words, "The check: %s", f->check->sentence);
}

/* An explanation is claimed only for the echoes that were given the same one. */
static void say_echoes(entry_words *words, const fault *entry, detail depth) {
    const finding *lead = entry->lead.finding;
    g_autoptr(GArray) echoes = entry_members(entry, ROLE_ECHO, &entry->lead);
    for (int explained = 1; explained >= 0; explained--) {
        g_autoptr(GArray) some = g_array_new(false, false, sizeof(sighting));
        for (guint i = 0; i < echoes->len; i++)
            if (explained == (lead->explanation &&
                              g_strcmp0(lead->cause, sighting_at(echoes, i)->finding->cause) == 0))
                g_array_append_vals(some, sighting_at(echoes, i), 1);
        if (!some->len)
            continue;
        g_autofree char *count = count_kinds(some, true);
        g_autofree char *names = list_names(some, most_named[depth]);
        const bool named = depth > DETAIL_BRIEF;
        say(words, "%s %s%s%s", explained ? "This also explains" : "Likewise in", count,
            named ? ": " : "", named ? names : "");
    }
}

static void say_related(entry_words *words, const fault *entry, detail depth) {
    g_autoptr(GArray) related = entry_members(entry, ROLE_RELATED, &entry->lead);
    const guint shown = MIN(related->len, most_related[depth]);
    for (guint i = 0; i < shown; i++) {
        const sighting *seen = sighting_at(related, i);
        say(words, "Also fails: %s",
            seen->finding->check ? seen->finding->check->sentence : seen->result->name);
    }
    if (related->len > shown)
        say(words, "So do%s %u more of this rule", related->len - shown == 1 ? "es" : "",
            related->len - shown);
}

static void say_blocked(entry_words *words, const fault *entry, detail depth) {
    g_autoptr(GArray) blocked = entry_members(entry, ROLE_BLOCKED, &entry->lead);
    g_autofree char *count = count_kinds(blocked, false);
    g_autofree char *names = depth == DETAIL_FULL ? list_names(blocked, G_MAXUINT) : NULL;
    if (blocked->len)
        say(words, "%s wait%s on it%s%s", count, blocked->len == 1 ? "s" : "", names ? ": " : "",
            names ? names : "");
}

static void say_picture(entry_words *words, const sighting *seen) {
    if (!seen->result->difference || !finding_pictured(seen->finding))
        return;
    g_autofree char *path = printable_path(seen->result->difference);
    if (seen->finding->color)
        say(words, "It is %s in %s", seen->finding->color, path);
    else
        say(words, "See %s", path);
}

/* What follows the name of a command that runs it, or NULL. --check finds the installed vectors by
 * itself. */
static char *arguments_for(const run_record *run, const sighting *seen) {
    const check *c = seen->finding->check;
    if (!run->options || !seen->result->path)
        return NULL;
    g_autofree char *installed = data_path("vectors");
    g_autofree char *prefix = g_strconcat(installed, "/", NULL);
    g_autofree char *path = printable_path(seen->result->path);
    g_autofree char *name = c ? printable_word(c->name) : NULL;
    const bool implied = c && g_str_has_prefix(seen->result->path, prefix);
    return g_strconcat(implied ? "" : " ", implied ? "" : path, run->options,
                       c ? " --check " : NULL, name, NULL);
}

static void add_commands(entry_words *words, const run_record *run, const sighting *seen,
                         detail depth) {
    const result *r = seen->result;
    const finding *f = seen->finding;
    g_autofree char *target = arguments_for(run, seen);
    words->again = target && f->check
                       ? g_strconcat("dotclock cosim", target, run_strict_option(run), NULL)
                       : g_strdup(r->again);
    g_autofree char *log = r->log ? printable_path(r->log) : NULL;
    if (log)
        lines_add(words->lines, "log:   %s", log);
    if (!finding_differs(f))
        return;
    g_autofree char *waves = r->waves ? printable_path(r->waves) : NULL;
    if (target)
        words->look = g_strconcat("dotclock waves", target, " --open", NULL);
    else if (waves)
        words->look = g_strconcat("gtkwave ", waves, NULL);
    if (target && waves && depth == DETAIL_FULL)
        lines_add(words->lines, "pins:  gtkwave %s", waves);
}

entry_words *entry_words_new(const run_record *run, const fault *entry, detail depth) {
    const finding *f = entry->lead.finding;
    entry_words *words = g_new(entry_words, 1);
    *words = (entry_words){
        .headline = headline_of(&entry->lead), .sentences = lines_new(), .lines = lines_new()};
    if (finding_differs(f))
        say_difference(words, &entry->lead, depth);
    if (f->remark)
        say(words, "%s", f->remark);
    say_related(words, entry, depth);
    say_echoes(words, entry, depth);
    say_blocked(words, entry, depth);
    say_picture(words, &entry->lead);
    const bool with_notes = depth > DETAIL_BRIEF || !finding_differs(f);
    for (guint i = 0; with_notes && i < f->notes->len; i++)
        g_ptr_array_add(words->lines, g_strdup(f->notes->pdata[i]));
    /* A waiver can name a check instead. */
    if (finding_differs(f) && f->cause && depth >= (f->check ? DETAIL_FULL : DETAIL_ROOMY))
        lines_add(words->lines, "cause: %s", f->cause);
    if (f->verdict > VERDICT_PASS)
        add_commands(words, run, &entry->lead, depth);
    if (words->again)
        lines_add(words->lines, "again: %s", words->again);
    if (words->look)
        lines_add(words->lines, "look:  %s", words->look);
    return words;
}

void entry_words_free(entry_words *words) {
    char *texts[] = {words->headline, words->rule, words->again, words->look};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(words->sentences);
    g_ptr_array_unref(words->lines);
    g_free(words);
}

char *entry_extent(const fault *entry) {
    g_autoptr(GArray) members = entry_members(entry, ROLE_ANY, NULL);
    return count_kinds(members, false);
}

char *entry_in_one_line(const fault *entry, bool with_count) {
    const finding *f = entry->lead.finding;
    g_autoptr(GArray) others = entry_members(entry, ROLE_ANY, &entry->lead);
    GString *out = g_string_new(sighting_name(&entry->lead));
    if (with_count && others->len)
        g_string_append_printf(out, " and %s more", count_format(others->len).text);
    const char *text = finding_text(f);
    if (f->verdict == VERDICT_UNSETTLED && f->rule != RULE_COUNT)
        g_string_append_printf(out, ", rule %s", rule_names[f->rule]);
    else if (finding_differs(f) && diagnosis_of(f))
        text = diagnosis_of(f);
    g_string_append_printf(out, ": %s", f->excuse == EXCUSE_WAIVED ? f->remark : text);
    return g_string_free(out, false);
}
