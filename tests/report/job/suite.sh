#!/bin/bash
# Which scenes run, under which names, and what is refused before any does.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c
echo quick >>s/b.scene
: >ran
exits 0 cosim s s/a.scene ./s/a.scene
is "a b c" "$(ran)"
is "3 passed, 0 failed" "$(output | tail -1)"
is "core ran s" "$(echo *)"

: >ran
exits 0 cosim s --quick
is b "$(ran)"
exits 2 cosim s/a.scene --quick
says "none of these scenes is marked"

# Every bad scene is named, and nothing runs.
printf 'frames 1\nnonsense\n' >bad.scene
printf '\n\nframes 0\n' >worse.scene
: >ran
exits 2 cosim s bad.scene worse.scene
says "bad.scene:2: " "worse.scene:3: "
is "" "$(ran)"
exits 2 cosim absent.scene
says "absent.scene: cannot open"

exits 0 cosim <(echo "frames 2")
says "simulated 2 frames"

# More scenes than are kept in memory.
mapfile -t many < <(seq -f many/%g 400)
scenes "${many[@]}"
exits 0 cosim s/many -j 3
says "400 passed"
rm -r s/many

refuses() {
    local message=$1
    shift
    exits 2 cosim "$@"
    says "$message"
}
for jobs in 0 -1 two 513; do refuses "-j takes a number from 1 to 512" s -j "$jobs"; done
for range in 5-4 -3 1- x 1-2-3 ""; do refuses "--seeds takes" --seeds "$range"; done
for part in 0/2 3/2 1 1/0; do refuses "--shard" s --shard "$part"; done
refuses "at most 100,000 scenes" --seeds 0-18446744073709551615
refuses "goes with no SCENE" s --seeds 1
refuses "only with --seeds" s --frames 2
refuses "unknown level" s --level rastr
refuses "unknown variant" s --variant darken
refuses "unknown feature" --seeds 1 --features sprite

# Scenes of one name get a folder each, and none takes a report's name or leaves the output folder.
rm -r s
scenes one/x two/x two/X deep/one/x report.json ..
core "* FAIL frame wrong 1"
exits 1 cosim s s/...scene -o out
is "one-x=FAIL one-x-2=FAIL s-report.json=FAIL two-X=FAIL two-x-2=FAIL ...scene=FAIL" \
    "$(outcomes out/report.json)"
is 6 "$(find out -mindepth 2 -name diff.png | wc -l)"

# A scene that now passes loses its old pictures, and the user's own files stay.
echo mine >out/one-x/notes.txt
echo mine >>out/two-X/expected.png
core
exits 0 cosim s s/...scene -o out
is "out/one-x/notes.txt out/two-X/expected.png" "$(echo out/*/*)"

# A failing seed is saved as the scene that `random` makes, and its command repeats it.
core "seed-8 FAIL raster wrong 1"
exits 1 cosim --seeds 7-9 --level raster --features text --frames 2 -o seeds
is "seed-7=PASS seed-8=FAIL seed-9=PASS" "$(outcomes seeds/report.json)"
says "look:  dotclock waves seeds/seed-8/seed-8.scene --dut core --open" \
    "again: dotclock cosim --seeds 8 --features text --frames 2 --level raster --dut core"
"$DOTCLOCK" random --seed 8 --level raster --features text --frames 2 -o made >/dev/null
cmp made/seed-8.scene seeds/seed-8/seed-8.scene
exits 0 cosim --seeds 18446744073709551614-18446744073709551615
says "2 passed"
