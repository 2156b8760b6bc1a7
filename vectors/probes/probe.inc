# A probe asks a console about one open rule. Its sentence says how to read the answer, and
# docs/cartridge.md what that would change.
include ../art/names.inc

let BLACK = 0
let RED = 1
let GREEN = 2
let BLUE = 3
let WHITE = 4
set16 PRAM 0 rgb(31,0,0) rgb(0,31,0) rgb(4,8,31) rgb(31,31,31)
set16 OBJ_PRAM 0 rgb(31,0,0) rgb(0,31,0) rgb(4,8,31) rgb(31,31,31)

# Tile n is all of colour n: at 4bpp in tile block 0, and at 8bpp in block 1.
tiles4 VRAM 1 5  y / 8
tiles8 VRAM+0x4000 1 5  y / 8

# A text layer of one colour, with its map in block 24 + n.
macro plain n colour
    fill16 block_at(24+n) colour 1024
    set16 BG0CNT+2*n map_block(24+n)|n
end

# Sprite tiles from 64 n on are a 64x64 square of colour n, with 1D mapping.
tiles4 OBJ_VRAM 8 40  y / 64
let square(colour) = 64 * colour

# A ladder has nine bars, each of which tries another cycle on all of its lines.
let LADDER_LINES = 9 * 17
let bar(line) = line / 17
let in_bar(line) = line % 17 >= 5

macro whole_picture
    pixels 0 0 240 160
end

# A read whose wait is the answer.
macro timed_read line cycle address
    at 0:line:cycle read16 address
    waits 0:line:cycle 0:line:cycle
end
