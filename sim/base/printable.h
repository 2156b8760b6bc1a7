/* Users' text, made safe to show. File names and what a core prints may hold any bytes. */
#ifndef SIM_BASE_PRINTABLE_H
#define SIM_BASE_PRINTABLE_H

#include <glib.h>

/* One line of valid UTF-8: control characters and stray bytes become \xNN. NULL stays NULL. */
char *printable(const char *text);

/* A word as a user would type it in a shell: quoted only if it needs to be, and as $'...' if it is
 * not printable. */
char *printable_word(const char *word);

/* The same for a path, which must not look like an option. */
char *printable_path(const char *path);

#endif
