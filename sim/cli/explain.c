/* dotclock explain: why a pixel has its colour, and what each layer of its frame holds. */
#include "trace/explain/explain.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"

static struct {
    const char *variants, *folder;
    int frame;
} given;

static const option options[] = {
    {"frame", 0, OPTION_INTEGER, &given.frame, "N", "The frame: 0 by default, -1 for the warm-up"},
    {"output", 'o', OPTION_PATH, &given.folder, "DIR",
     "Write each layer's picture and the table of sprites here"},
    {"variant", 0, OPTION_LIST, &given.variants, "NAME,...", "Follow these variants"},
    {0}};

static bool parse_position(const char *text, pixel_position *at, GError **error) {
    uint64_t x = 0, y = 0;
    if (!text_pair(text, ",", DOTCLOCK_WIDTH - 1, &x, &y) || y >= DOTCLOCK_HEIGHT)
        return fail(error, "'%s' is not a pixel: give X,Y from 0,0 to 239,159", text);
    at->x = (unsigned)x;
    at->y = (unsigned)y;
    return true;
}

static bool run(char **arguments, GError **error) {
    if (!arguments[1] && !given.folder)
        return fail(error, "give a pixel as X,Y, or -o DIR for the layers");
    unsigned variants = 0;
    pixel_position at = {.frame = given.frame};
    if (!command_variants(given.variants, &variants, error) ||
        (arguments[1] && !parse_position(arguments[1], &at, error)))
        return false;
    g_autoptr(scene) s = scene_open(arguments[0], error);
    if (!s || !command_frame(s, given.frame, error))
        return false;

    g_autofree player *start = player_new(s, variants);
    if (given.folder && !explain_layers(start, given.frame, given.folder, error))
        return false;
    g_autoptr(GPtrArray) lines = lines_new();
    if (arguments[1])
        explain_pixel(start, at, lines);
    for (guint i = 0; i < lines->len; i++)
        puts(lines->pdata[i]);
    return true;
}

static const char summary[] = "Say why a pixel has its colour, or take a frame apart";
const command command_explain = {"explain", "SCENE [X,Y]", summary, 1, 2, options, .run = run};
