#!/bin/bash
# A baseline excuses what it has, and nothing new or worse.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c
known=("a FAIL frame dark 10" "b UNSETTLED raster open 3")
stored=$SOURCE/tests/report/baseline-v1.json
against() {
    local status=$1
    shift
    core "$@"
    exits "$status" cosim s --baseline "$stored"
}

against 0 "${known[@]}"
says "KNOWN  a" "1 passed, 0 failed, 2 known"
against 0 "a FAIL frame dark 9" "${known[1]}"
against 1 "a FAIL frame dark 11" "${known[1]}"
says "worse than the baseline"
against 1 "${known[0]}" "b FAIL raster open 3"
against 1 "a FAIL frame other 1" "${known[1]}"
says "new since the baseline"
against 1 "${known[@]}" "c FAIL frame dark 1"
against 0 "${known[1]}"
says "fixed since the baseline (frame): a"
against 2 "a ERROR frame dark 10" "${known[1]}"

# Checking less is not an improvement.
against 1 "a SKIP frame no-pin" "${known[1]}"
says "no longer checked: a"
core "${known[@]}" "c SKIP wait above-level"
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
