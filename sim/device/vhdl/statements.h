/* Puts updates back under the `if` statements that they came from. A netlist works out every
 * branch of every register at each edge; statements work out only what is taken. */
#ifndef SIM_DEVICE_VHDL_STATEMENTS_H
#define SIM_DEVICE_VHDL_STATEMENTS_H

#include "device/vhdl/logic.h"

typedef struct {
    vhdl_place place;
    node *condition;      /* NULL for an assignment. */
    GPtrArray *arms[2];   /* Of statement, by the condition's value. */
    node *target, *value; /* The value goes into the target's bits */
    node *from;           /* from this one up. */
} statement;

typedef struct {
    logic *logic;
    bool by_line; /* Keep like conditions apart, unless they come from one line. */
} grouping;

GPtrArray *statements_new(void);

/* Adds an update, to take effect after the first `after` statements. Returns how many it takes
 * effect within. The nodes' `uses` must have been counted. */
size_t statements_add(const grouping *g, GPtrArray *block, size_t after,
                      const logic_update *update);

#endif
