#!/bin/bash
# No earlier report passes for that of a run which broke, and no such run loses a baseline.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c
core "b hang stuck" "c FAIL frame wrong 1"
echo "cause=wrong reason=later" >waivers
echo nonsense >bad
files=(--waivers waivers -o out --json baseline.json)

# supersedes COMMAND...: after a green run, this one leaves nothing green but the baseline.
supersedes() {
    exits 0 cosim s "${files[@]}"
    is "baseline.json" "$(echo baseline.json*)"
    exits 0 merge baseline.json --waivers waivers
    cp baseline.json before
    "$@"
    cmp before baseline.json
    exits 0 cosim s --baseline baseline.json
    exits 2 merge baseline.json --waivers waivers
    says "out of date" baseline.json.unfinished
    is 1 "$(xmllint --xpath 'count(//error | //failure)' out/junit.xml)"
    grep -qE '<title>(ERROR|FAIL)' out/report.html
}
supersedes exits 2 "$SCRIPTED" cosim --dut absent s "${files[@]}"
grep -q 'error message=".*absent' out/junit.xml
supersedes exits 2 cosim s bad "${files[@]}"
supersedes exits 2 cosim s "${files[@]}" --variant none
supersedes exits 2 cosim s "${files[@]}" --baseline bad
supersedes exits 2 cosim s "${files[@]}" --level wait
supersedes stop_hung KILL 137 s -j 1 "${files[@]}"
supersedes stop_hung INT 130 s -j 1 "${files[@]}"
supersedes exits 1 cosim s/{c,a}.scene -j 1 --fail-fast "${files[@]:2}"
echo "a crash" | cat core - >crashing
supersedes exits 2 "$SCRIPTED" cosim --dut crashing s "${files[@]}"

# A complete run replaces it even if it fails, and a copy of the user's stays.
cp baseline.json baseline.json.old
exits 1 cosim s --json baseline.json
is "1 baseline.json baseline.json.old" "$(jq .status baseline.json) $(echo baseline.json*)"

# In a folder, report.json is always the newest. --resume gets past a build that broke.
exits 1 cosim s -o folder
for _ in 1 2; do exits 2 "$SCRIPTED" cosim --dut absent s -o folder --resume; done
is "2 1" "$(jq .status folder/report.json{,.old} | paste -sd' ')"
exits 2 merge folder
says "its run broke"
exits 0 cosim s --baseline folder/report.json.old
: >ran
exits 1 cosim s -o folder --resume
is "" "$(ran)"
is "c junit.xml report.html report.json" "$(cd folder && echo *)"

# One report that cannot be written does not keep the others green.
exits 0 cosim s/a.scene -o folder
exits 2 cosim s/a.scene -o folder --json bad
is nonsense "$(cat bad)"
grep -q '<error' folder/junit.xml

# The scene's own folder is where its pictures would go.
mkdir -p t/blend
cp s/c.scene t/blend/scene.txt
echo mine >t/blend/expected.png
exits 0 cosim t/blend -o t
is mine "$(cat t/blend/expected.png)"
