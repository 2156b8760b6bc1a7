# The high bits of MOSAIC's four fields, on every kind of layer and on sprites, and what a sprite's
# held pixel keeps. The scene sets `largest`.
include colours.inc
include bands.inc
include grain.inc
include sprite-grain.inc
let high = largest ? 16 : 13
set16 MOSAIC (largest ? 0xFFFF : bg_blocks(11, 13) | obj_blocks(14, 12))

# ---- Text on the left, and affine BG2 from column 128 ----

fill16 VRAM 0 32
paint16 block_at(16) 32 32  x < 14 ? 2 + hash(x, y) % 250 : 0
set16 BG0CNT PLAIN|BG_MOSAIC
set16 BG2CNT TURNED|BG_MOSAIC TURNED|BG_MOSAIC
set32 BG2X -128*256
set32 BG2PA halves(0x100,0x30)
set32 BG3PA halves(0x100,0x30)
set16 DISPCNT 1|show(BG0|BG2)

check bg-mosaic-{largest, large, largest} mosaic-bg "BG mosaic blocks can be {largest, 11 wide and 13 high, 16 each way}."
needs bg0-mosaic-columns mode1-text
pixels 16 16 80 24

check bg-mosaic-{largest, large, largest}-edges mosaic-bg "Each line and each frame begins a new block, though {largest, blocks of 11x13 do not fill the screen, 228 lines are no multiple of 16}."
needs bg-mosaic-{largest, large, largest} text-8bpp-first-line text-8bpp-first-column
family mosaic-restart
pixels 0 0 96 16

check bg2-affine-mosaic-{largest, large, largest} mosaic-bg "Affine BG2 steps by whole blocks of {high} lines."
needs bg2-affine-mosaic mode1-bg2 bg2-negative-start reference-reloaded
family mosaic-affine-large
pixels 144 2 88 38

# ---- Affine BG3, and a bitmap. Each starts from its reference point as a block begins. ----

for i = 0 to 1
    let free = (largest ? pick(i, 48, 80) : pick(i, 52, 78)) - 4
    band high+3
    put DISPCNT 2+i|show(BG3>>i)
    at 0:top-1:HBLANK write32 BG3X-16*i 3*256 5*256
    check {i, bg3-affine, bitmap}-mosaic-{largest, large, largest} mosaic-bg "{i, Affine BG3, A bitmap} steps by whole blocks of {high} lines."
    needs {i, bg3-affine-mosaic, mode3-mosaic}
    family mosaic-affine-large
    across
end

# ---- Sprites, over BG1 in one colour ----

let free = 104
band 0
put DISPCNT show(BG1|OBJ)|OBJ_1D
fill16 VRAM+64 0x0404 32
fill16 block_at(17) 1 1024
set16 BG1CNT BG_256|map_block(17)|1

tiles4 OBJ_VRAM+32*768 4 4  1 + x % 15
tiles4 OBJ_VRAM+32*784 4 4  1 + y % 15
check sprite-mosaic-{largest, wide, widest} mosaic-obj-horizontal "Sprite mosaic blocks can be {largest, 14, 16} wide."
needs sprite-mosaic-right-edge sprite-1d-widths sprite-size-32x32 sprite-over-layer
apart 20 112 S32x32|OBJ_MOSAIC 768
pixels 16 120 40 1

check sprite-mosaic-{largest, high, highest} mosaic-obj-vertical "Sprite mosaic blocks can be {largest, 12, 16} high."
needs sprite-mosaic-top sprite-1d-widths sprite-size-32x32 sprite-over-layer
apart 112 110 S32x32|OBJ_MOSAIC 784
pixels 130 110 1 32

# A second sprite begins inside the block that starts in column 112.
set16 BLDCNT under(BG1)
set16 BLDALPHA weights(16,16)
check sprite-mosaic-holds-{largest, priority, semi} mosaic-obj-horizontal "The held sprite pixel keeps its own {largest, priority, semi-transparent flag} to the end of the block."
needs sprite-mosaic-priority {largest, sprite-between-layers, semi-in-effect-0 alpha-weights-16}
apart 108 144 S8x8|OBJ_MOSAIC|largest*SEMI FILLED
apart 116 144 S16x8|OBJ_MOSAIC FILLED|priority(2*!largest)
pixels 112 146 12 4
