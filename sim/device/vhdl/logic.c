#include "device/vhdl/logic.h"

#include <string.h>

static guint node_hash(const void *item) {
    const node *n = item;
    uint64_t hash = (n->value * OP_COUNT + n->op) * 31 + n->width;
    for (size_t i = 0; i < LOGIC_INPUTS; i++)
        hash = hash * 1000003 + (n->in[i] ? n->in[i]->id : 0);
    return (guint)(hash ^ hash >> 32);
}

/* A multiplexer stands for an `if`, whose line is kept for coverage. */
static gboolean node_equal(const void *first, const void *second) {
    const node *a = first, *b = second;
    return a->op == b->op && a->width == b->width && a->value == b->value &&
           !memcmp(a->in, b->in, sizeof a->in) &&
           (a->op != OP_MUX || (a->place.file == b->place.file && a->place.line == b->place.line));
}

static void node_free(void *item) {
    node *n = item;
    if (n->updates)
        g_array_unref(n->updates);
    g_free(n);
}

logic *logic_new(void) {
    logic *l = g_new(logic, 1);
    *l = (logic){
        g_ptr_array_new_with_free_func(node_free), g_hash_table_new(node_hash, node_equal), {0}};
    return l;
}

void logic_free(logic *l) {
    g_hash_table_unref(l->shared);
    g_ptr_array_unref(l->nodes);
    g_free(l);
}

static node *add(logic *l, node wanted) {
    node *n = g_memdup2(&wanted, sizeof wanted);
    n->id = l->nodes->len;
    for (size_t i = 0; i < LOGIC_INPUTS && n->in[i]; i++)
        n->depth = MAX(n->depth, n->in[i]->depth + 1);
    g_ptr_array_add(l->nodes, n);
    return n;
}

static node *share(logic *l, node wanted) {
    wanted.place = l->place;
    node *n = g_hash_table_lookup(l->shared, &wanted);
    if (!n)
        g_hash_table_add(l->shared, n = add(l, wanted));
    return n;
}

static uint64_t ones(unsigned width) {
    return width < LOGIC_WORD_BITS ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

static bool is_word(const node *n) {
    return n->op == OP_CONSTANT && n->width <= LOGIC_WORD_BITS;
}

static bool is_zero(const node *n) {
    return n->op == OP_CONSTANT && !n->value;
}

static bool is_ones(const node *n) {
    return is_word(n) && n->value == ones(n->width);
}

static int64_t signed_value(const node *n) {
    return (int64_t)(n->value >> (n->width - 1) ? n->value | ~ones(n->width) : n->value);
}

node *logic_constant(logic *l, unsigned width, uint64_t value) {
    return share(l, (node){.op = OP_CONSTANT, .width = width, .value = value & ones(width)});
}

node *logic_thing(logic *l, logic_op op, unsigned width, uint64_t value) {
    return add(l, (node){.op = op,
                         .width = width,
                         .value = value,
                         .place = l->place,
                         .updates = g_array_new(false, false, sizeof(logic_update))});
}

node *logic_plain(logic *l, logic_op op, unsigned width, node *a, node *b, node *c) {
    return share(l, (node){.op = op, .width = width, .in = {a, b, c}});
}

static node *slice_concat(logic *l, node *of, unsigned from, unsigned width) {
    const unsigned split = of->in[1]->width;
    if (from >= split)
        return logic_slice(l, of->in[0], from - split, width);
    if (from + width <= split)
        return logic_slice(l, of->in[1], from, width);
    node *const parts[] = {logic_slice(l, of->in[1], from, split - from),
                           logic_slice(l, of->in[0], 0, from + width - split)};
    return logic_concat(l, parts, 2);
}

node *logic_slice(logic *l, node *of, unsigned from, unsigned width) {
    if (width == of->width)
        return of;
    if (!width || of->op == OP_CONSTANT)
        return logic_constant(l, width, from < LOGIC_WORD_BITS ? of->value >> from : 0);
    if (of->op == OP_SLICE)
        return logic_slice(l, of->in[0], from + (unsigned)of->value, width);
    if (of->op == OP_CONCAT)
        return slice_concat(l, of, from, width);
    if (of->op == OP_SIGN_EXTEND && from + width <= of->in[0]->width)
        return logic_slice(l, of->in[0], from, width);
    return share(l, (node){.op = OP_SLICE, .width = width, .value = from, .in = {of}});
}

static node *pair(logic *l, node *low, node *high) {
    return logic_concat(l, (node *[]){low, high}, 2);
}

/* Two neighbours as one node that is not a concatenation, or NULL. A loop over a vector's bits
 * leaves many such. */
static node *join(logic *l, node *low, node *high) {
    const unsigned width = low->width + high->width;
    if (low->op == OP_CONSTANT && is_zero(high))
        return logic_constant(l, width, low->value);
    if (low->op != high->op)
        return NULL;
    if (low->op == OP_SLICE && low->in[0] == high->in[0] && low->value + low->width == high->value)
        return logic_slice(l, low->in[0], (unsigned)low->value, width);
    if (width > LOGIC_WORD_BITS)
        return NULL;
    if (low->op == OP_CONSTANT)
        return logic_constant(l, width, high->value << low->width | low->value);
    if (low->op != OP_MUX || low->in[0] != high->in[0])
        return NULL;
    node *if_0 = pair(l, low->in[1], high->in[1]);
    node *if_1 = pair(l, low->in[2], high->in[2]);
    l->place = low->place;
    return logic_mux(l, low->in[0], if_0, if_1);
}

/* A balanced tree, so that a slice of a large table is found quickly. */
static node *concat_tree(logic *l, node *const *parts, size_t count) {
    if (count <= 1)
        return count ? parts[0] : logic_constant(l, 0, 0);
    node *low = concat_tree(l, parts, count / 2);
    node *high = concat_tree(l, parts + count / 2, count - count / 2);
    return logic_plain(l, OP_CONCAT, low->width + high->width, high, low, NULL);
}

node *logic_concat(logic *l, node *const *lowest_first, size_t count) {
    g_autofree node **parts = g_new(node *, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!lowest_first[i]->width)
            continue;
        node *joined = kept ? join(l, parts[kept - 1], lowest_first[i]) : NULL;
        if (joined)
            parts[kept - 1] = joined;
        else
            parts[kept++] = lowest_first[i];
    }
    return concat_tree(l, parts, kept);
}

