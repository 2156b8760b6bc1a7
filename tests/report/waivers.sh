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
refused 'level=frame reason=all' "needs check=, rule=, cause= or scene="
refused 'cause=late reason=two words' "expected KEY=VALUE"
refused 'cause=late reason="open' "not closed"
refused 'cuase=late reason=x' "unknown key"
refused 'cause=a cause=b reason=x' "given twice"
refused 'cause=a level=pixel reason=x' "unknown level"
refused 'rule=text-tlie reason=x' "did you mean text-tile?"
refused 'version 2' "version 1"
exits 2 cosim s --waivers absent

core "a ERROR frame hang"
waived 2 'scene=* reason="a broken run is no mismatch"'

# A file that dotclock 0.1.0 took, for its example core.
rm -r s
scenes plain green-swap palette
core "* FAIL status edge:hblank-rise:+2 228" "green-swap FAIL frame variant:no-green-swap 9" \
    "palette FAIL midline timing:PRAM 9"
exits 0 cosim s --waivers "$SOURCE/tests/report/waivers-0.1.0.txt"
says "0 passed, 0 failed, 3 waived"

# A waived check covers its echoes and what it blocks, but not the others of its rule.
rm -r s report.json*
ladder
core "tiles FAIL "{flip-bg0,flip-bg1,bank}" wrong 4" "sprites FAIL sprite-behind wrong 2"
leads() {
    jq -r ".$1 | map([.check] + .echoes + .related + .blocked | join(\"+\")) | join(\" \")" report.json
}
waived 1 'check=FLIP-BG0 reason=later'
says "5 of 9 checks pass. 1 fault. 3 are waived." "flip-bg0 and 2 more: waived: later"
is bank "$(leads faults)"
is flip-bg0+flip-bg1+sprite-behind "$(leads waived)"
exits 1 cosim s --waivers waivers --junit junit.xml
is "WAIVED: blocked by flip-bg0, waived: later (waivers:1)" \
    "$(xmllint --xpath 'string(//testcase[@name="sprite-behind"]/skipped/@message)' junit.xml)"
waived 0 'rule=text-tile reason=later'
says "5 passed, 0 failed, 4 waived"
waived 1 'check=flip-bg1 reason=later' 'check=sprite-behind reason=later'
is flip-bg0+bank "$(leads faults)"
waived 1 'rule=sprite-* reason=later'
is flip-bg0+flip-bg1+bank "$(leads faults)"

# The check that leads once the first is waived covers what it blocks too.
check windows banked window-order "A window hides a tile of any bank" "needs bank"
echo "windows FAIL banked wrong 1" >>core
waived 0 'check=flip-bg0 reason=later' 'check=bank reason=later'

# --fail-fast goes on past what a waiver will cover, and --check makes no waiver stale.
exits 0 cosim s/{tiles,sprites,windows}.scene -j 1 --fail-fast --waivers waivers
exits 0 cosim s --check bank --waivers waivers
lacks stale

# Anything can spoil a net, so a waiver reaches one only if it has the waived check's own cause.
scenes noisy
check noisy noise text-tile "Noise is drawn" "needs all"
check noisy more-noise text-tile "More noise is drawn" "needs all"
explained=("tiles FAIL bank as-if 4" "tiles explain same" "noisy FAIL noise as-if 9" "noisy explain same")
core "${explained[@]}"
waived 0 'check=bank reason=later'
core "${explained[@]}" "noisy FAIL more-noise odd 9" "game FAIL frame odd 9" "sprites FAIL frame odd 9"
waived 1 'check=bank reason=later'
is bank+noise "$(leads waived)"
is more-noise+game+sprites "$(leads faults)"
says "It may come from a waived fault"
cp report.json baseline.json
exits 0 cosim s --waivers waivers --baseline baseline.json
waived 0 'check=bank reason=later' 'cause=odd reason=later'

# A waiver of one cause leaves another in the same check.
core "tiles FAIL bank "{as-if,odd}" 4"
waived 1 'check=bank cause=as-if reason=later'

# Two checks do not have one fault just because they differ under the same open rule.
core "tiles UNSETTLED bank open 4" "sprites UNSETTLED sprite open 4" "[ts]* rule sprite-invalid"
waived 0 'check=bank reason=later'
is sprite "$(leads open)"
exits 1 cosim s --waivers waivers --strict
waived 0 'rule=sprite-invalid reason=later'
exits 0 cosim s --waivers waivers --strict
