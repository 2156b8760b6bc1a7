#include "report/waivers.h"

#include "base/names.h"
#include "base/printable.h"
#include "base/text.h"
#include "report/review.h"

#include <fnmatch.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MAX_WAIVERS = 10000 };

typedef enum { KEY_CHECK, KEY_RULE, KEY_CAUSE, KEY_SCENE, KEY_LEVEL, KEY_REASON, KEY_COUNT } key;
static const char *const key_names[KEY_COUNT + 1] = {"check", "rule",   "cause", "scene",
                                                     "level", "reason", NULL};

typedef struct {
    char *place;             /* file:line. */
    char *values[KEY_COUNT]; /* NULL for one that is not given. */
    int level;               /* Or -1 for any. */
    bool used;
} waiver;

static void waiver_free(void *data) {
    waiver *w = data;
    g_free(w->place);
    for (key k = 0; k < KEY_COUNT; k++)
        g_free(w->values[k]);
    g_free(w);
}

/* Cuts "key=", with any space around the sign, off the front of `*rest`. */
static char *cut_key(char **rest, GError **error) {
    char *name = *rest + strspn(*rest, " \t");
    const size_t length = strcspn(name, "= \t");
    char *sign = name + length + strspn(name + length, " \t");
    if (*sign != '=')
        return no_result(fail(
            error, "expected KEY=VALUE, not '%.60s'; put a value with spaces in \"quotes\"", name));
    name[length] = '\0';
    *rest = sign + 1;
    return name;
}

/* A value that was left out must not swallow the next pair. */
static char *cut_value(char **rest) {
    const char *next = *rest + strspn(*rest, " \t");
    if (next != *rest && next[strcspn(next, "=\" \t")] == '=')
        return NULL;
    return text_word(rest);
}

static bool parse_pair(char **rest, waiver *w, GError **error) {
    const char *name = cut_key(rest, error);
    const int k = name ? name_parse("key", key_names, name, error) : -1;
    if (k < 0)
        return false;
    if (w->values[k])
        return fail(error, "%s is given twice", key_names[k]);
    char *value = cut_value(rest);
    if (!value || !*g_strstrip(value))
        return fail(error, "%s is empty", key_names[k]);
    w->values[k] = printable(g_strdelimit(value, "\t", ' '));
    if (k == KEY_RULE && !strpbrk(value, "*?["))
        return name_parse("rule", rule_names, value, error) >= 0;
    return k != KEY_LEVEL || (w->level = name_parse("level", level_names, value, error)) >= 0;
}

static bool quotes_pair_up(const char *line) {
    bool open = false;
    for (; (line = strchr(line, '"')); line++)
        open = !open;
    return !open;
}

static bool parse_version(char *rest, GError **error) {
    const char *word = text_word(&rest);
    uint64_t version = 0;
    return (word && text_number(word, FORMAT_VERSION, &version) && version && !text_word(&rest)) ||
           fail(error, "this dotclock reads waivers of version %d", FORMAT_VERSION);
}

static bool parse_line(char *line, const char *place, GPtrArray *waivers, GError **error) {
    if (!quotes_pair_up(line))
        return fail(error, "a quote is not closed");
    if (g_ascii_strncasecmp(line, "version", strlen("version")) == 0)
        return parse_version(line + strlen("version"), error);
    if (waivers->len == MAX_WAIVERS)
        return fail(error, "there are more than %d waivers", MAX_WAIVERS);
    waiver *w = g_new(waiver, 1);
    *w = (waiver){.place = printable(place), .level = -1};
    g_ptr_array_add(waivers, w);
    while (*line)
        if (!parse_pair(&line, w, error))
            return false;
    if (!w->values[KEY_CHECK] && !w->values[KEY_RULE] && !w->values[KEY_CAUSE] &&
        !w->values[KEY_SCENE])
        return fail(error, "a waiver needs check=, rule=, cause= or scene=");
    return w->values[KEY_REASON] || fail(error, "a waiver needs a reason=\"...\"");
}

GPtrArray *waivers_read(const char *path, GError **error) {
    g_autoptr(text_reader) reader = text_open(path, error);
    if (!reader)
        return NULL;
    g_autoptr(GPtrArray) waivers = g_ptr_array_new_with_free_func(waiver_free);
    GError *cause = NULL;
    for (char *line; !cause && (line = text_next(reader, &cause));) {
        g_autofree char *place = g_strdup_printf("%s:%zu", path, reader->line);
        if (!parse_line(line, place, waivers, &cause))
            g_prefix_error(&cause, "%s: ", place);
    }
    if (!cause)
        return g_steal_pointer(&waivers);
    g_propagate_error(error, cause);
    return NULL;
}

