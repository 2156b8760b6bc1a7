#!/bin/bash
# A baseline excuses the outputs that were wrong with the same values, and nothing else.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

stored=baseline.json
against() {
    local status=$1
    shift
    core "$@"
    exits "$status" cosim s --baseline "$stored"
}
record() {
    core "$@"
    cosim s --json "$stored" >/dev/null || [ $? = 1 ]
}

scenes a b c
known=("a FAIL frame dark 10" "b UNSETTLED raster open 3" "c PASS frame")
record "${known[@]}"
against 0 "${known[@]}"
says "Known from the baseline" "1 passed, 0 failed, 2 known"
against 0 "a FAIL frame other 7" "a from 3" "${known[1]}"
against 1 "a FAIL frame dark 11" "${known[1]}"
says "It has changed since the baseline"
against 1 "a FAIL frame dark 1" "a from 10" "${known[1]}"
against 1 "a FAIL frame dark 10" "a value 1" "${known[1]}"
against 1 "a FAIL frame dark" "${known[1]}"
against 1 "${known[0]}" "b FAIL raster open 3"
against 1 "${known[@]::2}" "c FAIL frame dark 1"
says "It is new since the baseline"
against 1 "${known[@]::2}" "c UNSETTLED frame open 1"
says "0 passed, 1 failed, 2 known"
against 0 "${known[1]}"
says "fixed since the baseline: a (frame)"
against 2 "a ERROR frame dark 10" "${known[1]}"

# Checking less is not an improvement.
against 1 "a SKIP frame no-pin" "${known[1]}"
says "no longer checked: a"
core "${known[@]::2}" "c SKIP wait above-level"
exits 1 cosim s --baseline "$stored"
exits 0 cosim s --baseline "$stored" --level raster
core "${known[@]}"
exits 1 cosim s/a.scene s/b.scene --baseline "$stored"
says "no longer checked: c"
exits 0 cosim s --shard 1/2 --baseline "$stored"

exits 1 cosim s -o out
{ printf '\xEF\xBB\xBF' && jq -S . out/report.json | sed 's/$/\r/'; } >edited.json
exits 0 cosim s --baseline edited.json --strict
exits 2 cosim s --baseline out/report.json -o out
says "overwrite its own baseline"

refused() {
    jq "$1" "$stored" >bad.json
    exits 2 cosim s --baseline bad.json
    says "bad.json" "$2"
}
refused '.version = 2' "format version 2"
refused '.complete = false' "incomplete"
refused '.command = "sweep"' "report of sweep"
refused '.results[1].findings[0].level = 3' "results[1]"
refused 'del(.results)' "results"
refused 'del(.format)' "not a JSON report"
refused '[.]' "bad.json:1: "
refused '., .' "more after its end"
exits 2 cosim s --baseline /dev/zero
head -c -20 "$stored" >cut.json
exits 2 cosim s --baseline cut.json
says "not a whole JSON file"
jq '.results[0].findings[0].wrong |= .[:-8]' "$stored" >damaged.json
exits 1 cosim s --baseline damaged.json

# A whole wrong frame of one colour is listed in a few bytes. Noise is not, and must stay the same.
record "a FAIL frame black 38400" "b FAIL frame noise 38400" "b noise"
[ "$(wc -c <"$stored")" -lt 5000 ] || die "the baseline is large"
against 0 "a FAIL frame black 38399" "b FAIL frame noise 38400" "b noise"
against 1 "b FAIL frame noise 38400" "b noise" "b value 1"
says "too many wrong outputs to list"

# Each check is held to its own past.
rm -r s
ladder
record "tiles FAIL bank wrong 4"
against 0 "tiles FAIL bank wrong 4"
against 1 "tiles FAIL flip-bg0 wrong 4"
says "fixed since the baseline: bank"
against 1 "tiles FAIL bank wrong 4" "tiles UNSETTLED flip-bg0 open 1"
against 1 "tiles FAIL bank wrong 4" "tiles UNSETTLED frame open 1"
against 1 "tiles FAIL bank wrong 4" "tiles SKIP flip-bg1 no-pin"
says "no longer checked: flip-bg1"
exits 0 cosim s --check bank --baseline "$stored"
exits 1 cosim s --check 'flip*' --baseline "$stored"
sed -i 's/flip-bg1/renamed/' s/tiles.scene
against 1 "tiles FAIL bank wrong 4"
says "no longer checked: flip-bg1"

# dotclock 0.1.0 wrote this of its example core. Only some of its causes tell the wrong values.
rm -r s
stored=$SOURCE/tests/report/baseline-0.1.0.json
scenes plain green-swap palette
late=("* FAIL status edge:hblank-rise:+2 228" "plain PASS frame" "palette PASS wait")
swap="green-swap FAIL frame variant:no-green-swap"
against 0 "${late[@]}" "$swap 29182" "palette PASS midline"
says "3 known" "write a new one"
against 1 "${late[@]}" "$swap 29183" "palette PASS midline"
against 1 "${late[@]/+2/+3}" "$swap 9" "palette PASS midline"
against 1 "${late[@]}" "$swap 9" "palette FAIL midline timing:PRAM 1"
says "The baseline cannot show"
