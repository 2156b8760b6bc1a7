/* A simulator that can build an adapter with the bench. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_BACKEND_H
#define SIM_DEVICE_ADAPTER_COMPILE_BACKEND_H

#include "base/text.h"
#include "device/adapter/compile/cache.h"
#include "device/adapter/compile/sources.h"

typedef struct {
    const adapter *adapter;
    const char *program, *version;
    const char *compiler; /* The version of the C compiler. */
    GPtrArray *sources;   /* Of source; each path is the file to compile. */
    GPtrArray *folders;   /* To search for included files. */
    GPtrArray *inputs;    /* The files that the product depends on. compile() adds to them. */
    cache_slot *slot;     /* Its scratch folder holds bench.o, and links to bench/ and include/. */
} build_job;

typedef struct {
    const char *name, *program;
    /* Leaves all that a run needs in the slot's staging folder. */
    bool (*compile)(const build_job *job, GError **error);
    /* The words that run the slot's product. */
    GPtrArray *(*command)(const build_job *job);
} backend;

extern const backend backend_verilator, backend_ghdl;

/* A command line is a lines_new() of words. These return it. `fixed` is cut at its spaces, so it is
 * only for our own words. */
GPtrArray *words_add(GPtrArray *words, const char *fixed);
GPtrArray *words_extend(GPtrArray *words, const char *prefix, const GPtrArray *more);

/* Frees the words. If the program fails, the error is what it printed. */
bool words_run(GPtrArray *words, const char *folder, GError **error);

/* The same, in the config's folder, for a tool that runs some of the core's code. The files which
 * that reads become inputs of the build. Gives what it printed. */
bool job_run_watched(const build_job *job, GPtrArray *words, char **output, GError **error);

/* Makes a link in the scratch folder. */
bool job_link(const build_job *job, const char *target, const char *name, GError **error);

/* Built from bench/note_reads.c, in each product. */
#define READS_LIBRARY "libdotclock_reads.so"

/* An environment in which a program finds the libraries of `product`, and adds the files that it
 * reads to `list`. */
GStrv watched_environment(const char *product, const char *list);

/* What to do about a compiler's message: lines to append to it, each after a line break. */
char *hint_for_build(const char *message);

#endif
