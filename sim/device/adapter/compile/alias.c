#include "device/adapter/compile/alias.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static void close_alias(void *alias) {
    close((int)strtol(strrchr(alias, '/') + 1, NULL, 10));
    g_free(alias);
}

GHashTable *aliases_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_alias);
}

const char *alias_of(GHashTable *aliases, const char *folder) {
    char *alias = g_hash_table_lookup(aliases, folder);
    const int descriptor = !alias && strchr(folder, ' ') ? open(folder, O_PATH | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        alias = g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor);
        g_hash_table_insert(aliases, g_strdup(folder), alias);
    }
    return alias ? alias : folder; /* If it cannot be opened, the compiler will say why. */
}

char *aliases_undo(GHashTable *aliases, const char *text) {
    GString *undone = g_string_new(text);
    GHashTableIter each;
    g_hash_table_iter_init(&each, aliases);
    for (void *folder, *alias; g_hash_table_iter_next(&each, &folder, &alias);) {
        g_autofree char *from = g_strconcat(alias, "/", NULL);
        g_autofree char *to = g_strconcat(folder, "/", NULL);
        g_string_replace(undone, from, to, 0);
    }
    return g_string_free(undone, false);
}
