/* What a build and its runs depend on, beyond the sources that the config lists. */
#ifndef SIM_DEVICE_ADAPTER_COMPILE_INPUTS_H
#define SIM_DEVICE_ADAPTER_COMPILE_INPUTS_H

#include "device/adapter/config.h"

/* The environment variables that steer the compilers, or that `flags` uses, with their values. */
char *inputs_environment(const adapter *a);

/* Appends the folders that `flags` has the tools search, also through -f files. */
void inputs_add_flag_folders(GPtrArray *folders, const adapter *a);

/* Appends the files that `flags` names, and the VHDL libraries in its folders. */
void inputs_add_flag_files(GPtrArray *inputs, const adapter *a);

/* Appends each place where a new file would hide one that was found by a search. Those are the
 * `found`; `folders` is where the search goes. */
void inputs_add_shadows(GPtrArray *inputs, const GPtrArray *found, const GPtrArray *folders);

/* Appends the files that these sources say in so many words that they read while they run. */
void inputs_add_named_data(GPtrArray *data, const GPtrArray *sources, const adapter *a);

/* Appends the files in a list that bench/note_reads.c has written, if there is one. */
void inputs_add_noted(GPtrArray *inputs, const char *list);

/* Appends a path unless it is there. Either way it is no longer the caller's. */
void inputs_take(GPtrArray *inputs, char *path);

/* Of the files' names and contents, and not of their folders, their order or those missing. */
char *inputs_digest(const GPtrArray *inputs);

#endif
