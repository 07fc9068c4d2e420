@ An image that uses no stack: it writes the RAM that the bootloader left to the host's file "ram".
    .syntax unified
    .cpu cortex-m0
    .thumb
    .global _start
    .word 0x20004000, _start

    .thumb_func
_start:
    movs r0, #0x01          @ SYS_OPEN
    adr r1, file
    bkpt 0xab
    ldr r1, =0x20000100     @ SYS_WRITE's arguments, far below any stack
    ldr r2, =0x20000000
    ldr r3, =0x4000
    str r0, [r1]
    str r2, [r1, #4]
    str r3, [r1, #8]
    movs r0, #0x05          @ SYS_WRITE
    bkpt 0xab
    movs r0, #0x18          @ SYS_EXIT
    ldr r1, =0x20026
    bkpt 0xab

    .align 2
file:
    .word name, 5, 3        @ the name, the mode "wb", the name's length
name:
    .asciz "ram"
