#!/bin/bash
# Coverage joins the results in the one report.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

for i in 1 2; do
    exits 0 cosim --seeds 1-4 --shard "$i/2" -o "parts/$i"
    exits 0 "$SCRIPTED" cover --seeds 1-4 --shard "$i/2" --json "parts/$i/coverage.json"
done
exits 0 "$SCRIPTED" cover --seeds 1-4 --json whole.json
exits 0 merge parts/*/coverage.json --json alone.json
total=$(output | head -1)
is "$(jq -S . whole.json)" "$(jq -S . alone.json)"

exits 0 merge parts -o merged
says "$total" "4 passed, 0 failed"
cmp alone.json merged/coverage.json
for file in report.html report.json junit.xml; do grep -qF "$total" "merged/$file"; done

lacks MISSED
grep -q MISSED merged/report.html

exits 1 merge parts --require 100 -v
says "FAIL  coverage" MISSED
exits 2 merge parts/*/report.json --require 1
says "no input has any"
rm parts/2/coverage.json
exits 2 merge parts -o merged
says "ERROR  coverage"
[ ! -e merged/coverage.json ] || die "the last merge's coverage was left"

# Only the coverage of what ran counts.
scenes still
echo "level wait" >s/late.scene
exits 0 cosim s --level frame -o run/1
for other in --seeds=1 s; do
    exits 0 "$SCRIPTED" cover "$other" --json run/1/coverage.json
    exits 2 merge run --require 1
    says "other scenes than cosim ran"
done
exits 0 "$SCRIPTED" cover s --level frame --json run/1/coverage.json
exits 0 merge run --require 1 -o run

# Coverage alone is no pass for a run whose shards broke, or never began.
exits 2 "$SCRIPTED" cosim --dut absent s -o run/1
exits 2 merge run/*/*.json --require 1
rm run/1/report.json
exits 2 merge run --require 1 -o run
says "no report of cosim"
is 2 "$(jq .status run/report.json)"
exits 2 merge run/1/coverage.json --strict

# Nor does the file of an earlier cover outlive one that breaks, or measures nothing.
exits 2 "$SCRIPTED" cover s/late.scene --level frame --json run/1/coverage.json
says "nothing was measured"
[ ! -e run/1/coverage.json ] || die "the last coverage was left"
