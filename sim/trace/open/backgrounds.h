/* Follows the backgrounds through one run, and adds their pixels and fetches to a line's. */
#ifndef SIM_TRACE_OPEN_BACKGROUNDS_H
#define SIM_TRACE_OPEN_BACKGROUNDS_H

#include "trace/open/line.h"

/* The rules that put a layer's pixels and fetches in doubt. */
typedef struct {
    rule_id line; /* For the rest of the line. */
    rule_id tile; /* Until its next map or bitmap fetch. */
    rule_id row;  /* While it has mosaic. */
    bool outside; /* Its last map fetch was. */
    bool delivered[DOTCLOCK_WIDTH];
} layer_doubts;

typedef struct {
    const timeline *timeline;
    rule_id reading; /* SETTLED for the model's own run, which comes first. */
    dotclock_registers before;
    layer_doubts layers[BG_LAYERS];
    rule_id bus; /* For the halfword that was fetched last. */
} bg_watch;

/* Takes each cycle of a line. `written` is whether it is the first to see a write. */
void bg_watch_take(bg_watch *w, const traced_cycle *c, bool written, open_line *line);

#endif
