//! The assembler macros that the kernels share.

/// Wraps a routine in the shared macros.
macro_rules! with_blocks {
    ($($line:expr),* $(,)?) => {
        concat!(
            // Naked functions are assembled without the optional features of a core such as the
            // M33, so the extension's three instructions are spelt out.
            r".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12; .set .Lnumber_r\n, \n; .endr
            .set .Lnumber_lr, 14
            .macro encode opcode, d, n, m
                .inst.w \opcode | .Lnumber_\n << 16 | .Lnumber_\d << 8 | .Lnumber_\m
            .endm
            .macro umaal low, high, n, m; encode (0xFBE00060|.Lnumber_\low<<12), \high, \n, \m; .endm
            .macro uadd8 d, n, m; encode 0xFA80F040, \d, \n, \m; .endm
            .macro sel d, n, m; encode 0xFAA0F080, \d, \n, \m; .endm
            ",
            // Moves registers from or to consecutive words. Single loads overlap each other, and
            // single stores take one cycle.
            r".macro move_words operation, base, offset, words:vararg
                .set .Lat, \offset
                .irp word, \words; \operation \word, [\base, #.Lat]; .set .Lat, .Lat+4; .endr
            .endm
            .macro load base, offset, words:vararg; move_words ldr, \base, \offset, \words; .endm
            .macro store base, offset, words:vararg; move_words str, \base, \offset, \words; .endm
            ",
            // The product of four words by four, by columns, in r8 to r12, lr, `u` and `v`.
            // Those two may be `a0` and `b0`.
            r".macro block a0, a1, a2, a3, b0, b1, b2, b3, u, v
                umull r8, r9, \a0, \b0
                umull r10, r11, \a0, \b1; umaal r9, r10, \a1, \b0
                umull r12, lr, \a1, \b1; umaal r10, r11, \a0, \b2; umaal r10, r12, \a2, \b0
                umaal r11, r12, \a0, \b3; umaal r11, lr, \a3, \b0
                umull \u, \v, \a1, \b2; umaal r11, \u, \a2, \b1
                umaal r12, lr, \a1, \b3; umaal r12, \u, \a2, \b2; umaal r12, \v, \a3, \b1
                umaal lr, \u, \a2, \b3; umaal lr, \v, \a3, \b2
                umaal \u, \v, \a3, \b3
            .endm
            ",
            // Modulo 2^127 - 1, in r8 to r11: low + 2 high. The top word goes first, doubled, so
            // that the bits from 127 up are a word of their own, which starts the chain.
            // The result is under 2^127 + 2^98.
            r".macro reduce_127 u
                movs r1, #2; umull r11, r2, r11, r1; umlal r11, r2, r4, r1; umlal r11, r2, r4, r1
                umaal r8, r2, r12, r1; umaal r9, r2, lr, r1; umaal r10, r2, \u, r1
                add r11, r2, r11, lsr #1
            .endm
            .macro multiply_127; block r0, r1, r2, r3, r4, r5, r6, r7, r0, r4; reduce_127 r0; .endm
            .macro square_127; block r0, r1, r2, r3, r0, r1, r2, r3, r5, r4; reduce_127 r5; .endm
            ",
            $($line, "\n",)*
            r".irp name, encode, umaal, uadd8, sel; .purgem \name; .endr
            .irp name, move_words, load, store, block, reduce_127, multiply_127, square_127
                .purgem \name
            .endr"
        )
    };
}
