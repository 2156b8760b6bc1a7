/* --shard I/N: one of N equal parts of a list of scenes or seeds. */
#ifndef SIM_BASE_SHARD_H
#define SIM_BASE_SHARD_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SHARD_MAX = 100000 };

typedef struct {
    unsigned number, count; /* 1 <= number <= count. */
} shard;

/* Parses "I/N". NULL gives 1/1, the whole. */
bool shard_parse(const char *text, shard *out, GError **error);

/* Items count from 0 and are dealt in turn, as neighbours tend to cost the same. */
static inline bool shard_has(shard own, uint64_t item) {
    return item % own.count == own.number - 1;
}

#endif
