#include "device/bundled/shim.h"

#include "Vlockstep.h"
#include "Vlockstep___024root.h"
#include "pins/pins.h"

namespace {

/* Verilator would otherwise start a thread for each core. */
VerilatedContext *single_threaded(VerilatedContext *context) {
    context->threads(1);
    return context;
}

void clock_edge(Vlockstep &ports) {
    ports.tick_i ^= 1;
    ports.eval_step();
}

/* The model's own members are only references to these. */
void read_pins(const Vlockstep___024root &ports, dotclock_pins *pins) {
    const uint32_t values[PIN_COUNT] = {
#define PIN(symbol, field, bits, group, qualifier) ports.field##_o,
#include "pins/pins.def"
#undef PIN
    };
    *pins = {};
#define PIN(symbol, field, bits, group, qualifier)                                                 \
    pins->field = values[PIN_##qualifier] ? values[PIN_##symbol] : 0;
#include "pins/pins.def"
#undef PIN
}

} // namespace

struct rtl {
    VerilatedContext context;
    Vlockstep ports{single_threaded(&context)};
};

rtl *rtl_new(void) {
    rtl *top = new rtl;
    top->ports.tick_i = 0;
    top->ports.eval_step();
    return top;
}

void rtl_free(rtl *top) {
    delete top;
}

void rtl_reset(rtl *top) {
    top->ports.bus_req_i = 0;
    top->ports.rst_i = 1;
    clock_edge(top->ports);
    top->ports.rst_i = 0;
}

void rtl_run(rtl *top, const dotclock_request *request, uint32_t cycles, dotclock_pins *pins) {
    Vlockstep &ports = top->ports;
    ports.bus_req_i = request != nullptr;
    if (request) {
        ports.bus_we_i = request->write;
        ports.bus_size_i = request->size;
        ports.bus_addr_i = request->address;
        ports.bus_wdata_i = request->data;
    }
    for (uint32_t i = 0; i < cycles; i++) {
        clock_edge(ports);
        read_pins(*ports.rootp, &pins[i]);
    }
}

void rtl_probe(const rtl *top, uint32_t *probes) {
#define PROBE(name, bits) *probes++ = top->ports.name##_o;
#include "device/bundled/probes.def"
#undef PROBE
}
