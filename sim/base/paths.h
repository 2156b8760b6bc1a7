/* Where the product's own files are. The build tree has the layout of an installed copy, and both
 * are found from the running program, so either can be moved. */
#ifndef SIM_BASE_PATHS_H
#define SIM_BASE_PATHS_H

#include <glib.h>

/* PREFIX/share/dotclock/`name`, and its contents. */
char *data_path(const char *name);
char *data_text(const char *name, GError **error);

/* PREFIX/bin/`name`. */
char *program_path(const char *name);

#endif
