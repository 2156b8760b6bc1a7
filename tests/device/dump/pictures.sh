#!/bin/bash
# A core that is not cycle-exact is judged by its pictures and its status pins.
# shellcheck source=tests/device/dump/common.sh
source "$SOURCE/tests/device/dump/common.sh"

# The dump's frame 0 has the set-up writes, 1 is still, 2 has H-blank writes and 3 a mid-line one.
cat >burst.scene <<'SCENE'
frames 3
set16 DISPCNT 0x0403
fill16 VRAM 0x03E0 38400
at 1:20:1010 write32 VRAM+0x2800 0x7C007FFF
at 2:30:500 write16 BLDCNT 0x0084
SCENE
dump burst.scene burst 848 >burst.vcd
{
    map_for vcount hblank pixel_valid pixel_x pixel_y pixel_color
    echo 'span 848 lines'
} >burst.map

exits 0 check burst.vcd --map burst.map
exits 0 check burst.vcd --map burst.map --level midline
says 'compared the pictures of 1 frame of level frame' 'of 1 frame of level raster' \
    'of 2 frames of level midline' 'compared 6 of 25 pins'
exits 0 check burst.vcd --map burst.map --level raster
says 'left out the pictures of 2 frames of level midline'

# The core gives black for the upper half of the word that was written.
sed "s/^b111110000000000 $(code pixel_color)\$/b0 $(code pixel_color)/" burst.vcd >wrong.vcd
exits 1 check wrong.vcd --map burst.map --level raster
says 'At (81,21) it shows' '1 pixel on line 21, from frame 2' \
    'last related write: VRAM+0x2800 = 0x7C007FFF at 2:20:' 'wrong-vcd/diff.png'
lacks 'never loaded'
exits 0 check wrong.vcd --map burst.map --level frame
sed "s/^b111110000000000 $(code pixel_color)\$/bx $(code pixel_color)/" burst.vcd >wrong.vcd
exits 1 check wrong.vcd --map burst.map --level raster
says 'It sends X or Z for 1 pixel'

# A stream with no coordinates is taken in order.
dump burst.scene exact 392 >stream.vcd
map_for pixel_valid pixel_color >stream.map
exits 0 check stream.vcd --map stream.map --level frame --span 392lines
map_for pixel_valid >swapped.map
echo 'pixel_color pixel_color[9:5] pixel_color[14:10] pixel_color[4:0]' >>swapped.map
exits 1 check stream.vcd --map swapped.map --level frame --span 392lines
says '38,400 pixels'

# No whole frame, so no verdict on pictures.
exits 2 check short.vcd --map short.map --level frame
says 'compared no whole picture' 'nothing could be checked at level frame'
exits 0 check short.vcd --map short.map --level status

# Part of a frame cannot pass, but it can fail.
dump burst.scene exact 328 >part.vcd
exits 2 check part.vcd --map stream.map --level frame --span 328lines
exits 1 check part.vcd --map swapped.map --level frame --span 328lines
says '24,000 pixels'
