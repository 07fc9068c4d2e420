//! The inputs that every library is timed on.

/// How many items a batch has, and how many inputs a single operation cycles through.
pub const COUNT: u32 = 256;

/// `count` distinct strings of 32 bytes, which serve as seeds and as messages.
pub fn blocks(count: u32) -> impl Iterator<Item = [u8; 32]> {
    (0..count).map(|index| {
        // Multiplication by an odd number is a bijection, and fills every byte.
        let word = (u64::from(index) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_le_bytes();
        std::array::from_fn(|position| word[position % 8].rotate_left(position as u32 / 8))
    })
}

/// A message of 1 KiB.
pub fn kibibyte(block: &[u8; 32]) -> Vec<u8> {
    block.repeat(32)
}
