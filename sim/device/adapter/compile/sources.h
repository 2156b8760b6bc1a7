/* The files that an adapter's config stands for. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_SOURCES_H
#define SIM_DEVICE_ADAPTER_COMPILE_SOURCES_H

#include "device/adapter/config.h"

typedef struct {
    char *path;          /* Absolute. */
    const char *library; /* In VHDL; "work" unless the config names another. */
    GString *text;       /* If it is patched or generated: what to compile in its place. */
    char *original;      /* Once `path` names a copy with that text: the user's file, or NULL. */
    bool included;       /* It is a header, which only `include reaches. */
} source;

/* The sources in the order in which to compile them: patterns expanded, stand-ins and patches
 * applied, then the generated top level. An error is "config:line: cause". */
GPtrArray *sources_find(const adapter *a, GError **error);

/* Where the source at this index goes if it has a text, from the folder of all such copies. */
char *source_copy_name(const source *s, size_t index);

/* The absolute paths of the `include` folders. */
GPtrArray *sources_folders(const adapter *a, GError **error);

/* That top level, in the wrapper's language. */
char *top_text(const adapter *a, GError **error);

#endif
