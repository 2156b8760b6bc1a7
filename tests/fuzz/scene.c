/* The scene reader refuses with a place, or gives a scene that survives being saved. */
#include "base/outfile.h"
#include "scene/digest.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAVED_ACCESSES = 10000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *folder, *path;

static void remove_folder(void) {
    g_unlink(path);
    g_rmdir(folder);
}

/* Without a slash, `load` and `include` stay in the scratch folder. */
static bool may_leave_folder(const uint8_t *data, size_t size) {
    g_autofree char *text = g_ascii_strdown((const char *)data, size);
    g_autoptr(GString) unquoted = g_string_new(text);
    g_string_replace(unquoted, "\"", "", 0);
    return strchr(text, '/') && (strstr(unquoted->str, "load") || strstr(unquoted->str, "include"));
}

static void check_round_trip(const scene *s) {
    g_unlink(path); /* The input has no receipt, so it would not be overwritten. */
    g_assert_true(scene_save(s, path, NULL));
    g_autoptr(scene) again = scene_load(path, NULL);
    g_assert_true(outfile_remove(path));
    g_assert_nonnull(again);
    g_assert_cmpuint(digest_scene(0, s), ==, digest_scene(0, again));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("dotclock-fuzz-XXXXXX", NULL);
        path = g_build_filename(folder, "a", NULL);
        atexit(remove_folder);
    }
    if (may_leave_folder(data, size))
        return -1;
    g_unlink(path);
    g_assert_true(g_file_set_contents(path, (const char *)data, size, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(scene) s = scene_load(path, &error);
    g_assert_true(s ? !error : g_str_has_prefix(error->message, folder));
    if (s && s->accesses->len <= MOST_SAVED_ACCESSES)
        check_round_trip(s);
    return 0;
}
