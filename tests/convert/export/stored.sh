#!/bin/bash
# Vectors of version 1, as 0.1.0 exported them: the format is the same, and its tops still fit.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

tar -xf "$SOURCE/tests/convert/export/stored.tar.xz"
for format in hex text; do
    "$DOTCLOCK" export stored/sample.scene -f $format --no-warm-up --lines 1 -o new
done
for file in {pram,vram,oam,cycles,header}.{hex,txt}; do cmp "stored/$file" "new/$file"; done

exits 0 iverilog -g2012 -I "$SOURCE/rtl" -o bench stored/dotclock_tb.v new/dotclock_replay.v "$@"
exits 0 vvp -n bench +dir=stored
says "PASS: 1232 cycles agree"
