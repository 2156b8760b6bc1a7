/* Only what the outputs and clocks need is worked out continuously. All else is worked out at an
 * edge, inside the branch that needs it.
 *
 * The plain rule is a non-blocking assignment for each update, but Verilator then copies most
 * registers twice at every edge. So a register that only its own process reads is assigned at once,
 * and later statements read a copy of its old value, which the C++ compiler can mostly drop. */
#include "device/vhdl/verilog.h"

#include "device/adapter/line_counts.h"
#include "device/vhdl/statements.h"

#include <inttypes.h>

enum {
    CONTINUOUS = 1, /* In `defined_in`. Processes take the numbers after it. */
    MANY = INT_MAX, /* In `read_in`. */
    MAX_DEPTH = 64, /* Of an expression; Verilator's parser has its limits. */
};

typedef struct {
    logic_edge edge;
    unsigned context;
    GPtrArray *block;
} process_group;

typedef struct {
    grouping grouping;
    GString *declarations, *body;
    GPtrArray *things; /* Those that are in use. */
    GArray *processes; /* Of process_group. */
    unsigned context;
    vhdl_place place;
    GPtrArray *defined; /* The nodes with a name at this point of a process. */
} printer;

static const vhdl_place nowhere = {"nowhere", 1}; /* No file, so no coverage. */

static void count_uses(printer *p, node *n) {
    if (!n || n->uses++)
        return;
    if (n->updates) {
        g_ptr_array_add(p->things, n);
        return;
    }
    for (size_t i = 0; i < LOGIC_INPUTS; i++)
        count_uses(p, n->in[i]);
}

static void count_all_uses(printer *p, GPtrArray *roots) {
    for (size_t i = 0; i < roots->len; i++)
        count_uses(p, g_ptr_array_index(roots, i));
    for (size_t i = 0; i < p->things->len; i++) {
        const node *thing = g_ptr_array_index(p->things, i);
        count_uses(p, thing->in[0]);
        for (size_t j = 0; j < thing->updates->len; j++) {
            const logic_update *update = &g_array_index(thing->updates, logic_update, j);
            count_uses(p, update->edge.clock);
            count_uses(p, update->edge.reset);
            count_uses(p, update->target->in[1]); /* A write's address. */
            count_uses(p, update->value);
        }
    }
}

static void note_reads(node *n, unsigned context) {
    if (!n || n->read_in == context || n->read_in == MANY)
        return;
    n->read_in = n->read_in || context == CONTINUOUS ? MANY : context;
    for (size_t i = 0; i < LOGIC_INPUTS; i++)
        note_reads(n->in[i], n->read_in);
}

static bool is_private(const printer *p, const node *n) {
    return n->op == OP_REGISTER && n->width <= LOGIC_WORD_BITS && n->read_in == p->context;
}

/* For a string in Verilog, whose tools differ on escapes. */
static char *quotable(const char *file) {
    return g_strdelimit(g_strdup(file), "\"\\\n%", '_');
}

/* Gives the next line the place of the statement in hand. */
static void put_line(printer *p) {
    if (!p->grouping.by_line)
        return;
    g_autofree char *file = g_strdelimit(quotable(p->place.file), " ", LINE_COUNTS_SPACE);
    g_string_append_printf(p->body, "`line %u \"%s\" 0\n", p->place.line, file);
}

static void declare(printer *p, const node *n) {
    g_string_append_printf(p->declarations, "logic [%u:0] ", n->width - 1);
    verilog_value(p->declarations, n);
    if (n->op == OP_MEMORY)
        g_string_append_printf(p->declarations, " [%" PRIu64 "]", n->value);
    g_string_append(p->declarations, ";\n");
}

static void give_name(printer *p, node *n) {
    if (n->defined_in || (n->updates && !is_private(p, n)))
        return;
    g_autoptr(GString) value = g_string_new(NULL);
    verilog_value(value, n);
    n->defined_in = p->context;
    if (n->declared_in != p->context)
        declare(p, n);
    n->declared_in = p->context;
    g_ptr_array_add(p->defined, n);
    put_line(p);
    verilog_format(p->body, p->context == CONTINUOUS ? "assign @ = " : "@ = ", n);
    g_string_append_printf(p->body, "%s;\n", value->str);
}

/* Names what the node's expression would otherwise work out more than once. */
static void prepare(printer *p, node *n) {
    if (!n || verilog_is_free(n))
        return;
    for (size_t i = 0; i < LOGIC_INPUTS; i++)
        prepare(p, n->in[i]);
    if (n->op == OP_SELECT && !n->in[0]->updates)
        give_name(p, n->in[0]);
    if (!verilog_is_free(n) && n->op != OP_WRITTEN && (n->uses > 1 || n->depth % MAX_DEPTH == 0))
        give_name(p, n);
}

static void put_continuous(printer *p, node *n) {
    note_reads(n, CONTINUOUS);
    prepare(p, n);
}

static void put_initial(printer *p, const node *thing) {
    logic *l = p->grouping.logic;
    const bool memory = thing->op == OP_MEMORY;
    if (!thing->initial || (thing->initial->op == OP_CONSTANT && !thing->initial->value))
        return; /* Verilator starts with zeros. */
    const unsigned step = memory ? thing->width : LOGIC_WORD_BITS;
    for (unsigned from = 0; from < thing->initial->width; from += step) {
        const node *part =
            logic_slice(l, thing->initial, from, MIN(step, thing->initial->width - from));
        verilog_format(p->body, "initial @", thing);
        if (memory)
            g_string_append_printf(p->body, "[%u]", from / step);
        else
            g_string_append_printf(p->body, "[%u +: %u]", from, part->width);
        verilog_format(p->body, " = @;\n", part);
    }
}

