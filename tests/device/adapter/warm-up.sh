#!/bin/bash
# A short warm-up gives the verdicts of a whole frame, also where a faulty core carries state over.
source "$SOURCE/tests/lib.sh"

core=$BUILD/test-projects/example-warm-up
rm -rf "$core"
exits 0 "$DOTCLOCK" init --template example "$core"
cat >>"$core/core.conf" <<'CONFIG'
# The mosaic counter runs on, and V-blank stops the window and enable logic.
patch example_ppu.sv "next_line == 0 ? 4'd0 : " ""
patch example_ppu.sv "window_y[n] <=" "if (next_line < 160) window_y[n] <="
patch example_ppu.sv "delayed[2:1] <=" "if (!vblank) delayed[2:1] <="
CONFIG
{ cat "$core/core.conf" && echo "warm-up whole"; } >"$core/whole.conf"

bitmap='paint16 VRAM 240 160  hash(x, y) & 0x7FFF\nset16 BG2CNT 0x40\nset16 DISPCNT 0x0403\n'
mkdir scenes
printf '%b' "$bitmap" >scenes/plain.scene
printf '%bset16 MOSAIC 0x60\n' "$bitmap" >scenes/mosaic.scene
printf '%bset16 DISPCNT 0x2403\nset16 WININ 4\nset16 WIN0H 240\nset16 WIN0V 0x64C8\n' "$bitmap" >scenes/window.scene

for config in core whole; do
    exits 1 "$DOTCLOCK" cosim --dut "$core/$config.conf" --level frame -j 1 -o $config scenes
    says "1 passed, 2 failed"
done
for name in mosaic window; do
    cmp core/$name/actual.png whole/$name/actual.png
done
