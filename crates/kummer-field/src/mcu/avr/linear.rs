//! The kernels that take one pass over their operands, or two.

use crate::mcu::shape::bytes;

/// Defines the assembler macros that the kernels here share, for the length of one body.
macro_rules! with_macros {
    ($($line:expr),* $(,)?) => {
        concat!(
            // From two top bytes, makes k's low bit times 128 in `flip`, and k C in `extra`.
            r".macro count_moduli flip, extra
                add \flip, \extra
                clr \extra
                rol \extra
                mov r0, \flip
                lsl r0
                rol \extra
                andi \flip, 0x80
                .if {offset} > 1
                    ldi r20, {offset}
                    mul r20, \extra
                    mov \extra, r0
                    clr r1
                .endif
            .endm",
            // Applies `first` and `rest` to `count` registers from `base`, with the small value
            // in `carry`, which then takes the carry out.
            r"
            .macro inject first, rest, base, count, carry
                \first \base, \carry
                .set .Lk, 1
                .rept \count-1
                    \rest \base+.Lk, r1
                    .set .Lk, .Lk+1
                .endr
                clr \carry
                rol \carry
            .endm
            .set .Li, 0
            ",
            $($line, "\n",)*
            ".purgem count_moduli
            .purgem inject"
        )
    };
}

macro_rules! sum_or_difference {
    ($name:ident, $first:literal, $rest:literal, $prepare_top:literal) => {
        #[inline(never)]
        pub fn $name<const N: usize, const C: u8>(a: &mut [u32; N], b: &[u32; N]) {
            kernel!(
                (bytes = const bytes::<N>(), offset = const C,
                 in("r25r24") a.as_mut_ptr(), in("r23r22") b.as_ptr()),
                with_macros!(
                    "movw r26, r22
                    movw r30, r22
                    ldd r23, Z+{bytes}-1
                    movw r30, r24
                    ldd r22, Z+{bytes}-1",
                    $prepare_top,
                    // The surface's ladder has only butterflies, so its field takes a short loop.
                    "count_moduli r22, r23
                    .if {bytes} == 16
                    ldi r24, {bytes}
                1:  ld r18, Z
                    ld r0, X+",
                    concat!("inject ", $first, ", ", $rest, ", 18, 1, r23\n", $first, " r18, r0"),
                    r"adc r23, r1
                    st Z+, r18
                    dec r24
                    brne 1b
                    eor r18, r22
                    st -Z, r18
                    .else
                    .rept {bytes}/4
                        .irp k, 0, 1, 2, 3
                            ldd 18+\k, Z+.Li+\k
                        .endr",
                    concat!("inject ", $first, ", ", $rest, ", 18, 4, r23"),
                    concat!("ld r0, X+\n", $first, " r18, r0"),
                    concat!(".irp k, 19, 20, 21\n ld r0, X+\n", $rest, " \\k, r0\n .endr"),
                    r"  adc r23, r1
                        .if .Li == {bytes}-4
                            eor r21, r22
                        .endif
                        .irp k, 0, 1, 2, 3
                            std Z+.Li+\k, 18+\k
                        .endr
                        .set .Li, .Li+4
                    .endr
                    .endif",
                ),
            )
        }
    };
}
sum_or_difference!(add, "add", "adc", "");
sum_or_difference!(subtract, "sub", "sbc", "com r22");

