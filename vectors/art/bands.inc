# Bands: a few lines that have registers of their own, so that one frame holds many checks.
#
# A band's writes are made in the H-blank of its first line, `switch`. Its checks look only at its
# last lines, from `top`, so they do not depend on when a core takes such a write. The first band
# of a scene is its set-up.
let frame = 0
let free = 0
let switch = 0
let top = 0
let rows = 0
let slot = 0
let written = 0     # A bit for each kind of register that the scene has changed so far.
let mode_now = 0

macro open_band guard height
    let switch = free
    let top = free + guard
    let rows = height
    let free = top + height
    let slot = HBLANK
end

# A band outlasts the delay of the enable bits. A strip is for the other registers.
macro band height
    open_band 4 height
end
macro strip height
    open_band 2 height
end

macro next_frame
    let frame = frame + 1
    let free = 0
end

# ---- Writes ----

let MODE_KIND = 1
let affine_kind(address) = address & 8 ? 5 : 4
let late_kind(address) = pick((address - WIN0H) / 2, 6, 6, 7, 7, 8, 8, 12, 12, 9, 10, 11, 12)
let early_kind(address) = address == DISPCNT ? 0 : address < BG0CNT ? 12 : address < BG0HOFS ? 2 : 3
let kind_of(address) = address < BG2PA ? early_kind(address) : address < WIN0H ? affine_kind(address) : address < PRAM ? late_kind(address) : 12

macro store bits address value
    if frame == 0 && switch == 0
        set16 address value&0xFFFF
        if bits == 32
            set32 address value
        end
    end
    if frame > 0 || switch > 0
        if bits == 8
            at frame:switch:slot write8 address value
        end
        if bits == 16
            at frame:switch:slot write16 address value
        end
        if bits == 32
            at frame:switch:slot write32 address value
        end
        let slot = slot + 16
        let written = written | 1 << kind_of(address)
        if address == DISPCNT && value % 8 != mode_now
            let written = written | 1 << MODE_KIND
        end
    end
    if address == DISPCNT
        let mode_now = value % 8
    end
end

macro put8 address value
    store 8 address value
end
macro put address value
    store 16 address value
end
macro put32 address value
    store 32 address value
end

# Switches windows on. Their top comes afterwards, so that it does not matter what their flags did
# while they were off.
macro put_windows control
    put DISPCNT control
    put32 WIN0V halves(span(top-1,160),span(top-1,160))
end

# ---- What a check looks at ----

# Columns of the band.
macro also left width
    pixels left top width rows frame
end

# The same, for a check that relies on the writes made so far.
macro look left width
    also left width
    for kind = 0 to 11
        if written >> kind & 1
            needs raster-{kind, enable, mode, bgcnt, scroll, matrix, point, winh, winv, winin, bldcnt, bldalpha, bldy}
        end
    end
end

# The band but for the screen's edges.
macro across
    look 8 224
end

# The lines before and after the band's writes.
macro at_switch left width
    family hblank-write
    pixels left switch width 2 frame
end
