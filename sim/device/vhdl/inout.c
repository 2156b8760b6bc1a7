/* GHDL's netlist has only the outward half of an inout port: the entity's own driver, on its way to
 * where all the drivers are resolved. What the entity reads is the value there. */
#include "device/vhdl/flatten.h"

static unsigned input_number(const netlist_cell *cell, const netlist_net *net) {
    unsigned number = 0;
    g_ptr_array_find(cell->inputs, net, &number);
    return number;
}

/* Moves the bits through a sink that carries them outward, and narrows them to those it carries. */
static bool pass(flat_bits *b, const netlist_cell *sink) {
    const netlist_net *out = cell_output(sink, cell_is_inout(sink) ? INOUT_DRIVEN : 0);
    if (sink == b->scope->module->self) {
        if (!b->scope->parent)
            return false;
        out = cell_output(b->scope->instance, input_number(sink, b->net));
        b->scope = b->scope->parent;
    } else if (cell_is(sink, "$extract")) {
        const unsigned low = cell_parameter(sink, 0);
        if (b->from < low || b->from >= low + out->width)
            return false;
        b->from -= low;
        b->width = MIN(b->width, out->width - b->from);
    } else if (cell_is_concat(sink)) {
        for (size_t i = input_number(sink, b->net) + 1; i < sink->inputs->len; i++)
            b->from += cell_input(sink, i)->width;
    } else if (!cell_is_inout(sink) && !cell_is(sink, "$resolver") && !cell_is(sink, "$port") &&
               !cell_is_signal(sink)) {
        return false;
    }
    if (out)
        b->net = out;
    return out != NULL;
}

static bool step_outward(flat_bits *b) {
    if (cell_is_signal(b->net->driver))
        return false;
    for (const GSList *sink = b->net->sinks; sink; sink = sink->next)
        if (pass(b, sink->data))
            return true;
    return false;
}

node *inout_read(flattener *f, flat_bits bits) {
    const netlist_net *driven = cell_output(bits.net->driver, INOUT_DRIVEN);
    if (!driven)
        return flatten_refuse(f, bits.net->driver, bits.width,
                              "this inout port has no driven side");
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (unsigned done = 0; done < bits.width;) {
        flat_bits end = {bits.scope, driven, bits.from + done, bits.width - done};
        for (unsigned steps = 0; step_outward(&end); steps++)
            if (steps > FLATTEN_MAX_DEPTH)
                return flatten_refuse(f, end.net->driver, bits.width,
                                      "an inout port leads to a loop");
        if (end.net->driver->module && !end.net->sinks)
            return flatten_refuse(f, end.net->driver, bits.width,
                                  "GHDL dropped the signal on an inout port of this instance, as "
                                  "the architecture does not read it: give the signal the boolean "
                                  "attribute keep");
        g_ptr_array_add(parts, flatten_bits(f, end));
        done += end.width;
    }
    return logic_concat(f->logic, (node **)parts->pdata, parts->len);
}
