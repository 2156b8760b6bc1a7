/* Adds up the files of shards, for `dotclock merge`. */
#include "trace/cover/coverage.h"

#include <string.h>

enum { MOST_NAMED = 10 };

static void add_shard(coverage *c, const coverage *more) {
    c->scenes += more->scenes;
    c->frames += more->frames;
    for (size_t i = 0; i < cover_point_count(); i++) {
        tally *sum = &c->tallies[i];
        const tally *part = &more->tallies[i];
        const uint64_t hits = sum->hits + part->hits;
        if (part->hits && (!sum->hits || part->place < sum->place))
            *sum = *part;
        sum->hits = hits;
    }
}

static bool all_present(const bool *given, unsigned count, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    unsigned missing = 0;
    for (unsigned i = 0; i < count; i++)
        if (!given[i] && missing++ < MOST_NAMED)
            g_string_append_printf(names, " %u/%u", i + 1, count);
    return !missing || fail(error, "the coverage of %u of %u shards is missing:%s%s", missing,
                            count, names->str, missing > MOST_NAMED ? " ..." : "");
}

static coverage *add_shards(char *const *paths, GError **error) {
    g_autoptr(coverage) first = coverage_read(paths[0], error);
    if (!first)
        return NULL;
    g_autoptr(coverage) sum = coverage_new(first->suite, (shard){1, 1});
    g_autofree bool *given = g_new0(bool, first->shard.count);
    for (char *const *path = paths; *path; path++) {
        g_autoptr(coverage) part = coverage_read(*path, error);
        if (!part)
            return NULL;
        if (strcmp(part->suite, first->suite) != 0 || part->shard.count != first->shard.count)
            return no_result(
                fail_at(error, *path, 0, "this is from another run than %s", paths[0]));
        if (given[part->shard.number - 1])
            return no_result(fail_at(error, *path, 0, "shard %u/%u is given twice",
                                     part->shard.number, part->shard.count));
        given[part->shard.number - 1] = true;
        add_shard(sum, part);
    }
    return all_present(given, first->shard.count, error) ? g_steal_pointer(&sum) : NULL;
}

exit_status cover_merge(char *const *paths, const char *require, const char *json, GPtrArray *lines,
                        GError **error) {
    summary_options options = {.json = json};
    if (!coverage_parse_required(require, &options.required, error))
        return STATUS_BROKEN;
    g_autoptr(coverage) sum = add_shards(paths, error);
    return sum ? coverage_summarize(sum, &options, lines, error) : STATUS_BROKEN;
}
