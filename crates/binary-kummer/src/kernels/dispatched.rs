//! An element whose every product is a call to the active back end.
//!
//! A formula that runs only a few times is then compiled once, and not once for each back end.

use kummer_field::backend::Engine;
use kummer_field::gf251::{BinaryRing, Gf251, Gf251Lanes};
use kummer_field::{Mask, Ring, dispatch, outline};

#[derive(Clone, Copy)]
pub struct Dispatched(pub Gf251);

fn mul_on<E: Engine>(engine: E, a: &Gf251, b: &Gf251) -> Gf251 {
    outline!(
        engine,
        (E::Binary::<9>::splat(engine, *a) * Gf251Lanes::splat(engine, *b)).to_array()[0]
    )
}

kummer_field::impl_operators! {
    #[inline(never)] [] Dispatched:
    Mul::mul(self, other) => Self(dispatch!(OneBlock, |engine| mul_on(engine, &self.0, &other.0)));
}

kummer_field::impl_operators! {
    #[inline] [] Dispatched:
    Add::add(self, other) => Self(self.0 + other.0);
    Sub::sub(self, other) => Self(self.0 - other.0);
    Neg::neg(self) => self;
}

impl Ring for Dispatched {
    fn square(self) -> Self {
        self * self
    }

    fn mul_small(self, constant: i32) -> Self {
        self.mul_word(constant.unsigned_abs().into())
    }

    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self(Gf251::select(condition, if_true.0, if_false.0))
    }
}

impl BinaryRing for Dispatched {
    fn mul_word(self, constant: u64) -> Self {
        self * Self(Gf251::from_words([constant, 0, 0, 0]))
    }
}
