/* Child programs. They start from an argument vector, in a process group of their own, and do not
 * outlive this process. */
#ifndef SIM_BASE_PROCESS_H
#define SIM_BASE_PROCESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *folder;             /* NULL for ours. */
    const char *const *environment; /* NULL for ours. */
    /* Descriptors for its standard streams. 0 stands for /dev/null as its input, and for our own
     * streams as its outputs. */
    int input, output, errors;
    const int *extra; /* These become its descriptors 3, 4 and so on. */
    size_t extra_count;
} process_options;

typedef struct {
    GPid pid;
    int ticket;
} process;

/* Finds argv[0] on the PATH. `options` may be NULL. */
bool process_start(process *child, const char *const *argv, const process_options *options,
                   GError **error);

/* Waits for it to end, or ends it, with all that it started. Both return its wait status. */
int process_wait(process *child);
int process_kill(process *child);

/* "exited with status 3" or "was killed by a signal (Segmentation fault)". */
char *process_status_text(int status);

/* Runs a program to its end. It fails unless that exits with 0, and the error then holds all that
 * it printed. So does `output`, if it is not NULL, after a success. `where` may give
 * its folder and environment. */
bool process_run(const char *const *argv, const process_options *where, char **output,
                 GError **error);

#endif
