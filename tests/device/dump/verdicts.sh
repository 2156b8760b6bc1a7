#!/bin/bash
# What passes and what fails at the cycle level, and what a failure leaves behind.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# plant NAME CYCLE VALUE: short.vcd, in which a signal takes a value in that cycle.
plant() {
    sed "/^#$((2 * $2 + 3))\$/a $3$(code "$1")" short.vcd
}

exits 0 check short.vcd --map short.map
says "$AGREES" '1 passed'
[ ! -e out ] || die "a pass wrote files"
exits 0 check - --map short.map <short.vcd
vcd2fst short.vcd short.fst >/dev/null
exits 0 check short.fst --map short.map
says "$AGREES"

# Line 2 begins in cycle 2464, and its column 10 is on the pins in cycle 93.
plant pixel_color 2557 'b11 ' >'wrong <1>.vcd'
exits 1 check 'wrong <1>.vcd' --map short.map -o report
says 'At (10,2) it shows 0x0003 for BG2, not 0x03E0' \
    'just before the edge at 51040 ns' 'reference: BG2' 'last related write: ' \
    "again: dotclock check 'wrong <1>.vcd'"
for file in report.json junit.xml report.html wrong*/{expected.png,actual.png,diff.png,fail.gtkw}; do
    compgen -G "report/$file" >/dev/null || die "no $file"
done

for level in x z U; do
    plant vmatch 100 $level >unknown.vcd
    exits 1 check unknown.vcd --map short.map
    says 'vmatch is X or Z at 0:0:100'
done
plant pixel_color 2557 'bz0 ' >unknown.vcd
exits 1 check unknown.vcd --map short.map
says 'It sends X or Z for 1 pixel on line 2'

# A pin that means nothing in that cycle may hold anything.
plant obj_addr 100 'bx ' >idle.vcd
exits 0 check idle.vcd --map short.map
plant bus_addr 100 'bx ' >idle.vcd
exits 0 check idle.vcd --map short.map
plant bus_req 100 x >input.vcd
exits 2 check input.vcd --map short.map
says 'the input bus_req is X or Z at frame 0, line 0, cycle 100'
plant clock 100 x >input.vcd
sed -i "/^#203\$/{n;n;d}" input.vcd
exits 2 check input.vcd --map short.map
says 'the clock is X or Z'

# Each pin has its own finding, so a waiver for the first hides neither a later one nor a cut.
plant vmatch 100 0 >one.vcd
echo 'cause=edge:vmatch* reason="known"' >waivers.txt
exits 0 check one.vcd --map short.map --waivers waivers.txt
sed "/^#8003\$/a 1$(code irq_vcount)" one.vcd >two.vcd
exits 1 check two.vcd --map short.map --waivers waivers.txt
says 'V-count IRQ comes more often' '0:3:304'
sed '/^#5000$/,$d' one.vcd >cut.vcd
exits 2 check cut.vcd --map short.map --waivers waivers.txt
exits 1 check cut.vcd --map short.map
says 'later: cut.vcd: the run is cut short'

exits 0 check one.vcd --map short.map --skip 1line
says 'in 3696 cycles'
exits 2 check one.vcd --map short.map --skip 4lines
says 'all 4928 cycles were skipped'

# Memory that nobody gave is unknown, not zero.
grep -v VRAM short.map >no-vram.map
exits 2 check short.vcd --map no-vram.map
says 'pixel_color at frame 0, line 2, cycle 53 depends on memory that was never loaded' 'zero: VRAM'
echo 'zero VRAM' >>no-vram.map
exits 1 check short.vcd --map no-vram.map
says 'it shows 0x03E0 for BG2, not 0x0000'

# A second reset starts the model again.
{
    cat short.vcd
    awk '/^#0$/ { body = 1 } body && /^#/ { print "#" substr($0, 2) + 10000; next } body' short.vcd
} >twice.vcd
exits 0 check twice.vcd --map short.map --span 8lines
says 'in 9856 cycles'

# Wait states: VRAM is busy in cycle 46, so this write completes in 47.
printf 'at 0:0:46 write16 VRAM+2 1\nat 0:0:100 read16 VRAM+2\n' >>short.scene
dump short.scene exact 229 >waits.vcd
exits 0 check waits.vcd --map short.map
says 'with 23 writes and 1 reads'
WAITING=$((2 * (280896 + 47) + 3))
sed "/^#$WAITING\$/a 0$(code bus_req)\n0$(code bus_ready)" waits.vcd >dropped.vcd
exits 2 check dropped.vcd --map short.map
says 'dropped or changed at frame 1, line 0, cycle 47' 'the bus master is at fault'
grep -v bus_ready short.map >no-ready.map
exits 0 check waits.vcd --map no-ready.map
says 'with 23 writes and 1 reads'

# An open rule excuses a dump as it does a core: here DISPCNT bit 3 reads back.
printf 'at 0:0:0 write16 DISPCNT 8\nat 0:0:9 read16 DISPCNT\n' >open.scene
dump open.scene exact 229 | sed "/^#$((2 * (280896 + 10) + 2))\$/a b1000 $(code bus_rdata)" >open.vcd
exits 0 check open.vcd --map short.map
says 'bus-cgb-bit'
exits 1 check open.vcd --map short.map --strict

# A bench that sets its inputs as it raises the clock: they are in the dump a cycle late.
dump short.scene exact 229 | awk -v inputs=" $(for name in reset bus_{req,we,size,addr,wdata}; do code "$name"; done | xargs) " '
    /^#/ { if (++steps % 2 && steps > 1) { print; printf "%s", held; held = ""; next } }
    steps > 1 && !/^#/ && index(inputs, " " (/^b/ ? $2 : substr($1, 2)) " ") { held = held $0 "\n"; next }
    { print }' >late.vcd
grep -v 'bus_ready\|_en \|g_addr\|[jlm]_addr' short.map >late.map
exits 1 check late.vcd --map late.map
says "add 'inputs with-edge' to the map"
echo 'inputs with-edge' >>late.map
exits 0 check late.vcd --map late.map

for seed in 1 2 3; do
    exits 0 "$DOTCLOCK" random --seed $seed -o "random-$seed"
    dump "random-$seed"/*.scene exact 392 >random.vcd
    exits 0 check random.vcd --map short.map --span 392lines
    says 'compared the pictures of'
done
