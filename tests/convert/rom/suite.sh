#!/bin/bash
# The suite's ROM on the test machine. $1 is play-rom, and $2 mgba-screen if that was built.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
play() {
    exits 0 "$PLAY" "$@" rom/dotclock.gba "$SOURCE/vectors" "$SOURCE/vectors/probes"
}
PLAY=$1

exits 0 "$DOTCLOCK" export --format gba -o rom
read -r held checks < <(output | sed -n 's/.*holds \([0-9]*\) of the \([0-9]*\) checks.*/\1 \2/p')
[ $((100 * held)) -ge $((90 * checks)) ] || die "it holds only $held of $checks checks"
lacks "Left out probe"
rules=$(grep "'O'" "$SOURCE/sim/scene/rules.def" | cut -d '"' -f 2)
for rule in ${rules:?}; do
    grep -qs "^check probe-[a-z-]* $rule " "$SOURCE"/vectors/probes/*.scene || die "$rule has no probe"
    grep -q "\`$rule\`" "$SOURCE/docs/cartridge.md" || die "docs/cartridge.md lacks $rule"
done

# With no key pressed, every check that judges itself passes.
play --phase 155239 --until-verdicts
says " 0 astray" "DONE PASS" "OPEN 0000 FAIL 0000 LATE 0000"
lacks ----
passed=$(output | grep -v probe- | grep -c ^PASS)
[ "$passed" -ge 140 ] || die "only $passed checks passed"
says "DONE PASS $(printf %04d "$passed")"

# Key Down goes through the probes' pictures, and on through the others. Some scenes have two.
scenes=$(find "$SOURCE/vectors" -name '*.scene' | wc -l)
play --phase 3 --keys "DDA$(printf 'R%.0s' {1..5})$(printf 'D%.0s' $(seq $((scenes + 10))))"
says " 0 astray" " 0 wrong"
shown=$(output | sed -n 's/.*pictures: \([0-9]*\) right.*/\1/p')
[ "$shown" -ge 200 ] || die "only $shown pictures were shown"

# mGBA draws the menu as the model does.
if [ $# -gt 1 ]; then
    play --frames 30 --hashes
    menu=$(output | awk '$2 == 29 { print $3 }')
    play --frames 30 --hashes --keys D
    lacks "frame 29 $menu"
    exits 0 "$2" rom/dotclock.gba 30
    says "$menu"
fi
