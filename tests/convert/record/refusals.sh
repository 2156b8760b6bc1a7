#!/bin/bash
# Bad input names its cause, and writes nothing.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
# shellcheck source=tests/convert/record/roms.sh
source "$SOURCE/tests/convert/record/roms.sh"
make_savestate=$1
assemble gradient crash flood

# refuses TEXT ARGUMENT...
refuses() {
    exits 2 "$DOTCLOCK" record -o out "${@:2}"
    says "$1"
    [ ! -e out ] || die "record ${*:2} left output"
}

: >empty.gba
seq 1000 >text.gba
refuses "missing.gba: cannot read" missing.gba
refuses "empty.gba: not a GBA ROM" empty.gba
refuses "text.gba: not a GBA ROM" text.gba
refuses ".: not a file" .
refuses "--frames takes a number from 1 to 15,000, not '0'" gradient.gba --frames 0
refuses "--skip takes a number from 0 to 216,000, not '-1'" gradient.gba --skip=-1
refuses "crash.gba: the program crashed in frame 1" crash.gba --frames 3
refuses "a recording holds 11,000,000 writes" flood.gba --frames 200

"$make_savestate" gradient.gba 1 gradient.ss1
head -c 400 gradient.ss1 >cut.ss1
refuses "gradient.ss1: not an mGBA savestate of this ROM" flood.gba --state gradient.ss1
refuses "cut.ss1: not an mGBA savestate" gradient.gba --state cut.ss1
refuses "text.gba: not an mGBA savestate" gradient.gba --state text.gba
refuses "missing.ss1: cannot read" gradient.gba --state missing.ss1

while IFS='|' read -r line cause; do
    printf '1 a\n%s\n' "$line" >keys.txt
    refuses "keys.txt:2: $cause" gradient.gba --keys keys.txt
done <<'END'
5 strat|unknown key 'strat'
start 5|expected a frame
""|expected a frame
5- a|expected a frame
9-5 a|the range 9-5 ends before it begins
5|expected the keys
END
