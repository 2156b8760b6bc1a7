#include "judge/shrink/shrink.h"
#include "base/count.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/command.h"
#include "judge/shrink/parts.h"
#include "judge/wording.h"
#include "report/report.h"

enum { DEFAULT_FRAMES = 30, MOST_FRAMES = 100000 };

static struct { const char *dut, *output, *level, *variants, *cause, *check, *frames; } given;

static const option options[] = {
    {"output", 'o', OPTION_PATH, &given.output, "FILE", "Write the small scene here"},
    {"dut", 0, OPTION_PATH, &given.dut, "CONFIG",
     "Run the core of this adapter, not the bundled RTL"},
    {"cause", 0, OPTION_TEXT, &given.cause, "CAUSE",
     "Keep the mismatch with this cause, which may hold * and ?"},
    {"check", 0, OPTION_LIST, &given.check, "NAME", "Keep the mismatch of this check of the scene"},
    {"level", 0, OPTION_TEXT, &given.level, "L", "Look at this level and those below"},
    {"variant", 0, OPTION_LIST, &given.variants, "A,B", "Let the reference follow these variants"},
    {"budget", 0, OPTION_TEXT, &given.frames, "N", "Simulate at most N more frames (default: 30)"},
    {0}};

/* Before the long run, not after it. */
static bool can_write(const char *path, const scene *s, GError **error) {
    for (guint i = 0; i < s->files->len; i++)
        if (report_same_file(path, g_ptr_array_index(s->files, i)))
            return fail_at(error, path, 0, "the scene is read from this file; name another for -o");
    return outfile_check(path, NULL, "scene", error);
}

static void print_size(const char *label, const scene *s) {
    size_t counts[PART_KINDS] = {0}, layers = 0;
    g_autoptr(GArray) parts = parts_list(s);
    bool sprites_shown = false;
    for (guint i = 0; i < parts->len; i++) {
        const part p = g_array_index(parts, part, i);
        counts[p.kind]++;
        layers += p.kind == PART_ENABLE && 1U << p.index <= DOTCLOCK_DISPCNT_OBJ;
        sprites_shown |= p.kind == PART_ENABLE && 1U << p.index == DOTCLOCK_DISPCNT_OBJ;
    }
    printf("%s %s, %s access%s, %s, %s\n", label, phrase_count(s->frames, "frame").text,
           count_format(counts[PART_ACCESS]).text, counts[PART_ACCESS] == 1 ? "" : "es",
           phrase_count(layers, "layer").text,
           phrase_count(sprites_shown ? counts[PART_SPRITE] : 0, "sprite").text);
}

static void print_outcome(const scene *original, const shrunk *small, const char *path) {
    const finding *f = small->finding;
    g_autofree char *word = printable_path(path);
    printf("%s  (%s)  %s\n  cause: %s\n", verdict_names[f->verdict], level_names[f->level],
           f->summary, f->cause);
    if (!g_str_equal(f->cause, small->first_cause))
        printf("  in the whole scene the cause was %s; the same pixel is still wrong, with the "
               "same colours\n",
               small->first_cause);
    print_size("before:", original);
    print_size("after: ", small->scene);
    printf("simulated %s in %s%s\nwrote %s\n", phrase_count(small->frames, "frame").text,
           phrase_count(small->runs, "run").text,
           small->minimal ? "" : "; a larger --budget may cut more", word);
}

static bool run(char **arguments, GError **error) {
    if (!given.output)
        return fail(error, "dotclock shrink: -o FILE is required");
    shrink_options wanted = {.cause = given.cause,
                             .check = given.check,
                             .frames = DEFAULT_FRAMES,
                             .judge.level = LEVEL_CYCLE};
    if (!parse_number("--budget", given.frames, 1, MOST_FRAMES, &wanted.frames, error) ||
        !name_choose("level", level_names, given.level, &wanted.judge.level, error) ||
        !command_variants(given.variants, &wanted.judge.variants, error))
        return false;
    g_autoptr(scene) s = scene_open(arguments[0], error);
    g_autoptr(device) d =
        s && can_write(given.output, s, error) ? device_open(given.dut, error) : NULL;
    g_auto(shrunk) small = {0};
    if (!d || !shrink(d, s, &wanted, &small, error))
        return false;
    g_free(small.scene->title);
    small.scene->title = g_strdup_printf("%s, shrunk for %s", s->name, small.finding->cause);
    if (!scene_save(small.scene, given.output, error))
        return false;
    print_outcome(s, &small, given.output);
    return true;
}

static const char summary[] = "Cut a failing scene down to what its mismatch needs";
const command command_shrink = {"shrink", "SCENE -o FILE", summary, 1, 1, options, .run = run};
