@ Jumps into nothing in frame 1.
    .include "gba.inc"
    header "CRAS"
    await 10
    await 10
    mov pc, #0x10000000
