# Sprite tiles that a person can read: numbers, a ring, a ball and bars.

# Sprite tile numbers. The shapes are laid out for 1D mapping.
let NUMBERS = 0             # 256 numbered tiles.
let NUMBERS_256 = 256       # 128 numbered 8bpp tiles, of two numbers each.
let RING = 512              # 64x64.
let EMPTY = 576             # 64x64, transparent.
let BALL = 640              # 32x32.
let BARS = 656              # 32x32, with every other four columns transparent.
let HIGH_NUMBERS_256 = 672  # 64 more 8bpp tiles; bitmap modes keep only tiles from 512.
let HIGH_NUMBERS = 800      # Numbered tiles up to the last.

let radius(x, y, side) = sqrt((2*x + 1 - side) * (2*x + 1 - side) + (2*y + 1 - side) * (2*y + 1 - side)) / 2
let ring_at(r, x, y) = r < 14 || r > 31 ? 0 : x > 31 && abs(y - 32) < 3 ? 15 : 1 + (r + y / 8) % 14
let numbered_256(n, x, y) = in_bank(n / 2 % 16, numbered(n, x, y))

tiles4 OBJ_VRAM+32*NUMBERS 1 256          numbered(y >> 3, x, y & 7)
tiles8 OBJ_VRAM+32*NUMBERS_256 1 128      numbered_256(NUMBERS_256 + (y >> 3) * 2, x, y & 7)
tiles4 OBJ_VRAM+32*RING 8 8               ring_at(radius(x, y, 64), x, y)
tiles4 OBJ_VRAM+32*BALL 4 4               radius(x, y, 32) > 15 ? 0 : max(1, 15 - radius(x + 5, y + 6, 32) * 2 / 3)
tiles4 OBJ_VRAM+32*BARS 4 4               x & 4 ? 0 : 1 + (x + y) % 14
tiles8 OBJ_VRAM+32*HIGH_NUMBERS_256 1 64  numbered_256(HIGH_NUMBERS_256 + (y >> 3) * 2, x, y & 7)
tiles4 OBJ_VRAM+32*HIGH_NUMBERS 1 224     numbered(HIGH_NUMBERS + (y >> 3), x, y & 7)
