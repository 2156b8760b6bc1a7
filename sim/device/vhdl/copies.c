#include "device/vhdl/copies.h"

#include "base/error.h"
#include "base/process.h"
#include "device/vhdl/ieee.h"
#include "device/vhdl/mend.h"

#include <string.h>

#define GAP "(?:\\s|--[^\\r\\n]*+)*+"
#define LIBRARY_CLAUSE "\\blibrary\\b" GAP "(?:\\w+" GAP "," GAP ")*ieee\\b"
#define IEEE_NAME "\\bieee(?=" GAP "\\." GAP "(?:" IEEE_PACKAGES "|" IEEE_CONTEXT ")\\b)"

/* The groups are what comes before the statement, and the statement up to its severity. */
#define REPORT                                                                                     \
    "((?:[;:]|=>|\\b(?:then|else|begin|loop)\\b)" GAP ")"                                          \
    "(report\\b(?:" VHDL_NOT_CODE "|';'|(?!\\bseverity\\b)[^;])*+)"

static GRegex *in_code(const char *pattern) {
    g_autofree char *whole = g_strconcat("(?:" VHDL_NOT_CODE ")(*SKIP)(*FAIL)|", pattern, NULL);
    return g_regex_new(whole, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static char *replace(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = in_code(pattern);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

typedef struct {
    GHashTable *reports;
    const char *file;
    unsigned line;
    int counted; /* The line is that of this offset. */
} report_finder;

static gboolean put_assertion(const GMatchInfo *match, GString *out, void *context) {
    report_finder *r = context;
    const char *text = g_match_info_get_string(match);
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, 2, &start, &end);
    for (; r->counted < start; r->counted++)
        r->line += text[r->counted] == '\n';
    g_autofree char *before = g_match_info_fetch(match, 1);
    g_autofree char *report = g_match_info_fetch(match, 2);
    g_string_append_printf(out, "%sassert false %s%s", before, report,
                           text[end] == ';' ? " severity note" : "");
    g_auto(GStrv) first_line = text_matches("\\A([ -~]{0,199}[!-~])", report);
    g_hash_table_insert(r->reports, g_strdup_printf("%s:%u", r->file, r->line),
                        g_strdup(*first_line));
    return false;
}

static bool add_copy(vhdl_copies *c, const build_job *job, const char *library, const char *text,
                     const char *original, GError **error) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *name = g_strdup_printf("copy-%u-%.8s.vhd", c->words->len, sum);
    char *path = cache_put(job->slot->scratch, name, text, error);
    if (!path)
        return false;
    lines_add(c->words, "--work=%s", library);
    g_ptr_array_add(c->words, path);
    g_hash_table_insert(c->notes.renames, path, (char *)original);
    return true;
}

static bool copy_file(vhdl_copies *c, const build_job *job, const vhdl_file *file, GError **error) {
    g_autofree char *text = text_read(file->path, error);
    if (!text)
        return false;
    g_autoptr(GRegex) report = in_code(REPORT);
    report_finder finder = {c->notes.reports, vhdl_file_original(file), 1, 0};
    g_autofree char *first =
        g_regex_replace_eval(report, text, -1, 0, 0, put_assertion, &finder, NULL);
    g_autofree char *second = first ? replace(first, LIBRARY_CLAUSE, "\\0, " IEEE_LIBRARY) : NULL;
    g_autofree char *third = second ? replace(second, IEEE_NAME, IEEE_LIBRARY) : NULL;
    if (!third)
        return fail_at(error, finder.file, 0, "a comment or a statement is too long to convert");
    if (!add_copy(c, job, file->source->library, third, finder.file, error))
        return false;
    g_hash_table_insert(c->sources, c->words->pdata[c->words->len - 1], file->path);
    return true;
}

static bool add_library(vhdl_copies *c, const build_job *job, GError **error) {
    g_autofree char *settings = NULL;
    if (!process_run((const char *[]){job->program, "--dispconfig", NULL}, NULL, &settings, error))
        return false;
    g_auto(GStrv) directories = text_matches("library directory: (.*)", settings);
    if (!*directories)
        return fail(error, "GHDL does not say where its libraries are");
    bool vhdl_2008 = true;
    for (size_t i = 0; i < job->adapter->flags->len; i++) {
        const char *flag = job->adapter->flags->pdata[i];
        if (g_str_has_prefix(flag, "--std="))
            vhdl_2008 = g_str_equal(flag, "--std=08") || g_str_equal(flag, "--std=19");
    }
    g_autofree char *text = ieee_library(*directories, vhdl_2008, error);
    return text && add_copy(c, job, IEEE_LIBRARY, text, "", error);
}

vhdl_copies *vhdl_copies_new(const build_job *job, const GArray *files, GError **error) {
    g_autoptr(vhdl_copies) c = g_new(vhdl_copies, 1);
    *c = (vhdl_copies){lines_new(),
                       g_hash_table_new(g_str_hash, g_str_equal),
                       {g_hash_table_new(g_str_hash, g_str_equal),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)}};
    if (!add_library(c, job, error))
        return NULL;
    for (size_t i = 0; i < files->len; i++)
        if (!copy_file(c, job, &g_array_index(files, vhdl_file, i), error))
            return NULL;
    return g_steal_pointer(&c);
}

void vhdl_copies_free(vhdl_copies *c) {
    g_hash_table_unref(c->sources);
    g_hash_table_unref(c->notes.renames);
    g_hash_table_unref(c->notes.reports);
    g_ptr_array_unref(c->words);
    g_free(c);
}
