/* The scenes of one run: files or seeds, checked, named and cut to a shard. */
#ifndef SIM_SCENE_SUITE_H
#define SIM_SCENE_SUITE_H

#include "base/shard.h"
#include "scene/scene.h"

enum { SUITE_MAX_SCENES = 100000 }; /* In one shard. */

typedef struct {
    char *name;  /* Printable, unlike any other in any shard, and fit to name a folder. */
    char *path;  /* NULL for a seed. */
    scene *kept; /* Or NULL, and it is read again when its turn comes. */
    uint64_t seed;
    uint64_t digest;
    uint32_t frames;
} suite_item;

/* What random scenes are made from, beside their seeds. */
typedef struct {
    level level;
    feature_set features;
    uint32_t frames;
} seed_recipe;

typedef struct {
    GArray *items;   /* Of suite_item: those of this shard. */
    uint64_t digest; /* Of all shards. */
    seed_recipe recipe;
} suite;

/* The values of --seeds, --features, --frames and --quick. */
typedef struct {
    char *seeds, *features, *frames;
    gboolean quick;
    unsigned threads; /* That may read files at once; 0 counts as 1. */
} suite_options;

void suite_options_clear(suite_options *options);

/* Reads every file. The error has a line for each bad one. Random scenes
 * need no level above `at`. */
suite *suite_choose(char *const *arguments, const suite_options *options, level at, shard part,
                    GError **error);

void suite_free(suite *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite, suite_free)

static inline const suite_item *suite_item_at(const suite *s, size_t index) {
    return &g_array_index(s->items, suite_item, index);
}

/* It fails if the file is no longer what it was. */
scene *suite_load(const suite *s, const suite_item *item, GError **error);

#endif
