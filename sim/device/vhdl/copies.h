/* The sources as GHDL's synthesis is given them, line for line. Native GHDL never sees these, so
 * the comparison checks them too.
 *
 * - IEEE's arithmetic comes from the packages of ieee.h.
 * - A `report`, which synthesis would drop, is an assertion that fails. */
#ifndef SIM_DEVICE_VHDL_COPIES_H
#define SIM_DEVICE_VHDL_COPIES_H

#include "device/adapter/compile/backend.h"
#include "device/vhdl/netlist.h"

typedef struct {
    GPtrArray *words;    /* The copies and their libraries, for GHDL's command line. */
    GHashTable *sources; /* From a copy's path to that of the file which it was made from. */
    netlist_notes notes;
} vhdl_copies;

/* In the job's scratch folder. `files` are its vhdl_file. */
vhdl_copies *vhdl_copies_new(const build_job *job, const GArray *files, GError **error);
void vhdl_copies_free(vhdl_copies *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vhdl_copies, vhdl_copies_free)

#endif
