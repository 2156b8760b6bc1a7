#!/bin/bash
# The DPI-C bridge in Verilator, and `check` on Verilator's dumps.
# shellcheck disable=SC2016 # Verilog's $finish.
# shellcheck source=tests/bridges/common.sh
source "$SOURCE/tests/bridges/common.sh"

# Verilator's $fatal aborts in some releases, and exits in others.
ulimit -c 0
fails() {
    if "$@" >"$SCRATCH/.output" 2>&1; then die "$* succeeded:"$'\n'"$(output)"; fi
}

# The example's checker lets the run go on after a fault. A second one takes only a few pins.
sed -i "s/dotclock_checker check/dotclock_checker #(.StopAtFault(1'b0)) check/" \
    "$EXAMPLES/system_bind.sv"
printf '\x34\x12' >backdrop.bin
cat >>"$EXAMPLES/system_bind.sv" <<'SV'
/* verilator lint_off PINMISSING */
bind dotclock_ppu dotclock_checker #(
    .Pins("status, Pixel_Valid"), .Zero("vram oam"), .PramImage("backdrop.bin"), .SkipCycles(1232)
) few (
    .clk_i, .rst_i, .ce_i, .bus_req_i, .bus_we_i, .bus_size_i, .bus_addr_i, .bus_wdata_i,
    .vcount_o, .vblank_o, .hblank_o, .vmatch_o, .pixel_valid_o
);
SV

MAKEFLAGS='OPT_FAST=-O0 OPT_GLOBAL=-O0' exits 0 "$EXAMPLES/run.sh" dpi +dump=clean.vcd
says "ppu.check: $ALL_PINS" 'ppu.few: compared 4 of 25 pins in 6160 cycles'
lacks FAIL
exits 0 "$DOTCLOCK" check clean.vcd --map "$EXAMPLES/system.map"
says "$ALL_PINS" '1 passed'

# V-blank and its requests are reached too.
exits 0 obj_dir/Vsystem +lines=163
says 'compared 25 of 25 pins in 200816 cycles'

# The CPU's timing spoils the picture, and the PPU is cleared.
exits 0 obj_dir/Vsystem +dma_delay=600
says 'dotclock: PASS'

# The run stops once the frame with the fault has been judged.
fails obj_dir/Vsystem +late-hblank +lines=400
says 'dotclock: FAIL' "$LATE_HBLANK" "the CPU's timing is not the cause"
lacks '$finish'
fails obj_dir/Vsystem +wrong-pixel +dump=wrong.vcd
says "$WRONG_PIXEL" '$finish'
exits 1 "$DOTCLOCK" check wrong.vcd --map "$EXAMPLES/system.map"
says "$WRONG_PIXEL"

fails obj_dir/Vsystem +lines=0
says 'dotclock: ERROR' 'nothing was compared'
