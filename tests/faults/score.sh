#!/bin/bash
# run.sh counts as README.md says, and refuses a bad batch. A script stands in for dotclock.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

# A core with the fault NAME gets the entries in NAME.says, with --quick only if NAME.quick exists.
cat >dotclock <<'END'
#!/bin/bash
mkdir "$5"
for name in none $(sed -n 's/^run-flags +\(.*\)=1/\1/p' core.conf); do
    if [[ ${6:-} != --quick || -e $BATCHES/$name.quick ]]; then cat "$BATCHES/$name.says"; fi
done | jq -Rn '{faults: [{rule: inputs}]}' >"$5/report.json"
! grep -q rule "$5/report.json"
END
chmod +x dotclock
run=(env "DOTCLOCK=$PWD/dotclock" "BUILD=$PWD" "BATCHES=$PWD" "$SOURCE/tests/faults/run.sh")

# fault NAME RULES
fault() {
    printf '%s\n' "fault $1" "wrong It is." "rules $2" "in ram" "- endmodule" "+ endmodule"
    touch "$1.says" "$1.quick"
    [ "$2" = open ] || echo "${2##* }" >"$1.says"
}
touch none.says
{
    fault a "time-line time-irq" && fault b bus-byte && fault c text-tile
    fault d sprite-box && fault e blend-semi && fault f open
} >1.txt

exits 0 "${run[@]}"
says "Of 5 faults: caught 5, by --quick 5, named 5; 5 entries" "a+b+c+d+e" \
    "Of 5 with others in one core: named 5" "Of 1 readings of open rules: failed 0"

: >a.says
rm b.quick
printf '%s\n' bus-wait text-tile >c.says
echo blend-green >f.says
exits 1 "${run[@]}" 1
says "Of 5 faults: caught 4, by --quick 3, named 3; 5 entries" "one core: named 4" "rules: failed 1"
exits 0 "${run[@]}" d d+e
exits 1 "${run[@]}" --shows a d f
says "DOES NOT SHOW" "shows" "IS FAILED"

echo time-line >none.says
exits 2 "${run[@]}" d
says "the core with no fault fails"
exits 2 "${run[@]}" d+z
says "'d+z' is no batch"

cp 1.txt good
while IFS='|' read -r change message; do
    sed "$change" good >1.txt
    exits 2 "${run[@]}"
    says "$message"
done <<'END'
s/bus-byte/bus-bite/|1.txt:9: one of 'bus-bite' is no rule
s/fault b/fault a/|1.txt:7: 'a' is taken
6d|1.txt:6: a fault is cut short
4d|1.txt:4: '-' cannot come here
5s/endmodule/wire/|a: dotclock_ram.sv has 'wire' more than once
5s/endmodule/absent/|a: dotclock_ram.sv does not have 'absent'
END
