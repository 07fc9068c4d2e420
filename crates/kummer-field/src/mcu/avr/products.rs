//! Whole products, column by column.

use core::mem::MaybeUninit;

/// Wraps a body in what both products need. It may use the registers from `first_saved` on.
///
/// r6 is zero. r7 to r9 rotate through a column's sum, as `.Llow`, `.Lmiddle` and `.Lhigh`.
macro_rules! with_columns {
    ($first_saved:literal, $($line:literal),* $(,)?) => {
        concat!(
            r".macro column k
                .set .Llow, 7+(\k)%3
                .set .Lmiddle, 7+(\k+1)%3
                .set .Lhigh, 7+(\k+2)%3
            .endm
            .macro accumulate
                add .Llow, r0
                adc .Lmiddle, r1
                adc .Lhigh, r6
            .endm
            .set .Lfirst, ", $first_saved, "
            .set .Lk, .Lfirst
            .rept 18-.Lfirst
                push .Lk
                .set .Lk, .Lk+1
            .endr
            clr r6
            movw r30, r24
            ",
            $($line, "\n",)*
            ".set .Lk, 17
            .rept 18-.Lfirst
                pop .Lk
                .set .Lk, .Lk-1
            .endr
            clr r1
            .purgem column
            .purgem accumulate"
        )
    };
}

#[inline(always)]
pub fn product(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4], b: &[u32; 4]) {
    // SAFETY: the references cover one of each.
    unsafe { products(result.as_mut_ptr(), a, b, false) }
}

#[inline(always)]
pub fn square(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4]) {
    // SAFETY: the references cover one of each.
    unsafe { squares(result.as_mut_ptr(), a, false) }
}

/// The products of the low halves and of the high halves, or their squares if there is no `b`.
/// One call for both saves and restores the registers once.
#[inline(always)]
pub fn half_products(result: &mut MaybeUninit<[[u32; 8]; 2]>, a: &[u32; 8], b: Option<&[u32; 8]>) {
    let (result, a) = (result.as_mut_ptr().cast(), a.as_ptr().cast());
    // SAFETY: the references cover two of each.
    unsafe {
        match b {
            Some(b) => products(result, a, b.as_ptr().cast(), true),
            None => squares(result, a, true),
        }
    }
}

