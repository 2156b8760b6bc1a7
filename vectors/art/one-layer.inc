# BG0 alone, with no scroll, and a cell of its map for each check. The scene sets `depth` to 4 or 8.
let deep = depth == 8
let tile_at(n) = VRAM + 8 * depth * n
let BLANK_TILE = 3
let FLAT = 5
let COLUMNS = 6
let LINES = 7
let LETTER = 9
let HOLES = 10
let COLOURS = 11    # Four tiles.

fill16 block_at(3) BLANK_TILE 1024
set16 BG0CNT map_block(3)|deep*BG_256
set16 DISPCNT show(BG0)

picture letter_f
    11111112
    1FFFFFF2
    3FF44445
    3FFFFF65
    7FF88665
    7FF899AA
    BFFCCDDA
    BBECCDDE
end

# Pixel formulas cannot be a macro's argument, so each kind of tile has a number.
let plain_texel(kind, x, y) = pick(kind, 9, 1 + 2 * x, 1 + 2 * y, letter_f(x, y), x + y & 2 ? 0 : 9)
let texel(kind, x, y) = kind < 5 ? plain_texel(kind, x, y) : kind < 9 ? max(1, 64 * (kind - 5) + 8 * y + x & (1 << depth) - 1) : 1 + hash(kind, x, y) % 15
macro draw number kind
    if deep
        tiles8 tile_at(number) 1 1  texel(kind, x, y)
    end
    if !deep
        tiles4 tile_at(number) 1 1  texel(kind, x, y)
    end
end
for kind = 0 to 8
    draw pick(kind,FLAT,COLUMNS,LINES,LETTER,HOLES,COLOURS,COLOURS+1,COLOURS+2,COLOURS+3) kind
end

macro lay column row value
    set16 block_at(3)+64*row+2*column value
end
macro laid column row value
    lay column row value
    pixels 8*column 8*row 8 8
end
macro patch column row value
    for i = 0 to 8
        lay column+i%3 row+i/3 value
    end
    pixels 8*column+8 8*row+8 8 8
end

check text-{depth}bpp text-tile "BG0 draws a tile of {depth} bits a texel in the colour that they name."
needs backdrop
patch 2 2 FLAT

check text-{depth}bpp-columns text-tile "The texels of a row go from left to right, from the lowest {deep, four bits, byte} up, and a tile begins in a column that is a multiple of 8."
needs text-{depth}bpp
family text-columns
patch 6 2 COLUMNS

check text-{depth}bpp-rows text-tile "A tile's rows go from the top down, {depth} bytes each, and a tile begins on a line that is a multiple of 8."
needs text-{depth}bpp
family text-rows
patch 10 2 LINES

check text-{depth}bpp-map text-tile "A map has 32 entries to a row, and each names the {depth}bpp tile at its place."
needs text-{depth}bpp-columns text-{depth}bpp-rows
family text-map
for i = 0 to 25
    laid 2+i 6+i%2 pick(i%4,LETTER,COLUMNS,FLAT,LINES)
end

check text-{depth}bpp-colours text-tile "{deep, A, An} {depth}bpp texel reaches every colour from 1 to {(1 << depth) - 1}, and all are opaque."
needs text-{depth}bpp-map
if deep
    needs colour-bits colour-marks
end
for i = 0 to 3
    laid 14+i 3 COLOURS+i
end

check text-{depth}bpp-clear text-tile "{deep, A, An} {depth}bpp texel of 0 is transparent, whatever the entry's palette bank."
needs text-{depth}bpp-map text-{depth}bpp-banks
family text-clear
for i = 0 to 3
    laid 20+i 3 HOLES|bank(5*i)
end

check text-{depth}bpp-banks text-tile "{deep, Bits 12-15 of a map entry choose the palette bank of a 4bpp tile, An 8bpp tile ignores the palette bank of its map entry}."
needs text-{depth}bpp-map
for i = 0 to 15
    lay 2+i 9 FLAT|bank(i)
    pixels 18+8*i 72 4 8
end

for flip = 1 to 3
    check text-{depth}bpp-{flip - 1, hflip, vflip, both-flips} text-tile "{flip - 1, Bit 10 of a map entry flips, Bit 11 of a map entry flips, Bits 10 and 11 of a map entry together flip} its {depth}bpp tile {flip - 1, horizontally, vertically, both ways}."
    needs text-{depth}bpp-map
    if flip == 3
        needs text-{depth}bpp-hflip text-{depth}bpp-vflip
    end
    family text-flip-{flip}
    patch 4*flip-2 11 LETTER|flip<<10
end

check text-{depth}bpp-neighbours text-tile "Each {depth}bpp tile keeps its own flips and bank to its last pixel, whatever the next entry says."
needs text-{depth}bpp-both-flips text-{depth}bpp-banks
family text-neighbours
for i = 0 to 11
    laid 15+i 12 LETTER|pick(i%6,0,1,2,0,3,1)<<10|bank(i*7%16)
end

check text-{depth}bpp-numbers text-tile "All ten bits of a map entry's tile number count, at {8 * depth} bytes to a tile."
needs text-{depth}bpp-map
family text-numbers
for bit = 0 to 10
    let number = bit < 10 ? 1 << bit : 1023
    draw number 10+bit
    laid 2+2*bit 15 number
end

check text-{depth}bpp-tile-0 text-tile "The {depth}bpp tile number 0 is drawn like any other."
needs text-{depth}bpp-map
family text-tile-0
draw 0 9
laid 26 15 0

for side = 0 to 3
    check text-{depth}bpp-{side, first-column, last-column, first-line, last-line} text-tile "{deep, A, An} {depth}bpp text layer reaches {side, column 0, column 239, line 0, line 159}."
    needs text-{depth}bpp-map picture-{side, first-column, last-column, first-line, last-line}
    family text-edge-{side}
    laid pick(side,0,29,15,15) pick(side,17,17,0,19) LETTER
end
