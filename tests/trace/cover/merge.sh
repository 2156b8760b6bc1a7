#!/bin/bash
# The coverage of shards adds up to that of one run, and only a whole set of them does.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 "$DOTCLOCK" cover --seeds 1-5 --json whole.json
total=$(output | tail -n 1)
for i in 1 2 3; do
    exits 0 "$DOTCLOCK" cover --seeds 1-5 --shard $i/3 --json $i.json
    says "(shard $i/3)"
done
exits 0 "$DOTCLOCK" merge 3.json 1.json 2.json --json merged.json
says "$total"
cmp whole.json merged.json
exits 1 "$DOTCLOCK" merge 1.json 2.json 3.json --require 100

# A file of 0.1.0 opens with all of its hits, though it lacks the newer points.
old=$SOURCE/tests/trace/cover/coverage-0.1.0.json
exits 0 "$DOTCLOCK" merge "$old" --json reopened.json
reached() { jq -c '[.points[] | select(.hits > 0)]' "$1"; }
[ "$(reached "$old")" = "$(reached reopened.json)" ] || die "hits were lost"
says "$(jq .reached "$old") of" "MISSED text-stale/seen/4bpp"

refuses() {
    local text=$1
    shift
    exits 2 "$DOTCLOCK" merge "$@" --json refused.json
    says "$text"
    [ ! -e refused.json ] || die "merging $* left a file"
}
refuses "1 of 3 shards is missing: 2/3" 1.json 3.json
refuses "shard 1/3 is given twice" 1.json 2.json 3.json 1.json
exits 0 "$DOTCLOCK" cover --seeds 2-6 --shard 2/3 --json other.json
refuses "other.json: this is from another run" 1.json other.json 3.json
head -c 5000 2.json >cut.json
refuses "cut.json:" 1.json cut.json 3.json
sed 's/"version": 1/"version": 2/' 2.json >newer.json
refuses "newer.json: another version" 1.json newer.json 3.json
sed 's|time-line/wrap|time-line/other|' 2.json >renamed.json
refuses "renamed.json: its points are not those" 1.json renamed.json 3.json
sed 's/"shard": 2/"shard": 4/' 2.json >beyond.json
refuses "beyond.json: its shard or its totals are damaged" 1.json beyond.json 3.json
