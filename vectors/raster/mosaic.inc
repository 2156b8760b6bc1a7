# Mosaic on sprites, and on each layer by its own bit: the second frame of text-maps.scene.

# A change of MOSAIC during a frame is open, so the frame has one set of sizes. A counter that is not
# restarted for line 0 is out of step from this line on.
at 0:170:100 write16 MOSAIC bg_blocks(7,4)|obj_blocks(3,5)
next_frame
matrix 0 0x100 0 0 0x100
matrix 1 0x100 0 0 -0x100
matrix 2 -0x100 0 0 0x100
let BLOCKY = S8x8 | OBJ_MOSAIC

# ---- Sprites across. Their rows are alike, and the checks look at a block's first line. ----

macro striped left form look_bits
    apart left 5 form look_bits
    pixels max(0,left-3) 5 14 1 1
end

check sprite-mosaic-columns mosaic-obj-horizontal "A mosaic sprite repeats the first pixel of each block, whose width is MOSAIC bits 8-11 plus 1."
needs sprite-texels
apart 18 5 BLOCKY COLUMNS
pixels 18 5 8 1 1

check sprite-mosaic-grid mosaic-obj-horizontal "Sprite mosaic blocks lie on the screen's grid, and a sprite that begins inside one starts with its own first pixel."
needs sprite-mosaic-columns
apart 34 5 BLOCKY COLUMNS
apart 50 5 BLOCKY COLUMNS
pixels 32 5 10 1 1
pixels 48 5 10 1 1

check sprite-mosaic-right-edge mosaic-obj-horizontal "A mosaic sprite ends at its right edge, even inside a block."
needs sprite-mosaic-grid
pixels 26 5 3 1 1
pixels 58 5 3 1 1

check sprite-mosaic-own-bit mosaic-obj-horizontal "A sprite without attribute 0 bit 12 keeps all its columns."
needs sprite-columns sprite-y
striped 66 S8x8 COLUMNS

for i = 0 to 3
    check sprite-mosaic-{i, flipped, affine, holes, cut-left} mosaic-obj-horizontal "{i, Mosaic holds a mirrored sprite's pixels as they lie on the screen, Mosaic holds an affine sprite's pixels as they lie on the screen, Mosaic holds a sprite's transparent pixels too, A mosaic sprite that is cut by the left edge has its blocks from column 0}."
    needs sprite-mosaic-right-edge {i, sprite-4bpp-hflip, affine-sprite-negative, sprite-clear, sprite-clipped-left}
    striped pick(i,82,100,118,-2) BLOCKY|pick(i,HFLIP,affine(2),0,0) pick(i,COLUMNS,COLUMNS,HOLES,COLUMNS)
end

check sprite-mosaic-beside-normal mosaic-obj-horizontal "The held pixel is dropped where a sprite without mosaic begins, and where it ends."
needs sprite-mosaic-right-edge sprite-mosaic-own-bit sprite-overlap-edges
apart 142 5 S8x8 COLUMNS
apart 138 5 BLOCKY LABEL
apart 146 5 BLOCKY LABEL
pixels 138 5 16 1 1

check sprite-mosaic-priority mosaic-obj-horizontal "Between two mosaic sprites, the held pixel is dropped inside a block only for a lower priority number."
needs sprite-mosaic-right-edge sprite-lower-number-wins
for i = 0 to 2
    apart 165+24*i 5 BLOCKY COLUMNS|priority(1)
    apart 173+24*i 5 BLOCKY DARK|priority(i)
    pixels 165+24*i 5 16 1 1
end

check sprite-clear-lends-mosaic sprite-priority "A transparent texel with a lower priority number gives its mosaic flag to the sprite pixel under it."
needs sprite-mosaic-own-bit sprite-mosaic-grid sprite-clear-lends-priority
apart 150 20 S8x8 COLUMNS|priority(1)
apart 150 20 BLOCKY EMPTY
pixels 150 22 8 4 1

# ---- Sprites down. Their columns are alike, and the checks look at one in the middle. ----

macro lined left line form
    apart left line form LINES
    pixels left+4 line 1 8 1
end

check sprite-mosaic-rows mosaic-obj-vertical "A mosaic sprite repeats the first row of each block, whose height is MOSAIC bits 12-15 plus 1."
needs sprite-texels sprite-first-line
lined 18 20 BLOCKY

check sprite-mosaic-row-grid mosaic-obj-vertical "Sprite mosaic blocks are counted from line 0, not from the sprite's top."
needs sprite-mosaic-rows
apart 36 18 BLOCKY LINES
pixels 40 20 1 6 1

check sprite-mosaic-top mosaic-obj-vertical "A mosaic sprite that begins inside a block shows its row 0 until the next, and nothing above it."
needs sprite-mosaic-row-grid
pixels 40 16 1 4 1

check sprite-mosaic-bottom mosaic-obj-vertical "A mosaic sprite ends at its last line, even inside a block."
needs sprite-mosaic-rows
pixels 22 28 1 3 1
pixels 40 26 1 5 1

