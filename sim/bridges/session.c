#include "bridges/session.h"

#include "judge/faults.h"

#include <stdio.h>
#include <stdlib.h>

static GPtrArray *sessions; /* A handle is 1 + an index. */

/* Neither VPI nor VHDL has a portable way to set the exit status, VHDL has no hook for the end of
 * a run, and a Verilator bench may never run its final blocks. */
static void finish_all(void) {
    exit_status worst = STATUS_AGREE;
    for (guint i = sessions->len; i-- > 0;) {
        session *s = sessions->pdata[i];
        if (!s->closed && session_finish(s) > worst)
            worst = s->status;
    }
    fflush(NULL);
    if (worst != STATUS_AGREE)
        _Exit((int)worst);
}

int session_open(const char *name) {
    if (!sessions && atexit(finish_all) != 0) {
        perror("dotclock");
        _Exit(STATUS_BROKEN);
    }
    sessions = sessions ? sessions : g_ptr_array_new();
    session *s = g_new0(session, 1);
    s->stream = stream_new(name, LEVEL_CYCLE);
    g_ptr_array_add(sessions, s);
    return (int)sessions->len;
}

session *session_of(int handle) {
    if (!sessions || handle < 1 || handle > (int)sessions->len) {
        printf("dotclock: ERROR  no checker has the handle %d\n", handle);
        fflush(NULL);
        _Exit(STATUS_BROKEN);
    }
    return sessions->pdata[handle - 1];
}

static void tell_faults(const stream *judged) {
    g_autoptr(GPtrArray) faults = faults_find(&judged->result, 1, NULL, NULL);
    for (guint i = 0; i < faults->len; i++) {
        const finding *f = ((const fault *)faults->pdata[i])->lead.finding;
        printf("dotclock: %s  %s: %s\n", verdict_names[f->verdict], judged->result->name,
               f->summary);
        if (f->explanation)
            printf("  %s\n", f->explanation);
        for (guint j = 0; j < f->notes->len; j++)
            printf("  %s\n", (char *)f->notes->pdata[j]);
        printf("  cause: %s\n", f->cause);
    }
}

static const char *breakage(const session *s) {
    const result *r = s->stream->result;
    for (guint i = 0; i < r->findings->len; i++)
        if (result_finding(r, i)->verdict == VERDICT_ERROR)
            return result_finding(r, i)->summary;
    if (s->stream->follower->broken)
        return s->stream->follower->broken->message;
    return s->ended && result_verdict(r, LEVEL_CYCLE) == VERDICT_SKIP
               ? "nothing was compared: none of the chosen pins was ever in use"
               : NULL;
}

static void tell(session *s) {
    const stream *judged = s->stream;
    const char *broken = breakage(s);
    if (result_verdict(judged->result, LEVEL_CYCLE) == VERDICT_FAIL && !judged->follower->hung) {
        s->status = STATUS_MISMATCH;
        tell_faults(judged);
        puts("  the model had the same bus traffic, so the CPU's timing is not the cause");
        if (*judged->unknown_memories)
            printf("  parts of these memories were never loaded or written:%s\n",
                   judged->unknown_memories);
    } else if (broken) {
        s->status = STATUS_BROKEN;
        printf("dotclock: ERROR  %s: %s\n", judged->result->name, broken);
    } else if (s->ended) {
        tell_faults(judged);
        g_autofree char *extent = follower_extent(judged->follower);
        printf("dotclock: PASS  %s: %s\n", judged->result->name, extent);
    }
    fflush(stdout);
}

exit_status session_update(session *s) {
    follower *f = s->stream->follower;
    /* An access that is under way may turn out to be late, or to hang. */
    const bool news =
        s->seen != s->stream->segments && !(f->requesting && follower_has(f, PIN_BUS_READY));
    if (s->status == STATUS_AGREE && !s->ended && (f->broken || news)) {
        if (f->broken)
            follower_finish(f, 0); /* A fault before the break comes first. */
        s->seen = s->stream->segments;
        tell(s);
    }
    return s->status;
}

exit_status session_finish(session *s) {
    if (s->status == STATUS_AGREE && !s->ended) {
        s->ended = true;
        follower_finish(s->stream->follower, s->span);
        tell(s);
    }
    return s->status;
}
