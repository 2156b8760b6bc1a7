/* Lets a layer make all of a span's fetches in one go, on its own view of the BG bus. */
#ifndef DOTCLOCK_BATCH_FETCH_H
#define DOTCLOCK_BATCH_FETCH_H

#include "bg_bus.h"

/* Keeps the later of two views' last fetches. */
INLINE void bg_bus_merge(bg_bus *bus, const bg_bus *other) {
    bus->ran_open |= other->ran_open;
    if (other->last_cycle > bus->last_cycle) {
        bus->last_cycle = other->last_cycle;
        bus->last = other->last;
    }
}

/* bg_fetch() for each column, in cycle 4x + `phase`. Affine and bitmap addresses stay below the
 * boundary, which spares the loop its test. */
INLINE void bg_fetch_columns(bg_bus *bus, span s, unsigned phase, range columns,
                             dotclock_fetch_kind kind, const uint32_t *addresses, uint16_t *data) {
    bg_bus own = {.vram = bus->vram, .layer = bus->layer, .limit = UINT64_MAX};
    if (bus->blank) {
        for (size_t x = columns.first; x < columns.end; x++)
            data[x] = (uint16_t)bg_fetch(bus, s, 4 * x + phase, kind, addresses[x]);
    } else {
        UNROLLED
        for (size_t x = columns.first; x < columns.end; x++)
            data[x] = (uint16_t)bg_fetch(&own, s, 4 * x + phase, kind, addresses[x]);
    }
    bg_bus_merge(bus, &own);
}

#endif
