#include "device/vhdl/state.h"

/* The inputs of the cells. A flip-flop's initial value is its last. */
enum { FLOP_CLOCK, FLOP_DATA, FLOP_RESET, FLOP_RESET_VALUE };
enum { INSERT_ENABLE = 3 };
enum { LATCH_DATA, LATCH_ENABLE };
enum { PORT_PREVIOUS, PORT_ADDRESS, PORT_CLOCK, PORT_ENABLE, PORT_DATA };
enum { MEMORY_LAST_PORT, MEMORY_INITIAL };
enum { PORT_NEXT, PORT_READ }; /* A port's outputs. */

#define UNHANDLED "this cannot be converted"

static node *input(flattener *f, flat_scope *scope, const netlist_cell *cell, size_t i) {
    return flatten_net(f, scope, cell_input(cell, i));
}

static bool is_flop(const netlist_cell *cell) {
    static const char *const types[] = {"$dff", "$idff", "$adff", "$iadff", NULL};
    return g_strv_contains(types, cell->type);
}

static bool is_edge(const netlist_cell *cell) {
    return cell_is(cell, "$posedge") || cell_is(cell, "$negedge");
}

/* The edge among the conditions of an enable, or NULL. Here and below, `path` holds the nets that
 * led to this one, as they may form a loop. */
static const netlist_net *edge_within(const netlist_net *enable, GSList *path) {
    if (!cell_is(enable->driver, "$and") || g_slist_find(path, enable))
        return is_edge(enable->driver) ? enable : NULL;
    GSList here = {(void *)enable, path};
    const netlist_net *first = edge_within(cell_input(enable->driver, 0), &here);
    return first ? first : edge_within(cell_input(enable->driver, 1), &here);
}

static const netlist_net *edge_of_write(const netlist_net *written) {
    return written && cell_is(written->driver, "$dyn_insert_en")
               ? edge_within(cell_input(written->driver, INSERT_ENABLE), NULL)
               : NULL;
}

bool state_is_clocked_signal(const netlist_cell *cell) {
    return cell_is_signal(cell) && edge_of_write(cell_input(cell, 0));
}

/* Whether all that the net leads to, through enables and writes, is such a signal. */
static bool clocks_signals(const netlist_net *net, GSList *path) {
    if (g_slist_find(path, net))
        return false;
    GSList here = {(void *)net, path};
    bool any = false;
    for (const GSList *each = net->sinks; each; each = each->next) {
        const netlist_cell *sink = each->data;
        if (cell_is(sink, "$and") && !clocks_signals(cell_output(sink, 0), &here))
            return false;
        any |= cell_is(sink, "$and") || state_is_clocked_signal(sink) ||
               g_str_has_prefix(sink->type, "$mem_") ||
               (cell_is(sink, "$dyn_insert_en") && clocks_signals(cell_output(sink, 0), &here));
    }
    return any;
}

static bool is_memory(const netlist_cell *cell) {
    return g_str_has_prefix(cell->type, "$memory");
}

static bool has_reset(const netlist_cell *cell) {
    return g_str_has_suffix(cell->type, "adff");
}

static node *add_state(flattener *f, flat_bits whole, node *thing, node *initial) {
    const flat_state state = {whole, thing};
    g_array_append_val(f->states, state);
    thing->initial = initial;
    thing->place = whole.net->driver->place;
    return thing;
}

static node *make_register(flattener *f, flat_bits whole) {
    const netlist_cell *cell = whole.net->driver;
    node *initial = g_str_has_prefix(cell->type, "$i")
                        ? input(f, whole.scope, cell, cell->inputs->len - 1)
                        : logic_constant(f->logic, whole.width, 0);
    if (g_hash_table_contains(f->stuck, &whole))
        return initial;
    return add_state(f, whole, logic_thing(f->logic, OP_REGISTER, whole.width, 0), initial);
}

/* A memory's ports form a chain from it, in the order in which they act. This lists those that
 * lead to `link`, the first one first, and gives the memory; or NULL if the chain is broken. */
static const netlist_cell *list_ports(const netlist_net *link, GPtrArray *ports, GSList *path) {
    const netlist_cell *cell = link->driver;
    if (!g_str_has_prefix(cell->type, "$mem_") || g_slist_find(path, link))
        return is_memory(cell) ? cell : NULL;
    GSList here = {(void *)link, path};
    const netlist_cell *memory = list_ports(cell_input(cell, PORT_PREVIOUS), ports, &here);
    if (cell_is(cell, "$mem_multiport"))
        return list_ports(cell_input(cell, 1), ports, &here) ? memory : NULL;
    if (!g_ptr_array_find(ports, cell, NULL))
        g_ptr_array_add(ports, (void *)cell);
    return memory;
}

