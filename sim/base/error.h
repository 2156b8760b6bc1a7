/* Errors travel as GError up to main(), which prints them and exits with status 2. */
#ifndef SIM_BASE_ERROR_H
#define SIM_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

typedef enum { STATUS_AGREE = 0, STATUS_MISMATCH = 1, STATUS_BROKEN = 2 } exit_status;

/* Each sets the error and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "file:line: cause", or "file: cause" for line 0. */
bool fail_at(GError **error, const char *file, size_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* "file: cannot ACTION: " and what errno says. */
bool fail_errno(GError **error, const char *file, const char *action);

/* For a function that returns a pointer: `return no_result(fail(error, ...));` gives NULL. */
static inline void *no_result(G_GNUC_UNUSED bool failure) {
    return NULL;
}

#endif
