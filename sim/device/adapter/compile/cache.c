#include "device/adapter/compile/cache.h"

#include "base/error.h"
#include "base/text.h"
#include "device/adapter/compile/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

enum { NAME_DIGITS = 24, KEEP_SECONDS = 30 * 24 * 3600, WALK_DESCRIPTORS = 16 };

static char *folder_for(const char *parent, const char *key) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    name[NAME_DIGITS] = '\0';
    return g_build_filename(parent, name, NULL);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk) {
    return remove(path);
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

/* Removes the slots or products in a folder that have long gone unused. */
static void prune(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(parent, name, NULL);
        struct stat status;
        if (strlen(name) == NAME_DIGITS && strspn(name, "0123456789abcdef") == NAME_DIGITS &&
            lstat(path, &status) == 0 && status.st_mtime < time(NULL) - KEEP_SECONDS)
            remove_tree(path);
    }
}

/* Takes the listed files as the inputs. Returns the folder for their product as they are now. */
static char *product_folder(cache_slot *slot, const char *list) {
    g_auto(GStrv) paths = g_strsplit(list, "\n", -1);
    g_autoptr(GString) key = g_string_new(list);
    g_ptr_array_set_size(slot->inputs, 0);
    for (char **path = paths; *path; path++) {
        g_autofree char *digest = inputs_digest(&(GPtrArray){(void **)path, 1});
        g_string_append(key, digest);
        g_ptr_array_add(slot->inputs, g_strdup(*path));
    }
    g_free(slot->digest);
    slot->digest = inputs_digest(slot->inputs);
    return folder_for(slot->folder, key->str);
}

static void look_up(cache_slot *slot) {
    g_autofree char *list = text_read(slot->list, NULL);
    g_autofree char *product = list ? product_folder(slot, list) : NULL;
    if (product && utime(product, NULL) == 0)
        slot->product = g_steal_pointer(&product);
}

cache_slot *cache_open(const char *recipe, GError **error) {
    g_autofree char *root = g_build_filename(g_get_user_cache_dir(), "dotclock", NULL);
    g_autofree char *absolute = g_canonicalize_filename(root, NULL);
    g_autoptr(cache_slot) slot = g_new0(cache_slot, 1);
    slot->inputs = lines_new();
    slot->folder = folder_for(absolute, recipe);
    slot->scratch = g_build_filename(slot->folder, "scratch", NULL);
    slot->staging = g_build_filename(slot->folder, "staging", NULL);
    slot->list = g_build_filename(slot->folder, "inputs", NULL);
    g_autofree char *lock = g_build_filename(slot->folder, "lock", NULL);
    g_mkdir_with_parents(slot->folder, 0700);
    slot->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (slot->lock < 0 || flock(slot->lock, LOCK_EX) != 0)
        return no_result(fail_at(error, absolute, 0,
                                 "cannot keep builds here: %s; XDG_CACHE_HOME names another place",
                                 g_strerror(errno)));
    utime(slot->folder, NULL);
    prune(absolute);
    look_up(slot);
    return g_steal_pointer(&slot);
}

void cache_close(cache_slot *slot) {
    if (slot->started) {
        remove_tree(slot->scratch);
        remove_tree(slot->staging);
    }
    if (slot->lock >= 0)
        close(slot->lock);
    g_free(slot->folder);
    g_free(slot->list);
    g_free(slot->scratch);
    g_free(slot->staging);
    g_free(slot->product);
    g_ptr_array_unref(slot->inputs);
    g_free(slot->digest);
    g_free(slot);
}

static gint64 change_time(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status.st_ctim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_ctim.tv_nsec;
}

bool cache_begin(cache_slot *slot, GError **error) {
    prune(slot->folder);
    remove_tree(slot->scratch); /* An interrupted build leaves these. */
    remove_tree(slot->staging);
    if (mkdir(slot->scratch, 0700) != 0 || mkdir(slot->staging, 0700) != 0)
        return fail_errno(error, slot->folder, "write");
    slot->started = change_time(slot->staging);
    return true;
}

/* The compiler may have read such a file before the edit or after it. */
static bool edited_meanwhile(const cache_slot *slot) {
    for (size_t i = 0; i < slot->inputs->len; i++)
        if (change_time(slot->inputs->pdata[i]) > slot->started)
            return true;
    return false;
}

bool cache_store(cache_slot *slot, GPtrArray *inputs, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < inputs->len; i++)
        g_string_append_printf(list, "%s%s", i ? "\n" : "", (char *)g_ptr_array_index(inputs, i));
    slot->product = product_folder(slot, list->str);
    if (edited_meanwhile(slot)) { /* It serves this run alone. */
        g_free(slot->product);
        g_free(slot->digest);
        slot->digest = g_uuid_string_random();
        slot->product = folder_for(slot->folder, slot->digest);
    }
    if (rename(slot->staging, slot->product) != 0 && errno != ENOTEMPTY && errno != EEXIST)
        return fail_errno(error, slot->product, "write");
    return g_file_set_contents(slot->list, list->str, (gssize)list->len, error);
}

char *cache_put(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    const bool there = access(path, F_OK) == 0 || g_file_set_contents(path, text, -1, error);
    return there ? g_steal_pointer(&path) : NULL;
}
