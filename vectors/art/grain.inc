# Opaque noise all over BG VRAM. It serves as tiles of either depth, as an affine map and as a bitmap,
# and one line of it is enough to tell any address from any other.
paint16 VRAM 256 128  hash(x, y) & 0x7FFF | 0x1111

# Text maps of tiles 0-255, without flips or banks.
macro plain_maps first count
    paint16 block_at(first) 32 32*count  hash(x, y, first) & 0xFF
end
let PLAIN = BG_256 | map_block(16)

# An affine map of 256x256.
let TURNED = BG_256 | map_block(12) | map_size(1)
