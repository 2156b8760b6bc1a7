/* Which outputs of a run an open rule decides. That follows from what the model did, never from
 * what the scene declares. Each function takes an output in which a core differs from the
 * reference, and gives the open rule that allows the core's value there, or RULE_COUNT. */
#ifndef SIM_TRACE_OPEN_H
#define SIM_TRACE_OPEN_H

#include "scene/capture.h"

typedef struct open_rules open_rules;

/* It does no work until it is asked. Ask in order of time where possible. */
open_rules *open_rules_new(const scene *s, unsigned variants);
void open_rules_free(open_rules *o);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(open_rules, open_rules_free)

/* `pixel` counts in rows from the frame's first, and `actual` is a colour. */
rule_id open_pixel(open_rules *o, size_t frame, size_t pixel, uint16_t actual);

/* The scene's access number `access` completed in cycle `end`, with these bits of its byte lanes
 * wrong. All of them must be allowed. */
rule_id open_read(open_rules *o, size_t access, int64_t end, uint32_t wrong);

/* The reference's edge at `time` came `offset` cycles late. With 0, only the reference or only
 * the core has an edge there. */
rule_id open_edge(open_rules *o, const edge_kind *kind, int64_t time, int64_t offset);

/* The access started in the reference's cycle, and completed in cycle `end`. */
rule_id open_wait(open_rules *o, size_t access, int64_t end);

/* A pin in one cycle, at the cycle level. */
rule_id open_pin(open_rules *o, pin_id pin, int64_t time, uint32_t actual);

#endif
