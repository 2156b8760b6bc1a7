#!/bin/bash
# A core that breaks gives its cause, and the self-check names what is wrong with an adapter.
source "$SOURCE/tests/lib.sh"
source "$SOURCE/tests/share/project.sh"

folder=$BUILD/test-projects/breakage
picture=$SOURCE/tests/share/picture.scene
project stream sv "$folder"

# with STATUS SETTING [SCENE...]: runs with one more line in the config.
with() {
    local status=$1 setting=$2
    shift 2
    { grep -v "^${setting%% *} " "$folder/adapter/core.conf" && echo "$setting"; } >"$folder/adapter/changed.conf"
    exits "$status" "$DOTCLOCK" cosim --dut "$folder/adapter/changed.conf" --level status -j 1 "${@:-$picture}"
}

# breaks NAME NUMBER: a scene that gives my_ppu one of its commands to break.
breaks() {
    printf 'level raster\nat 0:170:0 write32 VRAM 0xBAD0000%d\n' "$2" >"$1.scene"
}

# survives NAME NUMBER CAUSE...: that scene is an error, and the next one passes.
survives() {
    breaks "a-$1" "$2"
    cp "$picture" b-after.scene
    with 2 "timeout 2" "a-$1.scene" b-after.scene
    says ERROR "1 passed" "${@:3}"
}

survives loop 1 "the core hung: its simulation did not finish a cycle in 2 s"
# shellcheck disable=SC2016
survives finish 2 'the core ended the simulation with $finish' my_ppu.sv
survives fatal 3 "the core crashed" "the core's last words"
survives segfault 4 "the core crashed" "Segmentation fault"
breaks a-stuck 5
echo "at 0:171:0 read16 OAM+2" >>a-stuck.scene
with 2 "timeout 20" a-stuck.scene b-after.scene
says "bus_ready_o stayed low for a whole frame, on a read of OAM+0x2" "1 passed"

# This command spoils every later pixel, and no reset or write undoes it.
printf 'at 0:100:1100 write32 VRAM 0xBAD00006\n' >a-spoil.scene
with 1 "timeout 20" a-spoil.scene b-after.scene
says "1 passed, 1 failed"

with 2 "run-flags +swapped"
says "self-check failed: colour order: red and blue are exchanged; write 'color rgb555'"
with 2 "run-flags +line_cycles=1231"
says "self-check failed: line period" "for 1231 cycles, not 1232"
lacks clock-ratio
with 2 "run-flags +line_cycles=3696"
says "for 3696 cycles" clock-ratio
with 2 "run-flags +line_cycles=100000000"
says "VCOUNT does not count"
with 2 "run-flags +lines=227"
says "frame period: VCOUNT went from 226 to 0"
with 2 "run-flags +lines=229"
says "frame period: VCOUNT went from 227 to 228"
with 2 "run-flags +drawn=159"
says "pixels: the stream has 38,160 a frame"
with 2 "read-latency 0"
says "read-back: BG0CNT was written" "raise 'read-latency'"
with 2 "read-latency 2"
says "lower 'read-latency'"

# A pinned offset is obeyed, so a wrong one shows in every edge.
with 0 "offset 0"
says "pinned at +0 cycles; measured +0"
with 1 "offset -3"
says "pinned at -3 cycles; measured +0"
