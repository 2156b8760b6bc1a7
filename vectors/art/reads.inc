# A read that the present check looks at, under a mask.
macro sample line cycle address mask
    at 0:line:cycle read16 address
    reads 0:line:cycle 0:line:cycle mask
end

# Reads all along a line, far enough apart for a CPU to make them. The check looks at their waits.
macro sound line address
    at 0:line:20+line%13 read16 address repeat 76 every 13
    waits 0:line:0 0:line:1231
end
