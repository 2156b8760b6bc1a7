/* SplitMix64, so that a seed means the same everywhere.
 *
 * C leaves open the order in which arguments, operands and initializers are evaluated. So an
 * expression draws at most once, except across &&, || and ?:, which fix the order. */
#ifndef SIM_SCENE_RANDOM_RNG_H
#define SIM_SCENE_RANDOM_RNG_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint32_t rng_word(rng *r) {
    uint64_t z = r->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((z ^ (z >> 31)) >> 32);
}

static inline uint32_t rng_below(rng *r, uint32_t limit) {
    return (uint32_t)(((uint64_t)rng_word(r) * limit) >> 32);
}

/* Both ends included. */
static inline int32_t rng_between(rng *r, int32_t low, int32_t high) {
    return low + (int32_t)rng_below(r, (uint32_t)(high - low) + 1);
}

static inline bool rng_one_in(rng *r, uint32_t odds) {
    return rng_below(r, odds) == 0;
}

/* Within `spread` of one of the points. */
static inline int32_t rng_near(rng *r, const int32_t *points, size_t count, int32_t spread) {
    const int32_t point = points[rng_below(r, (uint32_t)count)];
    return point + rng_between(r, -spread, spread);
}

/* The points must not themselves draw. */
#define RNG_NEAR(r, spread, ...)                                                                   \
    rng_near(r, (const int32_t[]){__VA_ARGS__},                                                    \
             sizeof((const int32_t[]){__VA_ARGS__}) / sizeof(int32_t), spread)
#define RNG_PICK(r, ...) RNG_NEAR(r, 0, __VA_ARGS__)

#endif
