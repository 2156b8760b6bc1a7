#include "base/paths.h"

#include "base/text.h"

char *program_path(const char *name) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    return g_canonicalize_filename(name, folder);
}

char *data_path(const char *name) {
    g_autofree char *from_programs = g_build_filename(DOTCLOCK_DATA_FROM_BIN, name, NULL);
    return program_path(from_programs);
}

char *data_text(const char *name, GError **error) {
    g_autofree char *path = data_path(name);
    return text_read(path, error);
}
