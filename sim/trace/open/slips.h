/* Where a core's bus may be out of step, because an open rule changed how long an access waited. */
#ifndef SIM_TRACE_OPEN_SLIPS_H
#define SIM_TRACE_OPEN_SLIPS_H

#include "scene/player.h"
#include "trace/open/choice.h"

/* Each has an entry for each line up to the last that slipped. */
typedef struct {
    GArray *bus;   /* Accesses may complete at other times. */
    GArray *drawn; /* A write among them may show. */
} slips;

void slips_init(slips *s);
void slips_clear(slips *s);

/* The access that is next for `start`, or in progress, completed in cycle `end`. */
void slips_add(slips *s, const player *start, int64_t end, rule_id rule);

/* `lines` is one of the two arrays. */
rule_id slip_at(const GArray *lines, int64_t time);

#endif
