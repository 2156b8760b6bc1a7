# The BG tiles and maps of every scene in modes 0-2. The names in capitals are for BGxCNT.

# Numbered tiles: 256 at 8bpp in block 0 and 512 at 4bpp in block 1. Tile 0 of each is transparent.
let TILES_256 = tile_block(0) | BG_256
let TILES_16 = tile_block(1)
tiles8 VRAM 1 256         y < 8 ? 0 : in_bank(y >> 5 & 3 | y >> 7 & 12, numbered(y >> 3, x, y & 7))
tiles4 VRAM+0x4000 1 512  y < 8 ? 0 : numbered(y >> 3, x, y & 7)

let cell(x, y) = ((y & 15) << 4 | x & 15) ^ (x >> 4 << 2 | y >> 4 << 6)

# ---- Text maps ----

# Six blocks with holes, so that stacked layers all show. Each has its own banks, and some flips.
let patches(n) = map_block(16 + n)
let flips(r) = r % 4 ? 0 : r & 0x0C00
let patch(n, x, y) = cell(x, y) | flips(hash(n, x, y)) | bank((3 * n + (x / 2 + y / 2) % 3) % 16)
paint16 block_at(16) 32 6*32  hash(x / 2, y / 2) % 5 < 2 ? patch(y / 32, x, y % 32) : 0

# Random entries, which use all 16 bits.
let JUMBLE = map_block(22)
paint16 block_at(22) 32 32  hash(x, y) & 0xFFFF

# Numbered tiles in order, without holes or flips.
let CHART = map_block(23)
paint16 block_at(23) 32 32  cell(x, y) | bank(x / 4 + y / 4 * 3 & 15)

# Every eighth column, from column 0.
let GRILLE = map_block(24) | TILES_16
tiles4 VRAM+0x6000 1 1  x == 0
fill16 block_at(24) 256 1024

# One colour all over, which is stored at FLAT_COLOUR.
let FLAT = map_block(25) | TILES_16
let FLAT_COLOUR = PRAM + 2 * 0x28
tiles4 VRAM+0x6020 1 1  8
fill16 block_at(25) 257|bank(2) 1024

# Column x has colour x, with 0 transparent.
let RAMP = map_block(26) | TILES_256
tiles8 VRAM+0x6040 32 1  x
paint16 block_at(26) 32 32  0x6040 / 64 + x

# Makes RAMP show the 32 levels of grey, red, green, blue and four mixtures.
macro ramp_palette
    paint16 PRAM 32 8  pick(y, rgb(x, x, x), rgb(x, 0, 0), rgb(0, x, 0), rgb(0, 0, x), rgb(x, 31 - x, 31), rgb(31, x, 31 - x), rgb(31 - x, 31, x), hash(x) & 0x7FFF)
end

# ---- Affine maps, named by their side in pixels ----

# In the first, a tile's number is its row and column. The third has holes.
let MAP_128 = map_block(27) | map_size(0)
let MAP_256 = map_block(28) | map_size(1)
let MAP_512 = map_block(30) | map_size(2)
paint8 block_at(27) 16 16  cell(x, y)
paint8 block_at(28) 32 32  cell(x, y)
paint8 block_at(30) 64 64  (x / 4 + y / 4) % 2 ? 0 : cell(x, y)

# The largest has no room of its own, and takes the bytes of the text maps.
let MAP_1024 = map_block(16) | map_size(3)
