/* The scenes of one run: files or seeds, checked, named and cut to a shard. */
#ifndef SIM_SCENE_SUITE_H
#define SIM_SCENE_SUITE_H

#include "base/shard.h"
#include "scene/random/random.h"

enum { SUITE_MAX_SCENES = 100000 }; /* In one shard. */

typedef struct {
    char *name;   /* Printable, unlike any other in any shard, and fit to name a folder. */
    char *path;   /* NULL for a seed. */
    scene *kept;  /* Or NULL, and it is read again when its turn comes. */
    GStrv checks; /* Patterns for the checks that are to be judged, or NULL for all of it. */
    uint64_t seed;
    seed_recipe recipe;
    uint64_t digest;
    uint32_t frames;
} suite_item;

typedef struct {
    GArray *items;   /* Of suite_item: those of this shard. */
    uint64_t digest; /* Of all shards. */
} suite;

/* The values of --seeds, --features, --frames, --check and --quick. */
typedef struct {
    const char *seeds, *features, *frames, *checks;
    gboolean quick;
    unsigned threads; /* That may read files at once; 0 counts as 1. */
} suite_options;

/* Reads every file. The error has a line for each bad one. Random scenes
 * need no level above `at`. */
suite *suite_choose(char *const *arguments, const suite_options *options, level at, shard part,
                    GError **error);

/* An empty array of suite_item. */
GArray *suite_items_new(void);

/* The same from items that have only a name, `checks`, and a path or a seed and its recipe. Those
 * whose checks are gone are left out. */
suite *suite_of_items(GArray *items, const suite_options *options, shard part, GError **error);

/* A step of both: completes each item that has a path. One that is not wanted gets only a name, and
 * has no frames. It also fails for a pattern of --check that matches nothing. */
bool suite_read_files(GArray *items, const suite_options *options, GError **error);

void suite_free(suite *s);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(suite, suite_free)

static inline const suite_item *suite_item_at(const suite *s, size_t index) {
    return &g_array_index(s->items, suite_item, index);
}

/* Whether the check of this name is to be judged. A scene with no checks counts as one. */
bool suite_item_wants(const suite_item *item, const char *name);

/* Folds in all about it that bears on its result. */
uint64_t suite_item_digest(uint64_t so_far, const suite_item *item);

/* It fails if the file is no longer what it was. */
scene *suite_load(const suite_item *item, GError **error);

/* Loads the scene that holds the one check that `pattern` matches, of those that `arguments` stand
 * for. `found` belongs to the scene; it is NULL if that has no checks, and matched by its name. */
scene *suite_open_check(char *const *arguments, const char *pattern, const check **found,
                        GError **error);

#endif
