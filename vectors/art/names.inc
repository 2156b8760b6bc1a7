# Names for the register and OAM fields, and the macros that the scenes share.
version 3

# Layers, as WININ, WINOUT and BLDCNT count them.
let BG0 = 1
let BG1 = 2
let BG2 = 4
let BG3 = 8
let OBJ = 16
let BACKDROP = 32
let EFFECTS = 32
let ALL_BG = BG0 | BG1 | BG2 | BG3

# DISPCNT, beside the mode.
let show(layers) = layers << 8
let PAGE1 = 0x0010
let HBLANK_FREE = 0x0020
let OBJ_1D = 0x0040
let BLANK = 0x0080
let WIN0 = 0x2000
let WIN1 = 0x4000
let OBJ_WIN = 0x8000

# DISPSTAT.
let VBLANK_IRQ = 0x08
let HBLANK_IRQ = 0x10
let MATCH_IRQ = 0x20
let match(line) = line << 8

# BGxCNT, beside the priority.
let tile_block(n) = n << 2
let BG_MOSAIC = 0x0040
let BG_256 = 0x0080
let map_block(n) = n << 8
let WRAP = 0x2000
let map_size(n) = n << 14

# WINxH and WINxV, from the first column or line inside to the first outside; WININ and WINOUT.
let span(first, after) = first << 8 | after
let regions(low, high) = low | high << 8

# MOSAIC, from block sizes in pixels.
let bg_blocks(width, height) = width - 1 | height - 1 << 4
let obj_blocks(width, height) = bg_blocks(width, height) << 8

# BLDCNT and BLDALPHA.
let alpha(first, second) = first | 1 << 6 | second << 8
let brighten(first) = first | 2 << 6
let darken(first) = first | 3 << 6
let under(second) = second << 8
let weights(eva, evb) = eva | evb << 8

let rgb(red, green, blue) = red | green << 5 | blue << 10
let OBJ_PRAM = PRAM + 0x200
let OBJ_VRAM = VRAM + 0x10000
let block_at(n) = VRAM + 0x800 * n

# ---- Time ----

# H-blank writes start here: a little after a DMA's would, and after the windows' last column.
let HBLANK = 1024

# The cycle in which composition reads its registers and the palette for a column.
let composing(x) = 4 * x + 46

# A value that counts from a line of frame 0. It is set-up for line 0, and otherwise a write in the
# H-blank before.
macro from line address value
    if line == 0
        set16 address value
    end
    if line > 0
        at 0:line-1:HBLANK write16 address value
    end
end

macro from32 line address value
    if line == 0
        set32 address value
    end
    if line > 0
        at 0:line-1:HBLANK write32 address value
    end
end

# ---- Affine layers ----

let halves(low, high) = low & 0xFFFF | (high & 0xFFFF) << 16

# The matrix and the reference point of BG2 or BG3, in 256ths of a texel.
macro transform line layer pa pb pc pd left top
    let base = layer == BG2 ? BG2PA : BG3PA
    from32 line base halves(pa,pb)
    from32 line base+4 halves(pc,pd)
    from32 line base+8 left
    from32 line base+12 top
end

# Turns and magnifies a layer so that texel (u, v) lies on pixel (x, y).
macro pivot line layer degrees percent u v x y
    let c = cos(degrees, 25600 / percent)
    let s = sin(degrees, 25600 / percent)
    transform line layer c s -s c (256*u - c*x - s*(y-line)) (256*v + s*x - c*(y-line))
end

# ---- Sprites ----

# A sprite's form is its attributes 0 and 1, as one word without the position.
let form_of(shape, size) = shape << 14 | size << 30
let S8x8 = form_of(0, 0)
let S16x16 = form_of(0, 1)
let S32x32 = form_of(0, 2)
let S64x64 = form_of(0, 3)
let S16x8 = form_of(1, 0)
let S32x8 = form_of(1, 1)
let S32x16 = form_of(1, 2)
let S64x32 = form_of(1, 3)
let S8x16 = form_of(2, 0)
let S8x32 = form_of(2, 1)
let S16x32 = form_of(2, 2)
let S32x64 = form_of(2, 3)
let affine(number) = 0x0100 | number << 25
let DOUBLE = 0x0200
let HIDDEN = 0x0200
let SEMI = 0x0400
let WINDOW = 0x0800
let OBJ_MOSAIC = 0x1000
let OBJ_256 = 0x2000
let HFLIP = 1 << 28
let VFLIP = 1 << 29

# Its look is attribute 2: a tile number, and these.
let priority(n) = n << 10
let bank(n) = n << 12

let placed(left, top, form) = form | top & 0xFF | (left & 0x1FF) << 16

# Fills the next OAM entry. Those that a scene does not fill stay hidden, below the screen.
let entry = 0
macro sprite left top form look
    set32 OAM+8*entry placed(left,top,form)
    set16 OAM+8*entry+4 look
    let entry = entry + 1
end
paint16 OAM 4 128  x == 0 ? HIDDEN | 160 : 0

macro matrix number pa pb pc pd
    for i = 0 to 3
        set16 OAM+32*number+8*i+6 pick(i,pa,pb,pc,pd)
    end
end

macro turn number degrees percent
    let c = cos(degrees, 25600 / percent)
    let s = sin(degrees, 25600 / percent)
    matrix number c s -s c
end
