// Runs a Verilated adapter on the bench.
#include "Vdotclock_top.h"
#include "Vdotclock_top___024root.h"
#include "bench.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif
#if VM_COVERAGE
#include "verilated_cov.h"
#endif

#include <climits>
#include <cmath>
#include <string>

#if VM_TRACE || VM_COVERAGE
static std::string path_of(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}
#endif

static void end_scene() {
#if VM_COVERAGE
    Verilated::threadContextp()->coveragep()->write(path_of(BENCH_COVERAGE_FD).c_str());
#endif
}

using ports = Vdotclock_top___024root; // The model's own members are only references to these.

static bool has_news(const ports &top, const dotclock_pins &seen) {
    enum { status = true, requests = true, fetches = false, bus = false, pixels = false };
    unsigned news = top.pixel_valid;
#define PIN(symbol, field, bits, group, qualifier) news |= (group) * (top.field ^ seen.field);
#include "pins.def"
#undef PIN
    return news != 0;
}

int main(int argc, char **argv) {
    VerilatedContext context;
    context.threads(1); // Threads do not survive the bench's fork().
    context.traceEverOn(true);
    context.commandArgs(argc, argv);
    Vdotclock_top model(&context);
    ports &top = *model.rootp;
    top.clk = top.fast_clk = 0;
    top.rst = 1;
    model.eval();

    const bench_inputs *in = bench_start(end_scene);
    const uint64_t half = bench_half_period(in->ratio); // In femtoseconds.
    const auto step = (uint64_t)std::ceil(half * std::pow(10.0, -15 - context.timeprecision()));
#if VM_TRACE
    VerilatedVcdC trace;
    model.trace(&trace, INT_MAX);
    uint64_t time = 0;
#endif
    const auto pass_half = [&] {
        context.timeInc(step);
        model.eval();
#if VM_TRACE
        time += half;
        if (in->tracing && !trace.isOpen())
            trace.open(path_of(BENCH_TRACE_FD).c_str());
        if (in->tracing) {
            trace.dump(time);
            trace.flush();
        }
#endif
    };

    dotclock_pins pins = {};
    for (bool idle = false; !context.gotFinish();) {
        top.fast_clk = 1;
        top.clk = in->clock_at_rise;
        pass_half();

        top.fast_clk = 0;
        top.clk = in->clock_at_fall;
        top.ce = in->enable;
        if (!idle) {
            top.rst = in->reset;
            top.bus_req = in->requesting;
            top.bus_we = in->request.write;
            top.bus_size = in->request.size;
            top.bus_addr = in->request.address;
            top.bus_wdata = in->request.data;
        }
        pass_half();

        idle = !has_news(top, pins) && bench_idle_tick();
        if (idle)
            continue;
#define PIN(symbol, field, bits, group, qualifier) pins.field = top.field;
#include "pins.def"
#undef PIN
        bench_tick(&pins);
    }
    model.final();
    return 0;
}
