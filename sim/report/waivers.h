/* Waivers: mismatches that the user accepts, each with a reason. docs/cosim.md has the format. */
#ifndef SIM_REPORT_WAIVERS_H
#define SIM_REPORT_WAIVERS_H

#include "report/run.h"

GPtrArray *waivers_read(const char *path, GError **error);

/* Excuses the mismatches that they cover. */
void waivers_apply(GPtrArray *waivers, result *r);

/* Excuses the echoes of each waived check that leads an entry, and the checks that need it. */
void waivers_spread(const run_record *run);

/* Adds a remark for each that has covered none, unless the run could not have shown one. */
void waivers_list_stale(const GPtrArray *waivers, run_record *run);

#endif
