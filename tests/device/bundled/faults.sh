#!/bin/bash
# Faults planted in a copy of the RTL are reported with their exact cycle and signal.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
planted=$1
scene=$SOURCE/tests/device/bundled/probe.scene

# The terminal wraps a summary, so this reads it from the JSON report.
differs() {
    exits 1 "$planted" cosim "$scene" --json report.json
    exits 0 jq -r '.. | strings' report.json
}

echo 0 >fault.hex
exits 0 "$planted" cosim "$scene"
[ ! -e out ] || die "a passing run wrote files"

echo 1 >fault.hex
differs
says "hblank differs at frame -1 (warm-up), line 0, cycle 1006: expected 1, the RTL gave 0" \
    "[time-hblank, grade C]"

echo 2 >fault.hex
differs
says "bg_en differs at frame 0, line 13, cycle 31: expected 1, the RTL gave 0" \
    "BG0 fetches a text map entry from VRAM 0x0F840" \
    "last related write: DISPCNT = 0x0100 at 0:10:1100 (probe.scene:6)"

echo 3 >fault.hex
differs
says "pixel_color differs at frame 0, line 50, cycle 453: expected 0x3DF7, the RTL gave 0x3DF6" \
    "pixel (100,50)" "brighten 0x0010 by 8/16" \
    "last related write: BLDCNT = 0x0081 at 0:50:445 (probe.scene:7)"
exits 0 "$DOTCLOCK" render "$scene" -o model
cmp out/probe/expected.png model/frame-0000.png
if cmp -s out/probe/expected.png out/probe/actual.png; then die "the pictures do not differ"; fi
[ -s out/probe/diff.png ] || die "no difference picture"