node *logic_resize(logic *l, node *of, unsigned width, bool is_signed) {
    if (width <= of->width)
        return logic_slice(l, of, 0, width);
    if (!is_signed || !of->width || is_zero(logic_slice(l, of, of->width - 1, 1)))
        return pair(l, of, logic_constant(l, width - of->width, 0));
    if (of->op == OP_CONSTANT && width <= LOGIC_WORD_BITS)
        return logic_constant(l, width, (uint64_t)signed_value(of));
    return logic_plain(l, OP_SIGN_EXTEND, width, of, NULL, NULL);
}

node *logic_not(logic *l, node *of) {
    if (is_word(of))
        return logic_constant(l, of->width, ~of->value);
    return of->op == OP_NOT ? of->in[0] : logic_plain(l, OP_NOT, of->width, of, NULL, NULL);
}

node *logic_mux(logic *l, node *select, node *if_0, node *if_1) {
    if (select->op == OP_CONSTANT || if_0 == if_1)
        return is_zero(select) ? if_0 : if_1;
    return logic_plain(l, OP_MUX, if_0->width, select, if_0, if_1);
}

/* Of two constants. NULL for what is rarely constant, which is left for Verilator to work out. */
static node *evaluate(logic *l, logic_op op, const node *a, const node *b) {
    switch (op) {
    case OP_AND:
        return logic_constant(l, a->width, a->value & b->value);
    case OP_OR:
        return logic_constant(l, a->width, a->value | b->value);
    case OP_XOR:
        return logic_constant(l, a->width, a->value ^ b->value);
    case OP_ADD:
        return logic_constant(l, a->width, a->value + b->value);
    case OP_SUBTRACT:
        return logic_constant(l, a->width, a->value - b->value);
    case OP_MULTIPLY:
        return logic_constant(l, a->width, a->value * b->value);
    case OP_EQUAL:
        return logic_constant(l, 1, a->value == b->value);
    case OP_LESS:
        return logic_constant(l, 1, a->value < b->value);
    case OP_SIGNED_LESS:
        return logic_constant(l, 1, signed_value(a) < signed_value(b));
    default:
        return NULL;
    }
}

/* The result where the constant `k` decides it, for an operation that commutes; or NULL. */
static node *identity(logic *l, logic_op op, node *other, node *k) {
    if (op == OP_EQUAL && k->width == 1 && k->op == OP_CONSTANT)
        return k->value ? other : logic_not(l, other);
    if (is_zero(k) && (op == OP_OR || op == OP_XOR || op == OP_ADD))
        return other;
    if (is_zero(k) && (op == OP_AND || op == OP_MULTIPLY))
        return k;
    if (is_ones(k) && (op == OP_AND || op == OP_OR))
        return op == OP_AND ? other : k;
    return NULL;
}

node *logic_binary(logic *l, logic_op op, node *a, node *b) {
    const bool compares = op == OP_EQUAL || op == OP_LESS || op == OP_SIGNED_LESS;
    const unsigned width = compares ? 1 : a->width;
    if (!a->width) /* Vectors without bits are equal. */
        return logic_constant(l, width, op == OP_EQUAL);
    if (!b->width)
        return a;
    node *simple = is_word(a) && is_word(b) ? evaluate(l, op, a, b) : NULL;
    if (!simple)
        simple = identity(l, op, a, b);
    if (!simple)
        simple = identity(l, op, b, a);
    return simple ? simple : logic_plain(l, op, width, a, b, NULL);
}
