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

/* Parses the comma-separated names of --features; NULL gives 0. */
bool random_features(const char *list, feature_set *features, GError **error);

/* Fails if one of the features cannot show at that level. */
bool random_features_fit(feature_set features, level at, GError **error);

#endif
