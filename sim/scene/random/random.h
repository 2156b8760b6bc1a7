/* Constrained-random scenes. The same arguments give the same scene on every machine. */
#ifndef SIM_SCENE_RANDOM_RANDOM_H
#define SIM_SCENE_RANDOM_RANDOM_H

#include "scene/scene.h"

enum { RANDOM_MAX_FRAMES = 1000 };

/* The scene `seed-N`, of 1 to RANDOM_MAX_FRAMES frames. It needs no level above `at`, and uses
 * nothing outside random_implied(features); with 0 for those, the seed picks among all. The
 * commands' defaults are LEVEL_CYCLE, 0 and 1. */
scene *random_scene(uint64_t seed, level at, feature_set features, uint32_t frames);

/* Adds the layers that the features need to act on, where the choice has none. */
feature_set random_implied(feature_set features);

/* What a random scene is made from, beside its seed. */
typedef struct {
    level level;
    feature_set features;
    uint32_t frames;
} seed_recipe;

/* Sets its frames and features from the values of --frames and --features, which may be NULL. It
 * fails for a feature that cannot show at the recipe's level. */
bool random_recipe(const char *frames, const char *features, seed_recipe *recipe, GError **error);

#endif
