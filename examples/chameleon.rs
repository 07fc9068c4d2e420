//! One scalar multiplication on the Kummer chameleon, done both ways.
//!
//! Run it with `cargo run -p kummer-surface --example chameleon`.

use kummer_core::{Kummer, PointError, same_point};
use kummer_surface::jacobian::{ChameleonBk, ChameleonRosenhain, Divisor, TableMethod};
use kummer_surface::surfaces::{CHAMELEON_TWIST_ORDER, Chameleon};

type Point = <Chameleon as Kummer>::Point;

/// Carries a divisor from the Buhler-Koblitz model to the Rosenhain model, then to the surface.
fn to_surface(divisor: Divisor<ChameleonBk>) -> Point {
    Divisor::<ChameleonRosenhain>::from(divisor).project_vartime()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A point that comes from the twist, with a part of order 10.
fn twist_point() -> Result<Point, PointError> {
    let ratios: [u128; 3] = [
        36899314735495016313571879311846011587,
        182477592686055010159439532538369357745,
        332124813663713472353072830641653788722,
    ];
    let mut bytes = [0; 48];
    bytes.copy_from_slice(ratios.map(u128::to_le_bytes).as_flattened());
    Chameleon::decode_vartime(&bytes)
}

fn main() -> Result<(), PointError> {
    let (generator, scalar) =
        (Divisor::<ChameleonBk>::GENERATOR, b"a public scalar of 32 bytes here");

    // The Jacobian is a group, so it can add; this route is variable-time.
    let multiple = generator.multiply_glv_vartime::<4>(scalar, TableMethod::Windows);
    let by_glv = Chameleon::encode(&to_surface(multiple))?;
    // The surface has multiples only; this route is constant-time.
    let by_ladder = Chameleon::encode(&Chameleon::multiply(scalar, &to_surface(generator)))?;

    println!("4-dimensional GLV: {}", hex(&by_glv));
    println!("Kummer ladder:     {}", hex(&by_ladder));
    assert_eq!(by_glv, by_ladder);

    // The surface also holds the twist, whose cofactor is 80. So a secret scalar must be a
    // multiple of 10, and not just even, to hide its residues from a peer.
    let small = Chameleon::multiply(&CHAMELEON_TWIST_ORDER, &twist_point()?);
    let kills = |n: &u8| {
        same_point(&Chameleon::multiply(&[*n], &small), &Chameleon::IDENTITY).holds_vartime()
    };
    let order = (1..=80).find(kills).expect("the cofactor kills it");
    println!("A twist point, times the twist's prime order, has order {order}.");
    assert_eq!(order, Chameleon::TORSION);
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
