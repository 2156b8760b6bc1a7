/* Finds a map's signals among the variables that a dump or a simulator declares. It keeps only the
 * variables that the map may mean, and a bounded list of other names to suggest. */
#ifndef SIM_DEVICE_DUMP_CATALOG_H
#define SIM_DEVICE_DUMP_CATALOG_H

#include "device/dump/map.h"
#include "device/dump/variable.h"

typedef struct catalog catalog;

catalog *catalog_new(const signal_map *map);
void catalog_free(catalog *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(catalog, catalog_free)

void catalog_declare(catalog *c, const variable *declared);

/* The dump says that it lacks this name. */
void catalog_leave_out(catalog *c, const char *name);

/* Where one bit of a signal is. */
typedef struct {
    uint64_t code;
    uint32_t width;  /* Of that variable. */
    uint32_t offset; /* From its rightmost bit. */
} bit_source;

/* The bits of a name of the map, least significant first. Returns their number, or 0 and an
 * error. */
unsigned catalog_find(const catalog *c, const char *name, bit_source bits[MAP_MAX_BITS],
                      GError **error);

#endif