static void put_block(printer *p, const GPtrArray *block, bool outermost);

static void put_if(printer *p, const statement *s) {
    prepare(p, s->condition);
    put_line(p);
    verilog_format(p->body, "if (@) begin\n", s->condition);
    put_block(p, s->arms[1], false);
    if (s->arms[0]->len) {
        p->place = s->place;
        put_line(p);
        g_string_append(p->body, "end else begin\n");
        put_block(p, s->arms[0], false);
    }
    g_string_append(p->body, "end\n");
}

/* The netlist has neither an assertion's message nor its severity. The file goes without its
 * folder, so that the Verilog is the same on every machine. */
static void put_assertion(printer *p, vhdl_place place, GQuark report) {
    g_autofree char *name = g_path_get_basename(place.file);
    g_autofree char *file = quotable(name);
    g_autoptr(GString) text =
        g_string_new(report ? g_quark_to_string(report) : "an assertion fails");
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    g_string_replace(text, "%", "%%", 0);
    put_line(p);
    g_string_append_printf(p->body, "$display(\"%s:%u: %s\");\n", file, place.line, text->str);
}

static void put_assignment(printer *p, const statement *s) {
    if (s->target->op == OP_ASSERTION) {
        put_assertion(p, s->place, (GQuark)s->target->value);
        return;
    }
    prepare(p, s->target);
    prepare(p, s->from);
    prepare(p, s->value);
    put_line(p);
    verilog_target(p->body, s->target);
    if (s->value->width != s->target->width) {
        verilog_format(p->body, "[@ +: ", s->from);
        g_string_append_printf(p->body, "%u]", s->value->width);
    }
    verilog_format(p->body, is_private(p, s->target) ? " = @;\n" : " <= @;\n", s->value);
}

static void copy_targets(printer *p, const statement *s) {
    if (!s->condition && is_private(p, s->target))
        give_name(p, s->target);
    for (size_t arm = 0; s->condition && arm < 2; arm++)
        for (size_t i = 0; i < s->arms[arm]->len; i++)
            copy_targets(p, g_ptr_array_index(s->arms[arm], i));
}

static void put_block(printer *p, const GPtrArray *block, bool outermost) {
    const size_t outer = p->defined->len;
    for (size_t i = 0; i < block->len; i++) {
        const statement *s = g_ptr_array_index(block, i);
        p->place = s->place;
        if (outermost)
            copy_targets(p, s);
        (s->condition ? put_if : put_assignment)(p, s);
    }
    while (p->defined->len > outer)
        ((node *)g_ptr_array_steal_index(p->defined, p->defined->len - 1))->defined_in = 0;
}

static void put_process(printer *p, const process_group *process) {
    const logic_edge edge = process->edge;
    p->context = process->context;
    p->place = nowhere;
    put_line(p);
    g_string_append(p->body, edge.falling ? "always @(negedge " : "always @(posedge ");
    verilog_value(p->body, edge.clock);
    if (edge.reset)
        verilog_format(p->body, " or posedge @", edge.reset);
    g_string_append(p->body, ") begin\n");
    put_block(p, process->block, true);
    g_string_append(p->body, "end\n");
}

static void clear_process(void *item) {
    g_ptr_array_unref(((process_group *)item)->block);
}

static process_group process_for(printer *p, logic_edge edge) {
    for (size_t i = 0; i < p->processes->len; i++) {
        const process_group *process = &g_array_index(p->processes, process_group, i);
        if (process->edge.clock == edge.clock && process->edge.falling == edge.falling &&
            process->edge.reset == edge.reset)
            return *process;
    }
    for (node **trigger = (node *[]){edge.clock, edge.reset, NULL}; *trigger; trigger++) {
        put_continuous(p, *trigger);
        give_name(p, *trigger);
    }
    const process_group process = {edge, CONTINUOUS + 1 + p->processes->len, statements_new()};
    g_array_append_val(p->processes, process);
    return process;
}

static void put_thing(printer *p, const node *thing) {
    declare(p, thing);
    put_initial(p, thing);
    if (thing->op == OP_FEEDBACK) {
        put_continuous(p, thing->in[0]);
        verilog_format(p->body, "assign @ = @;\n", thing, thing->in[0]);
    }
    size_t after = 0;
    for (size_t i = 0; i < thing->updates->len; i++) {
        const logic_update *update = &g_array_index(thing->updates, logic_update, i);
        const process_group process = process_for(p, update->edge);
        note_reads(update->target->in[1], process.context);
        note_reads(update->value, process.context);
        const size_t end = statements_add(&p->grouping, process.block, after, update);
        after = MAX(after, end);
    }
}

void print_logic(GString *out, logic *l, GPtrArray *roots, bool by_line) {
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    g_autoptr(GPtrArray) defined = g_ptr_array_new();
    g_autoptr(GArray) processes = g_array_new(false, false, sizeof(process_group));
    g_array_set_clear_func(processes, clear_process);
    printer p = {{l, by_line}, out, body, things, processes, CONTINUOUS, nowhere, defined};
    put_line(&p);
    for (size_t i = 0; i < l->nodes->len; i++) {
        node *n = g_ptr_array_index(l->nodes, i);
        n->uses = n->defined_in = n->declared_in = n->read_in = 0;
    }
    count_all_uses(&p, roots);
    for (size_t i = 0; i < roots->len; i++)
        put_continuous(&p, g_ptr_array_index(roots, i));
    for (size_t i = 0; i < things->len; i++)
        put_thing(&p, g_ptr_array_index(things, i));
    for (size_t i = 0; i < processes->len; i++)
        put_process(&p, &g_array_index(processes, process_group, i));
    g_string_append(out, body->str);
}
