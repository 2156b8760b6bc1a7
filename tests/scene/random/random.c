/* Random scenes are repeatable, keep to their level and features, and lean on the edges. */
#include "scene/random/random.h"

#include "base/clock.h"
#include "scene/capture.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <xxhash.h>

enum { SEEDS = 60, ENTRIES = 128 };

/* Of the values, not of their bytes, whose order belongs to the machine. */
static void add(uint64_t *digest, uint32_t value) {
    const uint32_t little = GUINT32_TO_LE(value);
    *digest = XXH64(&little, sizeof little, *digest);
}

static uint64_t digest_of(const scene *s) {
    uint64_t digest = 0;
    const uint16_t *setup = (const uint16_t *)&s->setup;
    for (size_t i = 0; i < sizeof s->setup / 2; i++)
        add(&digest, setup[i]);
    for (size_t i = 0; i < s->accesses->len; i++) {
        const scene_access *access = scene_access_at(s, i);
        add(&digest, access->time);
        add(&digest, (uint32_t)access->address << 3 | access->size << 1 | access->write);
        add(&digest, access->value);
    }
    return digest;
}

/* People quote seeds in bug reports, so a change to these belongs in the changelog. */
static void seeds_mean_the_same_everywhere(void **state G_GNUC_UNUSED) {
    static const uint64_t stored[LEVEL_COUNT] = {0x4A1D04B88E901DDF, 0x7C44985D21B6FEE5,
                                                 0xA568A7F3EB155881, 0x016756AC5A0F93ED,
                                                 0x063178E292D8D1D3, 0xB588257B03D936B8};
    uint64_t digests[LEVEL_COUNT] = {0};
    for (level at = 0; at < LEVEL_COUNT; at++) {
        for (uint64_t i = 0; i < 20; i++) {
            const feature_set chosen = i % 4 ? 0 : 1U << (FEATURE_TEXT + i / 2);
            g_autoptr(scene) s = random_scene(i % 2 ? i : ~i, at, chosen, 1 + i % 2);
            digests[at] = digests[at] * 31 + digest_of(s);
        }
        if (digests[at] != stored[at])
            print_error("%s: 0x%016" PRIX64 "\n", level_names[at], digests[at]);
    }
    assert_memory_equal(digests, stored, sizeof stored);
}

static void scenes_need_their_level_and_no_more(void **state G_GNUC_UNUSED) {
    for (level at = 0; at < LEVEL_COUNT; at++) {
        unsigned needing_it = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            g_autoptr(scene) s = random_scene(seed, at, 0, 1 + seed % 2);
            assert_in_range(scene_needed_level(s), LEVEL_FRAME, at);
            needing_it += s->level == at;
        }
        assert_in_range(needing_it, SEEDS * 9 / 10, SEEDS);
    }
}

static void scenes_use_the_chosen_feature_and_no_other(void **state G_GNUC_UNUSED) {
    for (feature f = 0; f < FEATURE_COUNT; f++) {
        feature_set allowed = random_implied(1U << f);
        /* To the score card, an affine sprite is also a sprite. */
        allowed |= f == FEATURE_AFFINE_SPRITES ? 1U << FEATURE_SPRITES : 0;
        unsigned using_it = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, 1U << f, 1);
            if (s->features & ~allowed)
                fail_msg("%s, seed %" PRIu64 ": 0x%X", feature_names[f], seed, s->features);
            using_it += s->features >> f & 1;
        }
        if (using_it < SEEDS * 3 / 4)
            fail_msg("only %u scenes use %s", using_it, feature_names[f]);
    }
}

static void every_access_completes(void **state G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 2 * SEEDS; seed++) {
        g_autoptr(scene) s = random_scene(seed, seed % 2 ? LEVEL_CYCLE : LEVEL_WAIT, 0, 1);
        for (size_t i = 1; i < s->accesses->len; i++)
            assert_true(scene_access_at(s, i - 1)->time <= scene_access_at(s, i)->time);
        g_autoptr(GError) error = NULL;
        g_autoptr(capture) run = capture_model(s, 0, &error);
        if (!run)
            fail_msg("%s", error->message);
    }
}

/* Each cycle within two of the point gets at least five times an even share of the writes. */
static void expect_writes_around(unsigned offset, unsigned point, feature_set features) {
    unsigned counts[DOTCLOCK_LINE_CYCLES] = {0}, total = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(scene) s = random_scene(seed, LEVEL_CYCLE, features, 4);
        for (size_t i = 0; i < s->accesses->len; i++) {
            const scene_access *access = scene_access_at(s, i);
            if (access->write && access->address == DOTCLOCK_IO + offset) {
                counts[time_split(access->time).cycle]++;
                total++;
            }
        }
    }
    for (unsigned cycle = point - 2; cycle <= point + 2; cycle++)
        assert_in_range(counts[cycle % DOTCLOCK_LINE_CYCLES], 5 * total / DOTCLOCK_LINE_CYCLES + 1,
                        total);
}

static void writes_gather_at_the_sampling_points(void **state G_GNUC_UNUSED) {
    expect_writes_around(DOTCLOCK_DISPCNT, 39, 1U << FEATURE_ENABLE);
    expect_writes_around(DOTCLOCK_DISPSTAT, 1231, 1U << FEATURE_TIMING);
    expect_writes_around(DOTCLOCK_BG2PA, 33, 1U << FEATURE_BITMAP);
    expect_writes_around(DOTCLOCK_BG2X, 1231, 1U << FEATURE_BITMAP);
    expect_writes_around(DOTCLOCK_WIN0V, 1231, 1U << FEATURE_WINDOWS);
    expect_writes_around(DOTCLOCK_MOSAIC, 40, 1U << FEATURE_MOSAIC);
    expect_writes_around(DOTCLOCK_BLDALPHA, 1004, 1U << FEATURE_BLEND);
}

static void sprites_gather_at_the_borders(void **state G_GNUC_UNUSED) {
    unsigned counts[512] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(scene) s = random_scene(seed, LEVEL_FRAME, 1U << FEATURE_SPRITE_BUDGET, 1);
        for (unsigned entry = 0; entry < ENTRIES; entry++)
            counts[s->setup.oam[4 * entry + 1] % 512]++;
    }
    static const uint16_t borders[] = {0, 239, 240, 511, 512 - 8};
    for (size_t i = 0; i < G_N_ELEMENTS(borders); i++)
        assert_in_range(counts[borders[i]], 3 * SEEDS * ENTRIES / 512, SEEDS * ENTRIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_mean_the_same_everywhere),
        cmocka_unit_test(scenes_need_their_level_and_no_more),
        cmocka_unit_test(scenes_use_the_chosen_feature_and_no_other),
        cmocka_unit_test(every_access_completes),
        cmocka_unit_test(writes_gather_at_the_sampling_points),
        cmocka_unit_test(sprites_gather_at_the_borders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
