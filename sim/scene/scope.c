#include "scene/scope.h"

#include "base/error.h"
#include "base/names.h"
#include "scene/address.h"

#include <string.h>

enum { MAX_SYMBOLS = 20000, LONGEST_QUOTE = 40 };

static guint hash_name(const void *name) {
    guint hash = 0;
    for (const unsigned char *next = name; *next; next++)
        hash = hash * 31 + (*next | ('a' ^ 'A'));
    return hash;
}

static gboolean same_name(const void *a, const void *b) {
    return g_ascii_strcasecmp(a, b) == 0;
}

static void free_symbol(void *data) {
    symbol *entry = data;
    if (entry->pixels)
        g_byte_array_unref(entry->pixels);
    g_free(entry);
}

void scope_init(scope *names) {
    names->visible = g_hash_table_new(hash_name, same_name);
    names->open = g_ptr_array_new();
    names->all = g_ptr_array_new_with_free_func(free_symbol);
    for (const named_address *next = named_addresses; next->name; next++) {
        symbol *entry = scope_create(names, next->name, SYMBOL_ADDRESS, NULL);
        entry->value = next->address;
        scope_open(names, entry);
    }
}

void scope_clear(scope *names) {
    g_hash_table_unref(names->visible);
    g_ptr_array_unref(names->open);
    g_ptr_array_unref(names->all);
}

bool fail_expected(GError **error, const char *what, const char *text) {
    if (!*text)
        return fail(error, "expected %s at the end of the line", what);
    const size_t length = strcspn(text, " \t");
    if (length == 0)
        return fail(error, "expected %s, not a space; put an expression with spaces in brackets",
                    what);
    g_autofree char *word = g_utf8_make_valid(text, MIN(length, LONGEST_QUOTE));
    return fail(error, "expected %s, not '%s'", what, word);
}

bool scope_read_name(const char **text, const char *what, char name[SCOPE_MAX_NAME + 1],
                     GError **error) {
    const char *start = *text;
    size_t length = 0;
    while (g_ascii_isalnum(start[length]) || start[length] == '_')
        length++;
    *name = '\0';
    if (length == 0 || g_ascii_isdigit(*start))
        return fail_expected(error, what, start);
    if (length > SCOPE_MAX_NAME)
        return fail(error, "a name is over %d letters long", SCOPE_MAX_NAME);
    memcpy(name, start, length);
    name[length] = '\0';
    *text += length;
    return true;
}

symbol *scope_find(const scope *names, const char *name) {
    return g_hash_table_lookup(names->visible, name);
}

bool scope_fail_unknown(const scope *names, const char *kind, const char *name, GError **error) {
    g_autofree const char **known = g_new0(const char *, names->open->len + 1);
    for (guint i = 0; i < names->open->len; i++)
        known[i] = ((const symbol *)names->open->pdata[i])->name;
    return name_unknown(kind, known, name, error);
}

symbol *scope_create(scope *names, const char *name, symbol_kind kind, GError **error) {
    const symbol *taken = scope_find(names, name);
    if (taken && (taken->kind != SYMBOL_VARIABLE || kind != SYMBOL_VARIABLE))
        return no_result(fail(error, "the name '%s' is already in use", name));
    if (names->all->len == MAX_SYMBOLS)
        return no_result(fail(error, "the scene defines over %d names", MAX_SYMBOLS));
    symbol *entry = g_new0(symbol, 1);
    g_strlcpy(entry->name, name, sizeof entry->name);
    entry->kind = kind;
    g_ptr_array_add(names->all, entry);
    return entry;
}

void scope_open(scope *names, symbol *entry) {
    entry->shadowed = scope_find(names, entry->name);
    g_hash_table_insert(names->visible, entry->name, entry);
    g_ptr_array_add(names->open, entry);
}

guint scope_mark(const scope *names) {
    return names->open->len;
}

void scope_close(scope *names, guint mark) {
    while (names->open->len > mark) {
        symbol *entry = g_ptr_array_steal_index(names->open, names->open->len - 1);
        if (entry->shadowed)
            g_hash_table_insert(names->visible, entry->name, entry->shadowed);
        else
            g_hash_table_remove(names->visible, entry->name);
    }
}
