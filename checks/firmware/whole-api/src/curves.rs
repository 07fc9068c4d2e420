//! The curve crates.

use crate::fields::FourWords;
use crate::{any, bytes, debug, slice};
use binary_kummer::{Bed251, BinaryCurve, Bkl251, CurvePoint, Doublings, EdwardsPoint};
use binary_kummer::{LeftToRightScalar, RightToLeftScalar};
use kummer_core::{Kummer, Scalar, Scheme, plain_ladder, same_point};
use kummer_field::{Field, fp127::Fp127};
use kummer_line::qcurve::{Basis, Images, Multiscalar, QCurve1271};
use kummer_line::{Curve25519, Elligator, Kl2519, Kl2519Twist, Kl2663, Kl25519, KummerLine};
use kummer_line::{Line, LineConstants, Model};
use kummer_surface::jacobian::{Curve, Divisor, GaudrySchostRosenhain, Generic1271, Mumford};
use kummer_surface::{GaudrySchost, Squared, surfaces};
use qdsa::zeroize::Zeroize;

pub fn all() {
    scheme::<GaudrySchost>();
    scheme::<Curve25519>();
    scheme::<Kl2519>();
    scheme::<Kl25519>();
    scheme::<Kl2663>();
    scheme::<Bkl251>();
    scheme::<QCurve1271>();
    lines();
    endomorphism();
    binary::<Bkl251>();
    binary::<Bed251>();
    binary_groups();
    genus_2();
}

fn kummer<K: Kummer>() {
    calls! {
        K::double(any());
        K::differential_add(any(), any(), any());
        K::multiply(bytes(), any());
        plain_ladder::<K>(bytes(), *any(), any());
        same_point::<K::Field>(slice(), slice());
    }
}

fn scheme<K: Scheme>() {
    kummer::<K>();
    calls! {
        K::encode(any());
        K::decode_vartime(any());
        K::is_in_range_vartime(any());
        K::check_vartime(any(), any(), any());
        K::prepare_vartime(any());
        K::parse_peer_vartime(any());
        K::multiply_generator(any());
        K::agree(any(), any());
        K::verify_vartime(any());
        K::multiply_generator_batch(slice(), slice());
        K::agree_batch(any(), slice(), slice());
        K::verify_batch_vartime(slice(), slice());
        K::write_key_table_vartime(any(), slice());
        kummer_core::verify_vartime::<K>(any(), slice());
        K::Scalar::reduce(bytes());
        K::Scalar::from_bytes(any());
        K::Scalar::to_bytes(-(*any::<K::Scalar>() * *any() + *any() - *any()).even());
        K::Scalar::is_zero(K::Scalar::select(*any(), *any(), *any()));
    }
}

#[derive(Clone, Copy)]
struct Own;

impl LineConstants for Own {
    type Field = FourWords;
    const MODEL: Model<FourWords> = Model::Montgomery { a24: FourWords::ONE };
    const TORSION: u8 = 4;
}

fn lines() {
    kummer::<Kl2519Twist>();
    kummer::<Line<Own>>();
    calls! {
        Line::<Own>::check_vartime(any(), any(), any());
        Line::<Own>::from_curve(&Line::<Own>::to_curve(any()));
        Line::<Own>::decode_vartime(&Line::<Own>::encode(any()));
        debug::<Model<FourWords>>();
        Kl2519::from_legendre(&Kl2519::to_legendre(any()));
        Curve25519::to_representative(&Curve25519::from_representative(any()), *any());
        QCurve1271::to_representative(&QCurve1271::from_representative(any()), *any());
        kummer_line::x25519(*any(), *any());
        kummer_line::x25519_batch(slice(), slice());
    }
}

fn endomorphism() {
    calls! {
        Multiscalar::from_bytes(any());
        Multiscalar::from_random_bytes(any());
        Multiscalar::decompose(any());
        Multiscalar::to_bytes(*any());
        Multiscalar::to_scalar(*any());
        Multiscalar::zeroize(any());
        Basis::new(any()).djb(any());
        debug::<Basis>();
        QCurve1271::ladder(any(), any());
        QCurve1271::images(any());
        debug::<Images<Fp127>>();
        debug::<<QCurve1271 as Scheme>::Peer>();
        QCurve1271::ak_vartime(any(), any());
        QCurve1271::prac_vartime(any(), any());
    }
}

/// The bitsliced batch needs more memory than an AVR can address.
fn binary<K: BinaryCurve>() {
    kummer::<K>();
    calls! {
        K::left_to_right(&LeftToRightScalar::clamp(*any()), *any());
        K::left_to_right_fixed(any::<LeftToRightScalar>());
        K::right_to_left(any(), *any());
        Doublings::<K>::new(*any()).multiply(any());
        RightToLeftScalar::from_bytes(any());
    }
}

fn binary_groups() {
    calls! {
        EdwardsPoint::new_vartime(*any(), *any());
        EdwardsPoint::from_line_vartime(&EdwardsPoint::to_line(any()));
        EdwardsPoint::from_weierstrass_vartime(*any(), *any());
        EdwardsPoint::to_weierstrass_vartime(any());
        (-EdwardsPoint::multiply(any(), bytes()) + *any()).coordinates();
        debug::<(EdwardsPoint, CurvePoint)>();
        CurvePoint::new_vartime(*any(), *any());
        CurvePoint::from_line_vartime(&CurvePoint::to_line(any()));
        (-CurvePoint::multiply(any(), bytes())).coordinates_vartime();
    }
}

fn genus_2() {
    type Own = Squared<GaudrySchost>;
    kummer::<Own>();
    jacobian::<Generic1271>();
    jacobian::<GaudrySchostRosenhain>();
    calls! {
        Own::contains(any());
        debug::<Mumford<Fp127>>();
        Own::check_vartime(any(), any(), any());
        Divisor::<GaudrySchostRosenhain>::project_vartime(any());
        surfaces::surface_identity_vartime::<Fp127>(any());
        surfaces::rosenhain_invariants_vartime::<Fp127>(any());
    }
}

fn jacobian<C: Curve>() {
    calls! {
        Divisor::<C>::from_coefficients_vartime(slice());
        Divisor::<C>::coefficients(any()).last();
        Divisor::<C>::add_vartime(any(), any());
        debug::<Divisor<C>>();
        Divisor::<C>::double_vartime(any());
        Divisor::<C>::multiply_vartime(any(), bytes());
        Divisor::<C>::is_in_subgroup_vartime(any());
        -*any::<Divisor<C>>() == *any();
    }
}
