#!/bin/bash
# Times every command on a small input and on a large one.
# shellcheck source=tests/bench/measure.sh
source "$SOURCE/tests/bench/measure.sh"

# row NAME ARGUMENT...: times dotclock with these arguments.
row() {
    measure "$DOTCLOCK" "${@:2}"
    printf '%-52s %8.3f %8.3f %6d\n' "$1" "$WALL" "$CPU" "$MIB"
}

demo=$SOURCE/sim/share/demo
"$DOTCLOCK" random --seed 7004 --frames 100 -o . >/dev/null
long=$PWD/seed-7004.scene
example=$SOURCE/sim/share/examples/linebuffer/core.conf

printf '\n%-52s %8s %8s %6s\n' '' 'wall s' 'CPU s' MiB
row 'render: the demo, to PNG' render "$demo" -o out
row 'render: 100 random frames, to PNG' render "$long" -o out
row 'cosim: the demo' cosim "$demo" -o out
row 'cosim: 100 random frames' cosim "$long" -o out
echo "  $(calculate %.1f "101 * 280896 / $CPU / 1e6") M cycles/s"
row 'cosim -j 1: the vectors' cosim -j 1 -o out
one_job=$WALL
row 'cosim -j 2: the vectors' cosim -j 2 -o out
echo "  $(calculate %.2f "$one_job / $WALL") times as fast"
row 'waves: 4 lines, VCD' waves "$demo" --lines 100-103 -o waves.vcd
row 'waves: a frame, FST' waves "$demo" -o waves.fst
row 'explain: the demo' explain "$demo" 120,120
row 'explain: the last of 100 frames' explain "$long" 120,120 --frame 99
row 'random: a scene' random --seed 7000 -o out
row 'random: 500 scenes' random --seed 7000 --count 500 -o out
row 'cover: the demo' cover "$demo"
row 'cover: the vectors' cover
row 'export: the demo as hex' export "$demo" --format hex -o out
"$DOTCLOCK" random --seed 7005 --frames 10 -o . >/dev/null
row 'export: 10 random frames as text' export seed-7005.scene --format text -o out
row 'export: a ROM' export "$SOURCE/tests/bench/still.scene" --format gba -o out
row 'init' init out
row 'sweep: a register' sweep BLDY -o out
row 'sweep: everything' sweep -o out
row 'shrink: a fault of the example core' shrink "$demo" --dut "$example" -o small.scene
row 'cosim --dut --quick: the example core' cosim --dut "$example" --quick -j 1 -o out
row 'cosim --dut: the example core' cosim --dut "$example" -j 1 -o out

for shard in 1 2 3 4; do
    "$DOTCLOCK" cosim --seeds 7000-7039 --shard $shard/4 -o shard-$shard >/dev/null
done
row 'merge: 4 shards' merge shard-*/report.json -o out

(
    # shellcheck source=tests/device/dump/common.sh
    source "$SOURCE/tests/device/dump/common.sh"
    for lines in 4 4560; do
        dump "$long" exact $lines >dump.vcd
        { map_for "${PINS[@]}" && echo "span $lines lines"; } >dump.map
        row "check: $lines lines, $(du -m dump.vcd | cut -f1) MiB of VCD" check dump.vcd --map dump.map
    done
)

if [ -x "$BUILD/bin/make-savestate" ]; then
    # shellcheck source=tests/convert/record/roms.sh
    source "$SOURCE/tests/convert/record/roms.sh"
    assemble gradient
    for frames in 1 360 3600; do
        row "record: $frames frames" record gradient.gba --frames $frames -o play
        row "render: those" render play
    done
fi
