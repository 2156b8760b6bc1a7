/* The program that `dotclock record` turns into. It takes the same arguments. */
#include "base/outfile.h"
#include "base/picture.h"
#include "base/text.h"
#include "cli/record.h"

static bool record(char **arguments, GError **error) {
    const record_options *options = record_request(arguments[0], error);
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
           plural(s->frames), count_format(s->accesses->len).text, level_names[s->level]);
    return true;
}

int main(int argc G_GNUC_UNUSED, char **argv) {
    command recorder = command_record;
    recorder.run = record;
    return command_main(&recorder, argv);
}
