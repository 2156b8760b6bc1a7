/* GHDL's cells that only compute: no state, and no wiring. */
#ifndef SIM_DEVICE_VHDL_CELLS_H
#define SIM_DEVICE_VHDL_CELLS_H

#include "device/vhdl/logic.h"

typedef struct cell_rule cell_rule;

/* NULL for any other cell. */
const cell_rule *cell_rule_find(const netlist_cell *cell);

/* The cell's output, from its inputs. */
node *cell_compute(logic *l, const cell_rule *rule, const netlist_cell *cell, node *const *in);

#endif
