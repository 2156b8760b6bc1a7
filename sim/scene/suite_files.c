#include "scene/suite_files.h"

#include "base/error.h"
#include "base/printable.h"
#include "scene/digest.h"

#include <stdatomic.h>

enum { MOST_COMPLAINTS = 20, MOST_KEPT_BYTES = 32 << 20, MOST_THREADS = 4 };

typedef struct {
    const char *path;
    suite_item item; /* It has no name if the scene is bad, or not wanted. */
    GError *error;
} reading;

typedef struct {
    reading *files;
    guint count;
    bool quick;
    atomic_uint next;
    atomic_size_t bytes;
} readers;

static void read_file(readers *all, reading *file) {
    g_autoptr(scene) s = scene_open(file->path, &file->error);
    if (!s || (all->quick && !s->quick))
        return;
    file->item = (suite_item){.name = printable(s->name),
                              .path = g_strdup(file->path),
                              .digest = digest_scene(0, s),
                              .frames = s->frames};
    const size_t size = sizeof *s + s->accesses->len * sizeof(scene_access);
    /* A pipe cannot be read again. */
    if (atomic_fetch_add(&all->bytes, size) + size <= MOST_KEPT_BYTES ||
        !g_file_test(file->path, G_FILE_TEST_IS_REGULAR))
        file->item.kept = g_steal_pointer(&s);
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

bool files_read(const GPtrArray *paths, const suite_options *options, GArray *items,
                GError **error) {
    g_autofree reading *files = g_new0(reading, paths->len);
    readers all = {.files = files, .quick = options->quick};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_add(seen, g_canonicalize_filename(paths->pdata[i], NULL)))
            files[all.count++].path = paths->pdata[i];
    read_in_threads(&all, options->threads);

    g_autoptr(GString) complaints = g_string_new(NULL);
    for (guint i = 0, bad = 0; i < all.count; i++) {
        g_autoptr(GError) cause = files[i].error;
        if (files[i].item.name)
            g_array_append_val(items, files[i].item);
        else if (cause && bad < MOST_COMPLAINTS)
            g_string_append_printf(complaints, "%s%s", bad++ ? "\n" : "", cause->message);
    }
    if (complaints->len)
        return fail(error, "%s", complaints->str);
    return items->len || fail(error, "--quick: none of these scenes is marked `quick`");
}
