#include "base/cleanup.h"

#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_DUTIES = 1024, GRACE_MILLISECONDS = 500 };

/* A duty is in force while its owner is this process. The owner is stored last, as a signal may
 * arrive at any point. */
static volatile struct {
    pid_t owner, leader;
    const char *path;
} duties[MAX_DUTIES];

/* SIGTERM first, so that a worker can clean up after itself. */
static void stop_group(pid_t leader) {
    kill(-leader, SIGTERM);
    for (int waited = 0; waited < GRACE_MILLISECONDS && !waitpid(leader, NULL, WNOHANG); waited++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    kill(-leader, SIGKILL);
}

static void clean_up(void) {
    const pid_t self = getpid();
    for (int i = 0; i < MAX_DUTIES; i++)
        if (duties[i].owner == self && duties[i].leader)
            stop_group(duties[i].leader);
    for (int i = 0; i < MAX_DUTIES; i++)
        if (duties[i].owner == self && duties[i].path)
            unlink(duties[i].path);
}

static void on_signal(int number) {
    clean_up();
    signal(number, SIG_DFL);
    raise(number);
}

/* Not one that is ignored, as under nohup. */
static sigset_t heeded_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction now;
        sigaction(numbers[i], NULL, &now);
        if (now.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    }
    return set;
}

void cleanup_install(void) {
    const sigset_t fatal = heeded_signals();
    struct sigaction action = {.sa_handler = on_signal};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&fatal, number) == 1)
            sigaction(number, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* A write past the limit then fails like one to a full disk. */
    atexit(clean_up);
}

int interrupt_hold(void) {
    sigset_t set = heeded_signals();
    sigdelset(&set, SIGPIPE);
    sigprocmask(SIG_BLOCK, &set, NULL);
    return signalfd(-1, &set, SFD_CLOEXEC);
}

void interrupt_release(int descriptor) {
    const sigset_t set = heeded_signals();
    close(descriptor);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
}

static int add_duty(pid_t leader, const char *path) {
    const pid_t self = getpid();
    for (int i = 0; i < MAX_DUTIES; i++) {
        if (duties[i].owner != self) {
            duties[i].leader = leader;
            duties[i].path = path;
            duties[i].owner = self;
            return i;
        }
    }
    g_error("more than %d open files and children", MAX_DUTIES);
}

int cleanup_file(const char *path) {
    return add_duty(0, path);
}

int cleanup_group(pid_t leader) {
    return add_duty(leader, NULL);
}

void cleanup_forget(int ticket) {
    duties[ticket].owner = 0;
}
