//! Products modulo 2^255 - 19 with `mulx`, and ADX's two chains of carries, which LLVM does not use.
//!
//! Bounds: the factors are any four words. A result is four words and a fifth of at most 38.

use super::tokens::Mulx;
use crate::backend::engine::Folded25519;
use core::arch::asm;

/// Adds `rdx` times the word at `$at` of `{b}` to two words of the product.
macro_rules! add_product {
    ($at:literal, $low:literal, $high:literal) => {
        concat!(
            "mulx {high}, {low}, [{b} + ",
            $at,
            "]\n",
            "adox {",
            $low,
            "}, {low}\n",
            "adcx {",
            $high,
            "}, {high}\n",
        )
    };
}

/// Adds the word at `$at` of `{a}`, times `{b}`, to four words of the product, and makes the fifth.
macro_rules! row {
    ($at:literal, $r0:literal $r1:literal $r2:literal $r3:literal $r4:literal) => {
        concat!(
            "mov rdx, [{a} + ",
            $at,
            "]\n",
            "xor {",
            $r4,
            ":e}, {",
            $r4,
            ":e}\n",
            add_product!(0, $r0, $r1),
            add_product!(8, $r1, $r2),
            add_product!(16, $r2, $r3),
            "mulx {high}, {low}, [{b} + 24]\n",
            "adox {",
            $r3,
            "}, {low}\n",
            "adcx {high}, {",
            $r4,
            "}\n",
            "adox {",
            $r4,
            "}, {high}\n",
        )
    };
}

/// Runs instructions that leave a product in `{r0}` to `{r6}` and `{a}`, and then folds it: 2^256 is 38.
macro_rules! folded {
    ([$($instruction:expr),* $(,)?], $a:expr, $($operands:tt)*) => {{
        let (r0, r1, r2, r3, above);
        // SAFETY: the caller has the token, which proves the instructions. They read the four words of
        // each factor, and write only these registers and the flags.
        unsafe {
            asm!(
                $($instruction,)*
                "mov edx, 38", "xor {low:e}, {low:e}",
                "mulx {high}, {low}, {r4}", "adox {r0}, {low}", "adcx {r1}, {high}",
                "mulx {high}, {low}, {r5}", "adox {r1}, {low}", "adcx {r2}, {high}",
                "mulx {high}, {low}, {r6}", "adox {r2}, {low}", "adcx {r3}, {high}",
                "mulx {a}, {low}, {a}", "adox {r3}, {low}",
                "mov edx, 0", "adcx {a}, rdx", "adox {a}, rdx",
                r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
                r4 = out(reg) _, r5 = out(reg) _, r6 = out(reg) _, low = out(reg) _, high = out(reg) _,
                a = inout(reg) $a.as_ptr().expose_provenance() as u64 => above,
                $($operands)* out("rdx") _, options(pure, readonly, nostack),
            );
        }
        ([r0, r1, r2, r3], above)
    }};
}

#[inline(always)]
pub fn mul(_: Mulx, a: &[u64; 4], b: &[u64; 4]) -> Folded25519 {
    folded!(
        [
            "mov rdx, [{a}]",
            "mulx {r1}, {r0}, [{b}]",
            "mulx {r2}, {low}, [{b} + 8]", "add {r1}, {low}",
            "mulx {r3}, {low}, [{b} + 16]", "adc {r2}, {low}",
            "mulx {r4}, {low}, [{b} + 24]", "adc {r3}, {low}", "adc {r4}, 0",
            row!(8, "r1" "r2" "r3" "r4" "r5"),
            row!(16, "r2" "r3" "r4" "r5" "r6"),
            row!(24, "r3" "r4" "r5" "r6" "a"),
        ],
        a, b = in(reg) b.as_ptr(),
    )
}

#[inline(always)]
pub fn square(_: Mulx, a: &[u64; 4]) -> Folded25519 {
    folded!(
        [
            // The products of different words.
            "mov rdx, [{a}]",
            "mulx {r2}, {r1}, [{a} + 8]",
            "mulx {r3}, {low}, [{a} + 16]",
            "add {r2}, {low}",
            "mulx {r4}, {low}, [{a} + 24]",
            "adc {r3}, {low}",
            "mov rdx, [{a} + 8]",
            "mulx {r5}, {low}, [{a} + 24]",
            "adc {r4}, {low}",
            "mulx {high}, {r0}, [{a} + 16]",
            "mov rdx, [{a} + 16]",
            "mulx {r6}, {low}, [{a} + 24]",
            "adc {r5}, {low}",
            "adc {r6}, 0",
            "add {r3}, {r0}",
            "adc {r4}, {high}",
            "adc {r5}, 0",
            "adc {r6}, 0",
            // One chain doubles them, and the other adds the squares.
            "xor {low:e}, {low:e}",
            "mov rdx, [{a}]",
            "mulx {high}, {r0}, rdx",
            "adcx {r1}, {r1}",
            "adox {r1}, {high}",
            "mov rdx, [{a} + 8]",
            "mulx {high}, {low}, rdx",
            "adcx {r2}, {r2}",
            "adox {r2}, {low}",
            "adcx {r3}, {r3}",
            "adox {r3}, {high}",
            "mov rdx, [{a} + 16]",
            "mulx {high}, {low}, rdx",
            "adcx {r4}, {r4}",
            "adox {r4}, {low}",
            "adcx {r5}, {r5}",
            "adox {r5}, {high}",
            "mov rdx, [{a} + 24]",
            "mulx {a}, {low}, rdx",
            "adcx {r6}, {r6}",
            "adox {r6}, {low}",
            "mov edx, 0",
            "adcx {a}, rdx",
            "adox {a}, rdx",
        ],
        a,
    )
}
