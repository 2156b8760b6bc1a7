/* Converts what `ghdl --synth --out=dump -de` prints into one flat Verilog module, with the ports
 * of the top entity. X and Z become 0, and a resolved signal the OR of its drivers. */
#ifndef SIM_DEVICE_VHDL_CONVERT_H
#define SIM_DEVICE_VHDL_CONVERT_H

#include "device/vhdl/netlist.h"

/* `fast` has only what the outputs depend on. `named` has every port and signal too, in scopes like
 * the source's, and its lines. An error names the line of the source that cannot be converted. */
bool vhdl_convert(const netlist *n, const char *name, char **fast, char **named, GError **error);

#endif
