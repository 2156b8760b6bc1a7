# Strips that take one line through a map of noise.

# ---- Text layers ----

# The scroll that brings a row of the map to the strip's line.
let to_row(row) = row - top & 511

macro scrolled n control hofs vofs
    put BG0CNT+2*n control
    put BG0HOFS+4*n hofs
    put BG0VOFS+4*n vofs
end

# ---- Affine layers ----

let sized(size) = TURNED & 0x3FFF | map_size(size)
let T = 256     # One texel.

# A strip in which layer n starts from (u, v), and adds PA and PC for each column.
macro walk n control pa pc u v
    strip 1
    put BG0CNT+2*n control
    put BG2PA+16*(n-2) pa
    put BG2PC+16*(n-2) pc
    put32 BG2X+16*(n-2) u
    put32 BG2Y+16*(n-2) v
end

# A band that begins from (u, v), which is written a line after the steps.
macro descend n guard height control pb pd u v
    open_band 1 0
    put DISPCNT 2|show(1<<n)
    put BG0CNT+2*n control
    put32 BG2PA+16*(n-2) halves(0x100,pb)
    put32 BG2PC+16*(n-2) halves(0,pd)
    put32 BG2X+16*(n-2) u+1     # So that the writes below change the registers.
    put32 BG2Y+16*(n-2) v+1
    open_band guard 0
    open_band 1 height
    put32 BG2X+16*(n-2) u
    put32 BG2Y+16*(n-2) v
end
