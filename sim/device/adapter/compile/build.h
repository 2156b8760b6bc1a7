/* Builds an adapter, or finds it built. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_BUILD_H
#define SIM_DEVICE_ADAPTER_COMPILE_BUILD_H

#include "device/adapter/config.h"

typedef struct {
    GStrv argv, environment; /* To run it with, in the config's folder. */
    char *tool;              /* "Verilator 5.006". */
    char *remark;            /* For reports, or NULL. */
    char *digest;            /* Of the tools, and of the contents of all that was compiled. */
    char *notes;             /* The start of a path, for what is learnt of it under this config. */
    char *reads;             /* The list of the files that the core was seen to read as it ran. */
    GPtrArray *data;         /* Those known so far; at first, those that its sources name. */
} build;

/* An error holds what the compiler printed. */
build *build_adapter(const adapter *a, GError **error);

/* One step of that: with the simulator of the wrapper's language. */
build *build_simulator(const adapter *a, GError **error);

void build_free(build *b);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build, build_free)

#endif
