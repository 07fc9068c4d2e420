//! Machine words, their optimisation barrier, and the carries and products from which long integers are built.

/// The limb of a long integer on this target.
#[cfg(target_pointer_width = "64")]
pub type Word = u64;
#[cfg(target_pointer_width = "64")]
type DoubleWord = u128;

/// The limb of a long integer on this target.
#[cfg(not(target_pointer_width = "64"))]
pub type Word = u32;
#[cfg(not(target_pointer_width = "64"))]
type DoubleWord = u64;

/// Hides a word's value from the optimiser, which would otherwise turn masks back into branches.
#[inline(always)]
pub(crate) fn barrier(word: Word) -> Word {
    if cfg!(kummer_msan) {
        return crate::taint::spread(word);
    }
    // Miri runs no assembly, and does not optimise.
    #[cfg(not(miri))]
    #[cfg(any(
        all(any(target_arch = "x86_64", target_arch = "aarch64"), target_pointer_width = "64"),
        target_arch = "x86",
        target_arch = "arm",
        target_arch = "riscv32",
        target_arch = "riscv64",
    ))]
    {
        let mut word = word;
        // SAFETY: the template is a comment, so no instruction runs.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        return word;
    }
    #[cfg(target_arch = "avr")]
    {
        let (mut low, mut high) = (word as u16, (word >> 16) as u16);
        // SAFETY: the template is a comment, so no instruction runs.
        unsafe {
            core::arch::asm!("/* {0} {1} */", inout(reg_pair) low, inout(reg_pair) high, options(pure, nomem, nostack, preserves_flags));
        }
        return Word::from(high) << 16 | Word::from(low);
    }
    // SAFETY: the pointer comes from a reference to a live local.
    #[allow(unreachable_code)]
    unsafe {
        core::ptr::read_volatile(&word)
    }
}

/// Whether the compiler turns the carry out of a wider sum into a comparison and a branch.
///
/// It would do so even with a formula on the top bits, if it saw that one operand is zero.
/// And if it saw that a carry is one bit, it would multiply by it with a branch.
const CARRIES_BRANCH: bool = cfg!(any(target_arch = "avr", short_multiplier));

/// The number of words that hold `bits` bits.
pub const fn words_for(bits: usize) -> usize {
    bits.div_ceil(Word::BITS as usize)
}

/// `a + b + carry`, as (sum, carry). Both carries are 0 or 1.
#[inline(always)]
pub fn add_with_carry(a: Word, b: Word, carry: Word) -> (Word, Word) {
    if CARRIES_BRANCH {
        let sum = barrier(a.wrapping_add(b).wrapping_add(carry));
        return (sum, barrier((a & b | (a | b) & !sum) >> (Word::BITS - 1)));
    }
    let sum = a as DoubleWord + b as DoubleWord + carry as DoubleWord;
    (sum as Word, (sum >> Word::BITS) as Word)
}

/// `a - b - borrow`, as (difference, borrow). Both borrows are 0 or 1.
#[inline(always)]
pub fn sub_with_borrow(a: Word, b: Word, borrow: Word) -> (Word, Word) {
    if CARRIES_BRANCH {
        let difference = barrier(a.wrapping_sub(b).wrapping_sub(borrow));
        return (difference, barrier((!a & b | (!a | b) & difference) >> (Word::BITS - 1)));
    }
    let difference = (a as DoubleWord).wrapping_sub(b as DoubleWord + borrow as DoubleWord);
    (difference as Word, (difference >> Word::BITS) as Word & 1)
}

/// `a * b + c + d`, as (low, high). It cannot overflow.
///
/// Every secret product that is wider than a word must come from here: on small cores the
/// compiler's own are library calls or instructions whose time varies.
#[inline(always)]
pub fn multiply_add(a: Word, b: Word, c: Word, d: Word) -> (Word, Word) {
    #[cfg(target_pointer_width = "64")]
    let sum = a as DoubleWord * b as DoubleWord + c as DoubleWord + d as DoubleWord;
    #[cfg(not(target_pointer_width = "64"))]
    let sum = crate::mcu::multiply_add(a, b, c, d);
    (sum as Word, (sum >> Word::BITS) as Word)
}

