/* dotclock explain: why a pixel has its colour, and what each layer of its frame holds. */
#include "trace/explain/explain.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"

static bool parse_position(const char *text, pixel_position *at, GError **error) {
    uint64_t x = 0, y = 0;
    if (!text_pair(text, ",", DOTCLOCK_WIDTH - 1, &x, &y) || y >= DOTCLOCK_HEIGHT)
        return fail(error, "'%s' is not a pixel: give X,Y from 0,0 to 239,159", text);
    at->x = (unsigned)x;
    at->y = (unsigned)y;
    return true;
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_autofree char *variant_list = NULL;
    g_autofree char *folder = NULL;
    int frame = 0;
    const GOptionEntry options[] = {
        {"frame", 0, 0, G_OPTION_ARG_INT, &frame, "The frame: 0 by default, -1 for the warm-up",
         "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "Write each layer's picture and the table of sprites here", "DIR"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &variant_list, "Follow these variants", "NAME,..."},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, options, error);
    unsigned variants = 0;
    pixel_position at = {.frame = frame};
    if (!arguments || !command_variants(variant_list, &variants, error) ||
        !(arguments[1] ? parse_position(arguments[1], &at, error)
                       : folder || fail(error, "give a pixel as X,Y, or -o DIR for the layers")))
        return STATUS_BROKEN;
    g_autoptr(scene) s = scene_open(arguments[0], error);
    if (!s || !command_frame(s, frame, error))
        return STATUS_BROKEN;

    g_autofree player *start = player_new(s, variants);
    if (folder && !explain_layers(start, frame, folder, error))
        return STATUS_BROKEN;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    if (arguments[1])
        explain_pixel(start, at, lines);
    for (guint i = 0; i < lines->len; i++)
        puts(lines->pdata[i]);
    return STATUS_AGREE;
}

const command command_explain = {
    "explain", "SCENE [X,Y]", "Say why a pixel has its colour, or take a frame apart", 1, 2, run};
