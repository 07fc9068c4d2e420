//! The isomorphism between the chameleon's two models.
//!
//! The five roots of its Rosenhain quintic are a regular pentagon, so moving their centre to 0
//! and scaling gives x⁵ + 7⁵.

use super::curve::Curve;
use super::curves::{ChameleonBk, ChameleonRosenhain};
use super::divisor::{Divisor, Form};
use super::formulas::Mumford;
use kummer_field::Ring;

type Element = <ChameleonBk as Curve>::Field;

/// The map (x, y) ↦ (`root`² x + `shift`, `root`⁵ y).
struct Substitution {
    root: Element,
    shift: Element,
}

const TO_ROSENHAIN: Substitution = Substitution {
    root: Element::from_u128_vartime(53615905839677278985931883160946302886),
    shift: Element::from_u128_vartime(89585637111717835313496962586827528125),
};

const TO_BUHLER_KOBLITZ: Substitution = Substitution {
    root: Element::from_u128_vartime(112460396524196597853775786277276410311),
    shift: Element::from_u128_vartime(Element::MODULUS - 7),
};

impl Substitution {
    #[inline]
    fn apply(&self, divisor: Form<Element>) -> Form<Element> {
        let (shift, on_x) = (self.shift, self.root.square());
        let on_slope = on_x * self.root;
        let on_y = on_x * on_slope;
        match divisor {
            Form::Identity => Form::Identity,
            Form::Point { u0, v0 } => Form::Point { u0: u0 * on_x - shift, v0: v0 * on_y },
            Form::Pair(Mumford { u1, u0, v1, v0 }) => {
                let (u1, v1) = (u1 * on_x - shift, v1 * on_slope);
                let (u0, v0) = (u0 * on_x.square() - u1 * shift, v0 * on_y - v1 * shift);
                Form::Pair(Mumford { u1: u1 - shift, u0, v1, v0 })
            }
        }
    }
}

impl From<Divisor<ChameleonBk>> for Divisor<ChameleonRosenhain> {
    #[inline]
    fn from(divisor: Divisor<ChameleonBk>) -> Self {
        Self(TO_ROSENHAIN.apply(divisor.0))
    }
}

impl From<Divisor<ChameleonRosenhain>> for Divisor<ChameleonBk> {
    #[inline]
    fn from(divisor: Divisor<ChameleonRosenhain>) -> Self {
        Self(TO_BUHLER_KOBLITZ.apply(divisor.0))
    }
}
