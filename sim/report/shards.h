/* Joins the JSON reports of a run's shards. */
#ifndef SIM_REPORT_SHARDS_H
#define SIM_REPORT_SHARDS_H

#include "report/report.h"

/* From report_start() to the last report_add(). A shard that is missing, unfinished, unreadable,
 * repeated or from another run becomes an ERROR of the run. It fails only if it can read none.
 * The report of an earlier merge counts only if it is among the `named` arguments. */
bool shards_merge(report *r, const GPtrArray *paths, char *const *named, GError **error);

#endif
