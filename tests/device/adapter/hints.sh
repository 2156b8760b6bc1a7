#!/bin/bash
# The self-check points at the adapter when a picture is out of step, or accesses are lost.
source "$SOURCE/tests/lib.sh"

core=$BUILD/test-projects/example-hints
rm -rf "$core"
exits 0 "$DOTCLOCK" init --template example "$core"
sed -i 's/ bus_ready//' "$core/core.conf"
cat >>"$core/core.conf" <<'CONFIG'
patch example_ppu.sv "line_buffer[out_x]" "line_buffer[out_x - 8'd1]"
patch example_ppu.sv "if (vram_we[2*half])" "if (vram_we[2*half] && !(drawing && r.layers != 0))"
CONFIG
echo "frames 1" >blank.scene
exits 0 "$DOTCLOCK" cosim --dut "$core/core.conf" --level frame blank.scene
says "a tile and a sprite both came out +1 in x and +0 in y" "memory does not read back while" "pins bus_ready"
