# Three bands that run out of sprite time. In each, empty sprites use up most of the line, and the
# visible ones after them show the column at which it ends.
turn 0 0 100

macro crowd wide_count affine_count small_count
    # Lines 0-47: regular sprites from entry 0. The second visible one is never reached.
    for i = 1 to wide_count
        sprite 0 -16 S64x64 EMPTY
    end
    sprite 20 -16 S64x64 NUMBERS|bank(1)
    sprite 120 -16 S64x64 NUMBERS|bank(2)

    # Lines 48-111: affine sprites, which take a slot for each column.
    for i = 1 to affine_count
        sprite 0 48 S64x64|affine(0) EMPTY
    end
    sprite 20 48 S64x64|affine(0) NUMBERS|bank(3)
    sprite 120 48 S64x64 NUMBERS|bank(4)

    # Lines 120-159: smaller sprites, of which some end or begin inside the band and move the cut.
    for i = 1 to small_count
        sprite 0 120+max(0,i+4-small_count)*2 S32x32 EMPTY
    end
    for i = 0 to 3
        sprite 20+50*i 120 S32x32 NUMBERS+16*i|bank(5+i)
    end
end
