#!/bin/bash
# A run that is stopped leaves nothing running and keeps what it finished.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c d
core "a FAIL frame wrong 5" "c hang stuck"
exits 1 cosim s -o whole

for ending in INT:130 TERM:143 HUP:129 KILL:137; do
    cp -r whole out
    stop_hung "${ending%:*}" "${ending#*:}" s -j 1 -o out
    is "" "$(find out -name '.dotclock-*' -o -name fail.fst)"
    if [ "$ending" != KILL:137 ]; then says "interrupted" "INCOMPLETE: 2 scenes not run"; fi
    is "false 2" "$(jq -r '"\(.complete) \(.status)"' out/report.json)"
    is 1 "$(xmllint --xpath 'count(//error)' out/junit.xml)"
    printf '\n{"name": "c", "feat' >>out/unfinished-*.jsonl
    : >ran
    exits 1 cosim s -o out --resume
    is "c d" "$(ran)"
    says "resumed: 2 of 4" "out/a/diff.png"
    is "$(outcomes whole/report.json)" "$(outcomes out/report.json)"
    cmp whole/a/diff.png out/a/diff.png
    is "a junit.xml report.html report.json" "$(cd out && echo *)"
    rm -r out
done

# Without -o too, and another run in between does no harm.
stop_hung INT 130 s -j 1
exits 0 cosim s/b.scene
: >ran
exits 1 cosim s --resume
is "c d" "$(ran)"

# reruns SCENES ARGUMENT...: of a finished run, --resume runs just these again.
reruns() {
    local want=$1
    shift
    : >ran
    cosim s -o whole --resume "$@" >/dev/null || true
    is "$want" "$(ran)"
}
reruns ""
echo "# a comment" >>s/a.scene
echo "frames 2" >s/b.scene
reruns b
reruns "a b c d" --variant no-green-swap
reruns "a b c d"
reruns "a b c d" --level frame
core "d ERROR frame hang"
reruns "a b c d" --level frame
reruns d --level frame
