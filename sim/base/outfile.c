#include "base/outfile.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/receipt.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of a name such as /dev/stdout, or -1. Opening that anew would lose its place in a plain file. */
static int descriptor_of(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    const bool numbered =
        g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/");
    guint64 number = 0;
    return numbered && g_ascii_string_to_unsigned(strrchr(path, '/') + 1, 10, 0, G_MAXINT, &number,
                                                  NULL)
               ? (int)number
               : -1;
}

bool file_is_plain(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && descriptor_of(path) < 0;
}

static bool is_stream(const char *path) {
    return descriptor_of(path) >= 0 || (access(path, F_OK) == 0 && !file_is_plain(path));
}

static const char *mark_of(const char *path) {
    static const char *const marks[] = {MARK_JSON_REPORT, MARK_JUNIT_REPORT, MARK_HTML_REPORT,
                                        MARK_COVERAGE};
    char head[512] = "";
    FILE *in = file_is_plain(path) ? fopen(path, "rbe") : NULL; /* A pipe would keep us waiting. */
    if (!in)
        return NULL;
    head[fread(head, 1, sizeof head - 1, in)] = '\0';
    fclose(in);
    const char first = head[strspn(head, "\xEF\xBB\xBF \t\r\n")];
    for (size_t i = 0; (first == '{' || first == '<') && i < G_N_ELEMENTS(marks); i++)
        if (strstr(head, marks[i]))
            return marks[i];
    return NULL;
}

bool file_has_mark(const char *path, const char *mark) {
    return mark && g_strcmp0(mark_of(path), mark) == 0;
}

/* Keeps a file and its receipt in step while other runs write in its folder. Where a file system
 * has no such locks, two runs that race for one name risk a needless refusal later, and no more. */
typedef int folder_lock;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(folder_lock, close, -1)

static folder_lock lock_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

/* NULL unless the file has one. */
static char *find_receipt(const char *path) {
    g_autofree char *receipt = file_is_plain(path) ? receipt_path(path, path) : NULL;
    return receipt && access(receipt, F_OK) == 0 ? g_steal_pointer(&receipt) : NULL;
}

static bool may_replace(const char *path, const char *mark, const char *kind, GError **error) {
    struct stat status;
    if (lstat(path, &status) != 0 || !status.st_size || file_has_mark(path, mark))
        return true;
    g_autofree char *receipt = find_receipt(path);
    return receipt ||
           fail_at(error, path, 0,
                   "this is not an earlier %s as dotclock wrote it, so it is not overwritten; "
                   "move it away, or write elsewhere",
                   kind);
}

/* Asks the nearest folder that exists. */
static bool can_create(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *inside = g_strconcat(folder, "/", NULL);
    return access(inside, W_OK | X_OK) == 0 ||
           (errno == ENOENT && strcmp(folder, path) != 0 && can_create(folder));
}

bool outfile_check(const char *path, const char *mark, const char *kind, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_at(error, path, 0, "this is a folder, and the %s needs a file", kind);
    if (is_stream(path))
        return true;
    if (!*path)
        return fail(error, "the name of the %s is empty", kind);
    G_GNUC_UNUSED g_auto(folder_lock) lock = lock_folder_of(path);
    return may_replace(path, mark, kind, error) &&
           (can_create(path) || fail_errno(error, path, "write"));
}

/* A link to a report is the user's, and stays: the report is replaced where it lies. */
static char *follow_link(const char *path) {
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    return target ? target : g_strdup(path);
}

static FILE *open_temporary(outfile *file) {
    g_autofree char *target = follow_link(file->path), *folder = g_path_get_dirname(target);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return NULL;
    g_autofree char *temporary = g_build_filename(folder, ".dotclock-XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    file->temporary = g_steal_pointer(&temporary);
    file->ticket = cleanup_file(file->temporary);
    return fdopen(descriptor, "wb");
}

outfile *outfile_open(const char *path, GError **error) {
    /* Whether it is the right kind of report shows when the new one is committed. */
    if (!outfile_check(path, mark_of(path), "output", error))
        return NULL;
    g_autoptr(outfile) file = g_new0(outfile, 1);
    file->path = g_strdup(path);
    if (descriptor_of(path) >= 0)
        file->stream = fdopen(fcntl(descriptor_of(path), F_DUPFD_CLOEXEC, 0), "wb");
    else
        file->stream = is_stream(path) ? fopen(path, "abe") : open_temporary(file);
    if (!file->stream)
        return no_result(fail_errno(error, path, "write"));
    setvbuf(file->stream, file->buffer, _IOFBF, sizeof file->buffer);
    return g_steal_pointer(&file);
}

/* The new receipt comes first and the old one goes last, so a run may be killed at any point. */
static bool take_name(const outfile *file, GError **error) {
    const char *mark = mark_of(file->temporary);
    const bool needs_receipt = !mark && !file->for_user;
    g_autofree char *receipt = needs_receipt ? receipt_path(file->path, file->temporary) : NULL;
    if (needs_receipt && !receipt)
        return fail_errno(error, file->path, "write");
    G_GNUC_UNUSED g_auto(folder_lock) lock = lock_folder_of(file->path);
    g_autofree char *old = find_receipt(file->path), *target = follow_link(file->path);
    if (!old && !may_replace(file->path, mark, "output", error))
        return false;
    if ((receipt && !receipt_add(receipt)) || rename(file->temporary, target) != 0)
        return fail_errno(error, file->path, "write");
    if (old && g_strcmp0(old, receipt) != 0)
        receipt_remove(old);
    return true;
}

bool outfile_commit(outfile *file, GError **error) {
    const bool broken = ferror(file->stream);
    if (fclose(g_steal_pointer(&file->stream)) != 0 || broken)
        return fail_errno(error, file->path, "write");
    if (!file->temporary)
        return true;
    if (!take_name(file, error))
        return false;
    cleanup_forget(file->ticket);
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void outfile_free(outfile *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary) {
        unlink(file->temporary);
        cleanup_forget(file->ticket);
    }
    g_free(file->temporary);
    g_free(file->path);
    g_free(file);
}

bool write_file(const char *path, const void *data, size_t size, GError **error) {
    g_autoptr(outfile) file = outfile_open(path, error);
    if (!file)
        return false;
    fwrite(data, 1, size, file->stream);
    return outfile_commit(file, error);
}

bool outfile_remove(const char *path) {
    if (!file_is_plain(path) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return false;
    G_GNUC_UNUSED g_auto(folder_lock) lock = lock_folder_of(path);
    g_autofree char *receipt = find_receipt(path);
    if (!(receipt || mark_of(path)) || unlink(path) != 0)
        return false;
    if (receipt)
        receipt_remove(receipt);
    return true;
}