/// The halves of `value`, as (low, high).
#[inline(always)]
pub const fn split(value: u128) -> (u64, u64) {
    (value as u64, (value >> 64) as u64)
}

/// The inverse of [`split`].
#[inline(always)]
pub const fn join(low: u64, high: u64) -> u128 {
    (high as u128) << 64 | low as u128
}

/// [`add_with_carry`] on 128 bits. For a 32-bit core, the compiler's own sum may branch.
#[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
pub fn add_u128(a: u128, b: u128, mut carry: Word) -> (u128, Word) {
    let mut sum = 0;
    crate::unroll!(words_for(128), |i| {
        let shift = i as u32 * Word::BITS;
        let (word, out) = add_with_carry((a >> shift) as Word, (b >> shift) as Word, carry);
        (sum, carry) = (sum | u128::from(word) << shift, out);
    });
    (sum, carry)
}

/// `a + b` modulo 2^128, for secrets: see [`add_u128`].
#[inline(always)]
pub fn wrapping_sum(a: u128, b: u128) -> u128 {
    add_u128(a, b, 0).0
}

/// `a - b` modulo 2^128, for secrets: see [`add_u128`].
#[inline(always)]
pub fn wrapping_difference(a: u128, b: u128) -> u128 {
    add_u128(a, !b, 1).0
}

/// `a * b` modulo 2^128, for secrets: see [`multiply_add`].
#[inline(always)] // On the ATmega2560, LLVM misreads arguments that overflow the registers.
pub fn wrapping_product(a: u128, b: u128) -> u128 {
    const WORDS: usize = words_for(128);
    if cfg!(target_pointer_width = "64") {
        return a.wrapping_mul(b);
    }
    let (mut a_words, mut b_words) = ([0; WORDS], [0; WORDS]);
    crate::unroll!(WORDS, |i| {
        let shift = i as u32 * Word::BITS;
        (a_words[i], b_words[i]) = ((a >> shift) as Word, (b >> shift) as Word);
    });
    // Equal words of a constant would be gathered into a long multiplication.
    let (a, b) = core::hint::black_box((a_words, b_words));
    let mut sum = [0; WORDS];
    // Horner's rule, from the top word of b.
    for digit in b.into_iter().rev() {
        sum = crate::array!(|i| if i == 0 { 0 } else { sum[i - 1] });
        add_row(&mut sum, &a, digit);
    }
    let mut product = 0;
    crate::unroll!(WORDS, |i| product |= u128::from(sum[i]) << (i as u32 * Word::BITS));
    // So would those shifts, if the caller negates the product.
    core::hint::black_box(product)
}

/// Adds `factor * digit` to `sum`, and gives the word above it.
#[cfg_attr(any(target_pointer_width = "64", target_arch = "avr"), inline(always))]
pub fn add_row<const N: usize>(sum: &mut [Word; N], factor: &[Word; N], digit: Word) -> Word {
    #[cfg(target_arch = "avr")]
    return crate::mcu::add_row(sum, factor, digit);
    #[cfg(not(target_arch = "avr"))]
    sum.iter_mut().zip(factor).fold(0, |mut carry, (word, &factor)| {
        (*word, carry) = multiply_add(factor, digit, *word, carry);
        carry
    })
}

/// The little-endian words of a decimal numeral, for writing constants as the papers do.
///
/// # Panics
///
/// If the numeral has another character or does not fit; in a constant, that stops the build.
pub const fn from_decimal<const WORDS: usize>(numeral: &str) -> [Word; WORDS] {
    let (digits, mut words) = (numeral.as_bytes(), [0; WORDS]);
    let mut position = 0;
    while position < digits.len() {
        assert!(digits[position].is_ascii_digit());
        let (mut carry, mut i) = ((digits[position] - b'0') as DoubleWord, 0);
        while i < WORDS {
            carry += words[i] as DoubleWord * 10;
            words[i] = carry as Word;
            carry >>= Word::BITS;
            i += 1;
        }
        assert!(carry == 0);
        position += 1;
    }
    words
}
