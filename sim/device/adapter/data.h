/* The installed files that are compiled with a user's core. */
#ifndef SIM_DEVICE_ADAPTER_DATA_H
#define SIM_DEVICE_ADAPTER_DATA_H

#include "base/paths.h"

#include <glib.h>

/* The contents of data_path(`name`). */
static inline char *data_text(const char *name, GError **error) {
    g_autofree char *path = data_path(name);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

#endif
