#!/bin/bash
# dotclock explain.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

cat >a.scene <<'SCENE'
set16 PRAM 0x0000 0x001F 0x03E0
set16 PRAM+0x202 0x7C00
fill16 VRAM+0x40 0x0202 32      # BG2's tile 1
set16 VRAM+0xF022 0x0100        # at (3,2) of its map
fill16 VRAM+0x10020 0x1111 16
fill16 OAM 0x0200 512
set16 OAM+40 20 24 1            # sprite 5
set16 OAM+48 20 24 1            # and sprite 6 behind it
set16 BG2CNT 0x1E01
set16 BLDCNT 0x0450
set16 BLDALPHA 0x0808
set16 WIN0H 0x1A40
set16 WIN0V 0x00A0
set16 WININ 0x34
set16 WINOUT 0x14
set16 DISPCNT 0x3441
at 0:19:1100 write32 BG2Y 0x1400
at 0:21:155 write16 BLDALPHA 0x1000
at 0:100:0 write16 DISPCNT 0x0080
SCENE

exits 0 "$DOTCLOCK" explain a.scene 26,21
says "pixel (26,21) of frame 0 is 0x3DE0" "chosen in cycle 150, completed in 152, on the pins in 157" \
    "BG2: second, priority 1, palette entry 2" \
    "texel (26,21), map entry from VRAM 0x0F023 in cycle 137, pixel from VRAM 0x0006A in cycle 138" \
    "OBJ: on top, priority 0, palette entry 257" \
    "sprite 5, texel (2,1), read from VRAM 0x10024 in line 20, cycle 56: stores its colour" \
    "loses to an earlier sprite" "inside window 0, which allows BG2 OBJ effects" \
    "alpha, 0x7C00 x 8/16 + 0x03E0 (BG2) x 8/16" \
    "BG2Y = 0x00001400 at 0:19:1100 (a.scene:17)" "BLDALPHA = 0x0808 in the set-up (a.scene:11)" \
    "BLDALPHA = 0x1000 at 0:21:155 (a.scene:18), too late for the read at 0:21:152"
exits 0 "$DOTCLOCK" explain a.scene "25, 21"
says "is 0x7C00" "outside all windows" "effect: none"
exits 0 "$DOTCLOCK" explain a.scene 0,100
says "forced blank" "DISPCNT = 0x0080 at 0:100:0"

cat >mosaic.scene <<'SCENE'
paint16 VRAM 240 160 x
set16 MOSAIC 7
set16 BG2CNT 0x40
set16 DISPCNT 0x0403
SCENE
exits 0 "$DOTCLOCK" explain mosaic.scene 13,2
says "is 0x0008" "held by mosaic" "bitmap, texel (8,2)"

# The picture of a layer without holes is what the scene shows with that layer alone.
cat >layers.scene <<'SCENE'
paint16 PRAM 256 2 x * 77 + y * 999 + 1
paint16 VRAM 256 4 (x * 2731 + y) % 0x10000 | 0x1111
fill16 VRAM+0xF000 3 1024
fill16 VRAM+0xF800 0x2405 1024
fill16 VRAM+0x10000 0x1234 2048
fill16 OAM 0x0200 512
for n = 0 to 21
set16 OAM+8*n 0xFFF0&0xFF 0xD000|(500+n)%512 0x5400
end
set16 BG0CNT 0x1E00 0x1F42
set16 MOSAIC 0x23
at 0:80:500 write16 PRAM+0x42 0x1234
SCENE
for layer in 0 1; do
    (cat layers.scene && echo "set16 DISPCNT 0x100<<$layer") >only.scene
    exits 0 "$DOTCLOCK" render only.scene -o "only$layer"
done
echo 'set16 DISPCNT 0x1340' >>layers.scene
exits 0 "$DOTCLOCK" explain layers.scene -o parts
cmp parts/bg0.png only0/frame-0000.png
cmp parts/bg1.png only1/frame-0000.png
cmp parts/bg2.png parts/bg3.png
cmp -s parts/obj.png parts/bg3.png && die "the sprites' picture is empty"
exits 0 cat parts/sprites.txt
says "    0   -12   -16  64x64     0     5         1      0    0 hflip" \
    "   21     9   -16  64x64     0     5         1      0   48 hflip"
[ "$(wc -l <parts/sprites.txt)" = 23 ] || die "hidden sprites are listed"
exits 0 "$DOTCLOCK" explain a.scene 26,21 -o parts
says "is 0x3DE0"
grep -Eq '^ +5 +24 +20 +8x8 +1 +0 +0 +64 +0$' parts/sprites.txt
mkdir mine && echo mine >mine/sprites.txt
exits 2 "$DOTCLOCK" explain a.scene -o mine
[ "$(cat mine/*)" = mine ] || die "it wrote among mine"

exits 2 "$DOTCLOCK" explain a.scene
says "give a pixel"
exits 2 "$DOTCLOCK" explain a.scene 240,0
says "is not a pixel"
exits 2 "$DOTCLOCK" explain a.scene 0,0 --frame 1
says "there is no frame 1"
