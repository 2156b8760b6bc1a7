/* GHDL refuses two things that vendors' tools take. Where it says so, it is given a copy of the
 * source that means the same:
 *
 * - A VHDL-93 name that VHDL-2008 reserves, such as `default`, gets the suffix _93.
 * - An integer on an input port of another range becomes `0 + signal`. */
#ifndef SIM_DEVICE_VHDL_MEND_H
#define SIM_DEVICE_VHDL_MEND_H

#include "device/adapter/compile/sources.h"

/* A pattern for what is not code: comments, strings and the character '"'. */
#define VHDL_NOT_CODE "--[^\\r\\n]*+|/\\*(?s:.*?)\\*/|'\"'|\"[^\"\\r\\n]*+\""

typedef struct {
    const source *source;
    char *path;      /* The source's, or that of its mended copy. */
    GString *text;   /* NULL until it is needed. */
    GArray *widened; /* Of unsigned: the lines on which a port was mended. */
} vhdl_file;

/* Of vhdl_file, one for each source. */
GArray *vhdl_files_new(const GPtrArray *sources);

/* Mends what GHDL's message complains of, into copies below `folder`. Returns whether it did. */
bool vhdl_mend(GArray *files, const char *message, const char *folder);

/* GHDL's message with the user's own paths, and with advice where there is any. */
char *vhdl_explain(const GArray *files, const char *message);

static inline const char *vhdl_file_original(const vhdl_file *file) {
    return file->source->original ? file->source->original : file->source->path;
}

#endif
