@ Clears VRAM without a pause, faster than a console could while two affine layers fetch from it.
    .include "gba.inc"
    header "FLOO"
    set_display 0x0C02
    mov r0, #0x03000000
again:
    dma DMA3, VRAM, 0x81008000
    b again
