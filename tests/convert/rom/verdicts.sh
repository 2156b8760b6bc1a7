#!/bin/bash
# Small ROMs on the test machine ($1): each way to make an access, at any phase, and planted faults.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
PLAY=$1

# play NAME OPTION...
play() {
    exits 0 "$PLAY" --keys A --until-verdicts "${@:2}" "rom/$1.gba" "$1.scene"
}

make_rom() {
    cat >"$1.scene"
    exits 0 "$DOTCLOCK" export "$1.scene" --format gba -o rom
}

# The tightest that STR, STM, LDR, LDM and DMA can do, with and without waits.
make_rom ways <<'END'
paint16 PRAM 256 1 hash(x) & 0x7FFF
paint8 VRAM 240 160 (x + y) % 256
set16 DISPCNT 0x0404
for n = 0 to 7
    let line = 10 * n
    at 0:line:300+n write16 BLDCNT 1 2 3 every 2
    at 0:line:500+n write32 BG2PA 0x100 0x01000000 n 0
    at 0:line+1:300+n write32 VRAM+0x9000 1 2 3 4 5
    at 0:line+2:1010 write16 PRAM+2 n repeat 40 every 2
    for i = 0 to 29
        at 0:line+3:1010+2*i write16 PRAM+80-2*i hash(n,i)&0x7FFF
        at 0:line+4:1010+3*i write32 PRAM+4*i hash(i,n)
        at 0:line+9:100+16*i write16 BG2PA 0x100+i
    end
    at 0:line+5:1000+n read16 DISPSTAT repeat 5 every 2
    at 0:line+6:1000+n read8 DISPSTAT repeat 5 every 3
    for i = 0 to 3
        at 0:line+7:300+n read32 VRAM+4*i
    end
    at 0:line+8:300+n read16 PRAM+5 repeat 20 every 13
    at 0:line+8:800+n read32 VRAM+0x101
end
END
for phase in 0 1 2 3 4 5 6 7 8 100001 246000; do
    play ways --phase $phase
    says " 2802 exact," " 0 crowded out, 0 astray" "DONE PASS 0002 OPEN 0000 FAIL 0000 LATE 0000"
done
play ways --no-waits
says "FAIL 0:1:310 cycles VRAM" "ways-waits" "PASS 0001 OPEN 0000 FAIL 0001"

# More than the ring holds, so that it takes loops, and copies between the accesses.
make_rom long <<'END'
set16 DISPCNT 0x0403
for line = 0 to 159
    for n = 0 to 29
        at 0:line:47+(line%2+1)*16*n write16 BG2PA 0x100+line+n
    end
    at 0:line:1100 write8 BLDY line
end
at 0:170:0 read16 DISPSTAT repeat 2500 every 17
END
play long
says " 0 crowded out, 0 astray" "DONE PASS 0002 OPEN 0000 FAIL 0000 LATE 0000"

make_rom timing <<'END'
set16 PRAM 0x001F
set16 DISPSTAT 0x0A38
check flag time-hblank "HBLANK rises."
edges 0:2:0 0:4:1231 hblank-rise
check read time-hblank "A read sees it."
at 0:6:1006 read16 DISPSTAT
reads 0:6:0 0:6:1231 2
check irqs time-irq "Three IRQs."
edges 0:0:0 0:200:0 irq-vblank irq-hblank irq-vcount
check requests time-dma "Three requests."
edges 0:0:0 0:227:1231 dma-vblank dma-hblank dma-video
check written time-match "An open rule decides when this rises."
at 0:210:100 write16 DISPSTAT 0xD220
edges 0:210:0 0:210:1231 irq-vcount
check red compose-priority "The backdrop."
pixels 8 8 16 16
END

# gives MARKS OPTION...: the verdicts in order.
gives() {
    play timing "${@:2}"
    [ "$(output | tail -n 5 | cut -c 1-4 | xargs)" = "$1" ] || die "not $1 with ${*:2}:"$'\n'"$(output)"
}
gives "PASS PASS PASS PASS PASS"
gives "FAIL FAIL PASS PASS PASS" --late-status 1
says "FAIL 0:6:1006 DISPSTAT            00000002 00000000 read " "PASS 0003 OPEN 0000 FAIL 0002"
gives "PASS PASS FAIL PASS OPEN" --late-irq 1
gives "PASS PASS FAIL PASS OPEN" --late-irq -1
gives "PASS PASS PASS FAIL PASS" --late-dma 1
says "00000004 00000005 requests"
gives "PASS PASS PASS PASS PASS" --slow-rom 2
gives "---- ---- ---- ---- ----" --slow-load 1
says "LOST PASS 0000"
play timing --slow-rom 5
says "LATE 0:"
lacks "FAIL 0:"

# With no key pressed it comes to the picture, drawn in the scene's mode and expected in mode 3.
red=$("$DOTCLOCK" render timing.scene | awk '$1 == "frame" { print $3 }')
exits 0 "$PLAY" --frames 900 --hashes rom/timing.gba timing.scene
says "$red mode 0" "$red mode 3" " 0 wrong"
