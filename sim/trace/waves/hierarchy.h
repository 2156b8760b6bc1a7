/* A core's own signals: the part of a simulator's VCD that lies under the wrapper, cut to a stretch
 * of time. It is taken in as it comes, since GHDL dumps a whole run. */
#ifndef SIM_TRACE_WAVES_HIERARCHY_H
#define SIM_TRACE_WAVES_HIERARCHY_H

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

typedef struct hierarchy hierarchy;

hierarchy *hierarchy_new(void);
void hierarchy_free(hierarchy *h);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hierarchy, hierarchy_free)

/* Keeps `steps` steps of the dump's time, the first at `start`. Until this is called, only each
 * signal's last value is kept. A change between two steps counts for the later. */
void hierarchy_keep(hierarchy *h, int64_t start, int64_t step, size_t steps);

/* Takes the whole lines off the front of `text`. */
void hierarchy_take(hierarchy *h, GString *text);

/* Its scopes and variables, whose codes are all longer than two characters. */
void hierarchy_declare(const hierarchy *h, FILE *out);

/* The changes of a step; for step 0, every value. */
void hierarchy_write(const hierarchy *h, size_t step, FILE *out);

#endif
