/* Builds a VHDL adapter to run under Verilator. */
#ifndef SIM_DEVICE_VHDL_CONVERTED_H
#define SIM_DEVICE_VHDL_CONVERTED_H

#include "device/adapter/build.h"

/* What GHDL's product holds, beside the native simulation. */
#define CONVERTED_FAST "converted.sv"
#define CONVERTED_NAMED "converted-named.sv"

/* Fails unless the result has been seen to agree with native GHDL. */
build *converted_build(const adapter *a, GError **error);

#endif
