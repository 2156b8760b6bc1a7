#include "device/vhdl/mend.h"

#include "base/text.h"
#include "device/adapter/compile/cache.h"

#include <string.h>

enum { TAB_STOP = 8, NAME_DIGITS = 16 };

#define WIDENING "0 + "
#define RANGE_ERROR "bounds or direction of actual don't match|range of formal .* is different"
#define RESERVED                                                                                   \
    "assume|assume_guarantee|context|cover|default|fairness|force|inherit|parameter|property|"     \
    "protected|release|restrict|restrict_guarantee|sequence|strong|vmode|vprop|vunit"

static void clear_file(void *item) {
    vhdl_file *file = item;
    g_free(file->path);
    if (file->text)
        g_string_free(file->text, true);
    g_array_unref(file->widened);
}

GArray *vhdl_files_new(const GPtrArray *sources) {
    GArray *files = g_array_new(false, false, sizeof(vhdl_file));
    g_array_set_clear_func(files, clear_file);
    for (size_t i = 0; i < sources->len; i++) {
        const source *s = g_ptr_array_index(sources, i);
        const vhdl_file file = {s, g_strdup(s->path), NULL,
                                g_array_new(false, false, sizeof(unsigned))};
        g_array_append_val(files, file);
    }
    return files;
}

static GString *text_of(vhdl_file *file) {
    g_autofree char *text = file->text ? NULL : text_read(file->path, NULL);
    if (!file->text)
        file->text = g_string_new(text);
    return file->text;
}

/* A copy is named for its contents, so that an earlier build can go on using its own. */
static bool save(vhdl_file *file, const char *folder) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->text->str, -1);
    g_autofree char *name =
        g_strdup_printf("mended-%.*s%s", NAME_DIGITS, sum, strrchr(file->source->path, '/'));
    char *copy = cache_put(folder, name, file->text->str, NULL);
    if (copy) {
        g_free(file->path);
        file->path = copy;
    }
    return copy != NULL;
}

/* The "line:column" of each message about the file whose text matches. */
static GStrv complaints(const vhdl_file *file, const char *message, const char *about) {
    g_autofree char *path = g_regex_escape_string(file->path, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?m)^%s:(\\d+:\\d+):(?!warning|note).*(?:%s)", path, about);
    return text_matches(pattern, message);
}

static unsigned line_of(const char *place) {
    return (unsigned)strtoul(place, NULL, 10);
}

static size_t offset_of(const GString *text, const char *place) {
    const char *c = text->str;
    for (unsigned line = line_of(place); line > 1 && *c; c++)
        line -= *c == '\n' || (*c == '\r' && c[1] != '\n');
    const unsigned wanted = line_of(strchr(place, ':') + 1) - 1;
    for (unsigned column = 0; column < wanted && *c; c++)
        column += *c == '\t' ? TAB_STOP - column % TAB_STOP : 1;
    return (size_t)(c - text->str);
}

static int compare_offsets(const void *a, const void *b) {
    return (*(const size_t *)a < *(const size_t *)b) - (*(const size_t *)a > *(const size_t *)b);
}

/* An expression has no range of its own, so only its value is checked against the port's. */
static bool widen_ports(vhdl_file *file, const char *message) {
    g_auto(GStrv) places = complaints(file, message, RANGE_ERROR);
    g_autoptr(GArray) offsets = g_array_new(false, false, sizeof(size_t));
    for (char **place = places; *place; place++) {
        const size_t offset = offset_of(text_of(file), *place);
        const unsigned line = line_of(*place);
        g_array_append_val(offsets, offset);
        g_array_append_val(file->widened, line);
    }
    g_array_sort(offsets, compare_offsets); /* The last first. */
    bool changed = false;
    for (size_t i = 0; i < offsets->len; i++) {
        const size_t offset = g_array_index(offsets, size_t, i);
        const bool fresh =
            g_ascii_isalpha(file->text->str[offset]) &&
            !g_str_has_prefix(file->text->str + offset - MIN(offset, strlen(WIDENING)), WIDENING);
        if (fresh)
            g_string_insert(file->text, (gssize)offset, WIDENING);
        changed |= fresh;
    }
    return changed;
}

/* The reserved word at which GHDL first stumbled in the file, or NULL. */
static char *reserved_name(vhdl_file *file, const char *message) {
    g_auto(GStrv) places = complaints(file, message, "");
    if (!*places)
        return NULL;
    const char *at = text_of(file)->str + offset_of(text_of(file), *places);
    g_auto(GStrv) words = text_matches("(?i)\\A\\.?(" RESERVED ")\\b", at);
    return g_strdup(*words);
}

static bool rename_word(vhdl_file *file, const char *word) {
    g_autofree char *pattern =
        g_strdup_printf("(?:" VHDL_NOT_CODE ")(*SKIP)(*FAIL)|\\b%s\\b", word);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *renamed = g_regex_replace(regex, text_of(file)->str, -1, 0, "\\0_93", 0, NULL);
    const bool changed = renamed && strlen(renamed) != file->text->len;
    if (changed)
        g_string_assign(file->text, renamed);
    return changed;
}

bool vhdl_mend(GArray *files, const char *message, const char *folder) {
    g_autofree char *word = NULL;
    for (size_t i = 0; i < files->len && !word; i++)
        word = reserved_name(&g_array_index(files, vhdl_file, i), message);
    bool mended = false;
    for (size_t i = 0; i < files->len; i++) {
        vhdl_file *file = &g_array_index(files, vhdl_file, i);
        if (word ? rename_word(file, word) : widen_ports(file, message))
            mended |= save(file, folder);
    }
    return mended;
}

static void explain_ports(GString *text, const vhdl_file *file, const char *message) {
    g_auto(GStrv) places = complaints(file, message, "");
    for (size_t i = 0; *places && i < file->widened->len; i++) {
        if (g_array_index(file->widened, unsigned, i) != line_of(*places))
            continue;
        g_string_append_printf(text,
                               "\n%s:%u: GHDL needs an integer port here and its signal to have "
                               "the same range. Give them one with a line in the config: patch "
                               "FILE \"OLD\" \"NEW\"",
                               file->path, line_of(*places));
        return;
    }
}

char *vhdl_explain(const GArray *files, const char *message) {
    GString *text = g_string_new(message);
    for (size_t i = 0; i < files->len; i++) {
        const vhdl_file *file = &g_array_index(files, vhdl_file, i);
        explain_ports(text, file, message);
        g_string_replace(text, file->path, vhdl_file_original(file), 0);
    }
    return g_string_free(text, false);
}
