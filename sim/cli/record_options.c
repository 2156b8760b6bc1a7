#include "cli/record_options.h"

#include "base/count.h"
#include "scene/scene.h"

record_options *record_options_parse(char **argv, GError **error) {
    g_autoptr(record_options) options = g_new0(record_options, 1);
    g_autofree char *skip = NULL;
    g_autofree char *frames = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->folder, "Write DIR/scene.txt", "DIR"},
        {"skip", 0, 0, G_OPTION_ARG_STRING, &skip, "Run N frames before recording (0)", "N"},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &frames, "Record N frames (1)", "N"},
        {"state", 0, 0, G_OPTION_ARG_FILENAME, &options->state, "Start from this mGBA savestate",
         "FILE"},
        {"keys", 0, 0, G_OPTION_ARG_FILENAME, &options->keys,
         "Hold keys as this file says, in lines such as \"120-125 start a\"", "FILE"},
        {"changes-only", 0, 0, G_OPTION_ARG_NONE, &options->changes_only,
         "Leave out writes that do not change the palette, VRAM or OAM", NULL},
        {"screenshots", 0, 0, G_OPTION_ARG_NONE, &options->screenshots,
         "Also write mGBA's own pictures, as DIR/mgba-0000.png onward", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(&command_record, argv, entries, error);
    uint64_t skipped = 0;
    options->frames = 1;
    if (!arguments || !parse_number("--skip", skip, 0, RECORD_MAX_SKIP, &skipped, error) ||
        !parse_count("--frames", frames, SCENE_MAX_FRAMES, &options->frames, error))
        return NULL;
    if (!options->folder)
        return no_result(fail(error, "usage: dotclock record ROM [--skip N] [--frames N] -o DIR"));
    options->skip = (uint32_t)skipped;
    options->rom = g_strdup(arguments[0]);
    return g_steal_pointer(&options);
}

void record_options_free(record_options *options) {
    g_free(options->rom);
    g_free(options->folder);
    g_free(options->state);
    g_free(options->keys);
    g_free(options);
}
