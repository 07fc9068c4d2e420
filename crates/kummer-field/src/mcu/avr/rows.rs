//! Products of one word, for scalars and for the other fields.

/// Adds `digit` times `factor` to `sum`, which both have `bytes` bytes, and gives the word above.
///
/// # Safety
///
/// `bytes` is not zero, and both pointers are valid for that many.
#[inline(never)]
unsafe fn row(digit: u32, sum: *mut u8, factor: *const u8, bytes: u8) -> u32 {
    let (mut low, mut high) = (digit as u16, (digit >> 16) as u16);
    kernel!(
        (
            inout("r23r22") low, inout("r25r24") high, in("r31r30") sum, in("r27r26") factor,
            in("r18") bytes
        ),
        // The digit moves to r14 to r17, and r22 to r25 run above the byte in hand. r19 is zero,
        // r20 the factor's byte, and r21 what passes from one product to the next.
        r".irp k, 14, 15, 16, 17
            push \k
        .endr
        movw r14, r22
        movw r16, r24
        .irp k, 19, 22, 23, 24, 25
            clr \k
        .endr
    1:  ld r20, X+
        ld r21, Z
        .irp i, 0, 1, 2, 3
            mul r20, 14+\i
            add r0, r21
            adc r1, r19
            add r0, 22+\i
            adc r1, r19
            .if \i
                mov 21+\i, r0
            .else
                st Z+, r0
            .endif
            mov 21+4*(\i/3), r1
        .endr
        dec r18
        brne 1b
        clr r1
        .irp k, 17, 16, 15, 14
            pop \k
        .endr",
    );
    u32::from(high) << 16 | u32::from(low)
}

/// Adds `factor * digit` to `sum`, and gives the word above it.
#[inline(always)]
pub fn add_row<const N: usize>(sum: &mut [u32; N], factor: &[u32; N], digit: u32) -> u32 {
    const { assert!(N > 0 && N < 64) };
    // SAFETY: each array has that many bytes.
    unsafe { row(digit, sum.as_mut_ptr().cast(), factor.as_ptr().cast(), 4 * N as u8) }
}

/// `a * b + c + d`.
#[inline(always)]
pub fn multiply_add(a: u32, b: u32, c: u32, d: u32) -> u64 {
    sum_of_product(c, d, a, b)
}

/// The arguments are in the order that puts them in the registers where they are wanted.
#[inline(never)]
fn sum_of_product(c: u32, d: u32, a: u32, b: u32) -> u64 {
    let halves = |x: u32| [x as u16, (x >> 16) as u16];
    let (a, b, mut high, mut low) = (halves(a), halves(b), halves(c), halves(d));
    kernel!(
        (
            in("r11r10") b[0], in("r13r12") b[1], in("r15r14") a[0], in("r17r16") a[1],
            inout("r19r18") low[0], inout("r21r20") low[1],
            inout("r23r22") high[0], inout("r25r24") high[1]
        ),
        // r26 is zero. Each row adds a times one byte of b; r27 carries from byte to byte, and
        // takes in one byte of c at the start.
        r"clr r26
        .irp i, 0, 1, 2, 3
            mov r27, 22+\i
            .irp j, 0, 1, 2, 3
                mul 14+\j, 10+\i
                add r0, r27
                adc r1, r26
                add 18+\i+\j, r0
                adc r1, r26
                .if \j < 3
                    mov r27, r1
                .else
                    mov 22+\i, r1
                .endif
            .endr
        .endr
        clr r1",
    );
    let word = |[low, high]: [u16; 2]| u64::from(u32::from(high) << 16 | u32::from(low));
    word(high) << 32 | word(low)
}
