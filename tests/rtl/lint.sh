#!/usr/bin/env bash
# Verilator and Yosys take the installed RTL without a warning, and find no latch or loop in it.
source "$SOURCE/tests/lib.sh"
cd "$BUILD/share/dotclock/rtl"

exits 0 verilator --lint-only -Wall -F dotclock.f
exits 0 verilator --lint-only -Wall -F dotclock.f -DDOTCLOCK_ASSERTIONS
exits 0 verilator --lint-only -Wall -F dotclock.f synth/dotclock_up5k.sv

mapfile -t sources <dotclock.f
exits 0 yosys -q -e . -f "verilog -sv" "${sources[@]}" -p "
    hierarchy -check -top dotclock_ppu; proc; flatten; opt_clean; check -assert
    select -assert-none t:*latch*"
