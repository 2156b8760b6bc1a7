#include "scene/suite.h"

#include "base/error.h"
#include "base/printable.h"
#include "base/text.h"
#include "scene/digest.h"

#include <inttypes.h>
#include <string.h>

static void item_clear(void *data) {
    suite_item *item = data;
    g_free(item->name);
    g_free(item->path);
    g_strfreev(item->checks);
    g_clear_pointer(&item->kept, scene_free);
}

GArray *suite_items_new(void) {
    GArray *items = g_array_new(false, false, sizeof(suite_item));
    g_array_set_clear_func(items, item_clear);
    return items;
}

static suite *suite_new(void) {
    suite *s = g_new0(suite, 1);
    s->items = suite_items_new();
    return s;
}

void suite_free(suite *s) {
    g_array_unref(s->items);
    g_free(s);
}

static bool check_size(uint64_t scenes, GError **error) {
    return scenes <= SUITE_MAX_SCENES ||
           fail(error, "a run takes at most %s scenes; split it with --shard I/N",
                count_format(SUITE_MAX_SCENES).text);
}

/* Names are counted without letter case, which some file systems ignore. */
static unsigned name_uses(GHashTable *uses, const char *name) {
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return GPOINTER_TO_UINT(g_hash_table_lookup(uses, folded));
}

static void use_name(GHashTable *uses, const char *name) {
    g_hash_table_insert(uses, g_utf8_casefold(name, -1),
                        GUINT_TO_POINTER(name_uses(uses, name) + 1));
}

/* The name after that of the folder above, which unlike a number stays the same as scenes come
 * and go. */
static char *qualified_name(const suite_item *item) {
    g_autofree char *absolute = g_canonicalize_filename(item->path, NULL);
    g_auto(GStrv) parts = g_strsplit(absolute, "/", -1);
    const guint last = g_strv_length(parts) - 1;
    const bool named_after_folder = last > 1 && g_ascii_strcasecmp(parts[last], "scene.txt") == 0;
    g_autofree char *folder = printable(parts[last - 1 - named_after_folder]);
    return g_strconcat(folder, "-", item->name, NULL);
}

static void make_names_unique(GArray *items) {
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* A scene's folder lies beside the reports. */
    const char *const unfit[] = {"", ".", "..", "/", "report.json", "junit.xml", "report.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++)
        use_name(uses, unfit[i]);
    for (guint i = 0; i < items->len; i++)
        use_name(uses, g_array_index(items, suite_item, i).name);
    for (guint i = 0; i < items->len; i++) {
        suite_item *item = &g_array_index(items, suite_item, i);
        if (name_uses(uses, item->name) == 1 || !item->path)
            continue;
        g_autofree char *stem = qualified_name(item);
        const unsigned earlier = name_uses(uses, stem);
        char *name = g_strdup(stem);
        for (unsigned n = earlier + 1; name_uses(uses, name); n++) {
            g_free(name);
            name = g_strdup_printf("%s-%u", stem, n);
        }
        if (earlier)
            use_name(uses, stem);
        use_name(uses, name);
        g_free(item->name);
        item->name = name;
    }
}

static uint64_t digest_seed(seed_recipe recipe, uint64_t seed) {
    return digest_number(digest_number(digest_number(recipe.level, recipe.features), recipe.frames),
                         seed);
}

static void finish_seed(suite_item *item) {
    item->digest = digest_seed(item->recipe, item->seed);
    item->frames = item->recipe.frames;
}

uint64_t suite_item_digest(uint64_t so_far, const suite_item *item) {
    so_far = digest_number(digest_text(so_far, item->name), item->digest);
    for (char **pattern = item->checks; pattern && *pattern; pattern++)
        so_far = digest_text(so_far, *pattern);
    return so_far;
}

suite *suite_of_items(GArray *items, const suite_options *options, shard part, GError **error) {
    g_autoptr(suite) s = suite_new();
    if (!check_size(items->len / part.count, error) || !suite_read_files(items, options, error))
        return NULL;
    make_names_unique(items);
    guint place = 0;
    for (guint i = 0; i < items->len; i++) {
        suite_item *item = &g_array_index(items, suite_item, i);
        if (!item->path)
            finish_seed(item);
        if (!item->frames)
            continue;
        s->digest = suite_item_digest(s->digest, item);
        if (shard_has(part, place++)) {
            g_array_append_vals(s->items, item, 1);
            *item = (suite_item){0};
        }
    }
    if (place)
        return g_steal_pointer(&s);
    return no_result(fail(error, options->quick ? "--quick: none of these scenes is marked `quick`"
                                                : "none of these checks is in its scene any more"));
}

static suite *suite_of_files(char *const *arguments, const suite_options *options, shard part,
                             GError **error) {
    g_autoptr(GPtrArray) paths = scene_find(arguments, error);
    if (!paths)
        return NULL;
    g_auto(GStrv) patterns = options->checks ? g_strsplit(options->checks, ",", -1) : NULL;
    if (patterns && !*patterns)
        return no_result(fail(error, "--check has an empty name"));
    for (char **pattern = patterns; pattern && *pattern; pattern++)
        g_strstrip(*pattern);
    g_autoptr(GArray) items = suite_items_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++) {
        if (!g_hash_table_add(seen, g_canonicalize_filename(paths->pdata[i], NULL)))
            continue;
        const suite_item item = {.path = g_strdup(paths->pdata[i]), .checks = g_strdupv(patterns)};
        g_array_append_val(items, item);
    }
    return suite_of_items(items, options, part, error);
}

