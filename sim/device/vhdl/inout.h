/* GHDL's netlist has only the outward half of an inout port: the entity's own driver, on its way to
 * where all the drivers are resolved. What the entity reads is the value there. */
#ifndef SIM_DEVICE_VHDL_INOUT_H
#define SIM_DEVICE_VHDL_INOUT_H

#include "device/vhdl/flatten.h"

enum { INOUT_READ, INOUT_DRIVEN }; /* The cell's outputs. */

static inline bool cell_is_inout(const netlist_cell *cell) {
    return cell_is(cell, "$inout") || cell_is(cell, "$iinout");
}

node *inout_read(flattener *f, flat_bits bits);

#endif
