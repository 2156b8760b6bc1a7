/* Turns a netlist's hierarchy into one graph of logic. Only what is asked for is made. */
#ifndef SIM_DEVICE_VHDL_FLATTEN_H
#define SIM_DEVICE_VHDL_FLATTEN_H

#include "device/vhdl/logic.h"

/* Of logic between registers. It is walked by recursion. */
enum { FLATTEN_MAX_DEPTH = 100000 };

/* An instance of a module. */
typedef struct flat_scope {
    struct flat_scope *parent;
    const netlist_cell *instance; /* In the parent. */
    const netlist_module *module;
    GHashTable *children; /* By their cells. */
} flat_scope;

/* Some bits of a net in one instance. */
typedef struct {
    flat_scope *scope;
    const netlist_net *net;
    unsigned from, width;
} flat_bits;

typedef struct {
    logic *logic;
    flat_scope *top;
    GHashTable *values; /* From flat_bits to their node. */
    GHashTable *stuck;  /* Of flat_bits: the registers that never change. */
    GArray *states;     /* Of flat_state: every register and memory so far. */
    size_t connected;   /* So many of them have their updates. */
    unsigned depth;     /* How many calls of flatten_bits() are under way. */
    GError *error;      /* The first. From then on all is 0. */
} flattener;

typedef struct {
    flat_bits bits;
    node *node;
} flat_state;

flattener *flatten_new(const netlist *n);
void flatten_free(flattener *f);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(flattener, flatten_free)

flat_scope *flatten_child(flat_scope *parent, const netlist_cell *instance);
node *flatten_net(flattener *f, flat_scope *scope, const netlist_net *net);
node *flatten_bits(flattener *f, flat_bits bits);

/* Notes an error at the cell's line, and gives zeros. */
node *flatten_refuse(flattener *f, const netlist_cell *cell, unsigned width, const char *cause);

/* cells.c: the output of a cell that only computes, with no state and no wiring; or NULL. */
node *cell_compute(flattener *f, flat_bits whole);

/* inout.c: what an entity reads on its inout port. */
node *inout_read(flattener *f, flat_bits bits);

#endif
