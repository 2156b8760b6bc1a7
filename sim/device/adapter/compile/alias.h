/* Verilator 5.006 cuts a path at its first space when it reports an error or looks for an included
 * file. So a folder with a space in its path is given to it as an open descriptor under /proc. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_ALIAS_H
#define SIM_DEVICE_ADAPTER_COMPILE_ALIAS_H

#include <glib.h>

/* From each such folder to its alias. */
GHashTable *aliases_new(void);

/* A path to the folder with no space in it, which holds as long as `aliases` does. */
const char *alias_of(GHashTable *aliases, const char *folder);

/* The text with the real paths put back. */
char *aliases_undo(GHashTable *aliases, const char *text);

#endif
