//! A line and a surface that the library does not have, each from a page of constants.
//!
//!     cargo run --example own_curve
//!
//! Each runs the ladder and Check, and is tested against the group above it.

mod line;
mod surface;

use kummer_core::{Kummer, same_point};
use std::ops::Neg;

/// Tests the variety `K` against a group with the law `add`, which `project` maps onto it.
fn test_against_group<K: Kummer, G: Copy + Neg<Output = G>>(
    generator: G,
    add: fn(G, G) -> G,
    project: fn(G) -> K::Point,
    check_vartime: fn(&K::Point, &K::Point, &K::Point) -> bool,
) {
    let ladder = |n: u32, p: &K::Point| K::multiply(&n.to_le_bytes(), p);
    let double_and_add = |n: u32| {
        (0..n.ilog2()).rev().fold(generator, |sum, bit| {
            let double = add(sum, sum);
            if n >> bit & 1 == 1 { add(double, generator) } else { double }
        })
    };
    let is_same = |p: K::Point, q: K::Point| same_point(p.as_ref(), q.as_ref()).holds_vartime();

    let (m, n, base) = (20_250_101, 777_777, project(generator));
    let (above_p, above_q) = (double_and_add(m), double_and_add(n));
    let (p, q) = (ladder(m, &base), ladder(n, &base));
    assert!(is_same(p, project(above_p)) && is_same(q, project(above_q)));
    println!("  the ladder gives the group's multiples");

    assert!(is_same(ladder(n, &p), ladder(m, &q)));
    println!("  both sides of a Diffie-Hellman exchange agree");

    let (sum, difference) = (add(above_p, above_q), add(above_p, -above_q));
    assert!(check_vartime(&p, &q, &project(sum)) && check_vartime(&p, &q, &project(difference)));
    assert!(!check_vartime(&p, &q, &project(add(sum, generator))));
    println!("  Check accepts P + Q and P - Q, and refuses P + Q + G");
}

fn main() {
    println!("The x-line of Curve448:");
    line::run();
    println!("A Kummer surface modulo 65519:");
    surface::run();
}

#[test]
fn both_follow_their_groups() {
    main();
}
