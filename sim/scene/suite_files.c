/* Reads a suite's files before the run. Drawing their art takes long enough to hold up the workers,
 * so it is done in threads, and as many scenes as is cheap are kept for them. */
#include "scene/suite.h"

#include "base/error.h"
#include "base/names.h"
#include "base/printable.h"
#include "scene/digest.h"

#include <fnmatch.h>
#include <stdatomic.h>

enum { MOST_COMPLAINTS = 20, MOST_KEPT_BYTES = 32 << 20, MOST_THREADS = 4 };

typedef struct {
    suite_item *item;
    GPtrArray *names; /* Of its checks, if the item chooses among them. */
    GError *error;
} reading;

typedef struct {
    reading *files;
    guint count;
    bool quick;
    atomic_uint next;
    atomic_size_t bytes;
} readers;

static bool matches(const char *pattern, const char *name) {
    return g_str_equal(pattern, name) || fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

bool suite_item_wants(const suite_item *item, const char *name) {
    for (char **pattern = item->checks; pattern && *pattern; pattern++)
        if (matches(*pattern, name))
            return true;
    return !item->checks;
}

/* Takes down the names, and tells whether any is wanted. */
static bool survey(reading *file, const scene *s) {
    if (!file->item->name)
        file->item->name = printable(s->name);
    if (!file->item->checks || file->names)
        return true;
    file->names = g_ptr_array_new_with_free_func(g_free);
    bool wanted = false;
    for (guint i = 0; i < MAX(s->checks->len, 1); i++) {
        const char *name = s->checks->len ? scene_check_at(s, i)->name : file->item->name;
        g_ptr_array_add(file->names, g_strdup(name));
        wanted |= suite_item_wants(file->item, name);
    }
    return wanted;
}

static void read_file(readers *all, reading *file) {
    suite_item *item = file->item;
    /* A pipe cannot be read again. */
    const bool once = !g_file_test(item->path, G_FILE_TEST_IS_REGULAR);
    if (item->checks && !once) {
        g_autoptr(scene) outline = scene_outline(item->path, &file->error);
        if (!outline || !survey(file, outline))
            return;
    }
    g_autoptr(scene) s = scene_open(item->path, &file->error);
    if (!s || !survey(file, s) || (all->quick && !s->quick))
        return;
    item->digest = digest_scene(0, s);
    item->frames = s->frames;
    const size_t size = sizeof *s + s->accesses->len * sizeof(scene_access);
    if (atomic_fetch_add(&all->bytes, size) + size <= MOST_KEPT_BYTES || once)
        item->kept = g_steal_pointer(&s);
}

static void *read_files(void *context) {
    readers *all = context;
    for (guint i; (i = atomic_fetch_add(&all->next, 1)) < all->count;)
        read_file(all, &all->files[i]);
    return NULL;
}

/* Not a GThreadPool, whose threads linger: the process forks afterwards. */
static void read_in_threads(readers *all, unsigned count) {
    GThread *threads[MOST_THREADS] = {0};
    for (unsigned i = 1; i < MIN(MIN(count, all->count), MOST_THREADS); i++)
        threads[i] = g_thread_try_new("scenes", read_files, all, NULL);
    read_files(all);
    for (unsigned i = 1; i < MOST_THREADS; i++)
        if (threads[i])
            g_thread_join(threads[i]);
}

static bool all_match(GStrv patterns, GPtrArray *names, GError **error) {
    g_ptr_array_add(names, NULL);
    for (char **pattern = patterns; pattern && *pattern; pattern++) {
        char **name = (char **)names->pdata;
        while (*name && !matches(*pattern, *name))
            name++;
        if (!*name)
            return name_unknown("check", (const char **)names->pdata, *pattern, error);
    }
    return true;
}

bool suite_read_files(GArray *items, const suite_options *options, GError **error) {
    g_autofree reading *files = g_new0(reading, items->len);
    readers all = {.files = files, .quick = options->quick};
    for (guint i = 0; i < items->len; i++)
        if (g_array_index(items, suite_item, i).path)
            files[all.count++].item = &g_array_index(items, suite_item, i);
    read_in_threads(&all, options->threads);

    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0, bad = 0; i < all.count; i++) {
        g_autoptr(GError) cause = files[i].error;
        if (files[i].names)
            g_ptr_array_extend_and_steal(names, files[i].names);
        if (cause && bad < MOST_COMPLAINTS)
            g_string_append_printf(complaints, "%s%s", bad++ ? "\n" : "", cause->message);
    }
    GStrv patterns = options->checks ? files[0].item->checks : NULL; /* All have the same. */
    return complaints->len ? fail(error, "%s", complaints->str) : all_match(patterns, names, error);
}
