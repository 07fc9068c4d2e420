//! Repeatable randomness.

/// SplitMix64 from the given seed. Not for keys.
pub struct Random(pub u64);

impl Random {
    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// The next `N` bytes.
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.word() as u8)
    }

    /// A limb of at most `most`: half of the time at an end of that range.
    pub fn limb(&mut self, most: u64) -> u64 {
        match self.word() % 8 {
            0..=2 => most,
            3 => 0,
            _ => (u128::from(self.word()) % (u128::from(most) + 1)) as u64,
        }
    }
}
