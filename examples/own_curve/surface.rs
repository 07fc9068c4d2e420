//! The Kummer surface with the identity (1 : 2 : 9 : 11), modulo 65519.
//!
//! It is far too small to be secure. A large one is written in the same way, but finding one whose
//! order is nearly prime takes a long computation.

use kummer_field::prime_field;
use kummer_surface::jacobian::{Curve, Divisor, Mumford, Rosenhain};
use kummer_surface::{Squared, Surface};

prime_field!(type Fq, modulo Q = "65519");

const fn decimal(numeral: &str) -> Fq {
    Fq::from_decimal_vartime(numeral).unwrap()
}

#[derive(Clone, Copy)]
struct Small;

impl Surface for Small {
    type Field = Fq;
    type Constant = i32;
    const MU: [Fq; 4] = [decimal("1"), decimal("2"), decimal("9"), decimal("11")];
    // 198 over each of those.
    const EPSILON: [i32; 4] = [198, 99, 22, 18];
    // 1173 over each of their Hadamard transform, (23, -17, -3, 1).
    const DUAL_EPSILON: [i32; 4] = [51, -69, -391, 1173];
    // The Jacobian and its twist each have 16 times a prime number of elements.
    const TORSION: u8 = 2;
}

// That is the whole surface. The rest is the Jacobian above it, for the test.

impl Rosenhain for Small {
    // From `kummer_surface::surfaces::rosenhain_invariants_vartime(&MU)`.
    const INVARIANTS: [Fq; 3] = [decimal("56585"), decimal("42100"), decimal("11168")];
    const SURFACE_IDENTITY: [Fq; 4] = Self::MU;
}

impl Curve for Small {
    type Field = Fq;
    // x (x - 1) (x - λ) (x - μ) (x - ν), for those invariants.
    const F: [Option<Fq>; 5] = [
        None,
        Some(decimal("63022")),
        Some(decimal("25856")),
        Some(decimal("20975")),
        Some(decimal("21184")),
    ];
    const ORDER: &[u8] = &266_276_947u32.to_le_bytes();
    const COFACTOR: u8 = 16;
    const GENERATOR: Mumford<Fq> = Mumford {
        u1: decimal("22300"),
        u0: decimal("63988"),
        v1: decimal("2530"),
        v0: decimal("28992"),
    };
}

pub fn run() {
    let generator = Divisor::<Small>::GENERATOR;
    assert!(generator.multiply_vartime(Small::ORDER) == Divisor::IDENTITY);
    crate::test_against_group::<Squared<Small>, _>(
        generator,
        |p, q| p.add_vartime(&q),
        |p| p.project_vartime(),
        Squared::<Small>::check_vartime,
    );
}
