/* The JSON file of `dotclock cover --json`. docs/coverage.md has its format. */
#include "trace/cover/coverage.h"

#include "base/json_file.h"
#include "base/outfile.h"

#include <string.h>

#define FORMAT_NAME "dotclock-coverage"
enum { FORMAT_VERSION = 1 };

static json_t *point_to_json(size_t index, const tally *t) {
    const char *name = cover_point_at(index)->name;
    if (!t->hits)
        return json_pack("{ss si}", "name", name, "hits", 0);
    return json_pack("{ss sI ss sI sI}", "name", name, "hits", (json_int_t)t->hits, "scene",
                     t->scene, "place", (json_int_t)t->place, "time", (json_int_t)t->time);
}

bool coverage_write(const coverage *c, const char *path, GError **error) {
    if (!outfile_check(path, MARK_COVERAGE, "coverage file", error))
        return false;
    json_t *points = json_array();
    for (size_t i = 0; i < cover_point_count(); i++)
        json_array_append_new(points, point_to_json(i, &c->tallies[i]));
    g_autoptr(json_t) root = json_pack("{ss si ss ss si si sI sI sI so}",          //
                                       "format", FORMAT_NAME,                      //
                                       "version", FORMAT_VERSION,                  //
                                       "dotclock", DOTCLOCK_VERSION,               //
                                       "suite", c->suite,                          //
                                       "shard", c->shard.number,                   //
                                       "shards", c->shard.count,                   //
                                       "scenes", (json_int_t)c->scenes,            //
                                       "frames", (json_int_t)c->frames,            //
                                       "reached", (json_int_t)coverage_reached(c), //
                                       "points", points);
    g_autoptr(outfile) file = outfile_open(path, error);
    if (!file)
        return false;
    json_dumpf(root, file->stream, JSON_INDENT(1));
    fputc('\n', file->stream);
    return outfile_commit(file, error);
}

/* By its start alone, since the other candidates are reports of any size. */
bool cover_is_file(const char *path) {
    return file_has_mark(path, MARK_COVERAGE);
}

void cover_retire_file(const char *path) {
    if (path && cover_is_file(path))
        outfile_remove(path);
}

/* A file may lack points that were added since it was written, which it has then not reached.
 * `index` is the first that may come next. */
static bool point_from_json(json_t *object, size_t *index, coverage *c, GError **error) {
    const char *name = NULL, *first = NULL;
    json_int_t hits = 0, place = 0, time = 0;
    if (!json_take(object, error, "{ss sI s?s s?I s?I}", "name", &name, "hits", &hits, "scene",
                   &first, "place", &place, "time", &time))
        return false;
    while (*index < cover_point_count() && strcmp(name, cover_point_at(*index)->name) != 0)
        ++*index;
    if (*index == cover_point_count())
        return fail(error, "its points are not those of this dotclock");
    if (hits < 0 || (hits && !first))
        return fail(error, "the hits of %s are damaged", name);
    c->tallies[(*index)++] = (tally){(uint64_t)hits, g_intern_string(first), (uint64_t)place, time};
    return true;
}

static coverage *from_json(json_t *root, GError **error) {
    const char *suite = NULL;
    int version = 0, number = 0, count = 0;
    json_int_t scenes = 0, frames = 0;
    json_t *points = NULL;
    const bool ok =
        json_take(root, error, "{si}", "version", &version) &&
        (version == FORMAT_VERSION || fail(error, "another version of dotclock wrote this")) &&
        json_take(root, error, "{ss si si sI sI so}", "suite", &suite, "shard", &number, "shards",
                  &count, "scenes", &scenes, "frames", &frames, "points", &points) &&
        ((number >= 1 && number <= count && count <= SHARD_MAX && scenes >= 0 && frames >= 0) ||
         fail(error, "its shard or its totals are damaged")) &&
        (json_array_size(points) || fail(error, "it has no points"));
    if (!ok)
        return NULL;
    g_autoptr(coverage) c = coverage_new(suite, (shard){number, count});
    c->scenes = (uint64_t)scenes;
    c->frames = (uint64_t)frames;
    for (size_t i = 0, index = 0; i < json_array_size(points); i++)
        if (!point_from_json(json_array_get(points, i), &index, c, error))
            return NULL;
    return g_steal_pointer(&c);
}

coverage *coverage_read(const char *path, GError **error) {
    g_autoptr(json_t) root = json_file_load(path, error);
    coverage *c = root ? from_json(root, error) : NULL;
    if (root && !c)
        g_prefix_error(error, "%s: ", path);
    return c;
}
