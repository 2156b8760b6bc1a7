# The high bits of MOSAIC's four fields, and what a sprite's held pixel keeps. The scene sets `largest`.
include colours.inc
include grain.inc
include sprite-grain.inc

# BG0 covers the lines above 80, and BG1 is one colour below.
plain_maps 16 1
fill16 VRAM 0 32
fill16 VRAM+64 0x0404 32
fill16 block_at(16)+64*10 0 32*22
fill16 block_at(17)+64*15 1 32*17
fill16 block_at(17) 0 32*15
set16 BG0CNT PLAIN|BG_MOSAIC BG_256|map_block(17)|1
set16 MOSAIC (largest ? 0xFFFF : bg_blocks(11, 13) | obj_blocks(14, 12))
set16 DISPCNT show(BG0|BG1|OBJ)|OBJ_1D

check bg-mosaic-{largest, large, largest} mosaic-bg "BG mosaic blocks can be {largest, 11 wide and 13 high, 16 each way}."
needs bg0-mosaic-columns
pixels 16 16 208 48

check bg-mosaic-{largest, large, largest}-edges mosaic-bg "Each line and each frame begins a new block, though {largest, blocks of 11x13 do not fill the screen, 228 lines are no multiple of 16}."
needs bg-mosaic-{largest, large, largest} text-8bpp-first-line text-8bpp-first-column text-8bpp-last-column
family mosaic-restart
pixels 0 0 240 16

tiles4 OBJ_VRAM+32*768 4 4  1 + x % 15
tiles4 OBJ_VRAM+32*784 4 4  1 + y % 15
check sprite-mosaic-{largest, wide, widest} mosaic-obj-horizontal "Sprite mosaic blocks can be {largest, 14, 16} wide."
needs sprite-mosaic-right-edge sprite-1d-widths sprite-size-32x32
apart 20 96 S32x32|OBJ_MOSAIC 768
pixels 16 96 40 1

check sprite-mosaic-{largest, high, highest} mosaic-obj-vertical "Sprite mosaic blocks can be {largest, 12, 16} high."
needs sprite-mosaic-top sprite-1d-widths sprite-size-32x32
apart 112 86 S32x32|OBJ_MOSAIC 784
pixels 112 86 1 32

# A second sprite begins inside the block that starts in column 112.
set16 BLDCNT under(BG1)
set16 BLDALPHA weights(16,16)
check sprite-mosaic-holds-{largest, priority, semi} mosaic-obj-horizontal "The held sprite pixel keeps its own {largest, priority, semi-transparent flag} to the end of the block."
needs sprite-mosaic-priority {largest, sprite-between-layers sprite-priority-3, semi-blends alpha-weights-16}
apart 108 144 S8x8|OBJ_MOSAIC|largest*SEMI FILLED
apart 116 144 S16x8|OBJ_MOSAIC FILLED|priority(2*!largest)
pixels 112 146 12 4
