/* Converts what `ghdl --synth --out=dump -de` prints into one flat Verilog module, with the ports
 * of the top entity. X and Z become 0, and a resolved signal the OR of its drivers. */
#ifndef SIM_DEVICE_VHDL_CONVERT_H
#define SIM_DEVICE_VHDL_CONVERT_H

#include "device/vhdl/netlist.h"

typedef struct {
    char *fast;  /* Only what the outputs depend on. */
    char *named; /* Every port and signal too, in scopes like the source's, and its lines. */
} vhdl_conversion;

static inline void vhdl_conversion_clear(vhdl_conversion *c) {
    g_free(c->fast);
    g_free(c->named);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vhdl_conversion, vhdl_conversion_clear)

/* An error names the line of the source that cannot be converted. */
bool vhdl_convert(const netlist *n, const char *name, vhdl_conversion *result, GError **error);

#endif
