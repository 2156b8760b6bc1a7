/* Wiring is followed a slice at a time. A record that runs both ways then makes no loop, and a bus
 * with a hundred drivers shrinks to the one that drives the bits in question. */
#include "device/vhdl/flatten.h"

#include "base/error.h"
#include "device/vhdl/state.h"

static guint bits_hash(const void *item) {
    const flat_bits *b = item;
    return (g_direct_hash(b->scope) * 31 + g_direct_hash(b->net)) * 31 + b->from * 257 + b->width;
}

static gboolean bits_equal(const void *first, const void *second) {
    const flat_bits *a = first, *b = second;
    return a->scope == b->scope && a->net == b->net && a->from == b->from && a->width == b->width;
}

static void scope_free(void *item) {
    g_hash_table_unref(((flat_scope *)item)->children);
    g_free(item);
}

static flat_scope *scope_new(flat_scope *parent, const netlist_cell *instance,
                             const netlist_module *module) {
    flat_scope *scope = g_new(flat_scope, 1);
    *scope =
        (flat_scope){parent, instance, module, g_hash_table_new_full(NULL, NULL, NULL, scope_free)};
    return scope;
}

flattener *flatten_new(const netlist *n) {
    flattener *f = g_new(flattener, 1);
    *f = (flattener){.logic = logic_new(),
                     .top = scope_new(NULL, NULL, n->top),
                     .values = g_hash_table_new_full(bits_hash, bits_equal, g_free, NULL),
                     .stuck = g_hash_table_new_full(bits_hash, bits_equal, g_free, NULL),
                     .states = g_array_new(false, false, sizeof(flat_state))};
    return f;
}

void flatten_free(flattener *f) {
    logic_free(f->logic);
    scope_free(f->top);
    g_hash_table_unref(f->values);
    g_hash_table_unref(f->stuck);
    g_array_unref(f->states);
    g_clear_error(&f->error);
    g_free(f);
}

flat_scope *flatten_child(flat_scope *parent, const netlist_cell *instance) {
    flat_scope *child = g_hash_table_lookup(parent->children, instance);
    if (!child)
        g_hash_table_insert(parent->children, (void *)instance,
                            child = scope_new(parent, instance, instance->module));
    return child;
}

node *flatten_refuse(flattener *f, const netlist_cell *cell, unsigned width, const char *cause) {
    if (!f->error)
        fail_at(&f->error, cell->place.file, cell->place.line, "%s (GHDL's cell %s)", cause,
                cell->type);
    return logic_constant(f->logic, width, 0);
}

/* The same bits of another net. */
static node *follow(flattener *f, flat_bits b, flat_scope *scope, const netlist_net *net) {
    return flatten_bits(f, (flat_bits){scope, net, b.from, b.width});
}

static node *follow_concat(flattener *f, flat_bits b) {
    const netlist_cell *cell = b.net->driver;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    unsigned low = 0;
    for (size_t i = cell->inputs->len; i-- > 0 && low < b.from + b.width;) {
        const netlist_net *part = cell_input(cell, i);
        const unsigned from = MAX(low, b.from), to = MIN(low + part->width, b.from + b.width);
        if (from < to)
            g_ptr_array_add(parts,
                            flatten_bits(f, (flat_bits){b.scope, part, from - low, to - from}));
        low += part->width;
    }
    return logic_concat(f->logic, (node **)parts->pdata, parts->len);
}

