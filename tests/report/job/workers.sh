#!/bin/bash
# Workers: chaining, deaths, --fail-fast and the progress line.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

workers() {
    cut -d' ' -f2 ran | sort -u | wc -l
}

scenes a b c d e f
for jobs in 1 2 3; do
    : >ran
    exits 0 cosim s -j "$jobs"
    is "a b c d e f" "$(ran)"
    is "$jobs" "$(workers)"
done
: >ran
exits 0 cosim s
is "$(($(nproc) < 6 ? $(nproc) : 6))" "$(workers)"

# The order of the report is that of the scenes, though the longest starts first.
echo "frames 9" >s/e.scene
core "b crash" "d exit" "e FAIL frame wrong 3"
for jobs in 1 4; do
    exits 2 cosim s -j "$jobs" -o out
    is "a=PASS b=ERROR c=PASS d=ERROR e=FAIL f=PASS" "$(outcomes out/report.json)"
    says "the worker that ran it was killed by a signal" "the worker that ran it exited with" \
        "again: dotclock cosim s/b.scene --dut core"
done

# Only a failure that counts stops the run.
core "a FAIL cycle above 1" "b FAIL frame waived 1" "d FAIL frame wrong 1"
echo "cause=waived reason=known" >waivers
: >ran
exits 1 cosim s -j 1 --fail-fast --level frame --waivers waivers -o out
is "a b c d" "$(ran)"
says "INCOMPLETE: 2 scenes not run"
is false "$(jq .complete out/report.json)"

core
exits 0 cosim s
lacks $'\033'
export SCRIPTED
# shellcheck disable=SC2016
TERM=xterm exits 0 script -qec '"$SCRIPTED" cosim --dut core s' /dev/null </dev/null
says "] 0/6 scenes" $'\033[32m'
