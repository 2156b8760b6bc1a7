/* A design as `ghdl --synth --out=dump` prints it: modules of cells, joined by nets. */
#ifndef SIM_DEVICE_VHDL_NETLIST_H
#define SIM_DEVICE_VHDL_NETLIST_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *file; /* Interned. */
    unsigned line;
} vhdl_place;

typedef struct netlist_cell netlist_cell;
typedef struct netlist_module netlist_module;

typedef struct {
    const netlist_module *module; /* That holds it. */
    netlist_cell *driver;
    unsigned port, width; /* Which of the driver's outputs it is, and its bits. */
    GSList *sinks;        /* Of netlist_cell. */
} netlist_net;

/* GHDL's own types of cell are modules too, with nothing inside. */
struct netlist_module {
    const char *name;
    GPtrArray *input_names, *output_names;
    GPtrArray *cells;
    netlist_cell *self; /* Its ports from inside: the module's inputs are this cell's outputs. */
    enum { MODULE_READ, MODULE_LINKING, MODULE_LINKED } stage;
};

#define WRONG_PORTS "with the wrong ports for " /* Before the type of a cell that has. */

struct netlist_cell {
    const char *name;             /* NULL unless the source gave it one. */
    const char *type;             /* "$add", or a module's name. */
    const netlist_module *module; /* If it is an instance of one. */
    vhdl_place place;
    unsigned column;
    GQuark report; /* Of an assertion that stands for one: its text. */
    GPtrArray *inputs,
        *outputs; /* Of netlist_net. An open input, which only ports and signals have, is NULL. */
    GArray *parameters; /* Of uint32_t. */
};

typedef struct {
    netlist_module *top;
    GHashTable *modules, *nets;
    GStringChunk *strings;
} netlist;

/* What is known of the sources. */
typedef struct {
    GHashTable
        *renames; /* From a compiled copy's path to the user's file, or to "" if it is ours. */
    GHashTable *reports; /* From "file:line" to the `report` for which an assertion stands there. */
} netlist_notes;

/* Cuts `text` up. Every cell of a known type has the ports of that type, and a driver for each
 * input. */
netlist *netlist_read(char *text, const netlist_notes *notes, GError **error);
void netlist_free(netlist *n);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(netlist, netlist_free)

static inline bool cell_is(const netlist_cell *cell, const char *type) {
    return g_str_equal(cell->type, type);
}

static inline bool cell_is_signal(const netlist_cell *cell) {
    return cell_is(cell, "$signal") || cell_is(cell, "$isignal");
}

static inline bool cell_is_concat(const netlist_cell *cell) {
    return g_str_has_prefix(cell->type, "$concat");
}

enum { INOUT_READ, INOUT_DRIVEN }; /* The outputs of such a cell. */

static inline bool cell_is_inout(const netlist_cell *cell) {
    return cell_is(cell, "$inout") || cell_is(cell, "$iinout");
}

/* Whether its output is its first input, under another name. */
bool cell_is_alias(const netlist_cell *cell);

/* These give NULL or 0 for what the cell does not have. */
static inline const netlist_net *cell_input(const netlist_cell *cell, size_t i) {
    return i < cell->inputs->len ? g_ptr_array_index(cell->inputs, i) : NULL;
}

static inline const netlist_net *cell_output(const netlist_cell *cell, size_t i) {
    return i < cell->outputs->len ? g_ptr_array_index(cell->outputs, i) : NULL;
}

static inline uint32_t cell_parameter(const netlist_cell *cell, size_t i) {
    return i < cell->parameters->len ? g_array_index(cell->parameters, uint32_t, i) : 0;
}

#endif
