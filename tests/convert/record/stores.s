@ Fills the memories, and then writes to them in every way there is in the V-blank of frame 1.
    .include "gba.inc"
    header "STOR"
    adr r0, grey
    dma DMA3, VRAM, 0x85000400
    dma DMA3, PRAM, 0x85000100
    dma DMA3, OAM, 0x85000100
    await 0
    await 0
    await 160
    mov r0, #0x1C                   @ RegisterRamReset: palette, VRAM and OAM.
    swi 0x010000
    mov r12, #IO
    set_display 0x0403

    mov r1, #1
    mov r2, #2
    ldr r4, =VRAM + 0x100
    stmia r4, {r1, r2}
    add r4, r4, #0x20
    stmib r4, {r1, r2}
    add r4, r4, #0x20
    stmda r4, {r1, r2}
    add r4, r4, #0x20
    stmdb r4, {r1, r2}
    add r4, r4, #0x20
    ldr r5, =0x12345678
    strb r5, [r4, #1]
    strh r5, [r4, #5]               @ Not aligned.
    str r5, [r4, #10]
    add r4, r4, #0x20
    swp r0, r5, [r4]
    add r4, r4, #0x20000            @ A mirror.
    str r5, [r4, #4]
    strh r5, [r12, #0x60]           @ Sound, which is not the PPU's.

    adr r0, packed
    ldr r1, =VRAM + 0x200
    swi 0x120000                    @ LZ77UnCompVram.
    adr r0, grey
    ldr r1, =VRAM + 0x220
    ldr r2, =0x01000008
    swi 0x0C0000                    @ CpuFastSet.
    b .

grey:
    .word 0x42104210
packed:
    .byte 0x10, 4, 0, 0, 0, 0x11, 0x22, 0x33, 0x44, 0, 0, 0
