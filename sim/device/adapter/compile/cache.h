/* The cache of built adapters, $XDG_CACHE_HOME/dotclock.
 *
 * A slot is a folder named after a recipe: the tool's version and its arguments. It lists the files
 * that the last build read, and holds a product for each state of their contents. A product never
 * changes, so it can run while the next is built. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_CACHE_H
#define SIM_DEVICE_ADAPTER_COMPILE_CACHE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *folder, *list;
    char *scratch, *staging; /* A build's working files, and what is to be kept of it. */
    char *product;           /* NULL while there is none for the files as they are. */
    GPtrArray *inputs;       /* The product's. */
    char *digest;            /* Their inputs_digest(). */
    int lock;
    gint64 started;
} cache_slot;

/* Waits until no other process has the slot open. */
cache_slot *cache_open(const char *recipe, GError **error);
void cache_close(cache_slot *slot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cache_slot, cache_close)

/* Makes `scratch` and `staging`, empty. */
bool cache_begin(cache_slot *slot, GError **error);

/* Makes `staging` the product of these files. */
bool cache_store(cache_slot *slot, GPtrArray *inputs, GError **error);

/* Writes a file that never changes below a folder of the cache, unless it is there. Gives its path.
 */
char *cache_put(const char *folder, const char *name, const char *text, GError **error);

#endif
