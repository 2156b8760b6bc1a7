// Runs a Verilated adapter on the bench.
#include "Vdotclock_top.h"
#include "bench.h"

#include <cstdio>

int main(int argc, char **argv) {
    VerilatedContext context;
    context.threads(1); // Threads do not survive the bench's fork().
    context.commandArgs(argc, argv);
    Vdotclock_top top(&context);
    top.clk = top.fast_clk = 0;
    top.rst = 1;
    top.eval();

    const bench_inputs *in = bench_start();
    dotclock_pins pins = {};
    while (!context.gotFinish()) {
        top.fast_clk = 1;
        top.clk = in->clock_at_rise;
        top.eval();

        top.fast_clk = 0;
        top.clk = in->clock_at_fall;
        top.ce = in->enable;
        top.rst = in->reset;
        top.bus_req = in->requesting;
        top.bus_we = in->request.write;
        top.bus_size = in->request.size;
        top.bus_addr = in->request.address;
        top.bus_wdata = in->request.data;
        top.eval();

#define PIN(symbol, field, bits, group, qualifier) pins.field = top.field;
#include "pins.def"
#undef PIN
        bench_tick(&pins);
    }
    top.final();
    return 0;
}
