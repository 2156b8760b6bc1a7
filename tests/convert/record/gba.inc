@ What the test ROMs share. r12 holds IO throughout.
    .equ IO, 0x04000000
    .equ PRAM, 0x05000000
    .equ VRAM, 0x06000000
    .equ OAM, 0x07000000
    .equ DISPCNT, 0x00
    .equ DISPSTAT, 0x04
    .equ VCOUNT, 0x06
    .equ DMA3, 0xD4
    .equ KEYINPUT, 0x130
    .equ INTERRUPTS, 0x200
    .equ CONTROL, 8

    .macro header title
    b 1f
    .org 0xA0
    .ascii "\title"
    .org 0xAC
    .ascii "\title"
    .org 0xB2
    .byte 0x96
    .org 0x100
1:  mov r12, #IO
    .endm

    @ Waits for a line to begin.
    .macro await line
1:  ldrh r0, [r12, #VCOUNT]
    cmp r0, #\line
    beq 1b
1:  ldrh r0, [r12, #VCOUNT]
    cmp r0, #\line
    bne 1b
    .endm

    @ Starts a DMA from the address in r0.
    .macro dma channel, destination, control
    ldr r1, =\destination
    ldr r2, =\control
    add r3, r12, #\channel
    stmia r3, {r0-r2}
    .endm

    .macro set_display value
    ldr r0, =\value
    strh r0, [r12, #DISPCNT]
    .endm
