/* The files of `dotclock cover --json`, for `dotclock merge`. */
#ifndef SIM_TRACE_COVER_MERGE_H
#define SIM_TRACE_COVER_MERGE_H

#include "base/error.h"

/* Whether `path` is such a file. One that cannot be read is not. */
bool cover_is_file(const char *path);

/* Removes it if it is, so that it cannot pass for that of a run which then breaks. NULL is none. */
void cover_retire_file(const char *path);

/* Adds up the shards in `paths`, which ends in NULL, and appends the report of `dotclock cover`
 * to `lines`, the total first.
 * `require` is the text of --require and `json` the file to write; either may be NULL. A shard
 * that is missing, repeated or from another run sets the error. */
exit_status cover_merge(char *const *paths, const char *require, const char *json, GPtrArray *lines,
                        GError **error);

#endif
