/* dotclock cover */
#include "base/names.h"
#include "base/outfile.h"
#include "base/progress.h"
#include "cli/command.h"
#include "scene/suite.h"
#include "trace/cover/coverage.h"
#include "trace/cover/merge.h"

#include <stdio.h>

typedef struct {
    char *require, *json, *shard, *level;
    gboolean all;
    suite_options suite;
} cover_options;

static void cover_options_clear(cover_options *o) {
    char *texts[] = {o->require, o->json, o->shard, o->level};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    suite_options_clear(&o->suite);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cover_options, cover_options_clear)

static GStrv parse(const command *self, char **argv, cover_options *o, GError **error) {
    const GOptionEntry entries[] = {
        {"require", 0, 0, G_OPTION_ARG_STRING, &o->require,
         "Exit with 1 if fewer of the points are reached", "PERCENT"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &o->all,
         "List the reached points too, each with its first hit", NULL},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &o->json, "Write every point's count", "FILE"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &o->suite.quick, "Take only the scenes marked `quick`",
         NULL},
        {"seeds", 0, 0, G_OPTION_ARG_STRING, &o->suite.seeds, "Take random scenes, not files",
         "A-B"},
        {"features", 0, 0, G_OPTION_ARG_STRING, &o->suite.features, "With --seeds: as for random",
         "A,B"},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &o->suite.frames, "With --seeds: as for random", "N"},
        {"level", 0, 0, G_OPTION_ARG_STRING, &o->level,
         "Take only what that level can judge (cycle)", "L"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &o->shard, "Take only part I of N, for dotclock merge",
         "I/N"},
        G_OPTION_ENTRY_NULL};
    return command_parse(self, argv, entries, error);
}

static coverage *measure(const suite *scenes, level at, shard part, GError **error) {
    g_autofree char *digest = coverage_digest(scenes->digest, at);
    g_autoptr(coverage) c = coverage_new(digest, part);
    G_GNUC_UNUSED g_autoptr(progress_watch) watch = progress_watch_new("measuring the coverage");
    for (guint i = 0; i < scenes->items->len; i++) {
        const suite_item *item = suite_item_at(scenes, i);
        const uint64_t place = (uint64_t)i * part.count + part.number - 1;
        g_autoptr(scene) s = suite_load(item, error);
        if (!s || (s->level <= at && !coverage_watch(c, s, item->name, place, error)))
            return NULL;
    }
    if (c->scenes || part.count > 1)
        return g_steal_pointer(&c);
    return no_result(
        fail(error, "nothing was measured: all these scenes are above level %s", level_names[at]));
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_auto(cover_options) o = {0};
    g_auto(GStrv) arguments = parse(self, argv, &o, error);
    summary_options summary = {.every_point = o.all, .json = o.json};
    shard part;
    if (!arguments)
        return STATUS_BROKEN;
    cover_retire_file(o.json);
    if ((o.json && !outfile_check(o.json, MARK_COVERAGE, "coverage file", error)) ||
        !coverage_parse_required(o.require, &summary.required, error) ||
        !shard_parse(o.shard, &part, error) ||
        (o.json && !outfile_check(o.json, MARK_COVERAGE, "coverage file", error)))
        return STATUS_BROKEN;
    const int at = o.level ? name_parse("level", level_names, o.level, error) : LEVEL_CYCLE;
    g_autoptr(suite) scenes = at >= 0 ? suite_choose(arguments, &o.suite, at, part, error) : NULL;
    g_autoptr(coverage) c = scenes ? measure(scenes, at, part, error) : NULL;
    if (!c)
        return STATUS_BROKEN;

    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const exit_status status = coverage_summarize(c, &summary, lines, error);
    /* On a terminal, the end of a long list is what stays in view. */
    for (guint i = 1; i <= lines->len; i++)
        puts(g_ptr_array_index(lines, i % lines->len));
    return status;
}

const command command_cover = {.name = "cover",
                               .arguments = "[SCENE...]",
                               .summary = "Tell which rules and corner cases the scenes reach",
                               .most = -1,
                               .run = run};
