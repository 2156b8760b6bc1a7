#!/bin/bash
# A full disk, a closed pipe, and outputs that must not be written.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c
for format in json junit html; do
    exits 2 cosim s "--$format" /dev/full
    says "/dev/full: cannot write: No space left" "3 passed"
done
full_output() {
    cosim s >/dev/full
}
exits 2 full_output
says "standard output: cannot write"

# limited KILOBYTES ARGUMENT...: the limit is on files, so the output goes through a pipe.
limited() {
    (ulimit -f "$1" && shift && cosim "$@" 2>&1) | cat
}
exits 2 limited 4 s -o out
says "out/report.html: cannot write"
[ ! -e out/report.html ] || die "half a page was left"
is "" "$(find out -name '.dotclock-*')"

exits 2 limited 2 --seeds 1-50 -o small --html /dev/null
says "unfinished-" "cannot write" "INCOMPLETE"
exits 0 cosim --seeds 1-50 -o small --resume
says "50 passed"

# The reader is gone before the run starts, and the files are whole all the same.
exec {pipe}> >(true)
wait $!
closed_pipe() {
    env --default-signal "$SCRIPTED" cosim --dut core s -o piped >&"$pipe"
}
exits 141 closed_pipe
is "junit.xml report.html report.json" "$(find piped -type f -printf '%f\n' | sort | paste -sd' ')"
is true "$(jq .complete piped/report.json)"

: >ran
exits 2 cosim s --json s/a.scene
says "not an earlier report"
is "frames 1" "$(cat s/a.scene)"
exits 2 cosim s --html s
exits 2 cosim s -o core
says "core/report.json: cannot write"
exits 2 cosim s -o ""
is "" "$(ran)"

# A pass needs no folder.
rm -r out
touch out
exits 0 cosim s
