#!/bin/bash
# The model and the RTL agree on random scenes, as files and as seeds.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 "$DOTCLOCK" cosim --seeds 1-40
says "40 passed"

exits 0 "$DOTCLOCK" random --seed 41 --count 8 --frames 3 -o long
exits 0 "$DOTCLOCK" cosim long
says "8 passed"
