#!/bin/bash
# The whole shipped suite is exact in lockstep. Its quick part and random scenes break no assertion.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
asserting=$1

exits 0 "$DOTCLOCK" cosim --strict

echo 0 >fault.hex
exits 0 "$asserting" cosim --strict --quick
exits 0 "$asserting" cosim --strict --seeds 1-40

echo 4 >fault.hex
printf '%s\n' 'set16 DISPCNT 0x1000' 'at 0:5:100 read16 OAM' >busy.scene
exits 2 "$asserting" cosim busy.scene
says "oam_has_one_user does not hold"
