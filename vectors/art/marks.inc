# Colours that a core may keep for itself as a mark of "no pixel": black, white and magenta, each
# without and with bit 15.
let MARKS = 6
let mark(i) = pick(i / 2, 0, 0x7FFF, 0x7C1F) | i % 2 << 15
