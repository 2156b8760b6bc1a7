/* Two-valued logic as one graph of a few operations. Equal nodes are one node, and each is
 * simplified as it is made, so a core's unused options and its buses' wiring cost nothing. */
#ifndef SIM_DEVICE_VHDL_LOGIC_H
#define SIM_DEVICE_VHDL_LOGIC_H

#include "device/vhdl/netlist.h"

typedef enum {
    OP_CONSTANT, /* `value`, with zeros above its 64 bits. */

    /* Each of these is a thing of its own. */
    OP_INPUT,     /* The top's input number `value`. */
    OP_REGISTER,  /* It has `initial` and one update. */
    OP_MEMORY,    /* `value` words; it has `initial` and an update for each write port. */
    OP_ASSERTION, /* Its update is at the edge where it fails. `value` is its cell's report. */
    OP_FEEDBACK,  /* The same as in[0], which depends on it: a latch, or a loop between bits. */

    OP_SLICE,   /* Of in[0], from bit `value`. */
    OP_CONCAT,  /* in[0] above in[1]. */
    OP_MUX,     /* in[0] ? in[2] : in[1] */
    OP_SELECT,  /* Of in[0], from bit in[1]. */
    OP_INSERT,  /* in[0], with in[2] in its place from bit in[1]. */
    OP_READ,    /* The word in[1] of the memory in[0]. */
    OP_WRITTEN, /* The same, as a write port's target. */
    OP_SIGN_EXTEND,
    OP_NOT,
    OP_PARITY,

    /* Both inputs are of one width. */
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_SIGNED_DIVIDE,
    OP_REMAINDER,
    OP_SIGNED_REMAINDER,
    OP_EQUAL,
    OP_LESS,
    OP_SIGNED_LESS,

    /* By an unsigned amount of any width. */
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SIGNED_SHIFT_RIGHT,
    OP_COUNT
} logic_op;

enum { LOGIC_INPUTS = 3, LOGIC_WORD_BITS = 64 };

typedef struct node node;

typedef struct {
    node *clock;
    bool falling;
    node *reset; /* Its rise counts as an edge too. May be NULL. */
} logic_edge;

/* At the edge, `target` takes `value`. Where that is the target itself, it is not written. */
typedef struct {
    logic_edge edge;
    node *target, *value;
} logic_update;

struct node {
    logic_op op;
    unsigned width;
    uint64_t value;
    node *in[LOGIC_INPUTS];
    vhdl_place place;
    unsigned id, depth; /* A node's inputs have lower ones, but for feedback. */
    node *initial;
    GArray *updates; /* Of logic_update; a later one wins. */

    unsigned uses, defined_in, declared_in, read_in; /* For the printer. */
};

typedef struct {
    GPtrArray *nodes; /* By id. */
    GHashTable *shared;
    vhdl_place place; /* Of the nodes that are made next. */
} logic;

logic *logic_new(void);
void logic_free(logic *l);

node *logic_constant(logic *l, unsigned width, uint64_t value);
node *logic_thing(logic *l, logic_op op, unsigned width, uint64_t value);
node *logic_slice(logic *l, node *of, unsigned from, unsigned width);
node *logic_concat(logic *l, node *const *lowest_first, size_t count);
node *logic_resize(logic *l, node *of, unsigned width, bool is_signed);
node *logic_not(logic *l, node *of);
node *logic_mux(logic *l, node *select, node *if_0, node *if_1);

/* OP_AND and all after it. */
node *logic_binary(logic *l, logic_op op, node *a, node *b);

/* Any other operation, as it is. */
node *logic_plain(logic *l, logic_op op, unsigned width, node *a, node *b, node *c);

#endif