/* A name with [ or ] in it still matches itself. */
static bool matches(const char *pattern, const char *text) {
    return !pattern || (text && (strcmp(pattern, text) == 0 ||
                                 fnmatch(pattern, text, FNM_NOESCAPE | FNM_CASEFOLD) == 0));
}

/* A scene with no checks counts as one, as for --check. */
static bool covers(const waiver *w, const result *r, const finding *f) {
    const char *check_name = f->check ? f->check->name : NULL;
    if (w->values[KEY_CHECK] && !result_has_checks(r))
        check_name = r->name;
    return (w->level < 0 || (level)w->level == f->level) &&
           matches(w->values[KEY_CHECK], check_name) &&
           matches(w->values[KEY_RULE], rule_names[f->rule]) &&
           matches(w->values[KEY_CAUSE], f->cause) && matches(w->values[KEY_SCENE], r->name);
}

void waivers_apply(GPtrArray *waivers, result *r) {
    for (guint i = 0; i < r->findings->len; i++) {
        finding *f = result_finding(r, i);
        for (guint j = 0; finding_differs(f) && j < waivers->len; j++) {
            waiver *w = g_ptr_array_index(waivers, j);
            if (!covers(w, r, f))
                continue;
            w->used = true;
            if (f->excuse == EXCUSE_NONE) {
                f->excuse = EXCUSE_WAIVED;
                f->remark = g_strdup_printf("waived: %s (%s)", w->values[KEY_REASON], w->place);
            }
        }
    }
}

/* Differences under one open rule have only that rule in common, so they never fold. */
static bool is_unfolded(const finding *f, const void *folded) {
    return f->verdict == VERDICT_FAIL && !g_hash_table_contains((GHashTable *)folded, f);
}

/* Sharing an entry is not enough. Anything can spoil a net, and the waiver may have left out
 * another cause in its own check on purpose. */
static bool follows_from(const finding *lead, const sighting *seen) {
    return seen->role == ROLE_BLOCKED ? finding_specific(seen->finding)
           : seen->role == ROLE_ECHO  ? seen->finding->check != lead->check
                                      : seen->role == ROLE_LEAD;
}

static void fold(const finding *lead, const sighting *seen, GHashTable *folded) {
    finding *f = (finding *)seen->finding;
    const bool blocked = seen->role == ROLE_BLOCKED;
    if (!follows_from(lead, seen)) {
        if (blocked && !f->remark)
            f->remark = g_strdup("It may come from a waived fault, but nothing shows that; a "
                                 "baseline can hold it as it is");
        return;
    }
    g_hash_table_add(folded, f);
    if (f->excuse == EXCUSE_WAIVED || f->excuse == EXCUSE_KNOWN)
        return;
    f->excuse = EXCUSE_WAIVED;
    g_free(f->remark);
    f->remark = g_strdup_printf("%s %s, %s", blocked ? "blocked by" : "an echo of",
                                lead->check->name, lead->remark);
}

/* What was folded into a waived entry is gone from the next list, in which its related checks lead
 * entries of their own. */
void waivers_spread(const run_record *run) {
    g_autoptr(GHashTable) folded = g_hash_table_new(NULL, NULL);
    for (guint before = 1; before != g_hash_table_size(folded);) {
        before = g_hash_table_size(folded);
        g_autoptr(GPtrArray) faults = run_faults(run, is_unfolded, folded);
        for (guint i = 0; i < faults->len; i++) {
            const fault *entry = faults->pdata[i];
            const finding *lead = entry->lead.finding;
            if (lead->excuse != EXCUSE_WAIVED || !finding_specific(lead))
                continue;
            for (guint j = 0; j < entry->members->len; j++)
                fold(lead, sighting_at(entry->members, j), folded);
        }
    }
}

void waivers_list_stale(const GPtrArray *waivers, run_record *run) {
    for (guint i = 0; i < waivers->len && !run_is_partial(run) && !run->narrowed; i++) {
        const waiver *w = g_ptr_array_index(waivers, i);
        if (!w->used && w->level <= (int)run->level)
            lines_add(run->remarks, "%s: stale waiver: it covers nothing in this run (%s)",
                      w->place, w->values[KEY_REASON]);
    }
}
