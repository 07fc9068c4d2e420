//! The constants of each surface.

use crate::coefficient::Coefficient;
use crate::curves::GaudrySchost;
use crate::formulas::Surface;
use crate::jacobian::integer::Integer;
use crate::jacobian::{ChameleonRosenhain, Kummer128Rosenhain, Rosenhain};
use crate::squared::Squared;
use kummer_field::fp128::{Fp128, MontgomeryFriendly};
use kummer_field::{Ring, fp127};

/// The surface over 2^128 - 237.
///
/// It is not twist-secure: the order of its twist has the factors 89 and 1459, which
/// [`TORSION`](kummer_core::Kummer::TORSION) does not clear. Never multiply another party's
/// point by a secret on it.
pub type Kummer128 = Squared<Kummer128Rosenhain>;

/// The chameleon: the surface of a Buhler-Koblitz curve over 2^128 - 12091815.
///
/// The curve has cofactor 16 and its twist 80, so it takes 10 to kill the small torsion.
pub type Chameleon = Squared<ChameleonRosenhain>;

/// The prime that, times 80, is the size of the Jacobian of the chameleon's twist; little-endian.
pub const CHAMELEON_TWIST_ORDER: [u8; 32] = Integer::<4>::parse(
    "1447401115466452442573268257885216407322324444568217420589854251119792109811",
)
.to_bytes();

/// One of four projective constants that are scaled so that the first costs no product.
#[derive(Clone, Copy)]
pub enum Ratio<F> {
    One,
    Other(F),
}

impl<F: Ring> Coefficient<F> for Ratio<F> {
    #[inline(always)]
    fn times(self, x: F) -> F {
        match self {
            Self::One => x,
            Self::Other(ratio) => x * ratio,
        }
    }
}

/// (1 : a : b : c).
const fn ratios<const C: u32>([a, b, c]: [u128; 3]) -> [Ratio<Fp128<C>>; 4] {
    [
        Ratio::One,
        Ratio::Other(Fp128::from_u128_vartime(a)),
        Ratio::Other(Fp128::from_u128_vartime(b)),
        Ratio::Other(Fp128::from_u128_vartime(c)),
    ]
}

impl Surface for Kummer128Rosenhain {
    type Field = Fp128<237>;
    type Constant = Ratio<Self::Field>;
    const MU: [Self::Field; 4] = Self::SURFACE_IDENTITY;
    const EPSILON: [Self::Constant; 4] = ratios([
        185270410925498099159132107275538199384,
        230590115945381165931385513510313468712,
        334682247240506570722615664472921175266,
    ]);
    const DUAL_EPSILON: [Self::Constant; 4] = ratios([
        113311972338251699308397458596272037957,
        286167023082766352378241452336418530352,
        96583367677371003876807134266233062896,
    ]);
    const TORSION: u8 = 2;
}

impl Surface for ChameleonRosenhain {
    type Field = Fp128<12091815>;
    type Constant = Ratio<Self::Field>;
    const MU: [Self::Field; 4] = Self::SURFACE_IDENTITY;
    const EPSILON: [Self::Constant; 4] = ratios([
        190102744613195388474505190990341806287,
        141369210090583929708258353298345855017,
        285606891330636333444305145037196918177,
    ]);
    const DUAL_EPSILON: [Self::Constant; 4] = ratios([
        195828077678842576573005397135872922166,
        138318473716709601136058074897855131685,
        187504705921055330997663874327883720508,
    ]);
    const TORSION: u8 = 10;
}

/// Gaudry and Schost's constants on Montgomery's reduction, for comparing the reductions.
#[derive(Clone, Copy)]
pub struct GaudrySchostMontgomery;

const fn to_montgomery(x: fp127::Fp127) -> MontgomeryFriendly<{ fp127::P }> {
    MontgomeryFriendly::from_u128_vartime(x.to_u128())
}

impl Surface for GaudrySchostMontgomery {
    type Field = MontgomeryFriendly<{ fp127::P }>;
    type Constant = i32;
    const MU: [Self::Field; 4] = {
        let [a, b, c, d] = GaudrySchost::MU;
        [to_montgomery(a), to_montgomery(b), to_montgomery(c), to_montgomery(d)]
    };
    const EPSILON: [i32; 4] = GaudrySchost::EPSILON;
    const DUAL_EPSILON: [i32; 4] = GaudrySchost::DUAL_EPSILON;
    const TORSION: u8 = <GaudrySchost as Surface>::TORSION;
}
