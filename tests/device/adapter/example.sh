#!/bin/bash
# The walk through docs/verify-your-core.md: each fault of the example core is found and named.
source "$SOURCE/tests/lib.sh"

core=$BUILD/test-projects/example
rm -rf "$core"
exits 0 "$DOTCLOCK" init --template example "$core"

exits 1 "$DOTCLOCK" cosim --quick --dut "$core/core.conf" --level wait
says "HBLANK rises 2 cycles late" "the H-blank DMA request comes 2 cycles late" \
    "the H-blank IRQ comes 2 cycles late" "cause: variant:gbatek-darken" \
    "cause: variant:no-green-swap" "cause: variant:no-sprite-limit" "cause: variant:no-wait-states"

exits 1 "$DOTCLOCK" sweep BLDY PRAM --dut "$core/core.conf"
says "BLDY: sampled once per line" "PRAM: read at 1.0 cycles per pixel"

exits 1 "$DOTCLOCK" cosim "$SOURCE/vectors/frame/text-past-vram.scene" --dut "$core/core.conf"
says "cause: pixels:bg:open-bus"

# With those set aside, nothing else is wrong with its pictures.
exits 0 "$DOTCLOCK" cosim --quick --dut "$core/core.conf" --level raster \
    --variant gbatek-darken,no-green-swap,no-sprite-limit

# Its waits differ on lines far apart, with a full pass of sprites on each.
exits 1 "$DOTCLOCK" cosim "$SOURCE/vectors/wait/sprite-slots.scene" --dut "$core/core.conf"