#[inline(never)]
pub fn butterfly<const N: usize, const C: u8>(a: &mut [u32; N], b: &mut [u32; N]) {
    kernel!(
        (bytes = const bytes::<N>(), offset = const C,
         in("r25r24") a.as_mut_ptr(), in("r23r22") b.as_mut_ptr()),
        with_macros!(
            // r25:24 are the sum's carry and flip, r27:26 the difference's.
            "push r28
            push r29
            movw r28, r22
            movw r30, r24
            ldd r24, Z+{bytes}-1
            ldd r25, Y+{bytes}-1
            movw r26, r24
            com r26
            count_moduli r24, r25
            count_moduli r26, r27
            .rept {bytes}/2
                ldd r18, Z+.Li
                ldd r19, Z+.Li+1
                ldd r22, Y+.Li
                ldd r23, Y+.Li+1
                movw r20, r18
                inject add, adc, 18, 2, r25
                add r18, r22
                adc r19, r23
                adc r25, r1
                inject sub, sbc, 20, 2, r27
                sub r20, r22
                sbc r21, r23
                adc r27, r1
                .if .Li == {bytes}-2
                    eor r19, r24
                    eor r21, r26
                .endif
                std Z+.Li, r18
                std Z+.Li+1, r19
                std Y+.Li, r20
                std Y+.Li+1, r21
                .set .Li, .Li+2
            .endr
            pop r29
            pop r28",
        ),
    )
}

#[inline(never)]
pub fn scale<const N: usize, const C: u8>(a: &mut [u32; N], constant: i32) {
    kernel!(
        (bytes = const bytes::<N>(), offset = const C,
         in("r25r24") a.as_mut_ptr(), in("r23r22") (constant >> 16) as u16, in("r21r20") constant as u16),
        // Multiplies by the `width` bytes from r20. r24 to r27 rotate through the running sum,
        // and end as the part above the top byte. r19 is zero.
        r".macro pass width
            ldi r23, {bytes}/4
        1:  .irp i, 0, 1, 2, 3
                ld r18, Z
                clr 24+((\i+\width)&3)
                .set .Lm, 0
                .rept \width
                    mul r18, 20+.Lm
                    add 24+((\i+.Lm)&3), r0
                    adc 24+((\i+.Lm+1)&3), r1
                    .set .Lk, .Lm+2
                    .rept \width-1-.Lm
                        adc 24+((\i+.Lk)&3), r19
                        .set .Lk, .Lk+1
                    .endr
                    .set .Lm, .Lm+1
                .endr
                st Z+, 24+\i
            .endr
            dec r23
            .if \width < 3
                brne 1b
            .else
                breq 2f
                rjmp 1b
            .endif
        2:  .set .Lk, \width
            .rept 4-\width
                clr 24+.Lk
                .set .Lk, .Lk+1
            .endr
        .endm",
        // The constant is public. T takes its sign.
        "movw r30, r24
        clr r19
        clr r24
        clr r25
        clr r26
        bst r23, 7
        brtc 3f
        com r22
        com r21
        neg r20
        sbci r21, 0xFF
        sbci r22, 0xFF
    3:  cpse r22, r19
        rjmp 5f
        cpse r21, r19
        rjmp 4f
        pass 1
        rjmp 6f
    4:  pass 2
        rjmp 6f
    5:  pass 3
        .purgem pass",
        // What lies above 2^(8 bytes - 1), times C; and 2C - 1 more for a negative.
        r"6: ld r18, -Z
        lsl r18
        .irp k, 24, 25, 26, 27
            rol \k
        .endr
        lsr r18
        st Z, r18
        sbiw r30, {bytes}-1
        .if {offset} > 1
            ldi r18, {offset}
            clr r20
            .irp k, 24, 25, 26, 27
                mul \k, r18
                add r0, r20
                adc r1, r19
                mov \k, r0
                mov r20, r1
            .endr
        .endif
        clr r1
        brtc 7f
        adiw r24, 2*{offset}-1
        adc r26, r1
        adc r27, r1
        com r19
    7:  clc
        .set .Li, 0
        .rept {bytes}
            ld r18, Z
            .if .Li < 4
                adc r18, 24+.Li
            .else
                adc r18, r1
            .endif
            eor r18, r19
            st Z+, r18
            .set .Li, .Li+1
        .endr",
    )
}

