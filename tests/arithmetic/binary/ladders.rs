//! The ladders and the bitsliced batch of both curves, against known answers and each other.

use super::common::{element, encode};
use binary_kummer::{
    Bed251, BinaryCurve, Bkl251, Doublings, LeftToRightScalar, RightToLeftScalar, bitsliced,
};
use kummer_core::{Kummer, Scheme, plain_ladder};
use kummer_field::gf251::Gf251;
use kummer_field::{Backend, Field};
use kummer_testkit::vectors::{cases_for, hex_array};
use kummer_testkit::{Random, on_each_backend};

/// A scalar, a point and the multiple.
type Case = [[u8; 32]; 3];

fn cases(file: &str, curve: &str) -> Vec<Case> {
    cases_for(file, curve).iter().map(|words| [0, 1, 2].map(|i| hex_array(&words[i]))).collect()
}

fn by_plain_ladder<K: BinaryCurve>(scalar: [u8; 32], p: Gf251) -> Case {
    [scalar, p.to_bytes(), encode(plain_ladder::<K>(&scalar, 256, &[p, Gf251::ONE]))]
}

/// Tries each case on every single route whose set of scalars has it, and counts the routes.
fn single_routes_give<K: BinaryCurve>(cases: &[Case]) -> [usize; 3] {
    let mut counts = [0; 3];
    for &[scalar, point, expected] in cases {
        let p = element(point);
        let mut found = vec![element(encode(K::multiply(&scalar, &[p * K::BASE, K::BASE])))];
        if let Some(clamped) = LeftToRightScalar::from_bytes(&scalar) {
            found.push(K::left_to_right(&clamped, p));
            found.push(K::left_to_right_in::<12>(&scalar, Some(p)));
            found.push(K::left_to_right_in::<16>(&scalar, Some(p)));
            counts[0] += 1;
            if point == K::BASE.to_bytes() {
                found.push(K::left_to_right_fixed(&clamped));
                counts[1] += 1;
            }
        }
        if let Some(clamped) = RightToLeftScalar::from_bytes(&scalar) {
            found
                .extend([K::right_to_left(&clamped, p), Doublings::<K>::new(p).multiply(&clamped)]);
            counts[2] += 1;
        }
        for (route, found) in found.into_iter().enumerate() {
            assert_eq!(found.to_bytes(), expected, "route {route} on {scalar:02x?} {p:?}");
        }
    }
    counts
}

fn batch_gives<K: BinaryCurve>(cases: &[Case], is_fixed: bool) {
    let scalars: Vec<_> = cases.iter().map(|case| LeftToRightScalar::clamp(case[0])).collect();
    let points: Vec<_> = cases.iter().map(|case| element(case[1])).collect();
    let mut results = vec![Gf251::ONE; cases.len()];
    if is_fixed {
        bitsliced::multiply_fixed::<K, _>(&scalars, &mut results).unwrap();
    } else {
        bitsliced::multiply::<K, _>(&scalars, &points, &mut results).unwrap();
    }
    for (i, (result, case)) in results.iter().zip(cases).enumerate() {
        assert_eq!(result.to_bytes(), case[2], "item {i}");
    }
}

fn known_answers<K: BinaryCurve>(curve: &str) {
    let (ours, authors) = (cases("ladder.txt", curve), cases("authors-ladder.txt", curve));
    on_each_backend(|_| {
        single_routes_give::<K>(&ours);
        let [left_to_right, _, right_to_left] = single_routes_give::<K>(&authors);
        assert!(left_to_right == authors.len() && right_to_left > 0);
        batch_gives::<K>(&authors, false);
    });
}

#[test]
fn bkl251_known_answers() {
    known_answers::<Bkl251>("bkl251");
    assert_eq!(cases("ladder.txt", "bkl251")[0][1], encode(Bkl251::GENERATOR));
    assert_eq!(cases("authors-ladder.txt", "bkl251")[0][1], Bkl251::BASE.to_bytes());
}