static suite *suite_of_seeds(const char *range, seed_recipe recipe, shard part, GError **error) {
    uint64_t first = 0, last = 0;
    if (!text_range(range, UINT64_MAX, &first, &last) || first > last)
        return no_result(
            fail(error, "--seeds takes a seed or a range such as 1-100, not '%s'", range));
    const uint64_t span = MIN(last - first, UINT64_MAX - 1);
    if (!check_size(span / part.count + 1, error))
        return NULL;
    suite *s = suite_new();
    s->digest = digest_number(digest_seed(recipe, first), last);
    for (uint64_t i = part.number - 1; i <= span; i += part.count) {
        suite_item item = {.name = g_strdup_printf("seed-%" PRIu64, first + i),
                           .seed = first + i,
                           .recipe = recipe};
        finish_seed(&item);
        g_array_append_val(s->items, item);
    }
    return s;
}

suite *suite_choose(char *const *arguments, const suite_options *options, level at, shard part,
                    GError **error) {
    seed_recipe recipe = {.level = at};
    if (options->seeds && (*arguments || options->quick || options->checks))
        fail(error, "--seeds makes its own scenes, so it goes with no SCENE, --quick or --check");
    else if (options->quick && options->checks)
        fail(error, "--check finds its own scenes, so it does not go with --quick");
    else if (!options->seeds && (options->features || options->frames))
        fail(error, "--features and --frames go only with --seeds");
    else if (!options->seeds)
        return suite_of_files(arguments, options, part, error);
    else if (random_recipe(options->frames, options->features, &recipe, error))
        return suite_of_seeds(options->seeds, recipe, part, error);
    return NULL;
}

scene *suite_load(const suite_item *item, GError **error) {
    if (!item->path)
        return random_scene(item->seed, item->recipe.level, item->recipe.features,
                            item->recipe.frames);
    if (item->kept)
        return scene_copy(item->kept);
    g_autoptr(scene) loaded = scene_load(item->path, error);
    if (loaded && digest_scene(0, loaded) != item->digest)
        return no_result(fail_at(error, item->path, 0, "the scene changed during the run"));
    return g_steal_pointer(&loaded);
}

scene *suite_open_check(char *const *arguments, const char *pattern, const check **found,
                        GError **error) {
    const suite_options options = {.checks = pattern};
    g_autoptr(suite) all = suite_of_files(arguments, &options, (shard){1, 1}, error);
    g_autoptr(scene) s = all ? suite_load(suite_item_at(all, 0), error) : NULL;
    if (!s)
        return NULL;
    *found = NULL;
    guint matches = all->items->len;
    for (guint i = 0; i < s->checks->len; i++) {
        if (suite_item_wants(suite_item_at(all, 0), scene_check_at(s, i)->name)) {
            matches += *found != NULL;
            *found = scene_check_at(s, i);
        }
    }
    if (matches == 1)
        return g_steal_pointer(&s);
    return no_result(fail(
        error, "--check: '%s' stands for several checks; name one, or its scene too", pattern));
}
