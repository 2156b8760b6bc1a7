/* The open sampling points whose effects outlast a column. Each way of moving them is another run
 * of the frame, unless it takes every write as an earlier one does. */
#ifndef SIM_TRACE_OPEN_READINGS_H
#define SIM_TRACE_OPEN_READINGS_H

#include "trace/open/timeline.h"

enum { MOST_MOVES = 9 /* Four reference points, four steps and the enables. */ };

typedef struct {
    move moves[MOST_MOVES];
    size_t count;
    rule_id rule; /* Of its last move. */
} reading;

/* Of reading. The first is the model's own. */
GArray *readings_of(const timeline *t);

#endif
