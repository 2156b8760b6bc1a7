#include "sample.h"

#include "base/outfile.h"

#include <glib/gstdio.h>

static char *folder;

int sample_enter(void **state G_GNUC_UNUSED) {
    folder = g_dir_make_tmp("dotclock-scene-XXXXXX", NULL);
    return !folder || g_chdir(folder) != 0;
}

int sample_leave(void **state G_GNUC_UNUSED) {
    g_autoptr(GDir) files = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));)
        if (!outfile_remove(name)) /* That takes its receipt too. */
            g_unlink(name);
    const int status = g_rmdir(folder);
    g_free(folder);
    return status;
}

void sample_write(const char *path, const char *text) {
    g_unlink(path); /* Replacing it would wait for the disk. */
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

scene *sample_load_file(const char *path) {
    g_autoptr(GError) error = NULL;
    scene *s = scene_load(path, &error);
    if (!s)
        fail_msg("%s", error->message);
    return s;
}

scene *sample_load(const char *text) {
    sample_write("a.scene", text);
    return sample_load_file("a.scene");
}
