#include "base/printable.h"

#include <stdbool.h>
#include <string.h>

/* The length of the character at `text`, or 0 if a terminal or an XML parser would not take it. */
static size_t printable_length(const char *text) {
    const gunichar c = g_utf8_get_char_validated(text, -1);
    if (!g_unichar_validate(c) || g_unichar_iscntrl(c) || c == 0xFFFE || c == 0xFFFF)
        return 0;
    return (size_t)g_unichar_to_utf8(c, NULL);
}

static void append_escaped(GString *out, const char *text, const char *also) {
    while (*text) {
        const size_t length = strchr(also, *text) ? 0 : printable_length(text);
        if (length)
            g_string_append_len(out, text, (gssize)length);
        else
            g_string_append_printf(out, "\\x%02X", (unsigned char)*text);
        text += MAX(length, 1);
    }
}

char *printable(const char *text) {
    if (!text)
        return NULL;
    GString *out = g_string_new(NULL);
    append_escaped(out, text, "");
    return g_string_free(out, false);
}

char *printable_word(const char *word) {
    if (*word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:=@_")])
        return g_strdup(word);
    g_autofree char *shown = printable(word);
    if (strcmp(shown, word) == 0)
        return g_shell_quote(word);
    GString *out = g_string_new("$'");
    append_escaped(out, word, "\\'");
    return g_string_free(g_string_append_c(out, '\''), false);
}

char *printable_path(const char *path) {
    g_autofree char *argument = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    return printable_word(argument);
}
