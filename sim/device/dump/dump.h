/* A dump as a stream of VCD text: a file, standard input for "-", or an FST that fst2vcd converts.
 * The FST reader crashes on damaged files, so it stays in that child. */
#ifndef SIM_DEVICE_DUMP_DUMP_H
#define SIM_DEVICE_DUMP_DUMP_H

#include "base/process.h"

#include <stdio.h>

typedef struct {
    char *name; /* For messages. */
    FILE *stream;
    process converter; /* Its pid is 0 if none runs. */
} dump;

dump *dump_open(const char *path, GError **error);
void dump_close(dump *d);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(dump, dump_close)

/* Call it when reading stops, with the reader's error or none. If the stream ended because the
 * conversion failed, that becomes the error. Returns whether there is none. */
bool dump_finish(dump *d, GError **error);

#endif
