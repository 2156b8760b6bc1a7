#!/bin/bash
# The list of faults in each form, --check and --failed.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

ladder
check windows timed bus-wait "An access waits" "needs backdrop"
windows=('windows FAIL obj-window-off as-if 64 "At (40,40) it shows the backdrop, not BG0."'
    'windows explain "It behaves exactly as if DISPCNT bit 15 were set."'
    'game FAIL frame as-if 9' 'game explain "It behaves exactly as if DISPCNT bit 15 were set."')
core "${windows[@]}" 'tiles FAIL flip-bg0 wrong 64 "At (0,0) it shows the tile unflipped."' \
    "tiles FAIL "{flip-bg1,bank}" wrong 8" "sprites FAIL sprite-behind wrong 3" \
    "sprites UNSETTLED sprite open 2" "sprites rule sprite-invalid" \
    'windows SKIP timed no-pins 0 "the adapter lacks bus_ready"'

exits 1 cosim s -o out
output | sed 's/ in [0-9.]* s$//' | diff -u "$SOURCE/tests/report/terminal.txt" -
is '["window-order","E",["game"],[],[]] ["text-tile","E",["flip-bg1"],["bank"],["sprite-behind"]]' \
    "$(jq -c '.faults[] | [.rule, .grade, .echoes, .related, .blocked]' out/report.json | paste -sd' ')"
is "sprite-invalid" "$(jq -r '.open[].rule' out/report.json)"
xpath() {
    xmllint --xpath "$1" out/junit.xml
}
is "10 5 3" "$(xpath 'concat(//@tests, " ", //@failures, " ", //@skipped)')"
is "10 5 3" "$(xpath 'concat(count(//testcase), " ", count(//failure), " ", count(//skipped))')"
is "BLOCKED: it waits on fault 2, flip-bg0" \
    "$(xpath 'string(//testcase[@name="sprite-behind"]/skipped/@message)')"
for text in "2 of 9 checks pass. 2 faults" "BG0 flips a tile." "rule text-tile, grade E" \
    "--check flip-bg0 --open"; do
    for file in junit.xml report.html; do grep -qF -- "$text" "out/$file" || die "$file: $text"; done
done
is "" "$(grep -F '&lt;' out/report.html)"
exits 1 cosim s -v
says "1 check waits on it: sprite-behind" "+ BG1 flips a tile." "cause: as-if"
exits 1 cosim s --strict --variant no-green-swap --json strict.json
is "window-order text-tile sprite-invalid" "$(jq -r '.faults | map(.rule) | join(" ")' strict.json)"
says "again: dotclock cosim s/tiles.scene --dut core --variant no-green-swap --check flip-bg0 --strict"

# What differs outside the checks is no check. It counts as a failure if nothing else explains it.
cp core before
core "${windows[@]}" "tiles FAIL frame as-if 1" "tiles explain same" "sprites FAIL status odd 1"
exits 1 cosim s
says "8 of 10 checks pass. 2 faults. 1 scene differs outside the checks." "8 passed, 3 failed"
mv before core

# judged STATUS SCENES CHECKS ARGUMENT...: just these scenes run, and just these checks count.
judged() {
    : >ran
    exits "$1" cosim "${@:4}" -o out
    is "$2" "$(ran)"
    is "$3" "$(xpath '//testcase/@name' | cut -d'"' -f2 | sort | paste -sd' ')"
}
judged 0 tiles tile s --check TILE
judged 1 "game tiles" "bank flip-bg0 flip-bg1 game" s --check 'flip-*, bank' --check game
judged 0 tiles tile s --check tile --level cycle
exits 2 cosim s --check tile,obj-windw-off
says "unknown check 'obj-windw-off'; did you mean obj-window-off?"
exits 2 cosim s --check timed
says "nothing could be checked at any level: the adapter lacks bus_ready"
for bad in --check= "--check=tile --quick" "--failed --check=tile" --failed; do
    # shellcheck disable=SC2086
    exits 2 cosim s $bad
done

# Only the art of the scene that is wanted is painted, so this bad formula goes unseen.
echo "paint16 VRAM 1 1 1 / x" >>s/sprites.scene
exits 0 cosim s --check tile
exits 2 cosim s --check sprite
sed -i '$d' s/sprites.scene

# --failed shrinks as faults are fixed, and a run of some checks leaves the rest of the list.
exits 1 cosim s
judged 1 "game sprites tiles windows" "bank flip-bg0 flip-bg1 game obj-window-off sprite-behind" --failed
core "${windows[@]}"
exits 0 cosim s --check flip-bg1,sprite
judged 1 "game sprites tiles windows" "bank flip-bg0 game obj-window-off sprite-behind" --failed
judged 1 "game windows" "game obj-window-off" --failed
(cd s && exits 1 "$SCRIPTED" cosim --dut ../core --failed)
says "again: dotclock cosim windows.scene"
cp core other
exits 2 "$SCRIPTED" cosim --dut other --failed
says "no failure is recorded for other"
core "seed-8 FAIL raster wrong 1"
exits 1 cosim --seeds 7-9 --level raster --features text
judged 1 seed-8 seed-8 --failed
says "again: dotclock cosim --seeds 8 --features text --level raster --dut core"
core
judged 0 seed-8 seed-8 --failed
exits 2 cosim --failed

# A dozen faults, each with an explanation, an echo and a check that waits, fit on two screens.
rm -r s
scenes many
: >core
for rule in time-hblank bus-byte enable-delay text-tile affine-wrap bitmap-format sprite-box \
    sprite-budget window-order mosaic-bg blend-semi green-swap; do
    sentence="A sentence that is about as long as those of the shipped checks are"
    check many "$rule" "$rule" "$sentence"
    check many "$rule-echo" "$rule" "$sentence"
    check many "$rule-next" "$rule" "$sentence" "needs $rule"
    printf 'many %s\n' "FAIL $rule-next wrong 1" \
        {"FAIL $rule $rule 1 \"At (40,40) it shows the backdrop, not BG0, as do 63 more pixels.\"",'explain "It behaves exactly as if DISPCNT bit 15 were set."',"FAIL $rule-echo $rule 1","explain same"} >>core
done
exits 1 cosim s
says "12 faults; 12 checks wait on them" "most needed     fault 1 holds up 1, fault 2"
[ "$(output | fold -w 100 | wc -l)" -le 100 ] || die "too long:"$'\n'"$(output)"