static unsigned port_width(const netlist_cell *port) {
    return cell_is(port, "$mem_wr_sync") ? cell_input(port, PORT_DATA)->width
                                         : cell_output(port, PORT_READ)->width;
}

static node *make_memory(flattener *f, flat_bits whole) {
    const netlist_cell *cell = whole.net->driver;
    g_autoptr(GPtrArray) ports = g_ptr_array_new();
    const bool chained = list_ports(cell_input(cell, MEMORY_LAST_PORT), ports, NULL) == cell;
    const unsigned width = ports->len ? port_width(g_ptr_array_index(ports, 0)) : 0;
    if (!chained || !width)
        return flatten_refuse(f, cell, whole.width, UNHANDLED);
    for (size_t i = 1; i < ports->len; i++)
        if (port_width(g_ptr_array_index(ports, i)) != width)
            return flatten_refuse(f, cell, width, "this memory's ports differ in width");
    node *initial =
        flatten_bits(f, (flat_bits){whole.scope, cell_input(cell, MEMORY_INITIAL), 0, whole.width});
    return add_state(f, whole, logic_thing(f->logic, OP_MEMORY, width, whole.width / width),
                     initial);
}

static logic_edge edge_on(flattener *f, flat_scope *scope, const netlist_net *clock) {
    const netlist_cell *cell = clock->driver;
    if (!is_edge(cell))
        return (logic_edge){flatten_refuse(f, cell, 1, "this clock is not an edge"), false, NULL};
    return (logic_edge){input(f, scope, cell, 0), cell_is(cell, "$negedge"), NULL};
}

static logic_edge edge_of(flattener *f, flat_scope *scope, const netlist_cell *cell, size_t i) {
    return edge_on(f, scope, cell_input(cell, i));
}

static node *address_of(flattener *f, flat_scope *scope, const netlist_cell *port) {
    return logic_resize(f->logic, input(f, scope, port, PORT_ADDRESS), 32, false);
}

/* A port that comes after a write, as when a variable is read, sees what that writes at this edge.
 */
static node *read_word(flattener *f, flat_scope *scope, const netlist_cell *port) {
    logic *l = f->logic;
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    const netlist_cell *memory = list_ports(cell_input(port, PORT_PREVIOUS), earlier, NULL);
    if (!memory)
        return flatten_refuse(f, port, port_width(port), UNHANDLED);
    node *address = address_of(f, scope, port);
    node *word = logic_plain(l, OP_READ, port_width(port),
                             flatten_net(f, scope, cell_output(memory, 0)), address, NULL);
    for (size_t i = 0; i < earlier->len; i++) {
        const netlist_cell *write = g_ptr_array_index(earlier, i);
        if (!cell_is(write, "$mem_wr_sync") ||
            (cell_is(port, "$mem_rd_sync") && edge_of(f, scope, port, PORT_CLOCK).clock !=
                                                  edge_of(f, scope, write, PORT_CLOCK).clock))
            continue;
        node *same = logic_binary(l, OP_EQUAL, address, address_of(f, scope, write));
        node *hit = logic_binary(l, OP_AND, same, input(f, scope, write, PORT_ENABLE));
        word = logic_mux(l, hit, word, input(f, scope, write, PORT_DATA));
    }
    return word;
}

/* A latch feeds itself while it is closed. */
static node *make_latch(flattener *f, flat_bits whole) {
    node *data = input(f, whole.scope, whole.net->driver, LATCH_DATA);
    node *open = input(f, whole.scope, whole.net->driver, LATCH_ENABLE);
    return logic_mux(f->logic, open, flatten_bits(f, whole), data);
}

node *state_output(flattener *f, flat_bits whole) {
    const netlist_cell *cell = whole.net->driver;
    if (is_flop(cell) || cell_is(cell, "$mem_rd_sync") || state_is_clocked_signal(cell))
        return make_register(f, whole);
    if (is_edge(cell) &&
        clocks_signals(whole.net, NULL)) /* What it enables is only used at the edge. */
        return logic_constant(f->logic, 1, 1);
    if (cell_is(cell, "$mem_rd"))
        return read_word(f, whole.scope, cell);
    if (cell_is(cell, "$dlatch"))
        return make_latch(f, whole);
    return is_memory(cell) ? make_memory(f, whole)
                           : flatten_refuse(f, cell, whole.width, UNHANDLED);
}

