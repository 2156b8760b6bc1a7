#include "scene/scene.h"

#include "base/error.h"
#include "base/paths.h"
#include "scene/player.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

static bool is_scene_name(const char *name) {
    const char *extension = strrchr(name, '.');
    return g_ascii_strcasecmp(name, "scene.txt") == 0 ||
           (extension && g_ascii_strcasecmp(extension, ".scene") == 0);
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* A folder with this file in it is searched only when it is named. */
static bool is_skipped(const char *folder) {
    g_autofree char *marker = g_build_filename(folder, ".skip", NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

/* `seen` holds the folders walked so far, so that a link to a parent ends. */
static bool walk(const char *folder, GHashTable *seen, GPtrArray *found, GError **error) {
    struct stat status;
    if (stat(folder, &status) != 0)
        return fail_errno(error, folder, "open");
    if (!g_hash_table_add(
            seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
        return true;
    g_autofree struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, by_name);
    bool ok = count >= 0 || fail_errno(error, folder, "open");
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *entry = entries[i];
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        if (!ok || entry->d_name[0] == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            ok = is_skipped(path) || walk(path, seen, found, error);
        else if (is_scene_name(entry->d_name))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    return ok;
}

static bool find_one(const char *argument, GPtrArray *found, GError **error) {
    if (g_file_test(argument, G_FILE_TEST_EXISTS) && !g_file_test(argument, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(found, g_strdup(argument));
        return true;
    }
    const guint before = found->len;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return walk(argument, seen, found, error) &&
           (found->len > before ||
            fail_at(error, argument, 0, "no scenes (*.scene or scene.txt) in this folder"));
}

GPtrArray *scene_find(char *const *arguments, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *vectors = arguments && *arguments ? NULL : data_path("vectors");
    char *const installed[] = {vectors, NULL};
    for (char *const *next = vectors ? installed : arguments; next && *next; next++)
        if (!find_one(*next, found, error))
            return NULL;
    return g_steal_pointer(&found);
}

scene *scene_open(const char *argument, GError **error) {
    char *const arguments[] = {(char *)argument, NULL};
    g_autoptr(GPtrArray) paths = scene_find(arguments, error);
    if (!paths)
        return NULL;
    if (paths->len > 1)
        return no_result(
            fail_at(error, argument, 0, "this folder holds %u scenes; name one", paths->len));
    g_autoptr(scene) s = scene_load(paths->pdata[0], error);
    return s && player_check(s, error) ? g_steal_pointer(&s) : NULL;
}
