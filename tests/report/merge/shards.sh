#!/bin/bash
# Shards add up to the whole run, and anything less is an ERROR.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

# shards FOLDER N ARGUMENT...
shards() {
    local folder=$1 count=$2 i
    shift 2
    for ((i = 1; i <= count; i++)); do
        cosim "$@" --shard "$i/$count" -o "$folder/$i" >/dev/null || [ $? = 1 ]
    done
}
essence() {
    jq -c '[.status, .complete, .score_card, (.results[] | .name, (.findings[] | del(.notes)))]' "$1"
}

scenes a b c d e
core "b FAIL frame wrong 2" "e FAIL frame wrong 3" "d hang stuck" "c PASS raster" "seed-6 FAIL frame x"
exits 1 cosim s -o whole
for count in 1 7 3; do
    rm -rf parts
    : >ran
    shards parts "$count" s
    is "a b c d e" "$(ran)"
    exits 1 merge parts -o merged
    is "$(essence whole/report.json)" "$(essence merged/report.json)"
done
says "merged 3 of 3 shards" "Likewise in 1 other scene: e"

exits 1 cosim --seeds 3-12 -o whole
shards seeds 4 --seeds 3-12
exits 1 merge seeds/{4,2,3,1}/report.json -o merged
is "$(essence whole/report.json)" "$(essence merged/report.json)"

# Shards can be moved, and merged again into the folder that holds them.
cp -r parts 'odd [*]'
for _ in 1 2; do exits 1 merge 'odd [*]/' -o 'odd [*]'; done
is 6 "$(grep -c 'src="data:image/png' 'odd [*]/report.html')"

echo "cause=wrong reason=later" >waivers
exits 0 merge parts --waivers waivers

broken() {
    local message=$1
    shift
    exits 2 merge "$@" --waivers waivers -o merged
    says "$message"
    is 2 "$(jq .status merged/report.json)"
    xmllint --xpath '//error/@message' merged/junit.xml >/dev/null
}
broken "ERROR  shard 2/3  is missing" parts/{1,3}
lacks stale
exits 2 merge merged/report.json
says "incomplete"
broken "absent: cannot open" parts absent
broken "given twice" parts parts/2
head -c 500 parts/2/report.json >cut.json
broken "not a whole JSON file" parts/{1,3} cut.json

stop_hung TERM 143 s --shard 1/3 -j 1 -o stopped
broken "shard 1/3  is incomplete, with 1 scene not run" stopped parts/{2,3}

stranger() {
    local what=$1
    shift
    cosim "$@" -o stranger >/dev/null || true
    broken "its $what differs" parts/{1,2} stranger
}
stranger "number of shards" s --shard 3/4
stranger --level s --shard 3/3 --level frame
stranger --variant s --shard 3/3 --variant no-green-swap
echo "frames 2" >s/a.scene
stranger "set of scenes" s --shard 3/3
scenes a
core "c PASS raster"
stranger core s --shard 3/3

# A shard may have nothing of the level asked for, but the whole must.
shards raster 3 s --level raster
exits 0 merge raster
shards wait 3 s --level wait
exits 2 merge wait
says "nothing could be checked at level wait"

# Shards that are gone leave the last merge beside where they were.
exits 0 merge raster -o raster
rm -r raster/[123]
exits 2 merge raster
says "an earlier merge"
exits 0 merge raster/report.json

exits 2 merge parts/1 -o parts/1
says "overwrite one of its own inputs"
mkdir empty
exits 2 merge empty
says "empty/report.json: cannot open"
