#include "mutation/source.h"

#include <string.h>

/* Group 1 is a token; what else matches is a comment, a directive, or the assertions that end a
 * module. */
static const char pattern[] = "//.*|`ifdef(?s:.*?)endmodule|`.*|/\\*(?s:.*?)\\*/|("
                              "\\d*'(?:[bdh][0-9A-Fa-fx_]+|[01x])?|[\\w$]+(?:::\\w+)?|"
                              "<<=?|>>=?|&&|\\|\\||[-+]:|[-+&|^=!<>]=|\\S)";

static void token_clear(void *t) {
    g_free(((token *)t)->text);
}

static void add_token(source *file, unsigned start, unsigned end) {
    const token *last = file->tokens->len ? token_at(file, file->tokens->len - 1) : NULL;
    token t = {.text = g_strndup(file->text + start, end - start),
               .start = start,
               .end = end,
               .line = last ? last->line : 1};
    for (unsigned i = last ? last->start : 0; i < start; i++)
        t.line += file->text[i] == '\n';
    g_array_append_val(file->tokens, t);
}

static void pair_brackets(source *file) {
    g_autoptr(GQueue) open = g_queue_new();
    for (unsigned i = 0; i < file->tokens->len; i++) {
        token *t = &g_array_index(file->tokens, token, i);
        if (token_is(file, i, ") ] }")) {
            t->partner = GPOINTER_TO_UINT(g_queue_pop_tail(open));
            g_array_index(file->tokens, token, t->partner).partner = i;
        }
        t->depth = open->length;
        if (token_is(file, i, "( [ {"))
            g_queue_push_tail(open, GUINT_TO_POINTER(i));
    }
}

source *source_read(const char *path, GError **error) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    source *file = g_new(source, 1);
    *file = (source){g_path_get_basename(path), text, g_array_new(false, false, sizeof(token))};
    g_array_set_clear_func(file->tokens, token_clear);

    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = -1, end = -1;
        if (g_match_info_fetch_pos(match, 1, &start, &end) && start >= 0)
            add_token(file, start, end);
    }
    add_token(file, strlen(text), strlen(text));
    pair_brackets(file);
    return file;
}

void source_free(void *data) {
    source *file = data;
    g_free(file->name);
    g_free(file->text);
    g_array_unref(file->tokens);
    g_free(file);
}

bool token_is(const source *file, unsigned index, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    return g_strv_contains((const char *const *)list, token_at(file, index)->text);
}

char *source_slice(const source *file, token_range range) {
    const unsigned start = token_at(file, range.first)->start;
    return g_strndup(file->text + start, token_at(file, range.end - 1)->end - start);
}
