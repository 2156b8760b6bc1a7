#!/bin/bash
# Waivers: what they cover, stale ones, and files as people save them.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

scenes a b c
core "[ab] FAIL frame variant:dark 4" "b FAIL raster late 9"
waived() {
    local status=$1
    shift
    printf '%s\n' "$@" >waivers
    exits "$status" cosim s --waivers waivers --json report.json
}

waived 1 'cause=variant:* reason="as GBATEK says"'
says "waived: as GBATEK says (waivers:1)"
is "a=WAIVED b=FAIL c=PASS" "$(outcomes report.json)"
waived 1 'scene=b level=raster reason=later'
is "a=FAIL b=FAIL c=PASS" "$(outcomes report.json)"
waived 0 'version 1' 'scene=b reason=later' 'cause=variant:dark reason=x' 'scene=c reason="was slow"'
says "waivers:4: stale waiver" "was slow" "1 passed, 0 failed, 2 waived"
is 1 "$(jq '.remarks | length' report.json)"
exits 0 cosim s --waivers waivers --shard 1/2
lacks stale

clean=('cause=variant:dark reason="see bug #3, café"' 'scene=b level=raster reason=later')
waived 0 "${clean[@]}"
expected=$(jq -c '[.results[].findings]' report.json)
for saved in \
    '\xEF\xBB\xBFcause=variant:dark reason="see bug #3, café"\r\nscene=b level=raster reason=later' \
    '\tcause=variant:dark\treason="see bug #3, café"  # why\n scene=b level=raster reason=later \n\n' \
    'Cause=Variant:Dark REASON="see bug #3, café"\nScene="B" Level=RASTER reason="later"\n' \
    'cause = variant:dark reason = "see bug #3, café"\nscene= b level =raster reason=later\n'; do
    printf '%b' "$saved" >waivers
    exits 0 cosim s --waivers waivers --json report.json
    is "$expected" "$(jq -c '[.results[].findings]' report.json)"
done

refused() {
    waived 2 "# first" "$1"
    says "waivers:2: " "$2"
}
refused 'cause=late' "needs a reason"
refused 'cause=late reason=" "' "reason is empty"
refused 'cause= reason=x' "cause is empty"
refused 'level=frame reason=all' "needs cause=, scene= or both"
refused 'cause=late reason=two words' "expected KEY=VALUE"
refused 'cause=late reason="open' "not closed"
refused 'cuase=late reason=x' "unknown key"
refused 'cause=a cause=b reason=x' "given twice"
refused 'cause=a level=pixel reason=x' "unknown level"
refused 'version 2' "version 1"
exits 2 cosim s --waivers absent

core "a ERROR frame hang"
waived 2 'scene=* reason="a broken run is no mismatch"'
