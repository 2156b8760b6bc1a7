#!/bin/bash
# Shrinks a scene for a copy of the RTL in which BG0HOFS arrives late.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"
delayed=$1
echo 28 >delay.hex

cat >busy.scene <<'END'
frames 2
set16 DISPCNT 0x1700
set16 BG0CNT 0x0100
fill16 VRAM 0x1111 16
fill16 VRAM+32 0x2222 16
set16 VRAM+0x800+40 1
set16 PRAM 0 0x001F 0x03E0
at 0:10:1010 write16 BG1VOFS 3 repeat 100 every 1232
at 1:3:620 write16 BG0HOFS 8
at 1:9:1010 write16 BLDY 3 repeat 100 every 1232
END
cp busy.scene original

exits 0 "$delayed" shrink busy.scene -o "small one.scene"
says "cause: timing:BG0HOFS" "after:  1 frame, 1 access, 1 layer, 0 sprites" "wrote 'small one.scene'"
grep -q "at 0:3:620 write16 BG0HOFS" "small one.scene" || die "the write is gone"
exits 1 "$delayed" cosim "small one.scene"
exits 0 "$DOTCLOCK" cosim "small one.scene"

exits 2 "$DOTCLOCK" shrink busy.scene -o none.scene
says "busy.scene: nothing to shrink"
exits 2 "$delayed" shrink busy.scene --cause "variant:*" -o none.scene
says "no mismatch with the cause variant:*"
[ ! -e none.scene ] || die "a file was written with nothing to shrink"

exits 2 "$delayed" shrink busy.scene -o ./busy.scene
cmp busy.scene original
exits 2 "$delayed" shrink busy.scene
says "-o FILE is required"
exits 2 "$delayed" shrink busy.scene --budget 0 -o none.scene
says "--budget takes a number"
