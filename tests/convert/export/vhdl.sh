#!/bin/bash
# The VHDL bench under GHDL, on a stand-in core.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/export/damage.sh
source "$SOURCE/tests/convert/export/damage.sh"

# prepare FAULT LOADED: sets up the stand-in.
prepare() {
    echo "library ieee; use ieee.std_logic_1164.all; package settings is
        constant FAULT : std_logic := '$1'; constant LOADED : boolean := $2; end;" >settings.vhd
    ghdl -a --std=08 settings.vhd "$SOURCE/tests/convert/export/mimic.vhd" good/dotclock_{replay,tb}.vhd
}
replay() {
    ghdl --elab-run --std=08 dotclock_tb "$@"
}
export_lines() {
    "$DOTCLOCK" export "$SOURCE/tests/convert/export/busy.scene" -f text --no-warm-up --lines "$1" -o good
    "$DOTCLOCK" export "$SOURCE/tests/convert/export/busy.scene" -f hex --no-warm-up --lines "$1" -o mimic
}

export_lines 6
mkdir old && ghdl -a --std=93 --workdir=old good/dotclock_replay.vhd

prepare 0 true
exits 0 replay -gDIR=good
says "PASS: 7392 cycles agree"
for memory in pram:5 vram:6 oam:7; do
    awk -v region="${memory#*:}" '{ printf "LOAD D%d%06X %s%s\n", region, 2 * (NR - 1), $1, $1 }' \
        "mimic/${memory%:*}.hex"
done | cmp - <(output | grep ^LOAD) || die "the memories were not loaded as exported"
refuses_memories .txt replay -gDIR=bad
cp good/pram.txt bad && sed -i '7s/0/1/' bad/oam.txt
exits 1 replay -gDIR=bad
says "the memory images do not match"

# Each bit, wrong or unknown, is reported in its cycle and under its pin's name.
for fault in 1 X; do
    prepare $fault false
    exits 1 replay -gDIR=good -gLOAD=false -gMAX_ERRORS=999
    lacks PASS
    output | awk 'NR == FNR { for (bit = $3; bit <= $2; bit++) pin[bit] = $1; next }
        $1 == "SPOILT" { printf "FAIL at 0:%d:%d %s\n", $2 / 1232, $2 % 1232, pin[$3] }' \
        <(pins_in mimic/README-hex.txt) - >planted
    [ "$(wc -l <planted)" = 144 ] || die "the scene does not make every bit matter"
    output | grep -oE 'FAIL at [0-9:]+ [a-z_]+' | diff planted - || die "faults were misreported"
done
exits 1 replay -gDIR=good -gLOAD=false
says "FAIL at 0:0:0 vcount: expected 0x00, core gave 0x?0"
lacks "FAIL at 0:0:1 "
exits 1 replay -gDIR=good -gLOAD=false -gSKIP=vcount
says "SKIP vcount" "FAIL at 0:0:8 vblank"
exits 1 replay -gDIR=good -gSKIP=hblnk
says "cannot skip 'hblnk'"
exits 1 replay -gDIR=good -gSKIP=status,requests,fetches,bus,pixels
says "every pin is skipped"

export_lines 1
prepare 0 false
refuses_damage .txt replay -gDIR=bad -gLOAD=false
sed -i 's/$/\r/' good/*.txt
exits 0 replay -gDIR=good -gLOAD=false
says "PASS: 1232 cycles agree"
