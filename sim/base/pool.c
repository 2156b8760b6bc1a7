#include "base/pool.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/process.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 1000 };

typedef struct {
    process child; /* Its pid is 0 while there is none. */
    int socket;
    bool busy;
    unsigned task;
    GString *answer;
} worker;

struct pool {
    pool_work *work;
    void *context;
    int interrupt;
    GArray *tasks;
    unsigned started; /* Tasks. */
    unsigned count;
    worker workers[];
};

pool *pool_new(unsigned workers, GArray *tasks, pool_work *work, void *context, int interrupt) {
    pool *p = g_malloc0(sizeof *p + workers * sizeof(worker));
    *p = (pool){work, context, interrupt, g_array_ref(tasks), 0, workers};
    for (unsigned i = 0; i < workers; i++)
        p->workers[i].answer = g_string_new(NULL);
    return p;
}

/* A parent that is killed outright still stops it: by the signal, or else by the closed socket. */
static _Noreturn void serve(const pool *p, int socket) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    interrupt_release(p->interrupt);
    for (unsigned i = 0; i < p->count; i++)
        if (p->workers[i].child.pid)
            close(p->workers[i].socket);
    for (unsigned task; recv(socket, &task, sizeof task, MSG_WAITALL) == sizeof task;) {
        g_autofree char *answer = p->work(p->context, task);
        dprintf(socket, "%s\n", answer);
    }
    exit(EXIT_SUCCESS);
}

static bool start_worker(pool *p, worker *w, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno(error, "-j", "start a worker");
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        serve(p, ends[1]);
    }
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return fail_errno(error, "-j", "start a worker");
    }
    setpgid(pid, pid); /* Here too, as it may be signalled before it has run. */
    w->child = (process){pid, cleanup_group(pid)};
    w->socket = ends[0];
    return true;
}

static bool deal_tasks(pool *p, GError **error) {
    for (unsigned i = 0; i < p->count && p->started < p->tasks->len; i++) {
        worker *w = &p->workers[i];
        if (w->busy)
            continue;
        if (!w->child.pid && !start_worker(p, w, error))
            return false;
        w->busy = true;
        w->task = g_array_index(p->tasks, unsigned, p->started++);
        g_string_truncate(w->answer, 0);
        send(w->socket, &w->task, sizeof w->task, MSG_NOSIGNAL); /* poll() sees a failure. */
    }
    return true;
}

static pool_event listen_to(worker *w) {
    char buffer[65536];
    const ssize_t size = read(w->socket, buffer, sizeof buffer);
    if (size > 0) {
        g_string_append_len(w->answer, buffer, size);
        w->busy = buffer[size - 1] != '\n';
        return (pool_event){w->busy ? POOL_TICK : POOL_ANSWER, w->task, w->answer->str};
    }
    close(w->socket);
    g_autofree char *ending = process_status_text(process_wait(&w->child));
    w->busy = false;
    return (pool_event){POOL_DEATH, w->task, g_string_assign(w->answer, ending)->str};
}

static pool_event wait_for_event(pool *p) {
    struct pollfd watched[POOL_MAX_WORKERS + 1];
    bool busy = false;
    for (unsigned i = 0; i < p->count; i++) {
        watched[i] = (struct pollfd){p->workers[i].busy ? p->workers[i].socket : -1, POLLIN, 0};
        busy |= p->workers[i].busy;
    }
    if (!busy)
        return (pool_event){.kind = POOL_DONE};
    watched[p->count] = (struct pollfd){p->interrupt, POLLIN, 0};
    poll(watched, p->count + 1, TICK_MILLISECONDS);
    if (watched[p->count].revents)
        return (pool_event){.kind = POOL_INTERRUPT};
    for (unsigned i = 0; i < p->count; i++)
        if (watched[i].revents)
            return listen_to(&p->workers[i]);
    return (pool_event){.kind = POOL_TICK};
}

bool pool_next(pool *p, pool_event *event, GError **error) {
    if (!deal_tasks(p, error))
        return false;
    *event = wait_for_event(p);
    return true;
}

/* SIGTERM lets a worker remove its unfinished files and stop its simulator. */
void pool_free(pool *p) {
    for (worker *w = p->workers; w < p->workers + p->count; w++) {
        if (w->child.pid && w->busy) {
            kill(w->child.pid, SIGTERM);
            kill(w->child.pid, SIGCONT);
        }
        if (w->child.pid)
            close(w->socket);
    }
    for (worker *w = p->workers; w < p->workers + p->count; w++) {
        if (w->child.pid)
            process_wait(&w->child);
        g_string_free(w->answer, true);
    }
    g_array_unref(p->tasks);
    g_free(p);
}
