/* GHDL's cells that hold state: flip-flops, latches and memories. */
#ifndef SIM_DEVICE_VHDL_STATE_H
#define SIM_DEVICE_VHDL_STATE_H

#include "device/vhdl/flatten.h"

/* Whether a signal's cell stands for a register. GHDL takes the flip-flop away from what might be a
 * memory, puts the edge into each write's enable, and leaves it so if it is not one after all. */
bool state_is_clocked_signal(const netlist_cell *cell);

/* The whole of such a cell's output. Any other cell is refused. */
node *state_output(flattener *f, flat_bits whole);

/* An assertion, from its cell. */
node *state_assertion(flattener *f, flat_scope *scope, const netlist_cell *cell);

/* Gives its updates to each register and memory so far, and to those that they lead to. */
void state_connect(flattener *f);

/* Looks for registers that can only take the value that they start with. If there are new ones, it
 * forgets all that was made, and from now on they are constants. */
bool state_drop_stuck(flattener *f);

#endif
