#!/bin/bash
# The walk through docs/verify-your-core.md: each fault of the example core is found and named.
source "$SOURCE/tests/lib.sh"

core=$BUILD/test-projects/example
rm -rf "$core"
exits 0 "$DOTCLOCK" init --template example "$core"

exits 1 "$DOTCLOCK" cosim --quick --dut "$core/core.conf" --level wait --json r.json
says "HBLANK rises 2 cycles late" "BLDY is read for each pixel"
exits 0 cat r.json
says variant:gbatek-darken variant:no-green-swap variant:no-sprite-limit variant:no-wait-states

exits 1 "$DOTCLOCK" sweep BLDY PRAM --dut "$core/core.conf"
says "BLDY: sampled once per line" "PRAM: read at 1.0 cycles per pixel"

# With those set aside, only the fetches past BG VRAM are wrong in its pictures.
exits 1 "$DOTCLOCK" cosim --quick --dut "$core/core.conf" --level raster \
    --variant gbatek-darken,no-green-swap,no-sprite-limit
says " 1 fault." "rule bg-open-bus"

# Its waits differ on lines far apart, with a full pass of sprites on each.
exits 1 "$DOTCLOCK" cosim "$SOURCE/vectors/wait/sprite-slots.scene" --dut "$core/core.conf"
