#!/bin/bash
# An access that is late, is never answered, or is repeated gets the verdict that cosim --dut gives.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# after LINE CYCLE: the sed address of the step in which a signal can be set for that cycle.
after() {
    echo "/^#$((2 * ($1 * 1232 + $2) + 3))\$/"
}

# stall FROM UNTIL: passes a dump on, with a write to the palette that waits between those lines.
stall() {
    local ask
    ask="1$(code bus_req)\n1$(code bus_we)\nb101$(printf %018d 0)100000 $(code bus_addr)"
    sed -e "$(after "$1" 100)a $ask" -e "$(after "$2" 100)a 1$(code bus_ready)" \
        -e "$(after "$2" 101)a 0$(code bus_req)\n0$(code bus_ready)"
}

dump short.scene exact 240 >idle.vcd

# However long it waits, and wherever the frames are cut, a late access is a mismatch.
stall 2 165 <idle.vcd >late.vcd
exits 1 check late.vcd --map short.map --level wait
says 'takes 200,817 cycles, not 1'
stall 150 175 <idle.vcd >late.vcd
exits 1 check late.vcd --map short.map --level wait
says 'At 0:150:100, write8 PRAM+0x20 is still waiting at 0:167:1231'
lacks later:
exits 0 check late.vcd --map short.map --level midline

# One that is not answered within a frame, or by the end of the dump, breaks the run.
stall 2 235 <idle.vcd >hung.vcd
exits 2 check hung.vcd --map short.map
says 'the core hung: the request for 0x05000020 has lasted a whole frame at frame 1, line 2'
stall 150 999 <idle.vcd >hung.vcd
exits 2 check hung.vcd --map short.map
says 'the request for 0x05000020 is still not complete'

# With no bus_ready, the same access twice is not one that waits. The PPU is using VRAM in cycle 46.
cat >>short.scene <<'SCENE'
at 0:3:46 write16 VRAM+2 1
at 0:3:46 write16 VRAM+2 1
at 0:4:46 read16 VRAM+2
at 0:4:46 read16 VRAM+2
at 0:5:1100 write16 PRAM+2 7
at 0:5:1100 write16 PRAM+2 7
at 0:6:46 write16 VRAM+4 1
SCENE
grep -v bus_ready short.map >no-ready.map
wait_verdicts() {
    jq -r '[.results[].findings[] | select(.level == "wait") | .verdict] | join(" ")' "$1"
}

# A core with the reference's wait states is still held to them, and to the data of its reads.
dump short.scene exact 236 >waits.vcd
exits 0 check waits.vcd --map no-ready.map --json waits.json
lacks 'map bus_ready'
[ "$(wait_verdicts waits.json)" = PASS ] || die "the waits are: $(wait_verdicts waits.json)"
sed "s/^b1\(.* $(code bus_rdata)\)$/b11\1/" waits.vcd >wrong.vcd
exits 1 check wrong.vcd --map no-ready.map --level status
says 'read16 VRAM+0x2 gives 0x0003, not 0x0001'

# One with none has no verdict on them.
dump short.scene burst 236 >no-waits.vcd
map_for vcount hblank pixel_valid pixel_x pixel_y pixel_color >burst.map
exits 0 check no-waits.vcd --map burst.map --span 236lines --json no-waits.json
says 'map bus_ready'
[[ $(wait_verdicts no-waits.json) != *PASS* ]] || die "waits passed that were not seen"
