#include "base/count.h"
#include "base/names.h"
#include "cli/command.h"
#include "convert/export/vectors.h"
#include "convert/rom/rom.h"

enum { FORMAT_GBA = VECTOR_FORMATS };
static const char *const format_names[] = {
    [VECTORS_HEX] = "hex", [VECTORS_TEXT] = "text", [FORMAT_GBA] = "gba", NULL};

static struct {
    const char *format, *folder, *lines, *variants, *logo;
    gboolean cold;
} given;

static const option options[] = {
    {"format", 'f', OPTION_TEXT, &given.format, "FORMAT",
     "hex (for Verilog), text (for VHDL) or gba (a ROM)"},
    {"output", 'o', OPTION_PATH, &given.folder, "DIR", "The folder to write"},
    {"lines", 0, OPTION_TEXT, &given.lines, "N", "End the vectors after N lines of the scene"},
    {"no-warm-up", 0, OPTION_FLAG, &given.cold, NULL, "Begin frame 0 at reset"},
    {"variant", 0, OPTION_LIST, &given.variants, "NAME,...", "Expect these variants of the model"},
    {"logo", 0, OPTION_PATH, &given.logo, "ROM",
     "Copy the header's logo, which a console checks, from this ROM"},
    {0}};

static bool run(char **arguments, GError **error) {
    if (!given.format || !given.folder)
        return fail(error, "usage: dotclock export [SCENE] --format hex|text|gba -o DIR");
    const int format = name_parse("format", format_names, given.format, error);
    if (format < 0)
        return false;
    if (format == FORMAT_GBA && (given.lines || given.cold || given.variants))
        return fail(error, "--lines, --no-warm-up and --variant do not apply to --format gba");
    if (format != FORMAT_GBA && given.logo)
        return fail(error, "--logo applies only to --format gba");

    if (format == FORMAT_GBA)
        return rom_export(arguments[0], given.logo, given.folder, error);
    if (!arguments[0])
        return fail(error, "--format %s needs a scene; only --format gba takes the suite",
                    given.format);

    g_autoptr(scene) s = scene_open(arguments[0], error);
    if (!s)
        return false;
    vector_options wanted = {.format = (vector_format)format,
                             .lines = s->frames * DOTCLOCK_LINES,
                             .warm_up = !given.cold};
    return parse_count("--lines", given.lines, wanted.lines, &wanted.lines, error) &&
           command_variants(given.variants, &wanted.variants, error) &&
           vectors_export(s, &wanted, given.folder, error);
}

static const char summary[] = "Write test vectors and a bench for any simulator, or a ROM";
const command command_export = {"export", "[SCENE]", summary, 0, 1, options, .run = run};
