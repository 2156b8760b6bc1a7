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

typedef struct {
    char *dut, *output, *level, *variants, *cause, *check, *frames;
} arguments;

static void arguments_clear(arguments *a) {
    char *texts[] = {a->dut, a->output, a->level, a->variants, a->cause, a->check, a->frames};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arguments, arguments_clear)

static GStrv parse(const command *self, char **argv, arguments *a, GError **error) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &a->output, "Write the small scene here", "FILE"},
        {"dut", 0, 0, G_OPTION_ARG_FILENAME, &a->dut,
         "Run the core of this adapter, not the bundled RTL", "CONFIG"},
        {"cause", 0, 0, G_OPTION_ARG_STRING, &a->cause,
         "Keep the mismatch with this cause, which may hold * and ?", "CAUSE"},
        {"check", 0, 0, G_OPTION_ARG_STRING, &a->check,
         "Keep the mismatch of this check of the scene", "NAME"},
        {"level", 0, 0, G_OPTION_ARG_STRING, &a->level, "Look at this level and those below", "L"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &a->variants,
         "Let the reference follow these variants", "A,B"},
        {"budget", 0, 0, G_OPTION_ARG_STRING, &a->frames,
         "Simulate at most N more frames (default: 30)", "N"},
        G_OPTION_ENTRY_NULL};
    return command_parse(self, argv, entries, error);
}

static bool read_options(const arguments *a, shrink_options *o, GError **error) {
    *o = (shrink_options){.cause = a->cause, .check = a->check, .frames = DEFAULT_FRAMES};
    if (!a->output)
        return fail(error, "dotclock shrink: -o FILE is required");
    if (!parse_number("--budget", a->frames, 1, MOST_FRAMES, &o->frames, error))
        return false;
    const int at = a->level ? name_parse("level", level_names, a->level, error) : LEVEL_CYCLE;
    o->judge.level = (level)at;
    return at >= 0 && command_variants(a->variants, &o->judge.variants, error);
}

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

static exit_status run_shrink(const command *self, char **argv, GError **error) {
    g_auto(arguments) a = {0};
    g_auto(GStrv) rest = parse(self, argv, &a, error);
    shrink_options options;
    if (!rest || !read_options(&a, &options, error))
        return STATUS_BROKEN;
    g_autoptr(scene) s = scene_open(rest[0], error);
    g_autoptr(device) d = s && can_write(a.output, s, error) ? device_open(a.dut, error) : NULL;
    g_auto(shrunk) small = {0};
    if (!d || !shrink(d, s, &options, &small, error))
        return STATUS_BROKEN;
    g_free(small.scene->title);
    small.scene->title = g_strdup_printf("%s, shrunk for %s", s->name, small.finding->cause);
    if (!scene_save(small.scene, a.output, error))
        return STATUS_BROKEN;
    print_outcome(s, &small, a.output);
    return STATUS_AGREE;
}

const command command_shrink = {.name = "shrink",
                                .arguments = "SCENE -o FILE",
                                .summary = "Cut a failing scene down to what its mismatch needs",
                                .least = 1,
                                .most = 1,
                                .run = run_shrink};
