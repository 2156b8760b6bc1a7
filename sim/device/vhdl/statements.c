#include "device/vhdl/statements.h"

enum { INDEX_BITS = 32, MAX_NESTING = 100 };

/* Some bits of an update's target, at one point among the statements. */
typedef struct {
    const grouping *g;
    GPtrArray *block;
    size_t after;
    node *target;
    unsigned from, nesting;
    node *held; /* What the statements so far leave in those bits. */
    vhdl_place place;
} cursor;

static void statement_free(void *item) {
    statement *s = item;
    if (s->condition) {
        g_ptr_array_unref(s->arms[0]);
        g_ptr_array_unref(s->arms[1]);
    }
    g_free(s);
}

GPtrArray *statements_new(void) {
    return g_ptr_array_new_with_free_func(statement_free);
}

static size_t append(GPtrArray *block, statement s) {
    g_ptr_array_add(block, g_memdup2(&s, sizeof s));
    return block->len;
}

/* `index`, if it is not NULL, moves the value up from the cursor's bits. */
static size_t add_assignment(cursor c, node *value, node *index) {
    node *from = logic_constant(c.g->logic, INDEX_BITS, c.from);
    if (index)
        from = logic_binary(c.g->logic, OP_ADD, index, from);
    return append(c.block,
                  (statement){.place = c.place, .target = c.target, .value = value, .from = from});
}

static size_t find_if(cursor c, const node *mux) {
    for (size_t i = c.after; i < c.block->len; i++) {
        const statement *s = g_ptr_array_index(c.block, i);
        if (s->condition == mux->in[0] && (!c.g->by_line || (s->place.file == mux->place.file &&
                                                             s->place.line == mux->place.line)))
            return i;
    }
    return append(c.block, (statement){.place = mux->place,
                                       .condition = mux->in[0],
                                       .arms = {statements_new(), statements_new()}}) -
           1;
}

static bool is_compound(const node *n) {
    return n->op == OP_MUX || n->op == OP_INSERT || n->op == OP_CONCAT;
}

/* A value that others use too is worked out once, unless copying it would cost more. */
static bool stays_whole(const node *n) {
    return n->uses > 1 && n->width <= LOGIC_WORD_BITS;
}

/* Collects the compound values that `n` can pass on. */
static void collect_sources(node *n, GHashTable *found) {
    if (n->op == OP_SLICE)
        n = n->in[0];
    if (!is_compound(n) || !g_hash_table_add(found, n) || stays_whole(n))
        return;
    collect_sources(n->in[n->op == OP_MUX], found);
    if (n->op != OP_INSERT)
        collect_sources(n->in[n->op == OP_MUX ? 2 : 1], found);
}

/* What both arms fall back on is what the statements before the `if` had assigned. */
static node *earlier_value(const node *mux, node *held) {
    g_autoptr(GHashTable) in_0 = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_1 = g_hash_table_new(NULL, NULL);
    g_hash_table_add(in_0, held);
    g_hash_table_add(in_1, held);
    collect_sources(mux->in[1], in_0);
    collect_sources(mux->in[2], in_1);
    node *latest = held;
    GHashTableIter each;
    g_hash_table_iter_init(&each, in_0);
    for (node *n; g_hash_table_iter_next(&each, (void **)&n, NULL);)
        if (n->id > latest->id && n->width == mux->width && g_hash_table_contains(in_1, n))
            latest = n;
    return latest;
}

static size_t expand(cursor c, node *value);

static size_t assign(cursor c, node *value) {
    if (value == c.held)
        return c.after;
    return stays_whole(value) ? add_assignment(c, value, NULL) : expand(c, value);
}

static size_t expand_mux(cursor c, node *mux) {
    node *earlier = earlier_value(mux, c.held);
    c.after = expand(c, earlier);
    c.held = earlier;
    const size_t index = find_if(c, mux);
    const statement *s = g_ptr_array_index(c.block, index);
    for (size_t arm = 0; arm < 2; arm++)
        assign((cursor){c.g, s->arms[arm], 0, c.target, c.from, c.nesting + 1, c.held, mux->place},
               mux->in[1 + arm]);
    return index + 1;
}

static size_t assign_part(cursor c, node *part, unsigned from) {
    c.held = logic_slice(c.g->logic, c.held, from, part->width);
    c.from += from;
    return assign(c, part);
}

/* Whether a part of it may leave its bits alone. Any other concatenation is best written whole. */
static bool may_hold(cursor c, node *value, unsigned from) {
    if (value->op == OP_CONCAT)
        return may_hold(c, value->in[1], from) ||
               may_hold(c, value->in[0], from + value->in[1]->width);
    return value->op == OP_MUX || value->op == OP_INSERT ||
           value == logic_slice(c.g->logic, c.held, from, value->width);
}

static size_t expand(cursor c, node *value) {
    if (value == c.held)
        return c.after;
    if (value->op == OP_MUX && c.nesting < MAX_NESTING)
        return expand_mux(c, value);
    if (value->op == OP_INSERT) {
        assign(c, value->in[0]);
        return add_assignment(c, value->in[2], value->in[1]);
    }
    if (value->op != OP_CONCAT || !may_hold(c, value, 0))
        return add_assignment(c, value, NULL);
    const size_t low = assign_part(c, value->in[1], 0);
    const size_t high = assign_part(c, value->in[0], value->in[1]->width);
    return MAX(low, high);
}

size_t statements_add(const grouping *g, GPtrArray *block, size_t after,
                      const logic_update *update) {
    node *target = update->target;
    return expand((cursor){g, block, after, target, 0, 0, target, target->place}, update->value);
}
