#!/bin/bash
# The docs keep up with the rules and the API's example, and their links lead somewhere.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

sed -n "s/^RULE([A-Z_]*, \"\([a-z-]*\)\", '\(.\)'.*/\1 \2/p" "$SOURCE/sim/scene/rules.def" >rules
[ -s rules ] || die "no rules"
sed -n 's/^| .\([a-z-]*\). | \([CEO]\) |.*/\1 \2/p' "$SOURCE/docs/rules.md" | diff rules -
while read -r id grade; do
    [ "$grade" != C ] || grep -q "\`$id\`" "$SOURCE/docs/console.md" || die "console.md lacks $id"
    grep -rqw -- "$id" "$SOURCE/model" || die "the model does not mark $id"
    grep -rqw -- "$id" "$SOURCE/rtl" || die "the RTL does not mark $id"
done <rules

sed -n '/^...c$/,/^```$/p' "$SOURCE/docs/api.md" | grep -v '^```' |
    diff <(cat "$SOURCE"/tests/{install/user/example.c,model/host_example.c}) -

for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
    while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || die "$page links to $link"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
done
