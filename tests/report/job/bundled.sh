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
says "1. swap differs" "'my out/swap/diff.png'"
is 3 "$(grep -c 'src="data:image/png' "my out/report.html")"
PATH=$(dirname "$DOTCLOCK"):$PATH exits 1 bash -c "$(output | sed -n 's/^ *again: //p')"
says "1. swap differs"

# Its checks pass at their own levels, and its mismatch is not lost among the checks asked for.
mv swap.scene s
check swap swapped green-swap "Green is swapped"
exits 0 "$DOTCLOCK" cosim s --check swapped --level cycle
says "1 of 1 checks pass."
exits 1 "$DOTCLOCK" cosim s --check swapped --variant no-green-swap
