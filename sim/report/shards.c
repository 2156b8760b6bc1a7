/* Joins the JSON reports of a run's shards. */
#include "report/report.h"

#include "report/json.h"
#include "report/words.h"

#include <string.h>

typedef struct {
    run_record *merged;
    char *const *named;
    const char *first_path;
    const run_record *first;
    run_record **parts; /* By shard number, from 0; NULL for one that is missing. */
} gathering;

static void gathering_clear(gathering *g) {
    for (unsigned i = 0, count = g->first ? g->first->shard.count : 0; i < count; i++)
        g_clear_pointer(&g->parts[i], run_free);
    g_free(g->parts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gathering, gathering_clear)

/* Or NULL if they are parts of one run. */
static const char *difference(const run_record *a, const run_record *b) {
    if (strcmp(a->version, b->version) != 0)
        return "version of dotclock";
    if (strcmp(a->device, b->device) != 0 || g_strcmp0(a->identity, b->identity) != 0)
        return "core";
    if (g_strcmp0(a->suite, b->suite) != 0)
        return "set of scenes";
    if (a->shard.count != b->shard.count)
        return "number of shards";
    if (a->level != b->level || a->level_asked != b->level_asked)
        return "--level";
    if (a->variants != b->variants)
        return "--variant";
    return a->strict != b->strict ? "--strict" : NULL;
}

static bool gather(gathering *g, const char *path, GError **error) {
    g_autoptr(run_record) part =
        output_is_current(path, error) ? json_report_read(path, error) : NULL;
    if (!part)
        return false;
    if (!part->whole && !part->suite)
        return fail_at(error, path, 0, "its run broke, was killed or is still going");
    if (part->merged && !g_strv_contains((const char *const *)g->named, path))
        return fail_at(error, path, 0, "this is an earlier merge, and its shards are gone");
    if (strcmp(part->command, g->merged->command) != 0)
        return fail_at(error, path, 0, "this is a report of %s, which has no shards",
                       part->command);
    if (!g->first) {
        g->first = part;
        g->first_path = path;
        g->parts = g_new0(run_record *, part->shard.count);
    }
    const char *other = difference(g->first, part);
    if (other)
        return fail_at(error, path, 0, "this is from another run than %s: its %s differs",
                       g->first_path, other);
    run_record **place = &g->parts[part->shard.number - 1];
    if (*place)
        return fail_at(error, path, 0, "shard %u/%u is given twice", part->shard.number,
                       part->shard.count);
    *place = g_steal_pointer(&part);
    return true;
}

static void add_up(const gathering *g) {
    run_record *run = g->merged;
    const unsigned count = g->first->shard.count;
    unsigned present = 0;
    for (unsigned i = 0; i < count; i++) {
        const run_record *part = g->parts[i];
        g_autofree char *name = g_strdup_printf("shard %u/%u", i + 1, count);
        run->whole &= part && part->whole;
        if (!part) {
            run_add_problem(run, VERDICT_ERROR, name, "is missing");
            continue;
        }
        if (!part->whole)
            run_add_problem(run, VERDICT_ERROR, name, "is incomplete, with %s not run",
                            phrase_count(part->not_run, "scene").text);
        present++;
        run->seconds += part->seconds;
        run->not_run += part->not_run;
    }
    lines_add(run->remarks, "merged %u of %u shard%s, whose times are added up", present, count,
              plural(count));
}

/* Scenes were dealt to the shards in turn, so taking them in turn restores their order. */
static void take_results(const gathering *g, report *r) {
    for (guint round = 0, taken = 1; taken; round++) {
        taken = 0;
        for (unsigned i = 0; i < g->first->shard.count; i++) {
            if (g->parts[i] && round < g->parts[i]->results->len) {
                report_add(r, g_steal_pointer(&g->parts[i]->results->pdata[round]));
                taken++;
            }
        }
    }
    for (unsigned i = 0; i < g->first->shard.count; i++)
        if (g->parts[i])
            g_ptr_array_set_free_func(g->parts[i]->results, NULL);
}

static void take_head(run_record *run, const run_record *first) {
    run->identity = g_strdup(first->identity);
    run->suite = g_strdup(first->suite);
    run->options = g_strdup(first->options);
    run->merged = true;
    run->narrowed = first->narrowed;
    run->has_values = first->has_values;
    run->level = first->level;
    run->level_asked = first->level_asked;
    run->strict |= first->strict;
    run->variants = first->variants;
}

bool shards_merge(report *r, const GPtrArray *paths, char *const *named, GError **error) {
    g_auto(gathering) g = {.merged = r->run, .named = named};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!gather(&g, g_ptr_array_index(paths, i), &cause))
            run_add_problem(r->run, VERDICT_ERROR, "input", "%s", cause->message);
    }
    if (!g.first)
        return fail(error, "%s", run_problem_at(r->run, 0)->text);
    if (r->run->level_asked && r->run->level != g.first->level)
        return fail(error, "--level: the shards were judged at level %s",
                    level_names[g.first->level]);
    report_start(r, g.first->device, g.first->notes);
    take_head(r->run, g.first);
    add_up(&g);
    take_results(&g, r);
    return true;
}
