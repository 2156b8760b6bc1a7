/* Builds a VHDL adapter to run under Verilator. */
#ifndef SIM_DEVICE_VHDL_CONVERTED_H
#define SIM_DEVICE_VHDL_CONVERTED_H

#include "device/adapter/compile/backend.h"
#include "device/adapter/compile/build.h"

/* What GHDL's product holds, beside the native simulation. */
#define CONVERTED_FAST "converted.sv"
#define CONVERTED_NAMED "converted-named.sv"

/* Fails unless the result has been seen to agree with native GHDL, or is only for tracing. */
build *converted_build(const adapter *a, GError **error);

/* synthesis.c: leaves those two files in the staging folder, from an adapter that GHDL has
 * analysed. `command` is GHDL's --synth with the job's options, and `files` are its vhdl_file. */
bool vhdl_synthesise(const build_job *job, const GPtrArray *command, const GArray *files,
                     GError **error);

/* guard.c: plays one stretch on both builds, and says how much of it was compared. It fails if any
 * output differs, or is X or Z under GHDL. */
char *guard_compare(const adapter *a, const build *native, const build *converted, GError **error);

#endif
