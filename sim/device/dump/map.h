/* A map file: which signals of a dump or a simulation are the PPU's. docs/check.md has the format.
 */
#ifndef SIM_DEVICE_DUMP_MAP_H
#define SIM_DEVICE_DUMP_MAP_H

#include "device/dump/follower.h"

#include <glib.h>

/* A role is a signal of the follower, or one of these. */
enum { ROLE_BUS_BE = SIGNAL_COUNT, ROLE_CLOCK, ROLE_COUNT };
enum { MAP_MAX_BITS = 32 };

/* One part of a concatenation: a signal, or a constant. */
typedef struct {
    char *name; /* With its scope and any slice. NULL for a constant. */
    bool inverted;
    uint32_t value, width; /* Of a constant. Width 0 is that of the role. */
} map_term;

typedef struct {
    size_t line; /* 0 if the map does not give this role. */
    unsigned count;
    map_term terms[MAP_MAX_BITS]; /* Most significant first. */
} map_role;

typedef struct {
    size_t line;
    memory_id memory;
    uint32_t offset;
    char *path;
} map_image;

typedef struct {
    char *path;
    map_role roles[ROLE_COUNT];
    pin_set pins;   /* The outputs that it gives. */
    unsigned zero;  /* A bit for each memory_id. */
    GArray *images; /* Of map_image. */
    unsigned variants;
    uint32_t start;
    bool pinned;           /* It gives the start. */
    bool inputs_with_edge; /* They count as they are just after the clock edge. */
    uint64_t skip;
    uint64_t span; /* The cycles that a run must cover; 0 if not stated. */
} signal_map;

signal_map *map_load(const char *path, GError **error);
void map_free(signal_map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(signal_map, map_free)

const char *role_name(unsigned role);
unsigned role_bits(unsigned role);

/* "2 frames", "12lines" or "500 cycles", in cycles. */
bool map_parse_span(const char *text, uint64_t *cycles, GError **error);

/* Gives a new follower the map's pins, variants and memories. */
bool map_apply(const signal_map *map, follower *f, GError **error);

#endif