#[test]
fn bed251_known_answers() {
    known_answers::<Bed251>("bed251");
    let base = Bed251::double(&Bed251::double(&[Gf251::from_words([4, 0, 0, 0]), Gf251::ONE]));
    assert_eq!([encode(base), cases("ladder.txt", "bed251")[0][1]], [Bed251::BASE.to_bytes(); 2]);
}

/// Random items, the extreme scalars, and points of small order among them.
fn everything_agrees<K: BinaryCurve>(inputs: &[([u8; 32], [u8; 32])]) {
    let extremes = [([0; 32], [0xFF; 32]), ([0xFF; 32], [0; 32]), ([4; 32], Gf251::ONE.to_bytes())];
    let (mut variable, mut fixed) = (Vec::new(), Vec::new());
    for &(bytes, point) in extremes.iter().chain(inputs) {
        let scalar = *LeftToRightScalar::clamp(bytes).as_bytes();
        variable.push(by_plain_ladder::<K>(scalar, element(point)));
        fixed.push(by_plain_ladder::<K>(*RightToLeftScalar::clamp(bytes).as_bytes(), K::BASE));
    }
    on_each_backend(|_| {
        assert_eq!(single_routes_give::<K>(&variable)[0], variable.len());
        assert_eq!(single_routes_give::<K>(&fixed), [fixed.len(); 3]);
        batch_gives::<K>(&variable, false);
        batch_gives::<K>(&fixed, true);
    });
}

#[test]
fn all_routes_agree() {
    let mut random = Random(19);
    let inputs = [(); 5].map(|()| (random.bytes(), random.bytes()));
    everything_agrees::<Bkl251>(&inputs);
    everything_agrees::<Bed251>(&inputs);
}

#[test]
fn a_full_pass_and_a_partial_one() {
    let mut random = Random(20);
    let mut case = |_| {
        let (scalar, p) = (LeftToRightScalar::clamp(random.bytes()), element(random.bytes()));
        [*scalar.as_bytes(), p.to_bytes(), Bkl251::agree(scalar.as_bytes(), &p)]
    };
    let cases: Vec<Case> = (0..512 + 3).map(&mut case).collect();
    on_each_backend(|backend| {
        let width = match backend {
            Backend::Avx512 => 512,
            Backend::Avx2 => 256,
            _ => 64,
        };
        batch_gives::<Bkl251>(&cases[..width + 3], false);
        batch_gives::<Bkl251>(&[], false);
    });
}

#[test]
fn a_batch_of_unequal_slices_is_refused() {
    let (scalars, points) = ([LeftToRightScalar::clamp([1; 32])], [Bkl251::BASE; 2]);
    let errors = [
        bitsliced::multiply::<Bkl251, _>(&scalars, &points, &mut [Gf251::ZERO]),
        bitsliced::multiply::<Bkl251, _>(&scalars, &points[..1], &mut []),
        bitsliced::multiply_fixed::<Bkl251, _>(&scalars, &mut [Gf251::ZERO; 3]),
    ];
    let lengths = errors.map(|error| error.map_err(|error| (error.expected, error.found)));
    assert_eq!(lengths, [Err((1, 2)), Err((1, 0)), Err((1, 3))]);
}

#[test]
fn each_set_of_scalars_has_exactly_its_free_bits() {
    let least = *RightToLeftScalar::clamp([0; 32]).as_bytes();
    assert_eq!((least[0], &least[1..31], least[31]), (4, &[0; 30][..], 4));
    for bit in 0..256 {
        let mut bytes = least;
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(LeftToRightScalar::from_bytes(&bytes).is_some(), (2..250).contains(&bit));
        assert_eq!(RightToLeftScalar::from_bytes(&bytes).is_some(), (3..250).contains(&bit));
    }
    assert_eq!(format!("{:?}", RightToLeftScalar::clamp([0xAB; 32])), "Clamped(..)");
}
