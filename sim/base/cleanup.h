/* What must not outlive the process: unfinished files and child process groups. They are removed
 * and killed at exit, and on SIGINT, SIGTERM, SIGHUP and SIGPIPE. A forked process starts with an
 * empty list of its own. */
#ifndef SIM_BASE_CLEANUP_H
#define SIM_BASE_CLEANUP_H

#include <sys/types.h>

/* main() calls this once. */
void cleanup_install(void);

/* Each returns a ticket for cleanup_forget(). `path` must stay valid until then. */
int cleanup_file(const char *path);
int cleanup_group(pid_t leader);
void cleanup_forget(int ticket);

/* Holds Ctrl-C, SIGTERM and SIGHUP back, so that a run can report what it finished before it ends.
 * Returns a descriptor that poll() finds readable once one is waiting, or -1 with errno set. */
int interrupt_hold(void);

/* One that is waiting now ends the process. */
void interrupt_release(int descriptor);

#endif
