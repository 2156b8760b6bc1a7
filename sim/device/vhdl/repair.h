/* Faults of GHDL's that show in its netlist. */
#ifndef SIM_DEVICE_VHDL_REPAIR_H
#define SIM_DEVICE_VHDL_REPAIR_H

#include "device/vhdl/netlist.h"

/* Whether GHDL may have given one of its memories a wrong address. */
bool repair_doubts_memories(const netlist *n);

/* Mends what can be mended, and fails at the line of what cannot. `plain` is NULL, or the same
 * design without memories. Its modules then take the place of those that have a wrong one, so it
 * must be kept as long as `n` is. */
bool repair_netlist(netlist *n, netlist *plain, GError **error);

#endif
