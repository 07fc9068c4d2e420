//! jacobian.txt, and the keyless surfaces in ladder.txt.

use super::common::{METHODS, Named, answers, parse_divisor, parse_scalar, parse_uncompressed};
use kummer_core::{Kummer, Scheme, plain_ladder, same_point};
use kummer_field::Field;
use kummer_surface::jacobian::*;
use kummer_surface::surfaces::GaudrySchostMontgomery;
use kummer_surface::{GaudrySchost, Squared, Surface};
use kummer_testkit::vectors::{cases_for, hex, hex_array};

#[test]
fn sums() {
    fn check<C: Named>() {
        for words in answers::<C>("add") {
            let [p, q, sum] = words.map(|word| parse_divisor::<C>(&word));
            assert_eq!(p.add_vartime(&q), sum);
            assert_eq!(q.add_vartime(&p), sum);
            assert_eq!(p.add_by_cantor_vartime(&q), sum);
            assert_eq!(p.double_vartime(), p.add_by_cantor_vartime(&p));
        }
    }
    on_curves!(check());
}

#[test]
fn multiples() {
    fn check<C: Named>() {
        for [scalar, p, multiple] in answers::<C>("multiply") {
            let found = parse_divisor::<C>(&p).multiply_vartime(&parse_scalar(&scalar));
            assert_eq!(found, parse_divisor(&multiple));
        }
    }
    on_curves!(check());
}

fn check_glv_multiples<C: Named + Glv<D>, const D: usize>() {
    for [scalar, p, multiple] in answers::<C>("multiply") {
        let mut scalar = parse_scalar(&scalar);
        scalar.resize(32, 0);
        let (scalar, p) = (scalar.try_into().unwrap(), parse_divisor::<C>(&p));
        for method in METHODS {
            assert_eq!(p.multiply_glv_vartime::<D>(&scalar, method), parse_divisor(&multiple));
        }
    }
}

#[test]
fn automorphisms_and_glv_multiples() {
    fn check<C: Named + Glv<4>>() {
        for [eigenvalue, p, image] in answers::<C>("phi") {
            let (p, image) = (parse_divisor::<C>(&p), parse_divisor(&image));
            assert_eq!(p.phi::<4>(), image);
            assert_eq!(p.multiply_vartime(&parse_scalar(&eigenvalue)), image);
        }
        check_glv_multiples::<C, 4>();
    }
    on_curves!(check(): Bk127, Bk128, Fkt127, Fkt128);
    check_glv_multiples::<Fkt127, 2>();
    check_glv_multiples::<Fkt128, 2>();
}

#[test]
fn projections() {
    fn check<C: Named + Rosenhain>() {
        for [_, p, image] in answers::<C>("project") {
            let found = parse_divisor::<C>(&p).project_vartime();
            assert!(same_point(&found, &parse_uncompressed(&image)).holds_vartime());
        }
    }
    on_curves!(check(): Kummer128Rosenhain, ChameleonRosenhain);
    for [_, p, image] in answers::<GaudrySchostRosenhain>("project") {
        let found = parse_divisor::<GaudrySchostRosenhain>(&p).project_vartime();
        assert_eq!(GaudrySchost::encode(&found), hex_array(&image));
    }
}

#[test]
fn ladders() {
    fn check<C: Named + Rosenhain + Surface<Field = <C as Curve>::Field>>() {
        let cases = cases_for("ladder.txt", C::NAME);
        let generator = Divisor::<C>::GENERATOR.project_vartime();
        assert_eq!(Squared::<C>::encode(&generator), Ok(hex_array(&cases[0][1])));
        for words in cases {
            let (scalar, p) = (hex(&words[0]), parse_uncompressed(&words[1]));
            let plain = plain_ladder::<Squared<C>>(&scalar, 8 * scalar.len(), &p);
            for multiple in [Squared::<C>::multiply(&scalar, &p), plain] {
                assert_eq!(Squared::<C>::encode(&multiple), Ok(hex_array(&words[2])));
            }
        }
    }
    on_curves!(check(): Kummer128Rosenhain, ChameleonRosenhain);
}

#[test]
fn gaudry_schost_ladders_on_montgomery_reduction() {
    fn convert<F: Field, G: Field<Bytes = F::Bytes>>(p: [F; 4]) -> [G; 4] {
        p.map(|x| G::from_bytes(&x.to_bytes()).0)
    }
    for words in cases_for("ladder.txt", "gaudry-schost") {
        let p = GaudrySchost::decode_vartime(&hex_array(&words[1])).unwrap();
        let multiple = Squared::<GaudrySchostMontgomery>::multiply(&hex(&words[0]), &convert(p));
        assert_eq!(GaudrySchost::encode(&convert(multiple)), hex_array(&words[2]));
    }
}