check sprite-mosaic-rows-own-bit mosaic-obj-vertical "A sprite without attribute 0 bit 12 keeps all its rows."
needs sprite-texels sprite-mosaic-own-bit
lined 54 20 S8x8

for i = 0 to 2
    check sprite-mosaic-{i, upside-down, affine-rows, double-size} mosaic-obj-vertical "A mosaic sprite's row is reduced before {i, it is flipped, its matrix is applied, it is placed in a double-size box}."
    needs sprite-mosaic-top {i, sprite-4bpp-vflip, affine-sprite-negative, affine-sprite-double}
    apart 70+18*i 18 BLOCKY|pick(i,VFLIP,affine(1),affine(0)|DOUBLE) LINES
    pixels 74+18*i+i/2*4 18 1 8<<i/2 1
end

check sprite-mosaic-wrapped mosaic-obj-vertical "A mosaic sprite that comes in from the top has its blocks from line 0."
needs sprite-mosaic-top sprite-mosaic-grid sprite-wraps-top sprite-1d-widths sprite-size-8x16
apart 231 -3 S8x16|OBJ_MOSAIC GRAIN
pixels 231 0 1 13 1

# ---- Layers. Each band shows one whole block of lines. ----

let free = 36
let T = 256
macro blocks_down
    look 14 1
    for left = 21 to 224 step 14
        also left 1
    end
end

# Sets the mosaic bit of the layers in the mask, and clears the others'.
macro coarse control mask
    for other = 0 to 3
        put BG0CNT+2*other control|(mask>>other&1)*BG_MOSAIC
    end
end

for n = 0 to 3
    band 4
    put DISPCNT show(1<<n)
    coarse PLAIN 1<<n
    check bg{n}-mosaic-columns mosaic-bg "With its mosaic bit, BG{n} repeats the first pixel of each block, whose width is MOSAIC bits 0-3 plus 1."
    needs {n, text-scroll, bg1-tiles, bg2-tiles, bg3-tiles} bg{n}-mosaic-rows
    family mosaic-columns
    pixels 12 top 216 1 1

    check bg{n}-mosaic-rows mosaic-bg "With its mosaic bit, BG{n} repeats the first line of each block, whose height is MOSAIC bits 4-7 plus 1, counted from line 0."
    needs {n, text-scroll, bg1-tiles, bg2-tiles, bg3-tiles}
    family mosaic-rows
    blocks_down

    strip 2
    coarse PLAIN ALL_BG^1<<n
    check bg{n}-mosaic-own-bit mosaic-bg "Without its mosaic bit, BG{n} is sharp, whatever the other layers' bits."
    needs {n, text-scroll, bg1-tiles, bg2-tiles, bg3-tiles}
    family mosaic-own-bit
    across
end

band 4
coarse PLAIN BG3
put32 BG3HOFS halves(13,7)
check mosaic-with-scroll mosaic-bg "Mosaic blocks lie on the screen's grid, and do not move with the scroll."
needs bg3-mosaic-columns bg3-hofs bg3-vofs
across

band 4
put_windows show(BG3)|WIN0
put BG3CNT map_block(2)|BG_MOSAIC
put32 BG3HOFS 0
set16 WIN0H span(123,230)
set16 WININ BG3 BG3
check mosaic-4bpp-flips mosaic-bg "Mosaic holds the pixels of flipped 4bpp tiles as they lie on the screen."
needs bg3-mosaic-columns bg3-4bpp text-4bpp-neighbours win0-shows-bg3
look 133 90

put WINOUT 0
check mosaic-under-window mosaic-bg "A window's edge cuts a mosaic block, and does not move it."
needs mosaic-4bpp-flips win0-columns
look 112 14

# The reference point is written just before a block.
macro aslant control n mask
    band 4
    put DISPCNT control|show(1<<n)
    coarse TURNED mask
    at 1:top-5:HBLANK+128 write32 BG2PA+16*(n-2) halves(0xA0,0x80) halves(0x30,0x100)
    at 1:top-1:HBLANK write32 BG2X+16*(n-2) 3*T+top 5*T+top
end

for n = 2 to 3
    aslant 2 n 1<<n
    let rows = 8
    let free = free + 4
    check bg{n}-affine-mosaic mosaic-bg "With its own mosaic bit, affine BG{n} holds its pixels and its line, and steps by whole blocks."
    needs bg{n}-mosaic-columns bg{n}-fractions bg{n}-pb bg{n}-pd
    family mosaic-affine
    across

    open_band 2 2
    coarse TURNED ALL_BG^1<<n
    at 1:top-1:HBLANK write32 BG2X+16*(n-2) 3*T+top 5*T+top
    check bg{n}-affine-mosaic-own-bit mosaic-bg "Without its mosaic bit, affine BG{n} is sharp, whatever the other layers' bits."
    needs bg{n}-fractions bg{n}-pb bg{n}-pd
    family mosaic-own-bit
    across
end

for mode = 3 to 5
    aslant mode 2 BG2
    check mode{mode}-mosaic mosaic-bg "Mosaic applies to the bitmap of mode {mode}."
    needs bg2-affine-mosaic mode{mode}-turned
    family mosaic-bitmap
    across
end
