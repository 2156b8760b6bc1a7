# A read that the present check looks at, under a mask.
macro sample line cycle address mask
    at 0:line:cycle read16 address
    reads 0:line:cycle 0:line:cycle mask
end
