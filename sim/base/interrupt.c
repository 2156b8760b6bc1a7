#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction now;
        sigaction(numbers[i], NULL, &now);
        if (now.sa_handler != SIG_IGN) /* Blocking an ignored signal would let it be seen. */
            sigaddset(&set, numbers[i]);
    }
    return set;
}

int interrupt_hold(void) {
    const sigset_t set = interrupts();
    sigprocmask(SIG_BLOCK, &set, NULL);
    return signalfd(-1, &set, SFD_CLOEXEC);
}

void interrupt_release(int descriptor) {
    const sigset_t set = interrupts();
    close(descriptor);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
}
