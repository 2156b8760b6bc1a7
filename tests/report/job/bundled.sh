#!/bin/bash
# The real command, on the bundled RTL.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes still
printf 'frames 1\nset16 DISPCNT 0x0403\nset16 GREENSWAP 1\nset16 VRAM 0x03E0\n' >swap.scene
exits 0 "$DOTCLOCK" cosim s swap.scene -j 2
says "2 passed, 0 failed"
is "core s swap.scene" "$(echo *)"

# It is held to every cycle whatever the level, and the printed command repeats the failure.
exits 1 "$DOTCLOCK" cosim swap.scene --variant no-green-swap --level frame -o "my out"
says "FAIL  swap" "pictures 'my out/swap/diff.png'" "waves: gtkwave 'my out/swap/fail.gtkw'"
is 3 "$(grep -c 'src="data:image/png' "my out/report.html")"
PATH=$(dirname "$DOTCLOCK"):$PATH exits 1 bash -c "$(output | sed -n 's/^ *again: //p')"
says "FAIL  swap"
