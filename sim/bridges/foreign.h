/* What SystemVerilog calls through DPI-C, and VHDL through VHPIDIRECT. The packages in hdl/
 * declare the same functions and say what they do. A result is an exit_status. */
#ifndef SIM_BRIDGES_FOREIGN_H
#define SIM_BRIDGES_FOREIGN_H

#include "device/dump/follower.h"

#pragma GCC visibility push(default)

/* Returns a handle. */
int dotclock_checker_open(const char *name, const char *pins, const char *variants, int start_line,
                          int start_cycle, int skip);
void dotclock_checker_zero(int handle, const char *memories);
void dotclock_checker_load(int handle, const char *memory, const char *path);
void dotclock_checker_poke16(int handle, int address, int value);

/* Both take all signals side by side, the first leftmost. DPI-C's svLogicVecVal has the layout
 * of a logic_value, and VHDL passes a byte for each bit. */
int dotclock_checker_edge(int handle, const logic_value *words);
int dotclock_checker_edge_std_ulogic(int handle, const uint8_t *bits);

int dotclock_checker_close(int handle);

#pragma GCC visibility pop

#endif
