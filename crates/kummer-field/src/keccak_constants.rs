//! The constants of Keccak-f\[1600\], in the least space.

/// The one cycle in which π moves 24 lanes, from lane 1: where each goes, and ρ's rotation.
pub const CYCLE: [[u8; 2]; 24] = {
    let (mut cycle, mut x, mut y, mut t) = ([[0; 2]; 24], 1, 0, 0);
    while t < 24 {
        (x, y) = (y, (2 * x + 3 * y) % 5);
        cycle[t] = [x + 5 * y, ((t + 1) * (t + 2) / 2 % 64) as u8];
        t += 1;
    }
    cycle
};

/// For each round, ι's low byte, with bits 15, 31 and 63 in its unused bits 2, 4 and 5.
pub const ROUND_CONSTANTS: [u8; 24] = {
    let (mut constants, mut register, mut step) = ([0; 24], 1u8, 0);
    while step < 24 * 7 {
        constants[step / 7] |= (register & 1) << [0, 1, 3, 7, 2, 4, 5][step % 7];
        (register, step) = ((register << 1) ^ ((register >> 7) * 0x71), step + 1);
    }
    constants
};
