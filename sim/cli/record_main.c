/* The program that `dotclock record` turns into. It takes the same arguments. */
#include "base/cleanup.h"
#include "base/error.h"
#include "base/outfile.h"
#include "base/picture.h"
#include "base/text.h"
#include "cli/record_options.h"

#include <locale.h>

static bool record(char **argv, GError **error) {
    g_autoptr(record_options) options = record_options_parse(argv, error);
    g_autofree char *path = options ? g_build_filename(options->folder, "scene.txt", NULL) : NULL;
    if (!path || !outfile_check(path, NULL, "recording", error) ||
        !picture_series_check(options->folder, RECORDING_SCREENSHOT,
                              options->screenshots ? options->frames : 0, error))
        return false;
    g_autoptr(scene) s = recording_make(options, error);
    if (!s || !scene_save(s, path, error))
        return false;
    picture_series_trim(options->folder, RECORDING_SCREENSHOT,
                        options->screenshots ? s->frames : 0);
    printf("Wrote %s: %s frame%s, %s writes, level %s.\n", path, count_format(s->frames).text,
           s->frames == 1 ? "" : "s", count_format(s->accesses->len).text, level_names[s->level]);
    return fflush(stdout) == 0 || fail_errno(error, "standard output", "write");
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8");
    cleanup_install();
    g_autoptr(GError) error = NULL;
    if (record(argv, &error))
        return STATUS_AGREE;
    fprintf(stderr, "%s\n", error->message);
    return STATUS_BROKEN;
}
