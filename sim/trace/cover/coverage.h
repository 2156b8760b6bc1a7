/* How often a suite reached each coverage point. */
#ifndef SIM_TRACE_COVER_COVERAGE_H
#define SIM_TRACE_COVER_COVERAGE_H

#include "base/error.h"
#include "base/shard.h"
#include "scene/scene.h"
#include "trace/cover/points.h"

typedef struct {
    uint64_t hits;
    /* The first of them: the scene, its place in the whole suite, and the time. */
    const char *scene; /* Interned. */
    uint64_t place;
    int64_t time;
} tally;

typedef struct {
    const char *suite; /* An interned digest of the scenes of all shards. */
    shard shard;
    uint64_t scenes, frames;
    tally tallies[]; /* One for each point. */
} coverage;

/* For `suite`: of the scenes that have this digest, those that a level can judge. */
char *coverage_digest(uint64_t scenes, level at);

/* With nothing reached yet. */
coverage *coverage_new(const char *suite, shard part);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(coverage, g_free)

size_t coverage_reached(const coverage *c);

/* watch.c: runs a scene on the model and counts what it does. Give scenes in order of place. It
 * fails if an access cannot complete. */
bool coverage_watch(coverage *c, const scene *s, const char *name, uint64_t place, GError **error);

/* file.c: the JSON file. */
bool coverage_write(const coverage *c, const char *path, GError **error);
coverage *coverage_read(const char *path, GError **error);

/* Whether `path` is such a file. One that cannot be read is not. */
bool cover_is_file(const char *path);

/* Removes it if it is, so that it cannot pass for that of a run which then breaks. NULL is none. */
void cover_retire_file(const char *path);

/* summary.c */
typedef struct {
    double required; /* Per cent. */
    bool every_point;
    const char *json; /* Or NULL. */
} summary_options;

/* Parses the text of --require; NULL requires nothing. */
bool coverage_parse_required(const char *text, double *required, GError **error);

/* Writes the file, and appends the report to `lines`, the total first. */
exit_status coverage_summarize(const coverage *c, const summary_options *options, GPtrArray *lines,
                               GError **error);

/* merge.c: the same for the sum of the shards in `paths`, which ends in NULL. `require` is the text
 * of --require. It fails for a shard that is missing, repeated or from another run. */
exit_status cover_merge(char *const *paths, const char *require, const char *json, GPtrArray *lines,
                        GError **error);

#endif
