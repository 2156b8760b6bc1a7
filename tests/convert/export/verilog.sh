#!/bin/bash
# The Verilog bench replays an export on the bundled RTL under Icarus.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/export/damage.sh
source "$SOURCE/tests/convert/export/damage.sh"
rtl=("$@")

# compile OUTPUT SOURCE...
compile() {
    exits 0 iverilog -g2012 -I "$SOURCE/rtl" -o "$1" busy/dotclock_tb.v busy/dotclock_replay.v "${@:2}"
}

"$DOTCLOCK" export "$SOURCE/tests/convert/export/busy.scene" --format hex --no-warm-up --lines 6 -o busy
compile clean "${rtl[@]}"
exits 0 vvp -n clean +dir=busy
says "PASS: 7392 cycles agree"

# Memories that were never loaded are unknown, and so are the pins that depend on them.
exits 1 vvp -n clean +dir=busy +load=0
says "FAIL at 0:0:"
lacks PASS

# A blank screen needs no memories, which saves loading them in the other runs.
echo "set16 DISPCNT 0x0080" >blank.scene
"$DOTCLOCK" export blank.scene --format hex --no-warm-up --lines 1 -o good
exits 0 vvp -n clean +dir=good +load=0
says "PASS: 1232 cycles agree"

mkdir planted
cp "${rtl[@]}" planted
sed -i "s/HblankCycle - 11'd1/HblankCycle/" planted/dotclock_timing.sv
compile late "${rtl[@]/#*\//planted/}"
exits 1 vvp -n late +dir=good +load=0
says "FAIL at 0:0:1006 hblank: expected 0x1, core gave 0x0"
lacks PASS
exits 1 vvp -n late +dir=good +load=0 +max_errors=1000
lacks PASS
exits 0 vvp -n late +dir=good +load=0 +skip=hblank,requests
says "SKIP hblank" "SKIP dma_hblank" PASS
exits 1 vvp -n clean +dir=good +skip=hblnk
says "cannot skip 'hblnk'"
exits 1 vvp -n clean +dir=good +skip=status,requests,fetches,bus,pixels
says "every pin is skipped"

# With every output unknown, each pin is named.
echo "module dotclock_ppu($(grep -oE '\b[a-z_]+_[io]\b' busy/dotclock_tb.v | sed 's/^/input /' |
    paste -sd,)); endmodule" >floating.v
compile floating floating.v
exits 1 vvp -n floating +dir=busy +load=0 +max_errors=9999
[ "$(pins_in busy/README-hex.txt | wc -l)" = 25 ] || die "the README does not list 25 pins"
while read -r pin _; do says " $pin: expected"; done < <(pins_in busy/README-hex.txt)
exits 1 vvp -n floating +dir=busy
says "FAIL while loading: no bus_ready"

refuses_damage .hex vvp -n clean +dir=bad +load=0
refuses_memories .hex vvp -n clean +dir=bad
cp good/pram.hex bad && sed -i '7s/0/1/' bad/oam.hex
exits 1 vvp -n floating +dir=bad +skip=bus_ready
says "the memory images do not match"

sed -i 's/$/\r/' good/*.hex
exits 0 vvp -n clean +dir=good +load=0