/// # Safety
///
/// Each pointer is valid for one item, or for two if `twice`.
#[inline(never)]
unsafe fn products(result: *mut [u32; 8], a: *const [u32; 4], b: *const [u32; 4], twice: bool) {
    kernel!(
        (in("r25r24") result, in("r23r22") a, in("r21r20") b, in("r18") u8::from(twice)),
        with_columns!(
        6,
        // One level of Karatsuba's method. A block multiplies r10 to r17 by r18 to r25, adds what
        // the macro `addends` gives for each column, and stores from byte `start` of the result.
        r".macro block start, addends
            .set .Lk, 0
            .rept 16
                column .Lk
                .if .Lk == 0
                    mul r10, r18
                    mov .Llow, r0
                    mov .Lmiddle, r1
                .endif
                \addends
                .if .Lk < 14
                    clr .Lhigh
                .endif
                .if .Lk == 0 && \start == 8
                    sub .Llow, r26
                    sbc .Lmiddle, r26
                    sbc .Lhigh, r26
                .endif
                .set .Li, 0
                .rept 8
                    .if .Lk > 0 && .Li <= .Lk && .Lk-.Li < 8
                        mul 10+.Li, 18+.Lk-.Li
                        .if .Lk < 14 || \start == 8
                            accumulate
                        .else
                            add .Llow, r0
                            adc .Lmiddle, r1
                        .endif
                    .endif
                    .set .Li, .Li+1
                .endr
                .if \start == 8
                    eor .Llow, r26
                .endif
                std Z+\start+.Lk, .Llow
                .set .Lk, .Lk+1
            .endr
        .endm
        .macro load start
            .irp k, 0, 1, 2, 3, 4, 5, 6, 7
                ldd 10+\k, Y+\start+\k
                ld 18+\k, X+
            .endr
        .endm
        .macro add_byte address, complemented
            ldd r0, Z+\address
            .if \complemented
                eor r0, r26
            .endif
            add .Llow, r0
            adc .Lmiddle, r6
        .endm",
        // The low halves give L. The high ones give H, which takes in L's high half.
        r"push r28
        push r29
        movw r28, r22
        movw r26, r20
        bst r18, 0
    1:  load 0
        block 0
        .macro high_half_of_low
            .if .Lk < 8
                add_byte 8+.Lk, 0
            .endif
        .endm
        load 8
        block 16, high_half_of_low",
        // The distances between the halves. r26 becomes all ones if their product is subtracted.
        r".macro absolute first, sign
            sbc \sign, \sign
            .irp k, 0, 1, 2, 3, 4, 5, 6, 7
                eor \first+\k, \sign
            .endr
            sub \first, \sign
            .irp k, 1, 2, 3, 4, 5, 6, 7
                sbc \first+\k, \sign
            .endr
        .endm
        brtc 2f
        push r26
        push r27
    2:  sbiw r26, 16
        .irp k, 0, 1, 2, 3, 4, 5, 6, 7
            ld r0, X+
            sbc 18+\k, r0
        .endr
        absolute 18, r26
        clc
        .irp k, 0, 1, 2, 3, 4, 5, 6, 7
            ldd r0, Y+\k
            sbc 10+\k, r0
        .endr
        absolute 10, r27
        eor r26, r27
        com r26",
        // Subtracting is adding to the complement. A sum's complement is that of its two terms,
        // and one more, which the block adds where its first column has room for the carry.
        r".macro both_products
            .if .Lk == 14
                clr .Lhigh
            .endif
            add_byte .Lk+8*(.Lk/8), 1
            add_byte 16+.Lk, 1
        .endm
        block 8, both_products
        add .Lmiddle, r26
        eor .Lmiddle, r26
        sub .Lmiddle, r26
        mov r27, .Lmiddle
        lsl r27
        sbc r27, r27
        ldd r0, Z+24
        add r0, .Lmiddle
        std Z+24, r0
        .irp k, 25, 26, 27, 28, 29, 30, 31
            ldd r0, Z+\k
            adc r0, r27
            std Z+\k, r0
        .endr
        brtc 3f
        clt
        pop r27
        pop r26
        adiw r28, 16
        adiw r30, 32
        rjmp 1b
    3:  pop r29
        pop r28
        .irp name, block, load, add_byte, high_half_of_low, absolute, both_products
            .purgem \name
        .endr",
    ))
}

/// # Safety
///
/// As for [`products`].
#[inline(never)]
unsafe fn squares(result: *mut [u32; 8], a: *const [u32; 4], twice: bool) {
    kernel!(
        (in("r25r24") result, in("r23r22") a, in("r20") u8::from(twice)),
        with_columns!(
        5,
        // r10 to r25 take 2a, and r5 a mask of its top bit. Byte j goes back to that of a before
        // column 2j, where it stops being the upper factor of its pairs and becomes the lower.
        r"movw r26, r22
        bst r20, 0
    1:  ld r10, X+
        clc
        .set .Lj, 1
        .rept 15
            ld 10+.Lj, X+
            rol 10+.Lj
            .set .Lj, .Lj+1
        .endr
        sbc r5, r5
        sbiw r26, 15
        mul r10, r10
        st Z+, r0
        mov r8, r1
        clr r9
        .set .Lk, 1
        .rept 30
            column .Lk
            .if .Lk > 15
                and .Lk-6, r5
                add .Llow, .Lk-6
                adc .Lmiddle, r6
            .endif
            .set .Lj, (.Lk+1)/2
            .if .Lk%2
                ld 10+.Lj, X+
                mov .Lhigh, 10+.Lj
                lsl .Lhigh
                mul 9+.Lj, .Lhigh
            .else
                mul 10+.Lj, 10+.Lj
            .endif
            clr .Lhigh
            accumulate
            .rept 15-.Lj
                .set .Lj, .Lj+1
                .if .Lj <= .Lk
                    mul 10+.Lk-.Lj, 10+.Lj
                    accumulate
                .endif
            .endr
            st Z+, .Llow
            .set .Lk, .Lk+1
        .endr
        st Z+, .Lmiddle
        brtc 2f
        clt
        rjmp 1b
    2:",
    ))
}