node *state_assertion(flattener *f, flat_scope *scope, const netlist_cell *cell) {
    const logic_edge edge = {input(f, scope, cell, 0), true, NULL};
    f->logic->place = cell->place;
    node *assertion = logic_thing(f->logic, OP_ASSERTION, 1, cell->report);
    const logic_update update = {edge, assertion, logic_constant(f->logic, 1, 1)};
    if (edge.clock->op != OP_CONSTANT)
        g_array_append_val(assertion->updates, update);
    return assertion;
}

/* Gives `otherwise`, or `value` while the cell's input is high. */
static node *while_high(flattener *f, flat_scope *scope, const netlist_cell *cell, size_t i,
                        node *value, node *otherwise) {
    node *high = input(f, scope, cell, i);
    f->logic->place = cell->place;
    return logic_mux(f->logic, high, otherwise, value);
}

static void connect_flop(flattener *f, flat_scope *scope, const netlist_cell *cell, node *flop) {
    logic_update update = {edge_of(f, scope, cell, FLOP_CLOCK), flop,
                           input(f, scope, cell, FLOP_DATA)};
    if (has_reset(cell)) {
        update.edge.reset = input(f, scope, cell, FLOP_RESET);
        update.value = while_high(f, scope, cell, FLOP_RESET,
                                  input(f, scope, cell, FLOP_RESET_VALUE), update.value);
    }
    g_array_append_val(flop->updates, update);
}

static void connect_signal(flattener *f, flat_scope *scope, const netlist_cell *cell, node *flop) {
    const logic_update update = {edge_on(f, scope, edge_of_write(cell_input(cell, 0))), flop,
                                 input(f, scope, cell, 0)};
    g_array_append_val(flop->updates, update);
}

static void connect_port(flattener *f, flat_scope *scope, const netlist_cell *port, node *state,
                         node *target, node *value) {
    const logic_update update = {edge_of(f, scope, port, PORT_CLOCK), target,
                                 while_high(f, scope, port, PORT_ENABLE, value, target)};
    g_array_append_val(state->updates, update);
}

static void connect_memory(flattener *f, flat_scope *scope, const netlist_cell *cell,
                           node *memory) {
    g_autoptr(GPtrArray) ports = g_ptr_array_new();
    list_ports(cell_input(cell, MEMORY_LAST_PORT), ports, NULL);
    for (size_t i = 0; i < ports->len; i++) {
        const netlist_cell *port = g_ptr_array_index(ports, i);
        if (!cell_is(port, "$mem_wr_sync"))
            continue;
        node *word = logic_plain(f->logic, OP_WRITTEN, memory->width, memory,
                                 address_of(f, scope, port), NULL);
        connect_port(f, scope, port, memory, word, input(f, scope, port, PORT_DATA));
    }
}

void state_connect(flattener *f) {
    while (f->connected < f->states->len) {
        const flat_state s = g_array_index(f->states, flat_state, f->connected++);
        const netlist_cell *cell = s.bits.net->driver;
        if (is_memory(cell))
            connect_memory(f, s.bits.scope, cell, s.node);
        else if (state_is_clocked_signal(cell))
            connect_signal(f, s.bits.scope, cell, s.node);
        else if (is_flop(cell))
            connect_flop(f, s.bits.scope, cell, s.node);
        else
            connect_port(f, s.bits.scope, cell, s.node, s.node, read_word(f, s.bits.scope, cell));
    }
}

static bool keeps_initial(const node *flop, const node *value, GHashTable *seen) {
    if (value == flop || value == flop->initial || !g_hash_table_add(seen, (void *)value))
        return true;
    return value->op == OP_MUX && keeps_initial(flop, value->in[1], seen) &&
           keeps_initial(flop, value->in[2], seen);
}

bool state_drop_stuck(flattener *f) {
    const size_t before = g_hash_table_size(f->stuck);
    for (size_t i = 0; i < f->states->len; i++) {
        const flat_state *s = &g_array_index(f->states, flat_state, i);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (s->node->op == OP_REGISTER &&
            keeps_initial(s->node, g_array_index(s->node->updates, logic_update, 0).value, seen))
            g_hash_table_add(f->stuck, g_memdup2(&s->bits, sizeof s->bits));
    }
    if (g_hash_table_size(f->stuck) == before)
        return false;
    g_hash_table_remove_all(f->values);
    g_array_set_size(f->states, f->connected = 0);
    logic_free(f->logic);
    f->logic = logic_new();
    return true;
}
