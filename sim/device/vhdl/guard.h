/* A wrong conversion would be a wrong verdict, and so would an X that it turned into 0. */
#ifndef SIM_DEVICE_VHDL_GUARD_H
#define SIM_DEVICE_VHDL_GUARD_H

#include "device/adapter/build.h"

/* Plays one stretch on both builds, and says how much of it was compared. It fails if any output
 * differs, or is X or Z under GHDL. */
char *guard_compare(const adapter *a, const build *native, const build *converted, GError **error);

#endif
