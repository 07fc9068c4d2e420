//! Keccak-f\[1600\], one byte of each lane at a time.

use crate::keccak_constants::{CYCLE, ROUND_CONSTANTS};

/// For each step of ρ and π: where the lane's low byte goes, and the power of two that shifts its
/// bits. A lane is picked up from where the last one's low byte went, so it arrives rotated.
const STEPS: [[u8; 2]; 24] = {
    let (mut steps, mut bytes, mut t) = ([[0; 2]; 24], 0, 0);
    while t < 24 {
        let [target, rotation] = CYCLE[t];
        bytes = (bytes + rotation / 8) % 8;
        steps[t] = [8 * target + bytes, 1 << (rotation % 8)];
        t += 1;
    }
    steps
};

#[inline(never)]
pub fn keccak_f1600(state: &mut [[[u8; 8]; 5]; 5]) {
    kernel!(
        (in("r25r24") state, in("r23r22") &STEPS, in("r21r20") &ROUND_CONSTANTS),
        // Y is the state, r17:16 the steps, r15:14 the round's constant, r13 the rounds left.
        r".irp k, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
            push \k
        .endr
        movw r28, r24
        movw r16, r22
        movw r14, r20
        ldi r24, 24
        mov r13, r24",
        // θ. r18 to r22 take the parities of one byte, and then the effects on it. r8 to r12 keep
        // the last parities for their top bits. The first turn, on byte 7, only fills those.
        r"1: movw r30, r28
        adiw r30, 7
        ldi r24, 9
    2:  .irp k, 18, 19, 20, 21, 22
            clr \k
        .endr
        ldi r25, 5
    3:  .irp x, 0, 1, 2, 3, 4
            ldd r0, Z+8*\x
            eor 18+\x, r0
        .endr
        adiw r30, 40
        dec r25
        brne 3b
        .irp x, 0, 1, 2, 3, 4
            lsl 8+\x
            mov 8+\x, 18+\x
            rol 18+\x
        .endr
        .irp x, 0, 1, 2, 3, 4
            eor 18+(\x+1)%5, 8+(\x+4)%5
        .endr
        cpi r24, 9
        brne 4f
        movw r30, r28
        dec r24
        rjmp 2b
    4:  ldi r25, 5
    5:  sbiw r30, 40
        .irp x, 0, 1, 2, 3, 4
            ldd r0, Z+8*\x
            eor r0, 18+(\x+1)%5
            std Z+8*\x, r0
        .endr
        dec r25
        brne 5b
        adiw r30, 1
        dec r24
        breq 6f
        rjmp 2b",
        // ρ and π. r18 to r25 carry a lane, r8 multiplies, r9 holds the bits on their way to the
        // next byte, r10 counts the bytes to the end of the lane, and r11 the steps left.
        r"6: ldi r18, 24
        mov r11, r18
        movw r26, r16
        .irp j, 0, 1, 2, 3, 4, 5, 6, 7
            ldd 18+\j, Y+8+\j
        .endr
    7:  ld r30, X+
        ld r8, X+
        ldi r31, 0xF8
        or r31, r30
        mov r10, r31
        ldi r31, 0
        add r30, r28
        adc r31, r29
        mul r25, r8
        .irp k, 18, 19, 20, 21, 22, 23, 24, 25
            mov r9, r1
            mul \k, r8
            or r0, r9
            ld \k, Z
            st Z+, r0
            inc r10
            brne 8f
            sbiw r30, 8
        8:
        .endr
        dec r11
        breq 9f
        rjmp 7b",
        // χ.
        r"9: movw r30, r28
        ldi r24, 40
    2:  .irp x, 0, 1, 2, 3, 4
            ldd 18+\x, Z+8*\x
        .endr
        .irp x, 0, 1, 2, 3, 4
            mov r0, 18+(\x+1)%5
            com r0
            and r0, 18+(\x+2)%5
            eor r0, 18+\x
            std Z+8*\x, r0
        .endr
        adiw r30, 1
        dec r24
        mov r25, r24
        andi r25, 7
        brne 2b
        adiw r30, 32
        tst r24
        brne 2b",
        // ι.
        r"movw r26, r14
        ld r18, X+
        movw r14, r26
        ldi r19, 0x80
        .macro flip byte, bit
            ldd r0, Y+\byte
            sbrc r18, \bit
            eor r0, r19
            std Y+\byte, r0
        .endm
        flip 1, 2
        flip 3, 4
        flip 7, 5
        .purgem flip
        andi r18, 0x8B
        ld r0, Y
        eor r0, r18
        st Y, r0
        dec r13
        breq 3f
        rjmp 1b
    3:  clr r1
        .irp k, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8
            pop \k
        .endr",
    )
}
