/* dotclock cover */
#include "base/names.h"
#include "base/outfile.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/command.h"
#include "scene/suite.h"
#include "trace/cover/coverage.h"

#include <stdio.h>

static struct {
    const char *require, *json, *shard, *level;
    gboolean all;
    suite_options suite;
} given;

static const option options[] = {
    {"require", 0, OPTION_TEXT, &given.require, "PERCENT",
     "Exit with 1 if fewer of the points are reached"},
    {"all", 0, OPTION_FLAG, &given.all, NULL,
     "List the reached points too, each with its first hit"},
    {"json", 0, OPTION_PATH, &given.json, "FILE", "Write every point's count"},
    {"quick", 0, OPTION_FLAG, &given.suite.quick, NULL, "Take only the scenes marked `quick`"},
    {"seeds", 0, OPTION_TEXT, &given.suite.seeds, "A-B", "Take random scenes, not files"},
    {"features", 0, OPTION_LIST, &given.suite.features, "A,B", "With --seeds: as for random"},
    {"frames", 0, OPTION_TEXT, &given.suite.frames, "N", "With --seeds: as for random"},
    {"level", 0, OPTION_TEXT, &given.level, "L", "Take only what that level can judge (cycle)"},
    {"shard", 0, OPTION_TEXT, &given.shard, "I/N", "Take only part I of N, for dotclock merge"},
    {0}};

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

static exit_status judge(char **arguments, GError **error) {
    summary_options summary = {.every_point = given.all, .json = given.json};
    shard part;
    level at = LEVEL_CYCLE;
    cover_retire_file(given.json);
    if ((given.json && !outfile_check(given.json, MARK_COVERAGE, "coverage file", error)) ||
        !coverage_parse_required(given.require, &summary.required, error) ||
        !shard_parse(given.shard, &part, error) ||
        !name_choose("level", level_names, given.level, &at, error))
        return STATUS_BROKEN;
    g_autoptr(suite) scenes = suite_choose(arguments, &given.suite, at, part, error);
    g_autoptr(coverage) c = scenes ? measure(scenes, at, part, error) : NULL;
    if (!c)
        return STATUS_BROKEN;

    g_autoptr(GPtrArray) lines = lines_new();
    const exit_status status = coverage_summarize(c, &summary, lines, error);
    /* On a terminal, the end of a long list is what stays in view. */
    for (guint i = 1; i <= lines->len; i++)
        puts(g_ptr_array_index(lines, i % lines->len));
    return status;
}

static const char summary[] = "Tell which rules and corner cases the scenes reach";
const command command_cover = {"cover",    "[SCENE...]", summary,       0,
                               ANY_NUMBER, options,      .judge = judge};
