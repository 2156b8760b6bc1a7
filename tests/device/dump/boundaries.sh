#!/bin/bash
# Nothing is lost or made up where a run begins, where it ends, or between its frames.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# at CYCLE: the time step in which that cycle's values are set.
at() {
    echo "#$((2 * $1 + 2))"
}

# before CYCLE: passes on only the cycles before that one.
before() {
    sed "/^#$((2 * $1 + 3))\$/,\$d"
}

# No sprite pass is under way at reset, so none goes on when sprites are enabled at once.
echo 'set16 DISPCNT 0x1000' >sprites.scene
dump sprites.scene exact 4 >sprites.vcd
exits 0 check sprites.vcd --map short.map --strict

# A flag that is wrong from reset on need not have a wrong edge.
dump short.scene exact 4 | sed "s/^0$(code vblank)\$/1$(code vblank)/" >stuck.vcd
exits 1 check stuck.vcd --map short.map --level status
says 'VBLANK stays high throughout'

# A request that is never answered is not just the end of the dump.
sed "/^#201\$/a 1$(code bus_req)\nb100$(printf %024d 0) $(code bus_addr)" short.vcd >hung.vcd
exits 2 check hung.vcd --map short.map
says 'the request for 0x04000000 is still not complete'

# VRAM is busy in cycle 46 of frame 1, so its write takes two cycles.
FRAME=280896
printf '%s\n' 'at 0:0:46 write16 VRAM+2 1' 'at 0:0:100 read16 VRAM+2' 'at 0:1:46 write16 VRAM 1' \
    'at 0:170:0 read16 VRAM+2' >>short.scene
dump short.scene exact 400 >waits.vcd
grep -v bus_ready short.map >no-ready.map
before $((FRAME + 101)) <waits.vcd >unanswered.vcd
exits 0 check unanswered.vcd --map short.map
before $((FRAME + 1232 + 47)) <waits.vcd >waiting.vcd
exits 0 check waiting.vcd --map no-ready.map

exits 0 check waits.vcd --map short.map --skip 230lines --json skipped.json
exits 1 jq -e '.results[].findings | any(.level == "wait")' skipped.json

sed "/^#$((2 * (FRAME + 170 * 1232 + 1) + 3))\$/a bx $(code bus_rdata)" waits.vcd >unknown.vcd
exits 1 check unknown.vcd --map short.map --level status
says 'read16 VRAM+0x2 gives X, Z or no data, not 0x0001.'

# The evidence is of the first failure, though an open rule excused something before it.
printf '%s\n' 'frames 3' 'at 0:0:0 write16 DISPCNT 8' 'at 0:0:9 read16 DISPCNT' \
    'at 1:170:0 write16 PRAM 31' >late.scene
dump late.scene exact 848 | sed -e "/^$(at $((FRAME + 10)))\$/a b1000 $(code bus_rdata)" \
    -e "s/^b11111 $(code pixel_color)\$/b1 $(code pixel_color)/" >late.vcd
exits 1 check late.vcd --map short.map --level midline --json late.json
exits 0 jq '.results[].findings[] | select(.verdict == "FAIL") | .notes' late.json
says 'in the dump: just before the edge'
[ -e out/late-vcd/diff.png ] || die "no picture of the failure"

# A summary tells of one frame, and then of the sum.
dump late.scene exact 456 | sed "s/^b0 $(code pixel_color)\$/b1 $(code pixel_color)/" >twice.vcd
exits 1 check twice.vcd --map short.map --level midline
says '(38,400 pixels on lines 0-159). Later frames bring the count to 76,800.'

# Frames that are left out leave no files.
printf 'frames 2\nat 1:170:0 write16 PRAM 0\nat 1:20:500 write16 PRAM 31\n' >midline.scene
dump midline.scene exact 620 | sed "s/^b11111 $(code pixel_color)\$/b1 $(code pixel_color)/" >midline.vcd
exits 0 check midline.vcd --map short.map --level frame
[ ! -e out/midline-vcd ] || die "a pass wrote files"
