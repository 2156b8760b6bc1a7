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
output | sed 's/ in [0-9.]* s$//' | diff -u "$SOURCE/tests/report/terminal.txt" -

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
grep -qF 'value="all:midline" aria-pressed="false">0/2 <small>(2 FAIL)' out/report.html
grep -qF 'data-cells=" text:midline sprites:midline all:midline"' out/report.html
is 1 "$(grep -c '<svg class="plot"' out/report.html)"
is "" "$(grep -oE '(src|href)="[^"]*|url\(|@import' out/report.html | grep -v '="data:')"

exits 1 cosim s --verbose
says "first in b" "first in c"

# Many causes are listed again at the end, and what does not fail then takes one line.
cp core few
core "a FAIL "{frame\ one,raster\ two,midline\ three,cycle\ four}" 1" "[bc] FAIL wait five 7" \
    "d UNSETTLED frame open 1"
exits 1 cosim s
says "The 5 causes of failure" "2x  wait     7 pixels differ" "UNSETTLED  d"
lacks "first in d"
lacks "pictures out/b"
mv few core

# The status follows the level and those below it.
exits 0 cosim s --level status
says "Above level status, and so not counted"
exits 1 cosim s --level midline
exits 1 cosim s --level raster --strict
exits 0 cosim s --level frame --strict

# What was not checked is never a pass.
exits 2 cosim s --level wait
says "nothing could be checked at level wait"
exits 2 cosim s --level cycle
core "* PASS cycle" "* SKIP cycle no-pins"
exits 2 cosim s --level cycle --json part.json
is SKIP "$(jq -r .score_card.all.cycle.worst part.json)"
core "* SKIP frame no-pin"
exits 2 cosim s
says "nothing could be checked at any level" "0 passed"
core "a ERROR cycle hang"
exits 2 cosim s --level frame
