//! The explicit formulas cost what their documentation says.

use kummer_field::{Eager, Mask, Ring};
use kummer_surface::jacobian::formulas::{Mumford, Projective, add, add_mixed, double, project};
use std::cell::Cell;
use std::ops::{Add, Mul, Neg, Sub};

/// Has no value, and counts products, squares and additions.
#[derive(Clone, Copy)]
struct Counter<'a>(&'a [Cell<u32>; 3]);

impl Counter<'_> {
    fn count(self, kind: usize) -> Self {
        self.0[kind].update(|count| count + 1);
        self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $kind:literal),*) => {$(
        impl $operator for Counter<'_> {
            type Output = Self;

            fn $method(self, _: Self) -> Self {
                self.count($kind)
            }
        }
    )*};
}
operators!(Mul mul 0, Add add 2, Sub sub 2);

impl Neg for Counter<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.count(2)
    }
}

impl Ring for Counter<'_> {
    fn square(self) -> Self {
        self.count(1)
    }

    fn mul_small(self, _: i32) -> Self {
        self.count(0)
    }

    fn select(_: Mask, if_true: Self, _: Self) -> Self {
        if_true
    }
}

#[test]
fn operation_counts() {
    let counts = Default::default();
    let x = Counter(&counts);
    let p = Projective { numerators: Mumford { u1: x, u0: x, v1: x, v0: x }, z: x };
    let spent = |_: Projective<Counter>| counts.each_ref().map(Cell::take);

    let found = [
        spent(double::<Eager<_>, _>(&p, [None; 3])),
        spent(double::<Eager<_>, _>(&p, [Some(x), Some(x), None])),
        spent(double::<Eager<_>, _>(&p, [Some(x); 3])),
        spent(add::<Eager<_>, _>(&p, &p, None)),
        spent(add::<Eager<_>, _>(&p, &p, Some(x))),
        spent(add_mixed::<Eager<_>, _>(&p, &p.numerators, None)),
        spent(add_mixed::<Eager<_>, _>(&p, &p.numerators, Some(x))),
    ];
    assert_eq!(
        found,
        [[32, 5, 24], [34, 6, 27], [37, 6, 30], [42, 2, 23], [43, 2, 24], [34, 2, 23], [35, 2, 24]]
    );
    project::<Eager<_>, _>(&p, &[x; 3], &[x; 4]);
    assert_eq!(spent(p)[..2], [25, 2]);
}
