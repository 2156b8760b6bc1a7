/* Forked workers. Each takes one numbered task after another and answers it with a line of text.
 * One that dies loses only its task, and is replaced. */
#ifndef SIM_BASE_POOL_H
#define SIM_BASE_POOL_H

#include <glib.h>
#include <stdbool.h>

enum { POOL_MAX_WORKERS = 512 };

/* Runs in a worker. The answer, which is freed, has no newline. */
typedef char *pool_work(void *context, unsigned task);

typedef struct {
    enum { POOL_ANSWER, POOL_DEATH, POOL_TICK, POOL_INTERRUPT, POOL_DONE } kind;
    unsigned task;
    const char *text; /* The answer, or how the worker ended. Valid until the next event. */
} pool_event;

typedef struct pool pool;

/* Starts `tasks`, an array of unsigned, in order. `interrupt` is from interrupt_hold(). */
pool *pool_new(unsigned workers, GArray *tasks, pool_work *work, void *context, int interrupt);

/* Waits for a second at most. It fails only if a process cannot be started. */
bool pool_next(pool *p, pool_event *event, GError **error);

/* Ends the workers, with whatever they are doing. */
void pool_free(pool *p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pool, pool_free)

#endif
