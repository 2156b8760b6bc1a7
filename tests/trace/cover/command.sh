#!/bin/bash
# dotclock cover: its report, its exit status, and its shards.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

echo "at 0:5:1006 read16 DISPSTAT" >'a "read".scene'
exits 0 "$DOTCLOCK" cover 'a "read".scene'
says "MISSED time-hblank/read/drawn/1005" "green-swap (C): With GREENSWAP" "by 1 frame of 1 scene"
lacks "time-hblank/read/drawn/1006"
exits 0 "$DOTCLOCK" cover --all --require 1% 'a "read".scene'
says '1 time, first in a "read" at 0:5:1006'
exits 1 "$DOTCLOCK" cover --require 2.5 'a "read".scene' --json short.json
says "2.5% is required"
grep -qF '"scene": "a \"read\""' short.json
exits 2 "$DOTCLOCK" cover --level raster 'a "read".scene'
says "nothing was measured" "above level raster"

for bad in 101 -1 nan "" "9 9"; do
    exits 2 "$DOTCLOCK" cover --require "$bad" 'a "read".scene'
    says "--require takes a percentage"
done
echo "at 0:227:1231 read32 PRAM" >late.scene
exits 2 "$DOTCLOCK" cover late.scene --json late.json
says "late.scene:1: this access cannot complete"
[ ! -e late.json ] || die "a broken run left its file"
