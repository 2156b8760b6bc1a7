# Noise in every memory and register, for the corner-noise scenes. They find the combinations that
# the other scenes leave out. Each sets `seed` first.
include names.inc

let roll(what, n) = hash(seed, what, n)
let one_in(odds, what, n) = roll(what, n) % odds == 0

# A third of the bytes and of the remaining nibbles are transparent.
let holey(r) = r % 3 ? r >> 8 & pick(r / 3 % 6, 0x0F, 0xF0, 0xFF, 0xFF, 0xFF, 0xFF) : 0
paint8 VRAM 1024 96  holey(hash(seed, x, y))
paint16 PRAM 512 1  roll(1, x) & 0xFFFF

# Most coefficients are between -2 and 2, and most reference points near the origin.
let coefficient(r) = r % 8 ? (r >> 8) % 0x400 - 0x200 & 0xFFFF : r >> 8 & 0xFFFF
let point(r) = r % 8 ? (r >> 8) % 0xC000 - 0x2000 & 0xFFFFFFFF : r

# Mostly small sprites. Every other one starts in the column in which the one before it ends.
for i = 0 to 127
    let pair = roll(2, i / 2)
    let flags = roll(3, i) & (one_in(4, 4, i) ? 0xFE003F00 : 0x3E003100)
    let flags = flags & SEMI ? flags & ~WINDOW : flags    # Both together are open.
    let shape = i % 2 ? roll(5, i) % 3 : 0
    let left = pair % 260 - 16 + i % 2 * 7
    sprite left (pair>>16)%176-12+i%2*3 flags|shape<<14 roll(6,i)&0xFFFF
    set16 OAM+8*i+6 coefficient(roll(7,i))
end

# Modes 0-5, with layers mostly on and forced blank mostly off.
let enables(r) = (r | r >> 16 | r >> 8) & 0x1F00
let control(r) = r % 6 | enables(r) | r & r >> 3 & 0xE020 | r & 0x50

# A value for the word at this offset among the registers. Windows let most layers through.
let halves_of(r) = halves(coefficient(r), coefficient(hash(r)))
let affine_word(offset, r) = offset & 8 ? point(r) : halves_of(r)
let display_word(r) = control(r) | (r % 8 == 0) << 16
let other_word(offset, r) = offset == 0x48 ? r | hash(r) : offset == 0x54 ? r % 20 : r
let word_for(offset, r) = offset == 0 ? display_word(r) : offset / 0x20 == 1 ? affine_word(offset, r) : other_word(offset, r)

# Every register but DISPSTAT and MOSAIC gets a new value in the H-blank before this line.
macro shuffle frame line
    for offset = 0 to 0x54 step 4
        if offset != 4 && offset != 0x4C
            at frame:line:HBLANK write32 DISPCNT+offset word_for(offset,hash(seed,frame,line,offset))
        end
    end
end

for offset = 0 to 0x54 step 4
    set32 DISPCNT+offset word_for(offset,roll(8,offset))
end
set16 DISPSTAT 0
set16 DISPCNT 1|show(ALL_BG|OBJ)
