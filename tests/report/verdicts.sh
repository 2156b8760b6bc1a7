#!/bin/bash
# From findings to the exit status, the score card, the groups and the files.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c d e
echo "features text" | tee -a s/a.scene s/b.scene >/dev/null
echo "features sprites" | tee -a s/c.scene s/d.scene s/e.scene >/dev/null
core "a PASS frame" "a SKIP wait no-pin 0 \"the adapter has no ready pin\"" \
    "[bc] FAIL midline late 12" "b plot" "c PASS status" "d UNSETTLED raster open-rule 2" \
    "e PASS raster"

exits 1 cosim s -o out
says "2 of 5 scenes pass. 1 fault. 1 is open." "1. b differs, and the cause is unknown." \
    "Likewise in 1 other scene: c." "look:  dotclock waves s/b.scene --dut core --open" \
    "1 scene at level wait: the adapter has no ready pin" "nothing fails up to level status"
is unexplained "$(jq -r '.faults[].rule' out/report.json)"
is '{"passed":1,"checked":2,"worst":"UNSETTLED"}' "$(jq -c .score_card.sprites.raster out/report.json)"
is "2 2 1 1" "$(jq -r '"\(.passed) \(.failed) \(.skipped) \(.status)"' out/report.json)"
is b/diff.png "$(jq -r '.results[1].difference' out/report.json)"
xpath() {
    xmllint --xpath "$1" out/junit.xml
}
is "5 2 0 1" "$(xpath 'concat(//@tests, " ", //@failures, " ", //@errors, " ", //@skipped)')"
is "5 2 1" "$(xpath 'concat(count(//testcase), " ", count(//failure), " ", count(//skipped))')"
is "FAIL: 12 pixels differ" "$(xpath 'string(//testcase[@name="c"]/failure/@message)')"

is 6 "$(grep -c 'src="data:image/png' out/report.html)"
grep -qF 'value="all:midline" aria-pressed="false">0 of 2 pass' out/report.html
grep -qF 'data-cells=" text:midline sprites:midline all:midline"' out/report.html
is 1 "$(grep -c '<svg class="plot"' out/report.html)"
is "" "$(grep -oE '(src|href)="[^"]*|url\(|@import' out/report.html | grep -vE '="(data:|#)')"

exits 1 cosim s --verbose
says "first in b" "first in c"

# The status follows the level and those below it.
exits 0 cosim s --level status
says "Above the level asked for, and so not counted"
exits 1 cosim s --level midline
exits 1 cosim s --level raster --strict
exits 0 cosim s --level frame --strict

# What was not checked is never a pass.
exits 2 cosim s --level wait
says "nothing could be checked at level wait: the adapter has no ready pin"
core
exits 2 cosim s --level raster
is "5 passed, 0 failed, 1 error: all passes up to level frame, but nothing could be checked at level raster" \
    "$(output | tail -1)"
exits 2 cosim s --level cycle
core "* PASS cycle" "* SKIP cycle no-pins"
exits 2 cosim s --level cycle --json part.json
is SKIP "$(jq -r .score_card.all.cycle.worst part.json)"
core "* SKIP frame no-pin"
exits 2 cosim s
says "nothing could be checked at any level" "0 passed"
core "a ERROR cycle hang"
exits 2 cosim s --level frame
is "4 passed, 0 failed, 1 error" "$(output | tail -1)"
