/* The checks that come before any verdict: that the adapter is wired and described correctly, and
 * that the core keeps the console's line and frame. */
#ifndef SIM_DEVICE_ADAPTER_SELFCHECK_H
#define SIM_DEVICE_ADAPTER_SELFCHECK_H

#include "device/adapter/simulation.h"

typedef struct {
    int64_t offset; /* From the release of reset to the nearest start of a frame, by VCOUNT. */
    int64_t doubt;  /* It may be too large by this much, if VCOUNT was read over a slow bus. */
    int64_t steady; /* From this cycle on the core draws whole frames. */
    /* What only hints at the adapter, as the core may be at fault. */
    int shift_x, shift_y; /* How far both a tile and a sprite are from their places. */
    bool loses_accesses;  /* It has no bus_ready, and seems to need it. */
} core_timing;

#define BUS_READY_ADVICE                                                                           \
    "if the core has wait states, give the wrapper the port bus_ready_o, and add 'pins "           \
    "bus_ready' to the config"

/* Takes a simulation that has just started, and runs it for little more than a frame. */
bool self_check(simulation *sim, core_timing *timing, GError **error);

#endif
