#include "trace/waves/hierarchy.h"

#include <stdbool.h>
#include <string.h>

#define CODE_PREFIX "~~"

struct hierarchy {
    GString *declarations;
    unsigned depth;     /* Of the scope being declared, under the wrapper's, which is 1. */
    GHashTable *values; /* By code, a GString: its last change up to step 0. */
    GPtrArray *changes; /* Of GString, for each step. */
    int64_t start, step, now;
};

static void text_free(void *text) {
    g_string_free(text, true);
}

hierarchy *hierarchy_new(void) {
    hierarchy *h = g_new(hierarchy, 1);
    *h = (hierarchy){.declarations = g_string_new(NULL),
                     .values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free),
                     .changes = g_ptr_array_new_with_free_func(text_free),
                     .start = INT64_MAX};
    return h;
}

void hierarchy_free(hierarchy *h) {
    text_free(h->declarations);
    g_hash_table_unref(h->values);
    g_ptr_array_unref(h->changes);
    g_free(h);
}

void hierarchy_keep(hierarchy *h, int64_t start, int64_t step, size_t steps) {
    h->start = start;
    h->step = step;
    while (h->changes->len < steps)
        g_ptr_array_add(h->changes, g_string_new(NULL));
}

/* Both simulators give each declaration a line. */
static void take_declaration(hierarchy *h, const char *line) {
    const bool opens = g_str_has_prefix(line, "$scope"),
               closes = g_str_has_prefix(line, "$upscope");
    h->depth += opens && (h->depth || g_str_has_suffix(line, " adapter $end"));
    if (!h->depth)
        return;
    h->depth -= closes;
    int from = 0, to = 0;
    sscanf(line, "$var %*s %*s %n%*s%n", &from, &to);
    if (to) {
        g_hash_table_insert(h->values, g_strndup(line + from, (size_t)(to - from)),
                            g_string_new(NULL));
        g_string_append_printf(h->declarations, "%.*s" CODE_PREFIX "%s\n", from, line, line + from);
    } else if (opens || closes) {
        g_string_append_printf(h->declarations, "%s\n", line);
    }
}

static void take_change(hierarchy *h, const char *line) {
    const char *space = strchr(line, ' ');
    const char *code = space ? space + 1 : line + 1;
    GString *text = g_hash_table_lookup(h->values, code);
    const size_t step = h->now > h->start ? (size_t)((h->now - h->start - 1) / h->step + 1) : 0;
    if (!text || (step && step >= h->changes->len))
        return;
    text = step ? g_ptr_array_index(h->changes, step) : g_string_truncate(text, 0);
    g_string_append_len(text, line, code - line);
    g_string_append_c(g_string_append(g_string_append(text, CODE_PREFIX), code), '\n');
}

void hierarchy_take(hierarchy *h, GString *text) {
    char *line = text->str;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        line += strspn(line, " ");
        if (*line == '$')
            take_declaration(h, line);
        else if (*line == '#')
            h->now = g_ascii_strtoll(line + 1, NULL, 10);
        else if (*line)
            take_change(h, line);
    }
    g_string_erase(text, 0, line - text->str);
}

void hierarchy_declare(const hierarchy *h, FILE *out) {
    fputs(h->declarations->str, out);
}

void hierarchy_write(const hierarchy *h, size_t step, FILE *out) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, h->values);
    for (void *value; !step && g_hash_table_iter_next(&each, NULL, &value);)
        fputs(((GString *)value)->str, out);
    fputs(((GString *)g_ptr_array_index(h->changes, step))->str, out);
}
