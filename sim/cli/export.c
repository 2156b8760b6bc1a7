#include "base/count.h"
#include "base/names.h"
#include "cli/command.h"
#include "convert/export/vectors.h"
#include "convert/rom/rom.h"

enum { FORMAT_GBA = VECTOR_FORMATS };
static const char *const format_names[] = {
    [VECTORS_HEX] = "hex", [VECTORS_TEXT] = "text", [FORMAT_GBA] = "gba", NULL};

static bool export_scene(const command *self, char **argv, GError **error) {
    g_autofree char *format_name = NULL;
    g_autofree char *folder = NULL;
    g_autofree char *lines = NULL;
    g_autofree char *variants = NULL;
    g_autofree char *logo = NULL;
    gboolean cold = false;
    const GOptionEntry entries[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &format_name,
         "hex (for Verilog), text (for VHDL) or gba (a ROM)", "FORMAT"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write", "DIR"},
        {"lines", 0, 0, G_OPTION_ARG_STRING, &lines, "End the vectors after N lines of the scene",
         "N"},
        {"no-warm-up", 0, 0, G_OPTION_ARG_NONE, &cold, "Begin frame 0 at reset", NULL},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &variants, "Expect these variants of the model",
         "NAME,..."},
        {"logo", 0, 0, G_OPTION_ARG_FILENAME, &logo,
         "Copy the header's logo, which a console checks, from this ROM", "ROM"},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, entries, error);
    if (!arguments)
        return false;
    if (!format_name || !folder)
        return fail(error, "usage: dotclock export [SCENE] --format hex|text|gba -o DIR");
    const int format = name_parse("format", format_names, format_name, error);
    if (format < 0)
        return false;
    if (format == FORMAT_GBA && (lines || cold || variants))
        return fail(error, "--lines, --no-warm-up and --variant do not apply to --format gba");
    if (format != FORMAT_GBA && logo)
        return fail(error, "--logo applies only to --format gba");

    if (format == FORMAT_GBA)
        return rom_export(arguments[0], logo, folder, error);
    if (!arguments[0])
        return fail(error, "--format %s needs a scene; only --format gba takes the suite",
                    format_name);

    g_autoptr(scene) s = scene_open(arguments[0], error);
    if (!s)
        return false;
    vector_options options = {
        .format = (vector_format)format, .lines = s->frames * DOTCLOCK_LINES, .warm_up = !cold};
    return parse_count("--lines", lines, options.lines, &options.lines, error) &&
           command_variants(variants, &options.variants, error) &&
           vectors_export(s, &options, folder, error);
}

static exit_status run(const command *self, char **argv, GError **error) {
    return export_scene(self, argv, error) ? STATUS_AGREE : STATUS_BROKEN;
}

const command command_export = {
    "export", "[SCENE]", "Write test vectors and a bench for any simulator, or a ROM", 0, 1, run};
