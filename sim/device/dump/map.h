/* A map file (docs/check.md): which signals of a dump or a simulation are the PPU's. */
#ifndef SIM_DEVICE_DUMP_MAP_H
#define SIM_DEVICE_DUMP_MAP_H

#include "device/dump/follower.h"

enum { MAP_MAX_BITS = 32, MAP_MAX_IMAGES = 64 };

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
    pin_set pins;  /* The outputs that it gives. */
    unsigned zero; /* A bit for each memory_id. */
    unsigned image_count;
    map_image images[MAP_MAX_IMAGES];
    unsigned variants;
    uint32_t start;
    bool pinned;               /* It gives the start. */
    unsigned inputs_with_edge; /* If 1, they count as they are just after the clock edge. */
    uint64_t skip;
    uint64_t span; /* The cycles that a run must cover; 0 if not stated. */
} signal_map;

signal_map *map_load(const char *path, GError **error);
void map_free(signal_map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(signal_map, map_free)

/* "2 frames", "12lines" or "500 cycles", in cycles. */
bool map_parse_span(const char *text, uint64_t *cycles, GError **error);

/* Gives a new follower the map's pins, variants and memories. */
bool map_apply(const signal_map *map, follower *f, GError **error);

#endif
