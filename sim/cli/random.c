/* dotclock random */
#include "scene/random/random.h"
#include "base/count.h"
#include "base/names.h"
#include "base/outfile.h"
#include "base/shard.h"
#include "cli/command.h"

enum { MAX_COUNT = 100000 };

typedef struct {
    uint64_t seed, count, frames;
    level level;
    feature_set features;
    shard part;
} request;

static bool parse_level(const char *text, level *at, GError **error) {
    const int index = text ? name_parse("level", level_names, text, error) : LEVEL_CYCLE;
    *at = MAX(index, 0);
    return index >= 0;
}

static char *seed_path(const char *folder, uint64_t seed) {
    return g_strdup_printf("%s/seed-%" G_GUINT64_FORMAT ".scene", folder, seed);
}

static bool write_scenes(const request *wanted, const char *folder, GError **error) {
    for (uint64_t i = 0; i < wanted->count; i++) {
        g_autofree char *path = seed_path(folder, wanted->seed + i);
        if (shard_has(wanted->part, i) && !outfile_check(path, NULL, "scene", error))
            return false;
    }
    uint64_t written = 0;
    for (uint64_t i = 0; i < wanted->count; i++) {
        if (!shard_has(wanted->part, i))
            continue;
        g_autoptr(scene) s =
            random_scene(wanted->seed + i, wanted->level, wanted->features, wanted->frames);
        g_autofree char *path = seed_path(folder, wanted->seed + i);
        if (!scene_save(s, path, error))
            return false;
        written++;
    }
    printf("%s scene%s in %s\n", count_format(written).text, plural(written), folder);
    return true;
}

static exit_status run(const command *self, char **argv, GError **error) {
    g_autofree char *seed = NULL, *count = NULL, *frames = NULL, *at = NULL, *features = NULL;
    g_autofree char *part = NULL, *folder = NULL;
    const GOptionEntry options[] = {
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "The first seed", "N"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &count, "How many seeds (1)", "K"},
        {"level", 0, 0, G_OPTION_ARG_STRING, &at,
         "The highest level that a scene may need: frame, raster, status, midline, wait or cycle "
         "(cycle)",
         "L"},
        {"features", 0, 0, G_OPTION_ARG_STRING, &features,
         "Use these, such as text,windows (each seed picks its own)", "LIST"},
        {"frames", 0, 0, G_OPTION_ARG_STRING, &frames, "Frames in each scene (1)", "N"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &part, "Write only part I of N", "I/N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "Write seed-N.scene here", "DIR"},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) arguments = command_parse(self, argv, options, error);
    if (!arguments)
        return STATUS_BROKEN;

    request wanted = {.count = 1, .frames = 1};
    const bool ok =
        ((seed && folder && *folder) ||
         fail(error, "dotclock random needs --seed N and -o DIR; see dotclock random --help")) &&
        parse_number("--count", count, 1, MAX_COUNT, &wanted.count, error) &&
        parse_number("--seed", seed, 0, UINT64_MAX - (wanted.count - 1), &wanted.seed, error) &&
        parse_number("--frames", frames, 1, RANDOM_MAX_FRAMES, &wanted.frames, error) &&
        parse_level(at, &wanted.level, error) &&
        random_features(features, &wanted.features, error) &&
        random_features_fit(wanted.features, wanted.level, error) &&
        shard_parse(part, &wanted.part, error) && write_scenes(&wanted, folder, error);
    return ok ? STATUS_AGREE : STATUS_BROKEN;
}

const command command_random = {"random", "", "Write constrained-random scenes", 0, 0, run};
