# The CPU's side of dingbat's timing programs (mattrbeck/dingbat, tests/roms/payloads). Each sweeps
# a delay k and makes one measurement per value; here a sweep takes one line per value.
# docs/console.md explains the `#=` lines, which hold the console's numbers.

let frame = -1
let line = 0
set16 BLDALPHA 0x0808
set16 OAM+6 0x0100   # matrix 0 is the identity
set16 OAM+30 0x0100

# Begins the next frame with this DISPCNT and no sprites. Its sweeps follow each other from line 40.
macro display control
    let frame = frame + 1
    let line = 40
    for entry = 0 to 127
        at frame:0:1010 write32 OAM+8*entry 0x0200
    end
    at frame:10:1010 write16 DISPCNT control
end

macro register address value
    at frame:10:1010 write16 address value
end

macro sprites first count attr0 attr1
    for entry = first to first+count-1
        at frame:5:1010 write32 OAM+8*entry attr0|attr1<<16
    end
end

# All 128, 64x64 and a column apart, from line `top`.
macro crowd top
    for entry = 0 to 127
        sprites entry 1 top 0xC000+entry
    end
end

# Cycles in which the CPU is off the PPU's bus. A register read takes one and never waits, so what
# follows starts that long after the last access has ended, however long that waited.
macro pause cycle cycles
    at frame:line:cycle read16 VCOUNT repeat cycles
end

# contmap: one access, which comes in cycle k + 37.
let CONTMAP = 37
macro halfwords address first count
    for k = first to first+count-1
        at frame:line+(k+CONTMAP)/1232:(k+CONTMAP)%1232 read16 address
        let line = line + 1
    end
end
