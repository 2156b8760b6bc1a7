/* Writes logic as the body of a Verilog module. */
#ifndef SIM_DEVICE_VHDL_PRINTER_H
#define SIM_DEVICE_VHDL_PRINTER_H

#include "device/vhdl/logic.h"

/* Appends all that the roots depend on, after which verilog_value() can give each of them. Inputs
 * are only declared. With `by_line`, every `if` of the source stays one, at its line. */
void print_logic(GString *out, logic *l, GPtrArray *roots, bool by_line);

#endif