#[inline(never)]
pub fn swap<const N: usize>(a: &mut [u32; N], b: &mut [u32; N], mask: u8) {
    kernel!(
        (bytes = const bytes::<N>(),
         in("r25r24") a.as_mut_ptr(), in("r23r22") b.as_mut_ptr(), in("r20") mask),
        "movw r30, r24
        movw r26, r22
        ldi r24, {bytes}/4
    1:  .rept 4
            ld r18, Z
            ld r19, X
            eor r19, r18
            mov r0, r19
            and r0, r20
            eor r18, r0
            eor r19, r18
            st Z+, r18
            st X+, r19
        .endr
        dec r24
        brne 1b",
    )
}

#[inline(never)]
pub fn reduce<const N: usize, const C: u8>(result: &mut [u32; N], wide: &[[u32; N]; 2]) {
    if C == 1 {
        return reduce_mersenne(result, wide);
    }
    kernel!(
        (bytes = const bytes::<N>(), offset = const C,
         in("r25r24") result.as_mut_ptr(), in("r23r22") wide.as_ptr()),
        // r22 is 2C and r23 zero. r25:24 become k, and then k C.
        "movw r26, r24
        movw r30, r22
        ldi r22, 2*{offset}
        clr r23
        ldd r18, Z+2*{bytes}-1
        ldd r24, Z+{bytes}-1
        mul r18, r22
        add r0, r24
        adc r1, r23
        bst r0, 7
        lsl r0
        rol r1
        ldi r18, {offset}
        mul r1, r18
        movw r24, r0",
        // A product's high byte is under 2C, so it absorbs a carry.
        r".set .Li, 0
        .rept {bytes}/4
            ldd r18, Z+{bytes}+.Li
            mul r18, r22
            movw r18, r0
            add r18, r24
            .if .Li == 0
                adc r19, r25
            .else
                adc r19, r23
            .endif
            ldd r20, Z+{bytes}+.Li+2
            mul r20, r22
            movw r20, r0
            ldd r25, Z+{bytes}+.Li+1
            mul r25, r22
            add r19, r0
            adc r20, r1
            adc r21, r23
            ldd r25, Z+{bytes}+.Li+3
            mul r25, r22
            add r21, r0
            adc r1, r23
            ldd r25, Z+.Li
            add r18, r25
            .irp k, 1, 2, 3
                ldd r25, Z+.Li+\k
                adc 18+\k, r25
            .endr
            .if .Li == {bytes}-4
                bld r23, 7
                eor r21, r23
            .else
                adc r1, r23
                mov r24, r1
            .endif
            .irp k, 18, 19, 20, 21
                st X+, \k
            .endr
            .set .Li, .Li+4
        .endr
        clr r1",
    )
}

/// [`reduce`] where doubling replaces the products.
#[inline(always)]
fn reduce_mersenne<const N: usize>(result: &mut [u32; N], wide: &[[u32; N]; 2]) {
    kernel!(
        (bytes = const bytes::<N>(), in("r25r24") result.as_mut_ptr(), in("r23r22") wide.as_ptr()),
        // r24 starts as k, and then takes turns with r25 at carrying. r22 is the flip.
        r"movw r26, r24
        movw r30, r22
        ldd r22, Z+{bytes}-1
        ldd r23, Z+2*{bytes}-1
        clr r24
        .rept 2
            add r22, r23
            adc r24, r1
        .endr
        mov r23, r22
        lsl r23
        rol r24
        andi r22, 0x80
        .set .Li, 0
        .rept {bytes}/4
            .set .Lin, 24+.Li/4%2
            .set .Lout, 49-.Lin
            .irp k, 0, 1, 2, 3
                ldd 18+\k, Z+{bytes}+.Li+\k
            .endr
            clr .Lout
            lsl r18
            .irp k, 19, 20, 21, .Lout
                rol \k
            .endr
            add r18, .Lin
            .irp k, 19, 20, 21, .Lout
                adc \k, r1
            .endr
            .irp k, 0, 1, 2, 3
                ldd r0, Z+.Li+\k
                adc 18+\k, r0
            .endr
            .if .Li < {bytes}-4
                adc .Lout, r1
            .else
                eor r21, r22
            .endif
            .irp k, 18, 19, 20, 21
                st X+, \k
            .endr
            .set .Li, .Li+4
        .endr",
    )
}
