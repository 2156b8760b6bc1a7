#!/bin/bash
# A dump that is cut, late or damaged is never a pass.
# shellcheck disable=SC2016 # VCD keywords.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# refused TEXT FILTER...
refused() {
    "${@:2}" <short.vcd >bad.vcd
    exits 2 check bad.vcd --map short.map
    says "$1"
    lacks '1 passed'
}

size=$(wc -c <short.vcd)
for cut in 0 1 300 $((size / 3)) $((size / 2)) $((size - 4)) $((size - 3)) $((size - 2)) $((size - 1)); do
    refused bad.vcd head -c $cut
done
refused 'truncated: it ends in its header' head -c 40
refused 'the run is cut short: 2498 cycles, where the span asks for 4928' sed '/^#5000$/,$d'
refused 'reset was never seen active' sed "/^1$(code reset)\$/d"
refused 'the dump has a gap' sed 's/^#500$/&\n$dumpoff\n$end/;s/^#600$/&\n$dumpon\n$end/'
refused 'time runs backwards' sed 's/^#500$/#5/'
refused 'up to 64 bits' sed 's/^#500$/#99999999999999999999/'
refused "bad.vcd:$(grep -nx '#500' short.vcd | cut -d: -f1): no \$var declares" sed 's/^#500$/1zz/'
refused 'no logic level' sed 's/^#500$/b012 i0/'
refused "does not fit its variable's width" sed 's/^#500$/b111111111 i0/'
refused 'expected a time or a value change' sed 's/^#500$/Error/'
refused 'has no $end' sed 's/^#500$/$comment/'
refused 'no open $scope' sed '1a$upscope $end'
refused 'extended VCD' sed 's/^\$var wire/$var port/'
refused 'compressed dump must be unpacked' gzip
refused 'over a million characters' head -c 3000000 <(tr '\0' a </dev/zero)
refused 'nest over 1024' awk 'BEGIN { while (i++ < 2000) print "$scope module a $end" }'

# Nothing in a VCD tells a cut at the end of a line from the end of the run.
grep -v span short.map >no-span.map
exits 2 check short.vcd --map no-span.map
says 'add --span 4928cycles'
exits 0 check short.vcd --map no-span.map --span 4928cycles

vcd2fst short.vcd short.fst >/dev/null
head -c "$(($(wc -c <short.fst) / 2))" short.fst >cut.fst
exits 2 check cut.fst --map short.map
says 'cut.fst: the dump is truncated'
cp short.vcd text.fst
exits 2 check text.fst --map short.map
says 'not an FST'
PATH=/nowhere exits 2 check short.fst --map short.map
says 'cannot run fst2vcd'

exits 2 check absent.vcd --map short.map
says 'absent.vcd: cannot open'
exits 2 check . --map short.map
says 'cannot read'
exits 2 check short.vcd
says 'needs --map FILE'
exits 2 check short.vcd --map short.map --span 3
says "'3' is not a count of frames, lines or cycles"
