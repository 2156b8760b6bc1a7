# Layers and sprites of one colour each, for the checks of what combines them. Such a check looks at
# the middle of a cell, so that no slip in an address, a flip or a position can fail it.

# Every channel is even, so halving it is exact however a core rounds. Colour 5 is odd, which makes
# brightening by a half exact.
set16 PRAM rgb(6,8,14) rgb(26,4,2) rgb(2,24,8) rgb(4,12,28) rgb(28,22,0) rgb(9,3,17)
set16 OBJ_PRAM+2 rgb(30,14,20) rgb(16,30,26) rgb(18,2,24)
tiles8 VRAM 1 6  y / 8

# ---- Layers ----

# For BGxCNT. BGn has colour n+1 and priority n. A solid map is opaque all over. In a mixed one,
# cell m shows the layers of the mask m%16, so that a line has every combination.
let solid(n) = n | BG_256 | map_block(16 + n)
let mixed(n) = n | BG_256 | map_block(20 + n)
let mixed_affine(n) = n | BG_256 | map_block(22 + n) | map_size(1)
let ODD = BG_256 | map_block(26)
let cell(m) = 8 + 8 * m
let AGAIN = 16      # Cells 0-11 come a second time.
let mixture(n, column) = column > 0 && (column - 1) >> n & 1 ? n + 1 : 0

for n = 0 to 3
    fill16 block_at(16+n) n+1 1024
    paint16 block_at(20+n) 32 32  mixture(n, x)
    set16 BG0CNT+2*n mixed(n)
end
paint8 block_at(24) 32 32  mixture(2, x)
paint8 block_at(25) 32 32  mixture(3, x)
fill16 block_at(26) 5 1024

# These count only under a window, but a core that heeds them anyway should fail one check, not all.
set16 WININ 0x3F3F 0x3F3F

# Affine layers and bitmaps show row 40 on every line. Mode 4 has BG2's cells there.
set16 BG2PD 0
set16 BG3PD 0
set32 BG2Y 40*256
set32 BG3Y 40*256
fill16 VRAM+40*480 rgb(20,10,6) 240
paint8 VRAM+40*240 240 1  mixture(2, x / 8)
fill16 VRAM+40*320 rgb(10,20,16) 160

# ---- Sprites ----

# Tile numbers, which come again from HIGH for the bitmap modes.
let PINK = 1
let MINT = 2
let PLUM = 3
let CLEAR = 4
let DEEP = 6        # 8bpp, in a colour whose low four bits are 0.
let HIGH = 512
for first = 0 to HIGH step HIGH
    tiles4 OBJ_VRAM+32*first 1 4  y / 8
    fill16 OBJ_VRAM+32*(first+DEEP) 0x3030 32
end
set16 OBJ_PRAM+2*0x30 rgb(12,18,2)
matrix 0 0x100 0 0 0x100
let entry = 2

# An 8x8 sprite on a cell of the band.
macro dot m form look_bits
    if top - 3 >= 128
        needs sprite-y-bit-7
    end
    sprite cell(m) top-3 S8x8|form look_bits
end

# ---- What a check looks at ----

macro spot m
    look cell(m)+2 4
end
macro and_spot m
    also cell(m)+2 4
end

# The layers that it relies on.
macro uses layers
    needs backdrop
    for n = 0 to 3
        if layers >> n & 1
            needs bg{n}-shows
        end
    end
    if layers & BG3
        needs bg-priority-3
    end
    if layers & OBJ
        needs sprite-entries sprite-cleared
    end
end
