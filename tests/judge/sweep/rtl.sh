#!/bin/bash
# Sweeps the bundled RTL, and a copy in which BG0HOFS arrives late.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
delayed=$1

exits 0 "$DOTCLOCK" sweep
says "42 passed, 0 failed"
frames=$(output | sed -n 's/^simulated \([0-9]*\) frames.*/\1/p')
[ "$frames" -le 60 ] || die "a full sweep took $frames frames"

for words in "1 cycle" "4 cycles" "40 cycles"; do
    printf '%x\n' "${words% *}" >delay.hex
    exits 1 "$delayed" sweep bg0hofs BG0VOFS BG1HOFS -o out
    says "BG0HOFS: sampled $words late (grade C)" "BG0VOFS: sampled on time" "2 passed, 1 failed" \
        "rule text-slots, grade C" "again: dotclock sweep BG0HOFS"
done
grep -q "first changed column" out/report.html || die "the page has no plot"

exits 2 "$DOTCLOCK" sweep BG0HOFZ
says "unknown register 'BG0HOFZ'" BG0HOFS
exits 2 "$DOTCLOCK" sweep VCOUNT
says "--level status"
exits 2 "$DOTCLOCK" sweep BLDY --dut missing.conf
says missing.conf
