#include "base/process.h"

#include "base/cleanup.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void detach_child(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool process_start(process *child, const char *const *argv, const process_options *options,
                   GError **error) {
    const process_options given = options ? *options : (process_options){0};
    g_autofree int *targets = g_new(int, given.extra_count);
    for (size_t i = 0; i < given.extra_count; i++)
        targets[i] = 3 + (int)i;
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            given.folder, argv, given.environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
            detach_child, NULL, given.input ? given.input : -1, given.output ? given.output : -1,
            given.errors ? given.errors : -1, given.extra, targets, given.extra_count, &child->pid,
            NULL, NULL, NULL, &cause)) {
        const bool missing = g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
        return fail(error, "cannot run %s: %s", argv[0],
                    missing ? "it is not installed, or not on the PATH" : cause->message);
    }
    child->ticket = cleanup_group(child->pid);
    return true;
}

int process_wait(process *child) {
    /* Until it is reaped, its number cannot pass to another group. */
    siginfo_t ended;
    while (waitid(P_PID, (id_t)child->pid, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR)
        continue;
    return process_kill(child);
}

int process_kill(process *child) {
    int status = 0;
    kill(-child->pid, SIGKILL);
    cleanup_forget(child->ticket);
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    child->pid = 0;
    return status;
}

char *process_status_text(int status) {
    if (WIFSIGNALED(status))
        return g_strdup_printf("was killed by a signal (%s)", g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
}

bool process_run(const char *const *argv, const process_options *where, char **output,
                 GError **error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, argv[0], "run");
    process child;
    process_options options = where ? *where : (process_options){0};
    options.output = options.errors = ends[1];
    const bool started = process_start(&child, argv, &options, error);
    close(ends[1]);
    g_autoptr(GString) printed = g_string_new(NULL);
    char buffer[4096];
    for (ssize_t size; started && (size = read(ends[0], buffer, sizeof buffer)) > 0;)
        g_string_append_len(printed, buffer, size);
    close(ends[0]);
    if (!started)
        return false;
    const int status = process_wait(&child);
    if (status != 0) {
        g_autofree char *ending = process_status_text(status);
        return fail(error, "%s %s:\n%s", argv[0], ending, g_strchomp(printed->str));
    }
    if (output)
        *output = g_strdup(printed->str);
    return true;
}
