//! The linear parts of Karatsuba's method on 256 bits.

use core::mem::MaybeUninit;

#[inline(never)]
pub fn distance(result: &mut MaybeUninit<[u32; 4]>, a: &[u32; 8]) -> u8 {
    let sign;
    kernel!(
        (in("r25r24") result.as_mut_ptr(), in("r23r22") a.as_ptr(), lateout("r24") sign),
        // The low eight bytes of the difference wait in memory, the high ones in r18 to r25.
        r"movw r26, r24
        movw r30, r22
        clc
        .set .Li, 0
        .rept 16
            ldd 18+.Li%8, Z+.Li
            ldd r0, Z+16+.Li
            sbc 18+.Li%8, r0
            .if .Li < 8
                st X+, 18+.Li
            .endif
            .set .Li, .Li+1
        .endr
        sbc r30, r30
        sbiw r26, 8
        mov r31, r30
        lsr r31
        .rept 8
            ld r0, X
            eor r0, r30
            adc r0, r1
            st X+, r0
        .endr
        .irp k, 18, 19, 20, 21, 22, 23, 24, 25
            eor \k, r30
            adc \k, r1
            st X+, \k
        .endr
        mov r24, r30",
    );
    sign
}

#[inline(never)]
pub fn combine(wide: &mut [[u32; 8]; 2], middle: &mut [u32; 8], subtract: u8) {
    kernel!(
        (in("r25r24") wide.as_mut_ptr(), in("r23r22") middle.as_ptr(), in("r20") subtract),
        // `wide` has the quarters L0, L1, H0, H1. With T = L1 + H0, the middle two become
        // T + L0 ± M0 and T + H1 ± M1. r18 to r21 hold four bytes of them, r25 is the mask, and
        // r22 to r24 keep the carry of each of the three sums.
        r".macro chain carry, address
            lsr \carry
            .irp k, 0, 1, 2, 3
                ldd r0, Z+\address+\k
                adc 18+\k, r0
            .endr
            rol \carry
        .endm
        .macro store address
            .irp k, 0, 1, 2, 3
                std Z+\address+\k, 18+\k
            .endr
        .endm
        movw r30, r24
        movw r26, r22
        mov r25, r20
        clr r22
        clr r23
        mov r24, r20
        andi r24, 1
        .irp i, 16, 20, 24, 28, 32, 36, 40, 44
            .irp k, 0, 1, 2, 3
                ldd 18+\k, Z+\i+\k
            .endr
            .if \i < 32
                chain r22, \i+16
                store \i+16
                chain r23, \i-16
            .else
                .if \i == 32
                    bst r22, 0
                .endif
                lsr r22
                .irp k, 18, 19, 20, 21
                    adc \k, r1
                .endr
                rol r22
                chain r23, \i+16
            .endif
            lsr r24
            .irp k, 18, 19, 20, 21
                ld r0, X+
                eor r0, r25
                adc \k, r0
            .endr
            rol r24
            store \i
        .endr
        .purgem chain
        .purgem store",
        // T's own carry counts again here, and a complement's 2^256 is taken back.
        "add r22, r23
        bld r23, 0
        add r22, r23
        add r22, r24
        add r22, r25
        ldd r0, Z+48
        add r0, r22
        std Z+48, r0
        .set .Li, 49
        .rept 15
            ldd r0, Z+.Li
            adc r0, r1
            std Z+.Li, r0
            .set .Li, .Li+1
        .endr",
    )
}
