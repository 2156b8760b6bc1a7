#include "device/vhdl/repair.h"

#include "base/error.h"

#include <string.h>

enum { INDEX_BITS = 32 };
enum { INDEX_STEP, INDEX_MAX }; /* The parameters of $memidx. */
enum { PORT_ADDRESS = 1 };

static netlist_cell *find_cell(const netlist_module *module, bool (*test)(const netlist_cell *)) {
    for (size_t i = 0; i < module->cells->len; i++)
        if (test(module->cells->pdata[i]))
            return module->cells->pdata[i];
    return NULL;
}

static bool has_unknown_part(const netlist_net *net, GSList *path) {
    if (!net || g_slist_find(path, net))
        return false;
    GSList here = {(void *)net, path};
    for (size_t i = 0; cell_is_concat(net->driver) && i < net->driver->inputs->len; i++)
        if (has_unknown_part(cell_input(net->driver, i), &here))
            return true;
    return cell_is(net->driver, "$const_X");
}

/* GHDL puts an X in the place of a latch that only multiplexers have read so far. Its netlist does
 * not tell that from an X in the source. */
static bool is_lost_latch(const netlist_cell *cell) {
    return cell_is_signal(cell) && cell_output(cell, 0)->sinks &&
           has_unknown_part(cell_input(cell, 0), NULL);
}

/* GHDL 5 also leaves a variable's latch with open inputs. */
static bool is_open_latch(const netlist_cell *cell) {
    return cell_is(cell, WRONG_PORTS "$mux2") && cell->outputs->len && cell_output(cell, 0)->sinks;
}

static bool check_latches(const netlist_module *module, GError **error) {
    const netlist_cell *cell = find_cell(module, is_lost_latch);
    if (!cell && !(cell = find_cell(module, is_open_latch)))
        return true;
    return fail_at(error, cell->place.file, cell->place.line,
                   "GHDL's synthesis has no value for %s, as when it loses a latch. Give it 0s and "
                   "1s on every path, with an else or a default at the start of its process, or "
                   "keep it in a flip-flop",
                   cell->name ? cell->name + strspn(cell->name, "0123456789_") : "a variable here");
}

/* The constant, if the net is a narrow sum or difference of an integer and something that was not
 * cut to fit it. */
static netlist_net *integer_term(const netlist_net *sum) {
    if (sum->width >= INDEX_BITS || !(cell_is(sum->driver, "$add") || cell_is(sum->driver, "$sub")))
        return NULL;
    const size_t term = cell_is(cell_input(sum->driver, 1)->driver, "$const_SB32");
    return cell_is(cell_input(sum->driver, term)->driver, "$const_SB32") &&
                   !cell_is(cell_input(sum->driver, !term)->driver, "$utrunc")
               ? sum->driver->inputs->pdata[term]
               : NULL;
}

/* GHDL 2.0 works out where a slice such as v(k + 5 downto k + 2) starts in only the bits of k. A
 * sum that the source asked for would have a place of its own. */
static bool is_narrow_slice(const netlist_cell *cell) {
    const netlist_net *sum = cell_is(cell, "$memidx") ? cell_input(cell, 0) : NULL;
    return sum && integer_term(sum) && cell_parameter(cell, INDEX_MAX) >= (1U << sum->width) - 1 &&
           sum->driver->place.line == cell->place.line && sum->driver->column == cell->column;
}

static void widen_index(netlist_net *index) {
    index->width = INDEX_BITS;
    for (const GSList *each = index->sinks; each; each = each->next) {
        const netlist_cell *sink = each->data;
        if ((cell_is(sink, "$memidx") || cell_is(sink, "$addidx")) &&
            cell_output(sink, 0)->width < INDEX_BITS)
            widen_index(sink->outputs->pdata[0]);
    }
}

static void widen_slices(const netlist_module *module) {
    for (size_t i = 0; i < module->cells->len; i++) {
        const netlist_cell *cell = module->cells->pdata[i];
        if (!is_narrow_slice(cell))
            continue;
        integer_term(cell_input(cell, 0))->width = INDEX_BITS;
        widen_index(cell->inputs->pdata[0]);
        g_array_index(cell->parameters, uint32_t, INDEX_MAX) = UINT32_MAX;
    }
}

/* For a memory's address, GHDL 2.0 joins the bits of the indexes, whatever their steps are. */
static bool is_doubtful_port(const netlist_cell *cell) {
    if (!g_str_has_prefix(cell->type, "$mem_") || cell_is(cell, "$mem_multiport"))
        return false;
    const netlist_net *address = cell_input(cell, PORT_ADDRESS);
    return cell_is_concat(address->driver) || integer_term(address);
}

/* The step of an index's lowest bit, and the step that a bit above its highest would have. */
typedef struct {
    uint64_t low, high;
} index_steps;

/* Zeros if joining the bits would not give this offset. */
static index_steps joined_steps(const netlist_cell *cell) {
    if (cell_is(cell, "$memidx")) {
        const uint64_t step = cell_parameter(cell, INDEX_STEP);
        return (index_steps){step, step << MIN(cell_input(cell, 0)->width, INDEX_BITS)};
    }
    if (!cell_is(cell, "$addidx"))
        return (index_steps){0};
    const index_steps a = joined_steps(cell_input(cell, 0)->driver);
    const index_steps b = joined_steps(cell_input(cell, 1)->driver);
    return a.low == b.high   ? (index_steps){b.low, a.high}
           : b.low == a.high ? (index_steps){a.low, b.high}
                             : (index_steps){0};
}

static bool is_no_address(const netlist_cell *cell) {
    return is_narrow_slice(cell) || (cell_is(cell, "$addidx") && !joined_steps(cell).low);
}

static gboolean has_doubtful_port(G_GNUC_UNUSED void *name, void *module,
                                  G_GNUC_UNUSED void *data) {
    return find_cell(module, is_doubtful_port) != NULL;
}

bool repair_doubts_memories(const netlist *n) {
    return g_hash_table_find(n->modules, has_doubtful_port, NULL) != NULL;
}

static void take_if_wrong(const netlist *n, netlist_module *module, netlist_module *plain) {
    const netlist_cell *index = plain ? find_cell(plain, is_no_address) : NULL;
    if (!index || !find_cell(module, is_doubtful_port))
        return;
    g_printerr("%s:%u: GHDL may misplace this index in a RAM or ROM, so the entity's arrays stay "
               "registers. Large ones will be slow.\n",
               index->place.file, index->place.line);
    const netlist_module wrong = *module;
    *module = *plain;
    *plain = wrong;
    for (size_t i = 0; i < module->cells->len; i++) {
        netlist_cell *cell = module->cells->pdata[i];
        if (cell->module)
            cell->module = g_hash_table_lookup(n->modules, cell->type);
    }
}

bool repair_netlist(netlist *n, netlist *plain, GError **error) {
    g_autoptr(GList) modules = g_hash_table_get_values(n->modules);
    for (const GList *each = modules; each; each = each->next) {
        netlist_module *module = each->data;
        if (module->stage != MODULE_LINKED)
            continue;
        if (plain)
            take_if_wrong(n, module, g_hash_table_lookup(plain->modules, module->name));
        widen_slices(module);
        if (!check_latches(module, error))
            return false;
    }
    return true;
}
