/* time-match-write: when a write of the target reaches the match flag and its IRQ. */
#include "trace/open/timeline.h"

/* The flag follows "at once", but no source has the cycle. We allow it a dot. */
enum { SOONER = 1, LATER = 3 };

static change_range writes_near(const timeline *t, int64_t first, int64_t last) {
    return timeline_span(t, DOTCLOCK_DISPSTAT, last - LATER - 1, first + SOONER).changes;
}

bool match_may_move(const timeline *t, int64_t first, int64_t last) {
    const change_range writes = writes_near(t, first, last);
    for (const change *c = writes.first; c != writes.end; c++) {
        const unsigned old = dotclock_field(c->old, DOTCLOCK_DISPSTAT_TARGET);
        const unsigned target = dotclock_field(c->value, DOTCLOCK_DISPSTAT_TARGET);
        for (int64_t time = c->time - SOONER; time <= c->time + LATER; time++)
            if ((time_split(time).line == old) != (time_split(time).line == target))
                return true;
    }
    return false;
}

/* Only if the line or the target changes again at once. */
bool match_may_skip(const timeline *t, int64_t time) {
    const change_range writes = writes_near(t, time + LATER, time);
    return match_may_move(t, time, time) &&
           (writes.end - writes.first > 1 ||
            time_split(time - LATER - 1).line != time_split(time + LATER).line);
}
