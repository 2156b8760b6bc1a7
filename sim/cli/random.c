/* dotclock random */
#include "scene/random/random.h"
#include "base/count.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/shard.h"
#include "cli/command.h"

enum { MAX_COUNT = 100000 };

static struct { const char *seed, *count, *frames, *level, *features, *shard, *folder; } given;

static const option options[] = {
    {"seed", 0, OPTION_TEXT, &given.seed, "N", "The first seed"},
    {"count", 0, OPTION_TEXT, &given.count, "K", "How many seeds (1)"},
    {"level", 0, OPTION_TEXT, &given.level, "L",
     "The highest level that a scene may need: frame, raster, status, midline, wait or cycle "
     "(cycle)"},
    {"features", 0, OPTION_LIST, &given.features, "LIST",
     "Use these, such as text,windows (each seed picks its own)"},
    {"frames", 0, OPTION_TEXT, &given.frames, "N", "Frames in each scene (1)"},
    {"shard", 0, OPTION_TEXT, &given.shard, "I/N", "Write only part I of N"},
    {"output", 'o', OPTION_PATH, &given.folder, "DIR", "Write seed-N.scene here"},
    {0}};

static char *seed_path(uint64_t seed) {
    return g_strdup_printf("%s/seed-%" PRIu64 ".scene", given.folder, seed);
}

static bool write_scenes(uint64_t first, uint64_t count, shard part, seed_recipe recipe,
                         GError **error) {
    for (uint64_t i = part.number - 1; i < count; i += part.count) {
        g_autofree char *path = seed_path(first + i);
        if (!outfile_check(path, NULL, "scene", error))
            return false;
    }
    uint64_t written = 0;
    for (uint64_t i = part.number - 1; i < count; i += part.count, written++) {
        g_autoptr(scene) s = random_scene(first + i, recipe.level, recipe.features, recipe.frames);
        g_autofree char *path = seed_path(first + i);
        if (!scene_save(s, path, error))
            return false;
    }
    printf("%s scene%s in %s\n", count_format(written).text, plural(written), given.folder);
    return true;
}

static bool run(G_GNUC_UNUSED char **arguments, GError **error) {
    if (!given.seed || !given.folder)
        return fail(error, "dotclock random needs --seed N and -o DIR; see dotclock random --help");
    uint64_t first = 0, count = 1;
    seed_recipe recipe = {.level = LEVEL_CYCLE};
    shard part;
    return parse_number("--count", given.count, 1, MAX_COUNT, &count, error) &&
           parse_number("--seed", given.seed, 0, UINT64_MAX - (count - 1), &first, error) &&
           name_choose("level", level_names, given.level, &recipe.level, error) &&
           random_recipe(given.frames, given.features, &recipe, error) &&
           shard_parse(given.shard, &part, error) &&
           write_scenes(first, count, part, recipe, error);
}

static const char summary[] = "Write constrained-random scenes";
const command command_random = {"random", "", summary, 0, 0, options, .run = run};
