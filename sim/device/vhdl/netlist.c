/* The lines that matter look like these. Names that begin with $ or % are GHDL's own.
 *
 *   module {m100} \counter
 *     input \step[3:0];
 *     # counter.vhd:12:20
 *     instance %5{i7}: $extract
 *       parameters $offset=2
 *       input %5.$i{p9} <- \counter.\step{n2w4}
 *       outputs %5.$o{n11w1}
 */
#include "device/vhdl/netlist.h"

#include "base/error.h"

#include <string.h>

enum { MAX_BITS = 1 << 30 };

#define UNEXPECTED "GHDL's netlist is not as expected: "

typedef struct {
    netlist *out;
    const netlist_notes *notes;
    netlist_module *module;
    netlist_cell *cell;
    vhdl_place place; /* The last one given, which serves the cells that have none. */
    unsigned column;
    bool conflict; /* Between two mentions of a net. */
    bool ended;
} reader;

static void cell_free(void *item) {
    netlist_cell *cell = item;
    g_ptr_array_unref(cell->inputs);
    g_ptr_array_unref(cell->outputs);
    g_array_unref(cell->parameters);
    g_free(cell);
}

static void module_free(void *item) {
    netlist_module *module = item;
    g_ptr_array_unref(module->input_names);
    g_ptr_array_unref(module->output_names);
    g_ptr_array_unref(module->cells);
    g_free(module);
}

static void net_free(void *item) {
    g_slist_free(((netlist_net *)item)->sinks);
    g_free(item);
}

/* "\rows.%1.\data" becomes "rows_1_data". */
static char *plain_name(reader *r, const char *text) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (; *text; text++) {
        if (g_ascii_isalnum(*text))
            g_string_append_c(name, *text);
        else if (name->len && name->str[name->len - 1] != '_')
            g_string_append_c(name, '_');
    }
    return g_string_chunk_insert_const(r->out->strings, name->str);
}

/* The next net that `*text` names, or NULL. */
static netlist_net *take_net(reader *r, char **text) {
    char *mark = strstr(*text, "{n");
    if (!mark)
        return NULL;
    void *key = GSIZE_TO_POINTER(strtoul(mark + 2, text, 10));
    const unsigned long width = **text == 'w' ? strtoul(*text + 1, text, 10) : ULONG_MAX;
    netlist_net *net = g_hash_table_lookup(r->out->nets, key);
    if (!net) {
        g_hash_table_insert(r->out->nets, key, net = g_new(netlist_net, 1));
        *net = (netlist_net){.module = r->module, .width = MIN(width, MAX_BITS)};
    }
    r->conflict |= net->module != r->module || net->width != width;
    return net;
}

static bool read_module(reader *r, char *text) {
    const char *name = strchr(text, ' ');
    if (!name)
        return false;
    r->cell = NULL;
    r->module = g_new(netlist_module, 1);
    *r->module = (netlist_module){.name = g_string_chunk_insert_const(r->out->strings, name + 1),
                                  .input_names = g_ptr_array_new(),
                                  .output_names = g_ptr_array_new(),
                                  .cells = g_ptr_array_new_with_free_func(cell_free)};
    if (!r->out->top && *r->module->name != '$')
        r->out->top = r->module;
    return g_hash_table_insert(r->out->modules, (char *)r->module->name, r->module);
}

static bool read_place(reader *r, char *text) {
    char *column = strrchr(text, ':');
    char *line = column ? g_strrstr_len(text, column - text, ":") : NULL;
    if (!line)
        return false;
    *line = '\0';
    const char *original = g_hash_table_lookup(r->notes->renames, text);
    r->column = (unsigned)strtoul(column + 1, NULL, 10);
    if (original && !*original)
        return true;
    r->place = (vhdl_place){g_intern_string(original ? original : text),
                            (unsigned)strtoul(line + 1, NULL, 10)};
    return true;
}

static bool read_instance(reader *r, char *text) {
    char *number = g_strrstr(text, "{i");
    const char *type = number ? strstr(number, "}: ") : NULL;
    if (!type || *r->module->name == '$')
        return false;
    r->ended = g_str_has_prefix(text, "$top{");
    *number = '\0';
    r->cell = g_new(netlist_cell, 1);
    *r->cell = (netlist_cell){.name = strchr(text, '\\') ? plain_name(r, text) : NULL,
                              .type = g_string_chunk_insert_const(r->out->strings, type + 3),
                              .place = r->place,
                              .column = r->column,
                              .inputs = g_ptr_array_new(),
                              .outputs = g_ptr_array_new(),
                              .parameters = g_array_new(false, false, sizeof(uint32_t))};
    if (cell_is(r->cell, "$assert")) {
        g_autofree char *place = g_strdup_printf("%s:%u", r->place.file, r->place.line);
        r->cell->report = g_quark_from_string(g_hash_table_lookup(r->notes->reports, place));
    }
    if (!r->module->cells->len && r->cell->type == r->module->name)
        r->module->self = r->cell;
    g_ptr_array_add(r->module->cells, r->cell);
    return true;
}

static bool read_parameters(reader *r, char *text) {
    for (char *word, *rest = NULL; (word = strtok_r(text, " ", &rest)); text = NULL) {
        const char *equals = strchr(word, '=');
        const uint32_t value = (uint32_t)strtoul(equals ? equals + 1 : word, NULL, 10);
        g_array_append_val(r->cell->parameters, value);
    }
    return true;
}

