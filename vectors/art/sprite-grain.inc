# Opaque sprite tiles, for the checks of one sprite at a time. Tiles 0-127 show their number, and
# those without a name are noise.
paint16 OBJ_VRAM 256 64  hash(y, x) & 0xFFFF | 0x1111
tiles4 OBJ_VRAM 1 128  ink(y >> 3, x, y & 7) ? 15 : 1 + (x + 2 * (y & 7)) % 14

let LABEL = 0x12
let COLUMNS = 130       # Each column has its own colour.
let LINES = 131         # Each row has.
let HOLES = 132         # Half of the columns are transparent.
let DARK = 133          # One colour.
let LABEL_256 = 134
let HOLES_256 = 136
let SIXTEENS_256 = 138  # Colours 16, 32 and so on.
let GRAIN = 160
let FILLED = 256        # One colour, for any size in either mapping.
let EMPTY = 640         # Transparent, for any size in 1D mapping.
tiles4 OBJ_VRAM+32*COLUMNS 1 4  pick(y / 8, 1 + 2 * x, 1 + y % 8 * 2, x & 2 ? 0 : 7 + x, 2)
tiles8 OBJ_VRAM+32*LABEL_256 1 1  ink(LABEL_256, x, y) ? 15 : 0x21 + 16 * y + x
tiles8 OBJ_VRAM+32*HOLES_256 1 2  y < 8 ? (x & 2 ? 0 : 0x47 + x) : 16 + (x + y) % 15 * 16
fill16 OBJ_VRAM+32*FILLED 0x9999 16*256
fill16 OBJ_VRAM+32*EMPTY 0 16*64

# Leaves two entries between a sprite and the next, so that neither is looked up while the other is
# drawn. Later sprites, on other lines, fill the gaps. Entries from 112 stay free. The present check
# needs what the sprite's place relies on.
let entry = 3
macro apart left line form look_bits
    if entry >= 32
        needs sprite-entries
    end
    if line >= 128 && line < 160
        needs sprite-y-bit-7
    end
    sprite left line form look_bits
    let entry = entry < 109 ? entry + 2 : (entry - 1) % 3 + 4
end

# The same, and the check looks at a box of this size there.
macro shown left line width height form look_bits
    apart left line form look_bits
    pixels left line width height
end

# Size i of the twelve, in one colour, at its own place on lines 6-73. The check sees its outline.
let size_width(i) = pick(i, 8, 16, 32, 64, 16, 32, 32, 64, 8, 8, 16, 32)
let size_height(i) = pick(i, 8, 16, 32, 64, 8, 8, 16, 32, 16, 32, 32, 64)
macro outlined i form
    let left = pick(i, 192, 216, 108, 4, 216, 180, 180, 108, 180, 164, 144, 72)
    let line = pick(i, 42, 6, 6, 6, 26, 26, 6, 42, 42, 6, 6, 6)
    apart left line form_of(i/4,i%4)|form FILLED
    pixels left-2 line-2 size_width(i)+4 size_height(i)+4
end
