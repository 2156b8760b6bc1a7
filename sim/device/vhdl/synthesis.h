/* Has GHDL synthesise an adapter that it has analysed. */
#ifndef SIM_DEVICE_VHDL_SYNTHESIS_H
#define SIM_DEVICE_VHDL_SYNTHESIS_H

#include "device/adapter/backend.h"

/* Leaves CONVERTED_FAST and CONVERTED_NAMED in the staging folder. `command` is GHDL's --synth with
 * the job's options, and `files` are its vhdl_file. */
bool vhdl_synthesise(const build_job *job, const GPtrArray *command, const GArray *files,
                     GError **error);

#endif
