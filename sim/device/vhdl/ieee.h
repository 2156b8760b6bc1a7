/* GHDL's synthesis makes its own cells for IEEE's arithmetic, and some are not what the packages
 * say. So it is given packages of the same names in another library. Each has an alias for all that
 * GHDL gets right, and a body for the rest. */
#ifndef SIM_DEVICE_VHDL_IEEE_H
#define SIM_DEVICE_VHDL_IEEE_H

#include <glib.h>
#include <stdbool.h>

#define IEEE_LIBRARY "dotclock_ieee"
#define IEEE_PACKAGES                                                                              \
    "numeric_std|numeric_std_unsigned|std_logic_arith|std_logic_signed|std_logic_unsigned"
#define IEEE_CONTEXT "ieee_std_context"

/* The text of that library, from the sources in GHDL's library directory. */
char *ieee_library(const char *directory, bool vhdl_2008, GError **error);

#endif
