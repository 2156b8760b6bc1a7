#!/bin/bash
# Users' names and a core's messages stay text in every report and command.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

# shellcheck disable=SC2016
names=('two words' "it's" 'a "quote"' '<script>alert(1)' 'a&b ]]> %s' '$(touch pwned)' '-dash'
    'back\slash' 'größe' $'new\nline' $'esc\033[2J' $'latin\xE9')
scenes "${names[@]}"
core '* FAIL frame <b>&cause 1 "<img src=x> \001 \377\nsecond line"' "* plot"
folder=$'o <u>t\xE9'
exits 1 cosim s -o "$folder" --verbose
lacks $'\033'
says "   second line"
output | iconv -f UTF-8 -t UTF-8 >/dev/null

xmllint --noout "$folder/junit.xml"
is ${#names[@]} "$(jq '.results | length' "$folder/report.json")"
for name in "${names[@]:0:9}" 'new\x0Aline' 'latin\xE9'; do
    index=$(jq --arg name "$name" '[.results[].name] | index($name) + 1' "$folder/report.json")
    is "$name" "$(xmllint --xpath "string(//testcase[$index]/@name)" "$folder/junit.xml")"
done

page=$folder/report.html
iconv -f UTF-8 -t UTF-8 "$page" >/dev/null
is 1 "$(grep -c '<script' "$page")"
is 0 "$(grep -cE '<img src=x|<u>|<b>&cause|<cycle>' "$page")"
grep -qF '&lt;script&gt;alert(1)' "$page"
grep -qF 'src="data:image/png' "$page"

# Each printed command, given to a shell, runs its own scene.
dotclock() {
    "$SCRIPTED" "$@" --json again.json
}
mapfile -t commands < <(output | sed -n 's/^ *again: //p')
for command in "${commands[@]}"; do
    exits 1 eval "$command"
    jq -r '.results[].name' again.json
done | sort >repeated
is "$(jq -r '.results[].name' "$folder/report.json" | sort)" "$(cat repeated)"
[ ! -e pwned ] || die "a name was run as a command"
mv s/-dash.scene .
exits 1 cosim -- -dash.scene
says "again: dotclock cosim ./-dash.scene"

exits 0 cosim s --baseline "$folder/report.json" --shard 1/2
