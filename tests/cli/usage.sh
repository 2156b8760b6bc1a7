#!/bin/bash
# What all commands share: help, bad usage, and an output that cannot be written.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
scene=$SOURCE/tests/device/bundled/probe.scene

for name in render cosim waves explain random cover export init sweep shrink check record merge; do
    exits 0 "$DOTCLOCK" --help
    says "  $name "
    exits 0 "$DOTCLOCK" "$name" --help
    says "dotclock $name"
    exits 2 "$DOTCLOCK" "$name" --no-such-option
    says "--no-such-option"
done
exits 2 "$DOTCLOCK"
exits 2 "$DOTCLOCK" cosin
says "unknown command 'cosin'" cosim
exits 2 "$DOTCLOCK" render
says "usage: dotclock render"
exits 2 "$DOTCLOCK" render "$scene" --variant gbatek-darkn
says "gbatek-darken"
exits 0 "$DOTCLOCK" cosim -j1 "$scene"
cp "$scene" ./-j1.scene
exits 0 "$DOTCLOCK" render -- -j1.scene

# The reports of a run that was refused say why.
for name in cosim sweep; do
    exits 2 "$DOTCLOCK" "$name" --variant gbatek-darkn --junit refused.xml
    grep -q "unknown variant" refused.xml || die "the report of $name does not give the cause"
done

# Each name must match, even after one that only looks like a scene's.
echo "set16 PRAM 31" >"red[1].scene"
exits 2 "$DOTCLOCK" cosim "$scene" "red[1].scene" --check "RED[1],probe,absent"
says "unknown check"

status=0
"$DOTCLOCK" render "$scene" >/dev/full 2>complaint || status=$?
[ $status = 2 ] || die "a full disk gave status $status"
grep -q "No space left" complaint || die "a full disk was not named"

# An option's value is never lost or empty.
exits 2 "$DOTCLOCK" render "$scene" -o ""
says "--output has an empty name"
exits 2 "$DOTCLOCK" cosim "$scene" --waivers a --waivers b
says "--waivers is given twice"
exits 2 "$DOTCLOCK" cosim "$scene" --json both --junit both
says "two reports cannot share"
green=$SOURCE/vectors/frame/green-swap.scene
exits 0 "$DOTCLOCK" render "$green" --variant no-green-swap --variant gbatek-darken
says "$("$DOTCLOCK" render "$green" --variant no-green-swap)"
lacks "$("$DOTCLOCK" render "$green")"

# An output replaces an earlier one, and never the user's own file.
echo "set16 PRAM 31" | tee red.scene red.gba core.conf >original
exits 2 "$DOTCLOCK" cover --json red.scene "$scene"
says "not an earlier coverage file"
exits 2 "$DOTCLOCK" export red.scene --format gba -o .
says "not an earlier export"
exits 2 "$DOTCLOCK" shrink red.scene -o core.conf
says "not an earlier scene"
for file in red.scene red.gba core.conf; do cmp original $file; done
for _ in first second; do
    exits 0 "$DOTCLOCK" cover --json coverage.json red.scene
    exits 0 "$DOTCLOCK" export red.scene --format gba -o roms
done
