#include "bridges/session.h"

#include "device/dump/checker_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static watch *watches;

/* Neither VPI nor VHDL has a portable way to set the exit status, VHDL has no hook for the end of
 * a run, and a Verilator bench may never run its final blocks. */
static void finish_all(void) {
    checker_verdict worst = CHECKER_AGREES;
    for (watch *w = watches; w; w = w->next)
        if (!w->closed && watch_finish(w) > worst)
            worst = checker_status(&w->checker);
    fflush(NULL);
    if (worst != CHECKER_AGREES)
        _Exit((int)worst);
}

watch *watch_open(const char *name) {
    watch *w = calloc(1, sizeof *w);
    if (!w || (!watches && atexit(finish_all) != 0)) {
        perror("dotclock");
        _Exit(CHECKER_BROKEN);
    }
    checker_init(&w->checker);
    snprintf(w->name, sizeof w->name, "%s", name);
    w->next = watches;
    return watches = w;
}

static void tell_mismatch(const watch *w) {
    const dotclock_request *write = &w->last_write;
    if (w->has_write)
        printf("  last write: 0x%0*" PRIX32 " to 0x%08" PRIX32 " at %s\n", 2 << write->size,
               dotclock_from_lanes(write->address, write->size, write->data), write->address,
               checker_place(w->last_write_time).text);
    if (!w->checker.faults[w->checker.first_fault].inferred)
        puts("  the model had the same bus traffic, so the CPU's timing is not the cause");
    const checker_phrase unknown = checker_unknown_memories(&w->checker);
    if (unknown.text[0])
        printf("  parts of these memories were never loaded or written:%s\n", unknown.text);
}

static void tell(watch *w) {
    const checker *c = &w->checker;
    if (w->told)
        return;
    w->told = true;
    if (checker_status(c) == CHECKER_MISMATCH) {
        printf("dotclock: FAIL  %s: %s\n", w->name, checker_describe(c, c->first_fault).text);
        tell_mismatch(w);
    } else if (c->broken) {
        printf("dotclock: ERROR  %s: %s\n", w->name, c->message);
    } else {
        printf("dotclock: PASS  %s: %s\n", w->name, checker_coverage(c).text);
    }
    fflush(stdout);
}

checker_verdict watch_update(watch *w) {
    const checker *c = &w->checker;
    if (checker_status(c) != CHECKER_AGREES) {
        tell(w);
    } else if (c->requested && c->request.write && !c->waiting) {
        w->has_write = true;
        w->last_write = c->request;
        w->last_write_time = c->time - 1;
    }
    return checker_status(c);
}

checker_verdict watch_finish(watch *w) {
    checker_finish(&w->checker, w->span);
    tell(w);
    return checker_status(&w->checker);
}
