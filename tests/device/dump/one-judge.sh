#!/bin/bash
# One faulty core, through cosim --dut and through check of a dump, gets the same verdicts and causes.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 "$DOTCLOCK" init --template example core
row() {
    printf '%08X%X%08X%04X\n' "$@" >>accesses.hex
}
# The dump's frame 0 is the warm-up, which begins with the set-up.
cycle=2000
set16() {
    echo "set16 $1 $2" >>a.scene
    row $((cycle++)) 1 "$1" "$2"
}
at() {
    echo "at 0:$1:$2 $3 $4 ${5:-}" >>a.scene
    row $(((228 + $1) * 1232 + $2)) $(($# == 5)) "$4" "${5:-0}"
}
set16 0x05000000 0x2DF3
set16 0x04000004 0x0538
set16 0x04000050 0x00E0
set16 0x04000054 5
set16 0x04000000 0
at 5 1006 read16 0x04000004
for line in $(seq 20 2 60); do
    at "$line" 500 write16 0x04000054 $((line % 4 ? 5 : 9))
done

verilator --binary --timing --trace -Wno-fatal -Wno-lint -Wno-style --top-module example_tb -o bench \
    -MAKEFLAGS "OPT_FAST=-O1 OPT_GLOBAL=-O0" core/example_pkg.sv core/example_[!p]*.sv core/example_ppu.sv \
    core/adapter.sv "$BUILD/share/dotclock/glue/dotclock_glue_decode.sv" \
    "$SOURCE/tests/device/dump/example_tb.sv" >build.log 2>&1 || die "$(cat build.log)"
exits 0 obj_dir/bench
{
    printf '%s\n' 'scope example_tb' 'span 398 lines' 'skip 227 lines' 'zero PRAM VRAM OAM' \
        'clock fast_clk_i' 'enable ce_i' 'reset rst_i' \
        'pixel_color pixel_color_o[4:0] pixel_color_o[9:5] pixel_color_o[14:10]'
    for name in req we size addr wdata; do echo "bus_$name bus_${name}_i"; done
    for name in bus_{rdata,ready} vcount {v,h}blank vmatch irq_{vblank,hblank,vcount} \
        dma_{vblank,hblank,video} pixel_{valid,x,y}; do echo "$name ${name}_o"; done
} >example.map

findings() {
    jq -r '.results[].findings[] | select(.cause != "above-level") | "\(.level) \(.verdict) \(.cause)"' "$1" | sort -u
}
for level in --level=status --strict --level=midline; do
    exits 1 "$DOTCLOCK" cosim a.scene --dut core/core.conf $level --json cosim.json
    exits 1 "$DOTCLOCK" check example.vcd --map example.map $level --json check.json
    diff <(findings cosim.json) <(findings check.json) || die "they differ with $level"
    diff <(jq '.faults[].rule' cosim.json) <(jq '.faults[].rule' check.json) || die "the faults differ"
done
[ "$(jq '.faults | length' check.json)" = 3 ] || die "the requests are no echo of the flag"
exits 0 findings check.json
says 'status FAIL edge:hblank-rise:+2' 'midline FAIL variant:gbatek-darken' 'midline FAIL timing:BLDY'
