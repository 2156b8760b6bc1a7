/* The one way to write or remove a file where users keep theirs. A file appears whole or not at
 * all, and takes the place only of an empty file or of one that dotclock wrote. Devices and pipes
 * are written to as they are. */
#ifndef SIM_BASE_OUTFILE_H
#define SIM_BASE_OUTFILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Most files are known by a receipt (base/receipt.h). Reports travel alone, as through git, so
 * they are known by one of these near their start. Only a report of its kind replaces one. */
#define MARK_JSON_REPORT "\"dotclock-report\""
#define MARK_JUNIT_REPORT "<testsuites name=\"dotclock\""
#define MARK_HTML_REPORT "content=\"dotclock "
#define MARK_COVERAGE "\"dotclock-coverage\""

typedef struct {
    FILE *stream; /* Write here without checking; outfile_commit() sees any failure. */
    char *path;
    char *temporary; /* A child process may write here instead. NULL for a device or a pipe. */
    bool for_user;   /* Set this for a template, which is the user's from the start. */
    int ticket;
    char buffer[1 << 16]; /* The stream's. Its own would cost a system call for every 4 KiB. */
} outfile;

/* Whether `path` may be written, with a report of this `mark` or, for NULL, anything else. Errors
 * call that a `kind`. It changes nothing, so ask it of every output before the work begins. */
bool outfile_check(const char *path, const char *mark, const char *kind, GError **error);

/* Makes the folders above `path`, and starts a hidden file beside it. */
outfile *outfile_open(const char *path, GError **error);

/* Closes the stream and gives the file its name. */
bool outfile_commit(outfile *file, GError **error);

/* Removes the file unless it was committed. */
void outfile_free(outfile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outfile, outfile_free)

/* Open, write and commit in one. */
bool write_file(const char *path, const void *data, size_t size, GError **error);

/* Removes the file if dotclock wrote it, and tells whether it did. */
bool outfile_remove(const char *path);

/* Whether it is a report with this mark. */
bool file_has_mark(const char *path, const char *mark);

/* Not a device or a pipe, and not missing. */
bool file_is_plain(const char *path);

#endif
