/* A checker that lives inside a simulator: it prints its verdict once, and sees to it that the
 * simulator's exit status is not 0 after a fault, or after a run that compared nothing. */
#ifndef SIM_BRIDGES_SESSION_H
#define SIM_BRIDGES_SESSION_H

#include "device/dump/checker.h"

typedef struct watch watch;
struct watch {
    checker checker;
    char name[256];
    uint64_t span;     /* The cycles that the run must cover. */
    bool told, closed; /* The verdict was printed; the bench has taken it over. */
    bool has_write;
    dotclock_request last_write;
    int64_t last_write_time;
    watch *next;
};

/* Its checker compares all pins and knows no memory. It lasts as long as the process. */
watch *watch_open(const char *name);

/* Call it after each clock edge, and after breaking the checker. Prints a new fault. */
checker_verdict watch_update(watch *w);

/* Ends the run and prints the verdict. Unless `closed` is then set, a bad one becomes the exit
 * status. At exit this is done for each watch that is left. */
checker_verdict watch_finish(watch *w);

#endif
