/* Chooses a scene's features and character, and has the other parts fill it in. */
#include "scene/random/random.h"

#include "base/count.h"
#include "base/names.h"
#include "scene/random/generator.h"

#include <inttypes.h>

enum {
    SPRITE_FEATURES = 1 << FEATURE_SPRITES | 1 << FEATURE_AFFINE_SPRITES,
    LAYER_FEATURES =
        SPRITE_FEATURES | 1 << FEATURE_TEXT | 1 << FEATURE_AFFINE | 1 << FEATURE_BITMAP,
    PICTURELESS_FEATURES = 1 << FEATURE_TIMING | 1 << FEATURE_BUS,
};

static level least_level(feature f) {
    if (PICTURELESS_FEATURES >> f & 1)
        return LEVEL_STATUS;
    return f == FEATURE_ENABLE ? LEVEL_RASTER : LEVEL_FRAME;
}

feature_set random_implied(feature_set features) {
    if (features >> FEATURE_SPRITE_BUDGET & 1 && !(features & SPRITE_FEATURES))
        features |= 1 << FEATURE_SPRITES;
    if (features & ~PICTURELESS_FEATURES && !(features & LAYER_FEATURES))
        features |= 1 << FEATURE_TEXT;
    return features;
}

bool random_recipe(const char *frames, const char *features, seed_recipe *recipe, GError **error) {
    *recipe = (seed_recipe){.level = recipe->level, .frames = 1};
    if (!parse_count("--frames", frames, RANDOM_MAX_FRAMES, &recipe->frames, error) ||
        !name_add_list("feature", feature_names, features, &recipe->features, error))
        return false;
    for (feature f = 0; f < FEATURE_COUNT; f++)
        if (recipe->features >> f & 1 && recipe->level < least_level(f))
            return fail(error, "the feature %s needs --level %s or above", feature_names[f],
                        level_names[least_level(f)]);
    return !features || recipe->features || fail(error, "--features names no feature");
}

static feature_set pick_features(rng *r, level at) {
    const uint32_t eighths = RNG_PICK(r, 3, 5, 6, 7);
    feature_set features = 0;
    for (feature f = 0; f < FEATURE_COUNT; f++)
        if (rng_below(r, 8) < (f == FEATURE_GREEN_SWAP ? eighths / 2 : eighths) &&
            at >= least_level(f))
            features |= 1U << f;
    if (!(features & LAYER_FEATURES))
        features |= 1U << RNG_PICK(r, FEATURE_TEXT, FEATURE_AFFINE, FEATURE_SPRITES);
    /* Without these, the level would have nothing of its own to compare. */
    if (at == LEVEL_STATUS)
        features |= 1U << FEATURE_TIMING;
    if (at == LEVEL_WAIT)
        features |= 1U << FEATURE_BUS;
    return features;
}

static void pick_character(generator *g) {
    rng *r = &g->rng;
    /* What such a fetch returns depends on open addresses if an affine layer fetched before it. */
    g->past_vram = may_be_open(g) ? rng_one_in(r, 2) : !uses(g, FEATURE_AFFINE) && rng_one_in(r, 6);
    g->shared_rank = rng_one_in(r, may_be_open(g) ? 8 : 2) ? rng_between(r, 0, 3) : -1;
    g->crowd_x = RNG_NEAR(r, 8, -8, 0, 60, 120, 200, 232);
    g->crowd_y = RNG_NEAR(r, 8, -8, 0, 40, 80, 120, 152);
    g->crowd_size = rng_below(r, 4);
}

scene *random_scene(uint64_t seed, level at, feature_set features, uint32_t frames) {
    g_autofree char *name = g_strdup_printf("seed-%" PRIu64, seed);
    generator g = {.rng = {seed}, .scene = scene_new(name), .level = at, .named = features != 0};
    g.features = random_implied(g.named ? features : pick_features(&g.rng, at));
    g.scene->frames = frames;
    g.scene->title = g_strdup_printf("Random scene of seed %" PRIu64, seed);

    pick_character(&g);
    registers_fill(&g);
    art_fill(&g);
    sprites_fill(&g);
    traffic_fill(&g);

    scene_classify(g.scene);
    if (may_be_open(&g))
        g.scene->level = LEVEL_CYCLE;
    return g.scene;
}
