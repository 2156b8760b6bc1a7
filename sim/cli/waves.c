/* dotclock waves: the model beside the bundled RTL, or a user's core. */
#include "base/clock.h"
#include "base/error.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/waves_core.h"
#include "device/bundled/driver.h"
#include "scene/suite.h"

#include <unistd.h>

#define USUAL_PATH "out/waves.vcd"

static bool parse_lines(const char *text, int frame, waves_range *range, GError **error) {
    uint64_t first = 0, last = 0;
    if (!text_range(text, DOTCLOCK_LINES - 1, &first, &last) || last < first)
        return fail(error, "--lines takes a line or a range A-B within 0-227, not '%s'", text);
    range->from = time_at(frame, (unsigned)first, 0);
    range->to = time_at(frame, (unsigned)last + 1, 0);
    range->marker = range->from + DOTCLOCK_CYCLE_SELECT;
    return true;
}

/* The lines where a check begins. */
static waves_range range_of_check(const check *c) {
    const check_part *part = check_part_at(c, 0);
    const int64_t pixel = time_at(part->frame, part->y, DOTCLOCK_CYCLE_SELECT + 4 * part->x);
    return waves_around(part->subject == SUBJECT_PIXELS ? pixel : part->from, INT64_MIN, INT64_MAX);
}

static bool waves_of_bundled(const waves_request *request, GError **error) {
    g_autoptr(bench) b = bench_new(request->scene, error);
    if (!b)
        return false;
    g_autofree player *start = player_new(request->scene, request->variants);
    const waves_device side = bench_waves(b);
    return waves_write(start, request->range, &side, request->path, error);
}

static scene *open_scene(char **arguments, const char *name, const check **found, GError **error) {
    if (name)
        return suite_open_check(arguments, name, found, error);
    if (!*arguments)
        fail(error, "name a SCENE, or a check with --check NAME");
    return *arguments ? scene_open(*arguments, error) : NULL;
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_autofree char *path = NULL;
    g_autofree char *lines = NULL;
    g_autofree char *config = NULL;
    g_autofree char *variant_list = NULL;
    g_autofree char *name = NULL;
    int frame = 0;
    gboolean open = false;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
         "Write this .fst or .vcd, and a .gtkw beside it (default: " USUAL_PATH ")", "FILE"},
        {"check", 0, 0, G_OPTION_ARG_STRING, &name, "Show where this check fails", "NAME"},
        {"lines", 0, 0, G_OPTION_ARG_STRING, &lines, "These lines, not those of the first mismatch",
         "A-B"},
        {"frame", 0, 0, G_OPTION_ARG_INT, &frame, "The frame: 0 by default, -1 for the warm-up",
         "N"},
        {"dut", 0, 0, G_OPTION_ARG_FILENAME, &config, "Show this core, not the bundled RTL",
         "CONFIG"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &variant_list, "Follow these variants", "NAME,..."},
        {"open", 0, 0, G_OPTION_ARG_NONE, &open, "Then start GTKWave", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, options, error);
    path = path ? path : g_strdup(USUAL_PATH);
    waves_request request = {.config = config, .path = path, .range_asked = lines || frame};
    if (!arguments || !command_variants(variant_list, &request.variants, error) ||
        !parse_lines(lines ? lines : "0-227", frame, &request.range, error) ||
        !waves_check_path(path, error))
        return STATUS_BROKEN;
    g_autoptr(scene) s = open_scene(arguments, name, &request.check, error);
    if (!s || !command_frame(s, frame, error))
        return STATUS_BROKEN;
    request.scene = s;
    if (request.check && !request.range_asked)
        request.range = range_of_check(request.check);
    if (!(config ? waves_of_core : waves_of_bundled)(&request, error))
        return STATUS_BROKEN;
    g_autofree char *save = waves_save_path(path);
    g_autofree char *word = printable_word(save);
    printf("wrote %s; open it with: gtkwave %s\n", path, word);
    if (open) {
        fflush(stdout);
        g_autofree char *whole = g_canonicalize_filename(save, NULL);
        execlp("gtkwave", "gtkwave", whole, (char *)NULL);
        fail_errno(error, "gtkwave", "run");
        return STATUS_BROKEN;
    }
    return STATUS_AGREE;
}

const command command_waves = {
    "waves", "[SCENE]", "Write a waveform of the model beside the RTL or a core", 0, 1, run};