/* The bits of a net that are a plain Z, as a mask. */
static node *undriven(flattener *f, const netlist_net *net) {
    node *none = logic_constant(f->logic, net->width, 0);
    if (cell_is(net->driver, "$const_Z"))
        return logic_not(f->logic, none);
    if (!cell_is_concat(net->driver))
        return none;
    const size_t count = net->driver->inputs->len;
    g_autofree node **parts = g_new(node *, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = undriven(f, cell_input(net->driver, count - 1 - i));
    return logic_concat(f->logic, parts, count);
}

/* Of a signal, or of the one that a latch drives. */
static node *initial_value(flattener *f, flat_bits b) {
    const netlist_cell *cell = b.net->driver;
    if (cell_is(cell, "$dlatch") && b.net->sinks)
        cell = b.net->sinks->data;
    return follow(f, b, b.scope, cell_is(cell, "$isignal") ? cell_input(cell, 1) : NULL);
}

/* GHDL has Z for the parts of a signal that nothing assigns, but they keep their initial value. */
static node *follow_signal(flattener *f, flat_bits b, const netlist_net *driven) {
    node *mask = logic_slice(f->logic, undriven(f, driven), b.from, b.width);
    node *kept = logic_binary(f->logic, OP_AND, initial_value(f, b), mask);
    return logic_binary(f->logic, OP_OR, follow(f, b, b.scope, driven), kept);
}

/* NULL if the net's driver is not wiring. */
static node *follow_wiring(flattener *f, flat_bits b) {
    const netlist_cell *cell = b.net->driver;
    const netlist_net *first = cell_input(cell, 0);
    if (cell->module)
        return follow(f, b, flatten_child(b.scope, cell),
                      cell_input(cell->module->self, b.net->port));
    if (cell == b.scope->module->self)
        return b.scope->parent
                   ? follow(f, b, b.scope->parent, cell_input(b.scope->instance, b.net->port))
                   : NULL;
    if (cell_is(cell, "$extract"))
        return flatten_bits(f,
                            (flat_bits){b.scope, first, b.from + cell_parameter(cell, 0), b.width});
    if (cell_is_concat(cell))
        return follow_concat(f, b);
    if (cell_is(cell, "$resolver")) {
        node *one = follow(f, b, b.scope, first);
        return logic_binary(f->logic, OP_OR, one, follow(f, b, b.scope, cell_input(cell, 1)));
    }
    if (cell_is_inout(cell) && b.net->port == INOUT_READ)
        return inout_read(f, b);
    if (!cell_is_alias(cell) || state_is_clocked_signal(cell))
        return NULL;
    if (first && cell_is(cell, "$isignal"))
        return follow_signal(f, b, first);
    return follow(f, b, b.scope, first ? first : cell_input(cell, 1)); /* Or its initial value. */
}

static node *make(flattener *f, flat_bits b) {
    node *wired = follow_wiring(f, b);
    if (wired)
        return wired;
    if (b.width != b.net->width)
        return logic_slice(f->logic, flatten_net(f, b.scope, b.net), b.from, b.width);
    if (b.net->driver == b.scope->module->self)
        return logic_thing(f->logic, OP_INPUT, b.width, b.net->port);
    node *computed = cell_compute(f, b);
    return computed ? computed : state_output(f, b);
}

static node *remember(flattener *f, flat_bits bits, node *value) {
    g_hash_table_insert(f->values, g_memdup2(&bits, sizeof bits), value);
    return value;
}

/* Feedback starts as zeros, so it carries the difference from the signal's initial value. */
static node *open_loop(flattener *f, flat_bits bits) {
    node *feedback = logic_thing(f->logic, OP_FEEDBACK, bits.width, 0);
    return logic_binary(f->logic, OP_XOR, feedback, initial_value(f, bits));
}

static node *close_loop(flattener *f, flat_bits bits, node *opened, node *made) {
    node *feedback = opened->op == OP_FEEDBACK ? opened : opened->in[0];
    node *initial = initial_value(f, bits);
    feedback->in[0] = made == opened ? logic_constant(f->logic, bits.width, 0)
                                     : logic_binary(f->logic, OP_XOR, made, initial);
    return made == opened ? initial : opened;
}

/* While bits are being made, their entry is NULL, or the loop that has come back to them. */
static node *find_or_make(flattener *f, flat_bits bits) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(f->values, &bits, NULL, &known))
        return known ? known : remember(f, bits, open_loop(f, bits));
    remember(f, bits, NULL);
    node *made = make(f, bits);
    node *opened = g_hash_table_lookup(f->values, &bits);
    return remember(f, bits, opened && !f->error ? close_loop(f, bits, opened, made) : made);
}

node *flatten_bits(flattener *f, flat_bits bits) {
    if (!bits.net || !bits.width || f->error)
        return logic_constant(f->logic, bits.width, 0);
    const netlist_cell *cell = bits.net->driver;
    if ((uint64_t)bits.from + bits.width > bits.net->width)
        return flatten_refuse(f, cell, bits.width, "a part is taken that lies outside this value");
    node *value = ++f->depth <= FLATTEN_MAX_DEPTH ? find_or_make(f, bits) : NULL;
    f->depth--;
    if (!value || value->depth > FLATTEN_MAX_DEPTH)
        return flatten_refuse(
            f, cell, bits.width,
            "this lies in a chain of over 100,000 operations with no register between");
    if (value->width != bits.width && value->op != OP_MEMORY)
        return flatten_refuse(f, cell, bits.width, "the widths here do not agree");
    return value;
}

node *flatten_net(flattener *f, flat_scope *scope, const netlist_net *net) {
    return flatten_bits(f, (flat_bits){scope, net, 0, net ? net->width : 0});
}
