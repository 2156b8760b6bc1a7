/* Turns the value changes of a dump or a simulator into the follower's clock edges. An edge samples
 * each signal as it stood at the end of the time step before, so the order of changes within a
 * step, and delta delays, do not matter. */
#ifndef SIM_DEVICE_DUMP_SAMPLER_H
#define SIM_DEVICE_DUMP_SAMPLER_H

#include "device/dump/catalog.h"

/* Copies a run of bits from a variable to a role. */
typedef struct {
    bit_source from; /* The lowest. */
    uint8_t role, shift, count;
    bool inverted;
    uint16_t next; /* 1 + the index of the next tap in its bucket, or 0. */
} tap;

enum { SAMPLER_BUCKETS = 4096 };

typedef struct {
    follower *follower;
    bool byte_enables, inputs_with_edge;
    logic_value now[ROLE_COUNT];
    logic_value before[ROLE_COUNT];  /* At the end of the last step. */
    logic_value sampled[ROLE_COUNT]; /* By the last edge. */
    unsigned tap_count;
    tap taps[ROLE_COUNT * MAP_MAX_BITS];
    uint16_t buckets[SAMPLER_BUCKETS]; /* By code; as tap.next. */
} sampler;

/* Fails with "map:line: cause". The follower is not owned. Free it with g_free(). */
sampler *sampler_new(const signal_map *map, const catalog *signals, follower *f, GError **error);

/* A quick test, which is true of every mapped variable and of few others. */
static inline bool sampler_may_want(const sampler *s, uint64_t code) {
    return s->buckets[code % SAMPLER_BUCKETS];
}

/* A variable takes a value, which is extended on the left as in a VCD. False if it has no digits,
 * or more than the variable has bits. */
bool sampler_change(sampler *s, uint64_t code, const char *digits, size_t length);

/* Ends a time step. The follower takes its clock edge, if it had one. */
void sampler_step(sampler *s);

/* Makes every signal unknown, as it is while a dump is switched off. */
void sampler_forget(sampler *s);

#endif
