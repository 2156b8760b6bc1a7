#!/usr/bin/env bash
# Every hardware rule is named in a comment in the RTL.
source "$SOURCE/tests/lib.sh"

grep -oP '^RULE\(\w+, "\K[^"]+' "$SOURCE/sim/scene/rules.def" >rules
grep -ohP '//.*' "$SOURCE"/rtl/*.sv | grep -oP '[a-z]+(-[a-z]+)+' >named
missing=$(grep -vxFf named rules) || true
[ -z "$missing" ] || die "the RTL does not name: $missing"
