#include "device/vhdl/convert.h"

#include "base/error.h"
#include "device/vhdl/state.h"
#include "device/vhdl/verilog.h"

#include <pthread.h>

enum { STACK_BYTES = FLATTEN_MAX_DEPTH * 4096 };
enum { MAX_NAMED_BITS = 4096 }; /* A wider signal is a table, which no waveform shows. */

/* A walk over the hierarchy. The first finds the nodes, and the second names them. */
typedef struct {
    flattener *f;
    GPtrArray *roots;
    GString *out; /* NULL in the first. */
} walk;

static char *unused_name(GHashTable *taken, const char *name) {
    char *unused = g_strdup(name);
    for (unsigned i = 2; g_hash_table_contains(taken, unused); i++) {
        g_free(unused);
        unused = g_strdup_printf("%s_%u", name, i);
    }
    g_hash_table_add(taken, unused);
    return unused;
}

static void put_wire(GString *out, const netlist_net *net, const char *name) {
    g_string_append(out, "wire ");
    if (net && net->width > 1)
        g_string_append_printf(out, "[%u:0] ", net->width - 1);
    g_string_append_printf(out, "\\%s ", name);
}

static void name_net(const walk *w, flat_scope *scope, GHashTable *taken, const char *name,
                     const netlist_net *net) {
    if (!net || !net->width || net->width > MAX_NAMED_BITS)
        return;
    node *value = flatten_net(w->f, scope, net);
    if (!w->out) {
        g_ptr_array_add(w->roots, value);
        return;
    }
    put_wire(w->out, net, unused_name(taken, name));
    verilog_format(w->out, " = @;\n", value);
}

static void name_ports(const walk *w, flat_scope *scope, GHashTable *taken, const GPtrArray *names,
                       const GPtrArray *nets) {
    for (size_t i = 0; i < names->len; i++) {
        if (scope->parent)
            name_net(w, scope, taken, g_ptr_array_index(names, i), g_ptr_array_index(nets, i));
        else
            unused_name(taken, g_ptr_array_index(names, i));
    }
}

static void name_scope(const walk *w, flat_scope *scope) {
    const netlist_module *module = scope->module;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    name_ports(w, scope, taken, module->input_names, module->self->outputs);
    name_ports(w, scope, taken, module->output_names, module->self->inputs);
    for (size_t i = 0; i < module->cells->len; i++) {
        const netlist_cell *cell = g_ptr_array_index(module->cells, i);
        if (cell->name && cell_is_signal(cell))
            name_net(w, scope, taken, cell->name, cell_output(cell, 0));
        if (!cell->module)
            continue;
        if (w->out)
            g_string_append_printf(w->out, "if (1) begin : \\%s \n",
                                   unused_name(taken, cell->name ? cell->name : "instance"));
        name_scope(w, flatten_child(scope, cell));
        if (w->out)
            g_string_append(w->out, "end\n");
    }
}

static void add_assertions(flattener *f, flat_scope *scope, GPtrArray *roots) {
    for (size_t i = 0; i < scope->module->cells->len; i++) {
        const netlist_cell *cell = g_ptr_array_index(scope->module->cells, i);
        if (cell->module)
            add_assertions(f, flatten_child(scope, cell), roots);
        else if (cell_is(cell, "$assert"))
            g_ptr_array_add(roots, state_assertion(f, scope, cell));
    }
}

static void put_ports(GString *out, const char *direction, const GPtrArray *names,
                      const GPtrArray *nets) {
    for (size_t i = 0; i < names->len; i++) {
        g_string_append_printf(out, "%s\n%s ", out->str[out->len - 1] == '(' ? "" : ",", direction);
        put_wire(out, nets->pdata[i], names->pdata[i]);
    }
}

/* The top's inputs, and then its outputs. */
static GPtrArray *port_nodes(flattener *f) {
    const netlist_cell *self = f->top->module->self;
    GPtrArray *nodes = g_ptr_array_new();
    for (size_t i = 0; i < self->outputs->len; i++)
        g_ptr_array_add(nodes, flatten_net(f, f->top, cell_output(self, i)));
    for (size_t i = 0; i < self->inputs->len; i++)
        g_ptr_array_add(nodes, flatten_net(f, f->top, cell_input(self, i)));
    return nodes;
}

static void connect_ports(GString *out, const netlist_module *top, const GPtrArray *nodes) {
    const size_t inputs = top->input_names->len;
    for (size_t i = 0; i < inputs; i++) {
        verilog_format(out, "assign @ = ", nodes->pdata[i]);
        g_string_append_printf(out, "\\%s ;\n", (char *)top->input_names->pdata[i]);
    }
    for (size_t i = 0; i < top->output_names->len; i++) {
        g_string_append_printf(out, "assign \\%s ", (char *)top->output_names->pdata[i]);
        verilog_format(out, " = @;\n", nodes->pdata[inputs + i]);
    }
}

static char *print_module(flattener *f, const char *name, bool named) {
    const netlist_module *top = f->top->module;
    g_autoptr(GPtrArray) roots = port_nodes(f);
    add_assertions(f, f->top, roots);
    if (named)
        name_scope(&(walk){f, roots, NULL}, f->top);
    state_connect(f);
    if (f->error)
        return NULL;

    GString *out = g_string_new(NULL);
    g_string_printf(out, "// Written by dotclock, from GHDL's netlist.\nmodule %s (", name);
    put_ports(out, "input", top->input_names, top->self->outputs);
    put_ports(out, "output", top->output_names, top->self->inputs);
    g_string_append(out, ");\n");
    print_logic(out, f->logic, roots, named);
    connect_ports(out, top, roots);
    if (named)
        name_scope(&(walk){f, roots, out}, f->top);
    g_string_append(out, "endmodule\n");
    return g_string_free(out, false);
}

typedef struct {
    flattener *f;
    const char *name;
    char **fast, **named;
} conversion;

static void *convert(void *context) {
    const conversion *c = context;
    do {
        g_ptr_array_unref(port_nodes(c->f));
        state_connect(c->f);
    } while (!c->f->error && state_drop_stuck(c->f));
    *c->fast = print_module(c->f, c->name, false);
    *c->named = print_module(c->f, c->name, true);
    return NULL;
}

/* It runs in a thread only to have a stack that the deepest logic fits. */
bool vhdl_convert(const netlist *n, const char *name, char **fast, char **named, GError **error) {
    g_autoptr(flattener) f = flatten_new(n);
    conversion c = {f, name, fast, named};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t thread;
    const int failure = pthread_create(&thread, &attributes, convert, &c);
    pthread_attr_destroy(&attributes);
    if (failure)
        return fail(error, "cannot start the conversion: %s", g_strerror(failure));
    pthread_join(thread, NULL);
    return !f->error || fail(error, "%s", f->error->message);
}
