#include "base/names.h"

#include "base/text.h"
#include "dotclock/variants.h"

#include <string.h>

enum { FEW_NAMES = 14, LONGEST_SHOWN = 200 };

#define VARIANT_NAME(symbol, name, description) name,
const char *const variant_names[] = {DOTCLOCK_VARIANT_LIST(VARIANT_NAME) NULL};

int name_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

size_t name_distance(const char *a, const char *b) {
    const size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t changed = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

bool name_unknown(const char *kind, const char *const *names, const char *name, GError **error) {
    g_autofree char *shown = g_strndup(name, LONGEST_SHOWN);
    const char *nearest = NULL;
    size_t least = strlen(shown) / 3 + 2;
    size_t count = 0;
    for (; names[count]; count++) {
        const size_t distance = name_distance(names[count], shown);
        if (distance < least) {
            least = distance;
            nearest = names[count];
        }
    }
    if (nearest)
        return fail(error, "unknown %s '%s'; did you mean %s?", kind, shown, nearest);
    if (count == 0 || count > FEW_NAMES)
        return fail(error, "unknown %s '%s'", kind, shown);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    return fail(error, "unknown %s '%s'; expected one of %s", kind, shown, all);
}

int name_parse(const char *kind, const char *const *names, const char *name, GError **error) {
    const int index = name_index(names, name);
    if (index < 0)
        name_unknown(kind, names, name, error);
    return index;
}

bool name_choose(const char *kind, const char *const *names, const char *name, unsigned *index,
                 GError **error) {
    const int found = name ? name_parse(kind, names, name, error) : (int)*index;
    if (found >= 0)
        *index = found;
    return found >= 0;
}

bool name_add(const char *kind, const char *const *names, const char *name, uint32_t *set,
              GError **error) {
    const int index = name_parse(kind, names, name, error);
    if (index >= 0)
        *set |= 1U << index;
    return index >= 0;
}

bool name_add_list(const char *kind, const char *const *names, const char *list, uint32_t *set,
                   GError **error) {
    g_auto(GStrv) words = g_strsplit(list ? list : "", ",", -1);
    for (char **word = words; *word; word++)
        if (!name_add(kind, names, g_strstrip(*word), set, error))
            return false;
    return true;
}

bool name_add_words(const char *kind, const char *const *names, const char *words, uint32_t *set,
                    GError **error) {
    g_autofree char *spaced = g_strdelimit(g_strdup(words), ",", ' ');
    for (char *rest = spaced, *word; (word = text_word(&rest));)
        if (!name_add(kind, names, word, set, error))
            return false;
    return true;
}

void names_append(GString *text, const char *const *names, uint32_t set, const char *between) {
    for (unsigned i = 0; names[i]; i++)
        if (set >> i & 1)
            g_string_append_printf(text, "%s%s", names[i], set >> i > 1 ? between : "");
}
