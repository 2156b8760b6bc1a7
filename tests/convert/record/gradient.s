@ In frame n, the left half of line y is the backdrop, which H-blank DMA sets to 129*((y+n) % 256).
@ The right half has the colour whose bits are the keys that were held in frame n-1.
    .include "gba.inc"
    header "GRAD"
    ldr r4, =VRAM + 120
    ldr r5, =0x01010101
    mov r6, #160
row:
    .rept 30
    str r5, [r4], #4
    .endr
    add r4, r4, #120
    subs r6, r6, #1
    bne row
    set_display 0x0404
    mov r4, #PRAM
    mov r5, #1                      @ Frame 0 has begun by now.
    mov r0, #0x08                   @ The V-blank request ends a halt, with no handler.
    strh r0, [r12, #DISPSTAT]
    add r7, r12, #INTERRUPTS
    ldr r8, =0x00010001

frame:
    str r8, [r7]                    @ Enable it, and acknowledge the last.
    swi 0x020000                    @ Halt.
    mov r12, #IO
    str r6, [r12, #DMA3 + CONTROL]
    ldr r0, [r12, #KEYINPUT]
    mvn r0, r0, lsl #22
    mov r0, r0, lsr #22
    strh r0, [r4, #2]
    adr r0, colours
    add r0, r0, r5, lsl #1
    ldrh r1, [r0], #2
    strh r1, [r4]
    dma DMA3, PRAM, 0xA2400001      @ One halfword to a fixed address in each H-blank.
    add r5, r5, #1
    and r5, r5, #255
    b frame
    .pool

colours:
    .set index, 0
    .rept 256 + 161
    .hword (129 * (index % 256)) & 0x7FFF
    .set index, index + 1
    .endr
