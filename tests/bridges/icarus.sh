#!/bin/bash
# The VPI module in Icarus, and `check` on Icarus's dumps.
# shellcheck source=tests/bridges/common.sh
source "$SOURCE/tests/bridges/common.sh"
MAP=$EXAMPLES/system.map

with_map() {
    vvp -n -M "$LIB" -m dotclock system.vvp "+dotclock_map=$1" "${@:2}"
}

exits 0 "$EXAMPLES/run.sh" vpi-icarus +dump=clean.vcd
says 'dotclock: PASS' "$ALL_PINS"
exits 0 "$DOTCLOCK" check clean.vcd --map "$MAP"
says "$ALL_PINS" '1 passed'

exits 1 with_map "$MAP" +late-hblank
says 'dotclock: FAIL' "$LATE_HBLANK"
exits 1 with_map "$MAP" +unknown-pixel
says "$WRONG_PIXEL"
says 'It sends X or Z'

exits 0 vvp -n system.vvp -fst +wrong-pixel +dump=wrong.fst
exits 1 "$DOTCLOCK" check wrong.fst --map "$MAP"
says "$WRONG_PIXEL" '1 pixel on line 4' 'reference: BG0' 'BG0HOFS = 0x0003'
exits 0 vvp -n system.vvp +unknown-pixel +dump=unknown.vcd
exits 1 "$DOTCLOCK" check unknown.vcd --map "$MAP"
says "$WRONG_PIXEL"

exits 2 with_map "$MAP" +lines=1
says 'the run is cut short: 1232 cycles, where the span asks for 7392'
sed 's/hblank_o/hblnk_o/' "$MAP" >typo.map
exits 2 with_map typo.map
says 'typo.map:' 'did you mean system.ppu.hblank_o'
exits 2 with_map absent.map
says 'absent.map: cannot open'
exits 2 vvp -n -M "$LIB" -m dotclock system.vvp
says 'name a map with +dotclock_map=FILE'
