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

static struct {
    const char *path, *lines, *config, *variants, *check;
    int frame;
    gboolean open;
} given;

static const option options[] = {
    {"output", 'o', OPTION_PATH, &given.path, "FILE",
     "Write this .fst or .vcd, and a .gtkw beside it (default: " USUAL_PATH ")"},
    {"check", 0, OPTION_LIST, &given.check, "NAME", "Show where this check fails"},
    {"lines", 0, OPTION_TEXT, &given.lines, "A-B", "These lines, not those of the first mismatch"},
    {"frame", 0, OPTION_INTEGER, &given.frame, "N", "The frame: 0 by default, -1 for the warm-up"},
    {"dut", 0, OPTION_PATH, &given.config, "CONFIG", "Show this core, not the bundled RTL"},
    {"variant", 0, OPTION_LIST, &given.variants, "NAME,...", "Follow these variants"},
    {"open", 0, OPTION_FLAG, &given.open, NULL, "Then start GTKWave"},
    {0}};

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

static bool run(char **arguments, GError **error) {
    const char *path = given.path ? given.path : USUAL_PATH;
    waves_request request = {
        .config = given.config, .path = path, .range_asked = given.lines || given.frame};
    if (!command_variants(given.variants, &request.variants, error) ||
        !parse_lines(given.lines ? given.lines : "0-227", given.frame, &request.range, error) ||
        !waves_check_path(path, error))
        return false;
    g_autoptr(scene) s = open_scene(arguments, given.check, &request.check, error);
    if (!s || !command_frame(s, given.frame, error))
        return false;
    request.scene = s;
    if (request.check && !request.range_asked)
        request.range = range_of_check(request.check);
    if (!(given.config ? waves_of_core : waves_of_bundled)(&request, error))
        return false;
    g_autofree char *save = waves_save_path(path);
    g_autofree char *word = printable_word(save);
    printf("wrote %s; open it with: gtkwave %s\n", path, word);
    if (!given.open)
        return true;
    fflush(stdout);
    g_autofree char *whole = g_canonicalize_filename(save, NULL);
    execlp("gtkwave", "gtkwave", whole, (char *)NULL);
    return fail_errno(error, "gtkwave", "run");
}

static const char summary[] = "Write a waveform of the model beside the RTL or a core";
const command command_waves = {"waves", "[SCENE]", summary, 0, 1, options, .run = run};
