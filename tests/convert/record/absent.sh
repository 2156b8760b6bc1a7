#!/bin/bash
# A dotclock without the recorder beside it says how to get one.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
cp "$DOTCLOCK" dotclock
exits 2 ./dotclock record game.gba -o out
says "built without the recorder" "libmgba-dev"
exits 0 ./dotclock record --help
says "--skip"