static bool read_port(reader *r, char *text, GPtrArray *names) {
    text[strcspn(text, "[;")] = '\0';
    g_ptr_array_add(names, plain_name(r, text));
    return true;
}

static bool read_input(reader *r, char *text) {
    char *source = strstr(text, " <-");
    if (!source)
        return false;
    netlist_net *net = take_net(r, &source);
    g_ptr_array_add(r->cell->inputs, net);
    if (net)
        net->sinks = g_slist_prepend(net->sinks, r->cell);
    return !r->conflict;
}

static bool read_outputs(reader *r, char *text) {
    for (netlist_net *net; (net = take_net(r, &text));) {
        r->conflict |= net->driver != NULL;
        net->driver = r->cell;
        net->port = r->cell->outputs->len;
        g_ptr_array_add(r->cell->outputs, net);
    }
    return !r->conflict;
}

static bool read_line(reader *r, char *word) {
    static const char *const ignored[] = {"", "connect", "parameter", "attribute", NULL};
    char *text = word + strcspn(word, " ");
    if (*text)
        *text++ = '\0';
    if (g_str_equal(word, "module"))
        return read_module(r, text);
    if (!r->module || g_strv_contains(ignored, word))
        return true;
    if (g_str_equal(word, "#"))
        return read_place(r, text);
    if (g_str_equal(word, "instance"))
        return read_instance(r, text);
    if (g_str_equal(word, "input"))
        return r->cell ? read_input(r, text) : read_port(r, text, r->module->input_names);
    if (g_str_equal(word, "output") || g_str_equal(word, "inout"))
        return read_port(r, text, r->module->output_names);
    if (g_str_equal(word, "parameters"))
        return r->cell && read_parameters(r, text);
    return g_str_equal(word, "outputs") && r->cell && read_outputs(r, text);
}

bool cell_is_alias(const netlist_cell *cell) {
    static const char *const types[] = {"$output", "$ioutput", "$port", "$nop", NULL};
    return cell_is_signal(cell) || cell_is_inout(cell) || g_strv_contains(types, cell->type);
}

static bool has_ports_of(const netlist_cell *cell, const netlist_module *type) {
    for (size_t i = 0; i < cell->inputs->len; i++) {
        const netlist_net *net = cell_input(cell, i);
        if (net ? !net->driver : !type->self && !cell_is_alias(cell))
            return false;
    }
    const bool inside = cell == type->self;
    const size_t inputs = (inside ? type->output_names : type->input_names)->len;
    const size_t outputs = (inside ? type->input_names : type->output_names)->len;
    /* Some of GHDL's cells take any number of further inputs. */
    return cell->outputs->len == outputs &&
           (type->self ? cell->inputs->len == inputs : cell->inputs->len >= inputs);
}

static bool link_module(const netlist *n, netlist_module *module, GError **error) {
    module->stage = MODULE_LINKING;
    for (size_t i = 0; i < module->cells->len; i++) {
        netlist_cell *cell = g_ptr_array_index(module->cells, i);
        netlist_module *type = g_hash_table_lookup(n->modules, cell->type);
        const bool instance = cell != module->self && *cell->type != '$';
        if (instance && (!type || !type->self))
            return fail_at(error, cell->place.file, cell->place.line,
                           "no entity is bound to the component %s: add its source, or a plain "
                           "stand-in if it is a vendor's",
                           cell->type + (*cell->type == '\\'));
        const bool fits = type && has_ports_of(cell, type);
        if (*cell->type != '$' && (!fits || (instance && type->stage == MODULE_LINKING)))
            return fail_at(error, cell->place.file, cell->place.line,
                           UNEXPECTED "an instance does not fit its entity, %s", cell->type);
        if (!fits) { /* It is an unknown cell from here on, and no harm if nothing reads it. */
            g_autofree char *unknown = g_strconcat(WRONG_PORTS, cell->type, NULL);
            cell->type = g_string_chunk_insert_const(n->strings, unknown);
        }
        cell->module = instance ? type : NULL;
        if (instance && type->stage == MODULE_READ && !link_module(n, type, error))
            return false;
    }
    module->stage = MODULE_LINKED;
    return true;
}

netlist *netlist_read(char *text, const netlist_notes *notes, GError **error) {
    g_autoptr(netlist) n = g_new(netlist, 1);
    *n = (netlist){NULL, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, module_free),
                   g_hash_table_new_full(NULL, NULL, NULL, net_free), g_string_chunk_new(4096)};
    reader r = {.out = n, .notes = notes, .place = {"the netlist", 0}};
    text = strstr(text, "module {m"); /* GHDL's remarks come first. */
    for (char *line; (line = strsep(&text, "\n"));) {
        g_autofree char *whole = g_strdup(line += strspn(line, " "));
        if (!read_line(&r, line))
            return no_result(fail_at(error, r.place.file, r.place.line,
                                     UNEXPECTED "a line is unknown here, is at odds with another, "
                                                "or has a second entity of one name: %.200s",
                                     whole));
    }
    if (!n->top || !n->top->self)
        return no_result(fail(error, "GHDL printed no netlist"));
    if (!r.ended)
        return no_result(fail(error, "GHDL's netlist is cut short"));
    return link_module(n, n->top, error) ? g_steal_pointer(&n) : NULL;
}

void netlist_free(netlist *n) {
    g_hash_table_unref(n->modules);
    g_hash_table_unref(n->nets);
    g_string_chunk_free(n->strings);
    g_free(n);
}
