//! BEd251's (x, y) model, against the ladder on its line.

use binary_kummer::{Bed251, EdwardsPoint};
use kummer_core::{Kummer, same_point};
use kummer_field::Field;
use kummer_field::gf251::Gf251;
use kummer_testkit::Random;

fn bytes(p: EdwardsPoint) -> [[u8; 32]; 2] {
    p.coordinates().map(Gf251::to_bytes)
}

#[test]
fn multiples_follow_the_ladder_and_the_maps_invert_each_other() {
    let (mut random, mut on_curve) = (Random(6), 0);
    for _ in 0..16 {
        let image = [(); 2].map(|()| Gf251::from_bytes(&random.bytes()).0);
        let Some(p) = EdwardsPoint::from_line_vartime(&image) else { continue };
        let scalar = random.bytes::<32>();
        let q = p.multiply(&scalar);
        assert!(same_point(&q.to_line(), &Bed251::multiply(&scalar, &image)).holds_vartime());
        let ([x, y], [u, v]) = (q.coordinates(), q.to_weierstrass_vartime().unwrap());
        assert_eq!(EdwardsPoint::new_vartime(x, y).map(bytes), Some(bytes(q)));
        assert_eq!(EdwardsPoint::from_weierstrass_vartime(u, v).map(bytes), Some(bytes(q)));
        assert_eq!(EdwardsPoint::from_weierstrass_vartime(u, u + v).map(bytes), Some(bytes(-q)));
        assert!(EdwardsPoint::new_vartime(x, u).is_none());
        assert!(EdwardsPoint::from_weierstrass_vartime(u, x).is_none());
        assert!((q + -q).to_weierstrass_vartime().is_none());
        on_curve += 1;
    }
    assert!((1..16).contains(&on_curve));
    assert!(EdwardsPoint::from_line_vartime(&[Gf251::ZERO; 2]).is_none());
}
