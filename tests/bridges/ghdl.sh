#!/bin/bash
# The VPI module and the VHPIDIRECT package in GHDL, and `check` on GHDL's dumps.
# shellcheck source=tests/bridges/common.sh
source "$SOURCE/tests/bridges/common.sh"
MAP=$EXAMPLES/backdrop.map
AGREES='compared 4 of 25 pins in 7392 cycles, up to frame 0, line 5, cycle 1231, with 7 writes'
LATE='HBLANK rises 1 cycle late: 6 edges from 0:0:1006'

for bridge in vpi-ghdl vhpidirect; do
    exits 0 "$EXAMPLES/run.sh" $bridge
    says 'dotclock: PASS' "$AGREES"
    exits 1 "$EXAMPLES/run.sh" $bridge -ghblank_cycle=1007
    says 'dotclock: FAIL' "$LATE"
    exits 2 "$EXAMPLES/run.sh" $bridge -glines=0
    says 'dotclock: ERROR' 'nothing was compared'
done

# A write that is never answered is a hang, though a frame is judged while it waits.
sed 's/^bus_req.*/bus_req reset_n\nbus_ready !reset_n/; s/^bus_wdata.*/bus_wdata 0/' "$MAP" >hung.map
exits 2 ghdl --elab-run --std=08 backdrop_system "--vpi=$LIB/dotclock.vpi" +dotclock_map=hung.map \
    -glines=230
says 'dotclock: ERROR' 'the core hung'

exits 0 ghdl --elab-run --std=08 backdrop_system --vcd=clean.vcd --fst=clean.fst
exits 0 "$DOTCLOCK" check clean.vcd --map "$MAP"
says "$AGREES"
exits 0 ghdl --elab-run --std=08 backdrop_system --vcd=late.vcd -ghblank_cycle=1007
exits 1 "$DOTCLOCK" check late.vcd --map "$MAP"
says "$LATE" 'just before the edge at 60450000000 fs'

# GHDL 2 leaves the top entity out of an FST's names.
cp "$MAP" fst.map
fst2vcd clean.fst >fst.vcd
grep -q 'scope .* backdrop_system ' fst.vcd || sed -i 's/^scope .*/scope ppu/' fst.map
exits 0 "$DOTCLOCK" check clean.fst --map fst.map
says "$AGREES"

# with_generics TEXT: the VHPIDIRECT example with these generics.
with_generics() {
    sed "s|generic map (pins.*|generic map ($1)|" "$SOURCE/sim/share/bridges/examples/backdrop_checked.vhd" \
        >"$EXAMPLES/backdrop_checked.vhd"
    "$EXAMPLES/run.sh" vhpidirect "${@:2}"
}
exits 1 with_generics 'pins => "hblank vblank"'
says 'vblank is X or Z at 0:0:0'
exits 1 with_generics 'pins => "hblank", stop_at_fault => false' -ghblank_cycle=1007
says "$LATE"
lacks 'assertion fail'
exits 1 with_generics 'pins => "vcount", start_line => 225'
says 'VCOUNT changes to a wrong value'
exits 2 with_generics 'pins => "hblank hblnk"'
says "unknown pin or group 'hblnk'"
exits 2 with_generics 'pins => ""'
says 'nothing was compared'
exits 2 with_generics 'variants => "fast"'
says "unknown variant 'fast'"
exits 2 with_generics 'vram_image => "absent.bin"'
says 'absent.bin: cannot open'

mkdir vhdl93
LD_LIBRARY_PATH=$LIB exits 0 ghdl -a --std=93 --workdir=vhdl93 "$HDL/dotclock_vhpidirect.vhd" \
    "$HDL/dotclock_checker.vhd"
