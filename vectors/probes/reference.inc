include probe.inc

# Each row of tiles has the colour of its number, and BG2Y chooses one for a whole line.
paint8 block_at(24) 16 5  y
set16 BG2CNT tile_block(1)|map_block(24)|WRAP
set16 BG2PD 0
set16 DISPCNT 2|show(BG2)
let row_of(colour) = 8 * 256 * colour
