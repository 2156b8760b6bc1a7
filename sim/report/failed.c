#include "report/failed.h"

#include "base/json_file.h"
#include "base/outfile.h"
#include "report/review.h"

#include <string.h>
#include <unistd.h>

/* The record has a key for each scene: its file's URI, or a seed's name. The value has "name",
 * "checks" unless the whole scene is meant, and for a seed "seed" and "recipe". */
static char *record_path(const char *config) {
    g_autofree char *core = g_canonicalize_filename(config ? config : ".", NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, core, -1);
    return g_build_filename(g_get_user_cache_dir(), "dotclock-failed", name, NULL);
}

static char *key_of(const suite_item *item) {
    g_autofree char *absolute = item->path ? g_canonicalize_filename(item->path, NULL) : NULL;
    return absolute ? g_filename_to_uri(absolute, NULL, NULL) : g_strdup(item->name);
}

static char *path_of(const char *key) {
    g_autofree char *absolute = g_filename_from_uri(key, NULL, NULL);
    g_autofree char *current = g_get_current_dir();
    g_autofree char *here = g_strconcat(current, "/", NULL);
    if (!absolute || !file_is_plain(absolute))
        return NULL;
    return g_strdup(absolute + (g_str_has_prefix(absolute, here) ? strlen(here) : 0));
}

static void add_item(GArray *items, const char *key, json_t *entry) {
    const char *name = NULL;
    json_t *checks = NULL;
    json_int_t seed = 0;
    int at = 0, features = 0, frames = 0;
    g_autoptr(GPtrArray) names = lines_new();
    if (!json_take(entry, NULL, "{ss s?o s?I s?[iii]}", "name", &name, "checks", &checks, "seed",
                   &seed, "recipe", &at, &features, &frames) ||
        (checks && !lines_from_json(checks, names, NULL)))
        return;
    suite_item item = {.path = frames ? NULL : path_of(key),
                       .seed = (uint64_t)seed,
                       .recipe = {at, features, frames}};
    if (!item.path && !frames)
        return;
    g_ptr_array_add(names, NULL);
    item.name = g_strdup(name);
    item.checks = checks ? g_strdupv((char **)names->pdata) : NULL;
    g_array_append_val(items, item);
}

GArray *failed_read(const char *config, GError **error) {
    g_autofree char *path = record_path(config);
    g_autoptr(json_t) record = json_file_load(path, NULL);
    g_autoptr(GArray) items = suite_items_new();
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(record, key, entry) add_item(items, key, entry);
    if (!items->len)
        return no_result(fail(
            error,
            "--failed: no failure is recorded for %s: its last run had none, or there was no run",
            config ? config : "the bundled RTL"));
    return g_steal_pointer(&items);
}

/* Adds the names of the checks that fail, and tells whether anything else does. */
static bool add_failures(const run_record *run, const result *r, json_t *checks) {
    bool outside = false;
    for (guint i = 0; i < r->findings->len; i++) {
        const finding *f = result_finding(r, i);
        if (!finding_counts(run, f) || !outcome_fails(run, finding_outcome(f)))
            continue;
        if (f->check)
            json_array_append_new(checks, json_string(f->check->name));
        outside |= !f->check;
    }
    return outside;
}

static void update_item(json_t *record, const suite_item *item, const result *r,
                        const run_record *run) {
    g_autofree char *key = key_of(item);
    g_autoptr(json_t) checks = json_array();
    bool whole = add_failures(run, r, checks);
    json_t *before = item->checks && result_has_checks(r) ? json_object_get(record, key) : NULL;
    json_t *failed_before = json_object_get(before, "checks");
    whole |= before && !failed_before;
    for (size_t i = 0; i < json_array_size(failed_before); i++) {
        json_t *name = json_array_get(failed_before, i);
        if (json_is_string(name) && !suite_item_wants(item, json_string_value(name)))
            json_array_append(checks, name);
    }
    if (!whole && !json_array_size(checks)) {
        json_object_del(record, key);
        return;
    }
    json_t *entry = json_pack("{ss sO*}", "name", item->name, "checks", whole ? NULL : checks);
    if (!item->path)
        json_object_update_new(entry, json_pack("{sI s[iii]}", "seed", (json_int_t)item->seed,
                                                "recipe", item->recipe.level, item->recipe.features,
                                                item->recipe.frames));
    json_object_set_new(record, key, entry);
}

/* The record is a convenience, so a cache folder that cannot be written does not spoil the run. */
void failed_update(const char *config, const suite *s, result *const *finished,
                   const run_record *run) {
    g_autofree char *path = record_path(config);
    const bool afresh = !run_is_partial(run) && !run->narrowed && s->items->len > 1;
    g_autoptr(json_t) record = afresh ? NULL : json_file_load(path, NULL);
    record = record ? record : json_object();
    for (guint i = 0; i < s->items->len; i++)
        if (finished[i])
            update_item(record, suite_item_at(s, i), finished[i], run);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = json_dumps(record, 0);
    if (!json_object_size(record))
        unlink(path);
    else if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
