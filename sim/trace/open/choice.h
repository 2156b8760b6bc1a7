/* The values that one thing has under the readings of the open rules. */
#ifndef SIM_TRACE_OPEN_CHOICE_H
#define SIM_TRACE_OPEN_CHOICE_H

#include "scene/scene.h"

#define SETTLED RULE_COUNT /* In place of an open rule. */

static inline rule_id first_rule(rule_id a, rule_id b) {
    return a != SETTLED ? a : b;
}

/* A range of values. Those of a layer's pixel are palette indexes or colours, and none for a
 * transparent one. */
typedef struct {
    uint16_t first, count;
    bool direct;
    uint8_t rule; /* That allows it. */
} option;

enum { MOST_OPTIONS = 24, LAYER_INDEXES = 256, DIRECT_COLORS = 0x8000 };

typedef struct {
    uint8_t count;
    option options[MOST_OPTIONS]; /* The model's own is first. */
} choice;

static inline option option_of(unsigned value, rule_id rule) {
    return (option){(uint16_t)value, 1, false, (uint8_t)rule};
}

static inline option option_pixel(unsigned value, bool direct, rule_id rule) {
    return (option){(uint16_t)value, direct || value, direct, (uint8_t)rule};
}

static inline option option_any_opaque(bool direct, rule_id rule) {
    return (option){!direct, direct ? DIRECT_COLORS : LAYER_INDEXES - 1, direct, (uint8_t)rule};
}

/* Adds an option that is new. Only a pixel can have too many, and may then be any. */
static inline void choice_add(choice *c, option added) {
    if (c->count >= MOST_OPTIONS - 3 && added.count)
        added = option_any_opaque(added.direct, added.rule);
    for (const option *o = c->options; o < c->options + c->count; o++)
        if (o->direct == added.direct && !o->count == !added.count && o->first <= added.first &&
            added.first + added.count <= o->first + o->count)
            return;
    c->options[c->count++] = added;
}

/* Adds another's options, which `rule` brings into view unless it is SETTLED. */
static inline void choice_join(choice *c, const choice *other, rule_id rule) {
    for (unsigned i = 0; i < other->count; i++) {
        option added = other->options[i];
        added.rule = (uint8_t)first_rule(rule, added.rule);
        choice_add(c, added);
    }
}

#endif
