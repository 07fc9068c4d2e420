//! What every curve's `Scheme` promises, below the signature layer.

use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme};
use kummer_field::{ByteArray, Field};
use kummer_testkit::{Random, on_each_backend};

macro_rules! on_each_scheme {
    ($($module:ident: $scheme:ty),*) => {$(
        mod $module {
            #[test]
            fn check_refuses_what_is_no_point() {
                super::check_refuses_what_is_no_point::<$scheme>();
            }

            #[test]
            fn batches_of_any_length_equal_portable_single_calls() {
                super::batches_of_any_length_equal_portable_single_calls::<$scheme>();
            }
        }
    )*};
}
on_each_scheme!(gaudry_schost: kummer_surface::GaudrySchost, curve25519: kummer_line::Curve25519,
    kl2519: kummer_line::Kl2519, kl25519: kummer_line::Kl25519, kl2663: kummer_line::Kl2663,
    bkl251: binary_kummer::Bkl251, qcurve1271: kummer_line::qcurve::QCurve1271);

fn check_refuses_what_is_no_point<K: Scheme>() {
    let (point, double, mut zeros) = (K::GENERATOR, K::double(&K::GENERATOR), K::GENERATOR);
    zeros.as_mut().fill(Field::ZERO);
    assert!(K::check_vartime(&point, &point, &double));
    for which in 1..8 {
        let pick = |i: usize, point| if which >> i & 1 == 1 { zeros } else { point };
        assert!(!K::check_vartime(&pick(0, point), &pick(1, point), &pick(2, double)), "{which}");
    }
    // Any other pair is on a line, but few quadruples are on a surface.
    let mut moved = point;
    moved.as_mut()[0] = moved.as_ref()[0] + Field::ONE;
    assert_eq!(K::check_vartime(&moved, &K::IDENTITY, &moved), point.as_ref().len() == 2);
}

fn batches_of_any_length_equal_portable_single_calls<K: Scheme>() {
    const COUNT: usize = MAX_BATCH + 7;
    let mut random = Random(3);
    let scalars: [K::Scalar; COUNT] = [(); COUNT].map(|()| Scalar::reduce(&random.bytes::<64>()));
    let mut secret = K::Multiplier::ZERO;
    secret.as_mut()[1..30].fill_with(|| random.word() as u8);

    // Item i claims that key i + 1 is s G + h times key i. Every third claim is false.
    let challenge = scalars[0].even();
    let responses: [_; COUNT] = std::array::from_fn(|i| {
        let key = scalars[if i % 3 == 0 { 0 } else { i }];
        (scalars[(i + 1) % COUNT] - challenge * key).to_bytes()
    });
    let (challenge, mut expected) = (&challenge.to_bytes(), None);
    on_each_backend(|_| {
        let (keys, peers, shared) = &*expected.get_or_insert_with(|| {
            let keys = scalars.map(|scalar| K::multiply_generator(&scalar));
            let peers = keys.map(|key| K::parse_peer_vartime(&key).unwrap());
            (keys, peers, peers.map(|peer| K::agree(&secret, &peer)))
        });
        let claims: [Claim<'_, K>; COUNT] = std::array::from_fn(|i| {
            let commitment = &keys[(i + 1) % COUNT];
            Claim { response: &responses[i], challenge, key: &peers[i], commitment }
        });
        for (items, outputs) in [(COUNT, COUNT), (0, 1), (3, 9), (9, 5)] {
            let [mut found_keys, mut found_shared] =
                [(); 2].map(|()| vec![K::Encoding::ZERO; outputs]);
            let mut verdicts = vec![false; outputs];
            K::multiply_generator_batch(&scalars[..items], &mut found_keys);
            K::agree_batch(&secret, &peers.each_ref()[..items], &mut found_shared);
            K::verify_batch_vartime(&claims[..items], &mut verdicts);
            for i in 0..outputs {
                let expected = match i < items {
                    true => (keys[i], shared[i], i % 3 != 0 || i == 0),
                    false => (K::Encoding::ZERO, K::Encoding::ZERO, false),
                };
                assert_eq!(
                    (found_keys[i], found_shared[i], verdicts[i]),
                    expected,
                    "{i} of {items}"
                );
            }
        }
    });
}
