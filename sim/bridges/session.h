/* A stream that lives inside a simulator: it prints its verdict once, and sees to it that the
 * simulator's exit status is not 0 after a fault, or after a run that compared nothing. */
#ifndef SIM_BRIDGES_SESSION_H
#define SIM_BRIDGES_SESSION_H

#include "base/error.h"
#include "judge/stream.h"

typedef struct {
    stream *stream;
    uint64_t span;      /* The cycles that the run must cover. */
    uint64_t seen;      /* How many segments the status covers. */
    exit_status status; /* Once it is not STATUS_AGREE, it has been printed. */
    bool ended, closed; /* The run is over; the bench has taken its verdict over. */
} session;

/* Returns a handle, which is never 0. The session compares all pins and knows no memory, and lasts
 * as long as the process. */
int session_open(const char *name);

/* A handle that is none ends the process. */
session *session_of(int handle);

/* Call it after each clock edge, and after breaking the follower. Prints a new fault. */
exit_status session_update(session *s);

/* Ends the run and prints the verdict. Unless `closed` is then set, a bad one becomes the exit
 * status. At exit this is done for each session that is left. */
exit_status session_finish(session *s);

#endif
