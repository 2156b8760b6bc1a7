/* Verilator 5.006 cuts a path at its first space when it reports an error or looks for an included
 * file. So a folder with a space in its path is given to it as an open descriptor under /proc. */
#ifndef SIM_DEVICE_ADAPTER_ALIAS_H
#define SIM_DEVICE_ADAPTER_ALIAS_H

#include <glib.h>

typedef struct aliases aliases;

aliases *aliases_new(void);
void aliases_free(aliases *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(aliases, aliases_free)

/* A path to the folder with no space in it, which holds as long as `all` does. */
const char *alias_of(aliases *all, const char *folder);

/* The text with the real paths put back. */
char *aliases_undo(const aliases *all, const char *text);

#endif
