#!/bin/bash
# Seeded scenes of runs at every pace. The test machine ($1) must find each access of a ROM in its
# cycle, and the pictures and verdicts must be right.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

for seed in $(seq "${2:-12}") 52 64; do
    cat >runs.scene <<END
let roll(n, k, count) = hash($seed, n, k) % count
paint16 PRAM 256 2 hash(x, y) & 0x7FFF
paint16 VRAM 256 8 hash(x, y, 1) & 0xFFFF
set16 DISPCNT pick(roll(0,0,4),0x0100,0x0403,0x1300,0x0404)
for n = 0 to 104
    let base = pick(roll(n,1,4), PRAM, VRAM+0x200, OAM+0x100, VRAM+0x10200)
    let bytes = pick(roll(n,2,3), 1, 2, 4)
    let stride = bytes * pick(roll(n,3,4), 1, -1, 0, 3)
    let pace = pick(roll(n,4,4), 12, 16, 24, 28) + 4 * roll(n,5,3) * ($seed % 2)
    let reading = $seed % 4 == 0 && roll(n,8,2)
    for i = 0 to roll(n,6,50)
        let time = 2464 * n + roll(n,7,200) + pace * i
        let line = time / 1232
        let address = base + 0x400 * (base != VRAM+0x10200) + stride * i
        if reading
            at 0:line:time%1232 read16 address
        end
        if !reading && bytes == 1
            at 0:line:time%1232 write8 address hash(n,i)&0xFF
        end
        if !reading && bytes == 2
            at 0:line:time%1232 write16 address hash(n,i)&0xFFFF
        end
        if !reading && bytes == 4
            at 0:line:time%1232 write32 address hash(n,i)
        end
    end
end
END
    exits 0 "$DOTCLOCK" export runs.scene --format gba -o rom
    lacks "out of"
    if [ $((seed % 4)) = 0 ]; then
        exits 0 "$1" --phase $((seed * 7919)) --keys A --until-verdicts rom/runs.gba runs.scene
        says "DONE PASS 0002 OPEN 0000 FAIL 0000 LATE 0000"
    else
        exits 0 "$1" --phase $((seed * 7919)) --frames 8 rom/runs.gba runs.scene
        says " 0 wrong"
        lacks " 0 right"
    fi
    says " 0 crowded out, 0 astray"
    lacks " 0 exact"
done
