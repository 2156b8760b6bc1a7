# Accesses in the V-blank of frame 0, one after another and 16 cycles apart. The present check looks
# at each read, under a mask.
let line = 160
let cycle = 0

macro fresh_line
    let line = line + 1
    let cycle = 0
end
macro advance
    if cycle >= 1200
        fresh_line
    end
    let cycle = cycle + 16
end

macro write8_at address value
    advance
    at 0:line:cycle write8 address value
end
macro read8_at address mask
    advance
    at 0:line:cycle read8 address
    reads 0:line:cycle 0:line:cycle mask
end

macro write16_at address value
    advance
    at 0:line:cycle write16 address value
end
macro read16_at address mask
    advance
    at 0:line:cycle read16 address
    reads 0:line:cycle 0:line:cycle mask
end

macro write32_at address value
    advance
    at 0:line:cycle write32 address value
end
macro read32_at address mask
    advance
    at 0:line:cycle read32 address
    reads 0:line:cycle 0:line:cycle mask
end

# Writes a byte, and reads both halfwords of its word.
macro byte_probe address
    write8_at address 0x50+address%16
    read16_at address&~3 0xFFFF
    read16_at address&~3|2 0xFFFF
end

# Writes through each address, and reads through the other.
macro mirror_probe address other
    write16_at address 0x1357
    read16_at other 0xFFFF
    write16_at other+2 0x2468
    read16_at address+2 0xFFFF
end
