#include "device/adapter/alias.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

struct aliases {
    GHashTable *by_folder;
    GArray *descriptors;
};

aliases *aliases_new(void) {
    aliases *all = g_new(aliases, 1);
    *all = (aliases){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     g_array_new(false, false, sizeof(int))};
    return all;
}

void aliases_free(aliases *all) {
    for (size_t i = 0; i < all->descriptors->len; i++)
        close(g_array_index(all->descriptors, int, i));
    g_array_unref(all->descriptors);
    g_hash_table_unref(all->by_folder);
    g_free(all);
}

const char *alias_of(aliases *all, const char *folder) {
    if (!strchr(folder, ' '))
        return folder;
    char *alias = g_hash_table_lookup(all->by_folder, folder);
    if (alias)
        return alias;
    const int descriptor = open(folder, O_PATH | O_CLOEXEC);
    if (descriptor < 0)
        return folder; /* The compiler will say what is wrong with it. */
    g_array_append_val(all->descriptors, descriptor);
    alias = g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor);
    g_hash_table_insert(all->by_folder, g_strdup(folder), alias);
    return alias;
}

char *aliases_undo(const aliases *all, const char *text) {
    GString *undone = g_string_new(text);
    GHashTableIter each;
    g_hash_table_iter_init(&each, all->by_folder);
    for (void *folder, *alias; g_hash_table_iter_next(&each, &folder, &alias);) {
        g_autofree char *from = g_strconcat(alias, "/", NULL);
        g_autofree char *to = g_strconcat(folder, "/", NULL);
        g_string_replace(undone, from, to, 0);
    }
    return g_string_free(undone, false);
}
