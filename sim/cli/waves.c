/* dotclock waves: the model beside the bundled RTL, or a user's core. */
#include "base/clock.h"
#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/command.h"
#include "device/bundled/driver.h"
#include "device/device.h"

#include <unistd.h>

enum { MAX_CORE_FRAMES = 100 }; /* A core's pins are kept from frame 0 on, at 11 MB a frame. */

static bool parse_lines(const char *text, int frame, waves_range *range, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "-", 2);
    uint64_t first = 0;
    uint64_t last = 0;
    if (!parts[0] || !text_number(g_strstrip(parts[0]), DOTCLOCK_LINES - 1, &first) ||
        !text_number(g_strstrip(parts[parts[1] ? 1 : 0]), DOTCLOCK_LINES - 1, &last) ||
        last < first)
        return fail(error, "--lines takes a line or a range A-B within 0-227, not '%s'", text);
    range->from = time_at(frame, (unsigned)first, 0);
    range->to = time_at(frame, (unsigned)last + 1, 0);
    range->marker = range->from + DOTCLOCK_CYCLE_SELECT;
    return true;
}

static bool write_bundled(const player *start, waves_range range, const char *path,
                          GError **error) {
    g_autoptr(bench) b = bench_new(start->scene, error);
    if (!b)
        return false;
    const waves_device side = bench_waves(b);
    return waves_write(start, range, &side, path, error);
}

static bool write_core(const player *start, waves_range range, const char *config, const char *path,
                       GError **error) {
    if (range.from < 0)
        return fail(error, "a core is not watched during its warm-up");
    if (start->scene->frames > MAX_CORE_FRAMES)
        return fail_at(error, scene_path(start->scene), 0,
                       "waves of a core take a scene of at most %d frames", MAX_CORE_FRAMES);
    g_autoptr(device) core = device_open(config, error);
    g_autoptr(capture) seen = core ? core->run(core, start->scene, true, error) : NULL;
    if (!seen)
        return false;
    const waves_device side = waves_of_record(seen->record, core->pins);
    return waves_write(start, range, &side, path, error);
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_autofree char *path = NULL;
    g_autofree char *lines = NULL;
    g_autofree char *config = NULL;
    g_autofree char *variant_list = NULL;
    int frame = 0;
    gboolean open = false;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
         "Write this .fst or .vcd, and a .gtkw beside it", "FILE"},
        {"lines", 0, 0, G_OPTION_ARG_STRING, &lines, "Only these lines, not the whole frame",
         "A-B"},
        {"frame", 0, 0, G_OPTION_ARG_INT, &frame, "The frame: 0 by default, -1 for the warm-up",
         "N"},
        {"dut", 0, 0, G_OPTION_ARG_FILENAME, &config, "Show this core, not the bundled RTL",
         "CONFIG"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &variant_list, "Follow these variants", "NAME,..."},
        {"open", 0, 0, G_OPTION_ARG_NONE, &open, "Then start GTKWave", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, options, error);
    unsigned variants = 0;
    waves_range range = {0};
    if (!arguments || !command_variants(variant_list, &variants, error) ||
        !parse_lines(lines ? lines : "0-227", frame, &range, error) ||
        !(path ? waves_check_path(path, error) : fail(error, "name the waveform with -o FILE")))
        return STATUS_BROKEN;
    g_autoptr(scene) s = scene_open(arguments[0], error);
    if (!s || !command_frame(s, frame, error))
        return STATUS_BROKEN;

    g_autofree player *start = player_new(s, variants);
    if (!(config ? write_core(start, range, config, path, error)
                 : write_bundled(start, range, path, error)))
        return STATUS_BROKEN;
    g_autofree char *save = waves_save_path(path);
    g_autofree char *word = shell_word(save);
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
    "waves", "SCENE -o FILE", "Write a waveform of the model beside the RTL or a core", 1, 1, run};
