/* time-match-write: when a write of the target reaches the match flag and its IRQ. */
#ifndef SIM_TRACE_OPEN_MATCH_H
#define SIM_TRACE_OPEN_MATCH_H

#include "trace/open/timeline.h"

/* Whether an edge of the flag may come in either of these cycles. */
bool match_may_move(const timeline *t, int64_t first, int64_t last);

/* Whether the flag may have no edge in a cycle in which it has one, or the reverse. */
bool match_may_skip(const timeline *t, int64_t time);

#endif
