//! Handshakes with snow's and clatter's own X25519, and between the two crates on every curve.

use clatter::bytearray::ByteArray;
use clatter::crypto::{cipher::ChaChaPoly, dh::X25519, hash::Sha256};
use clatter::{Handshaker, NqHandshake, handshakepattern::noise_xx, traits};
use qdsa::{Curve, Curve25519, GaudrySchost, KeyPair, x25519::StaticSecret};
use qdsa_noise::{Dh, Resolver, builder, name};
use snow::{Builder, Error, HandshakeState};

/// Finishes the handshake, sends a message each way, and gives the static keys that each side learnt.
fn converse(mut a: HandshakeState, mut b: HandshakeState) -> Result<[Option<Vec<u8>>; 2], Error> {
    let (wire, text) = (&mut [0; 256], &mut [0; 256]);
    while !a.is_handshake_finished() {
        let (from, to) = if a.is_my_turn() { (&mut a, &mut b) } else { (&mut b, &mut a) };
        let length = from.write_message(b"", wire)?;
        to.read_message(&wire[..length], text)?;
    }
    let mut sides = [a.into_transport_mode()?, b.into_transport_mode()?];
    for from in 0..2 {
        let length = sides[from].write_message(b"hello", wire)?;
        let length = sides[1 - from].read_message(&wire[..length], text)?;
        assert_eq!(&text[..length], b"hello");
    }
    Ok(sides.map(|side| side.get_remote_static().map(Vec::from)))
}

#[test]
fn an_x25519_key_keeps_its_identity_with_snows_own_peer_in_both_roles() -> Result<(), Error> {
    for suite in ["XX_25519_ChaChaPoly_BLAKE2s", "KK_25519_AESGCM_SHA256", "IK_25519_AESGCM_SHA512"]
    {
        let protocol = &format!("Noise_{suite}");
        let stock = || Builder::new(protocol.parse().unwrap());
        let (theirs, existing) = (stock().generate_keypair()?, stock().generate_keypair()?);
        let secret = StaticSecret::from_bytes(existing.private[..].try_into().unwrap());
        let seeded = KeyPair::<Curve25519>::generate().unwrap();
        for is_initiator in [true, false] {
            let resolved = Builder::with_resolver(protocol.parse()?, Box::new(Resolver::default()));
            for (ours, public) in [
                (builder(protocol, &secret)?, &existing.public[..]),
                (builder(protocol, &seeded)?, seeded.public_key().as_bytes()),
                (resolved.local_private_key(&existing.private)?, &existing.public),
            ] {
                let ours = ours.remote_public_key(&theirs.public)?;
                let other =
                    stock().local_private_key(&theirs.private)?.remote_public_key(public)?;
                let learnt = if is_initiator {
                    converse(ours.build_initiator()?, other.build_responder()?)?
                } else {
                    converse(ours.build_responder()?, other.build_initiator()?)?
                };
                assert_eq!(learnt, [Some(theirs.public.clone()), Some(public.to_vec())]);
            }
        }
    }
    Ok(())
}

/// clatter begins, with the function `D`, and snow answers with `key`. Gives what snow learnt.
fn clatter_with_snow<D: traits::Dh, C: Curve>(
    own: clatter::KeyPair<D::PubKey, D::PrivateKey>,
    key: &KeyPair<C>,
) -> Vec<u8> {
    type Handshake<D> = NqHandshake<D, ChaChaPoly, Sha256>;
    let mut a = Handshake::<D>::new(noise_xx(), b"", true, Some(own), None, None, None).unwrap();
    let mut b = builder(&a.get_name(), key).unwrap().build_responder().unwrap();
    let (wire, text) = (&mut [0; 256], &mut [0; 256]);
    while !a.is_finished() {
        if a.is_write_turn() {
            let length = a.write_message(b"", wire).unwrap();
            b.read_message(&wire[..length], text).unwrap();
        } else {
            let length = b.write_message(b"", wire).unwrap();
            a.read_message(&wire[..length], text).unwrap();
        }
    }
    assert_eq!(a.get_remote_static().unwrap().as_slice(), key.public_key().as_bytes());
    assert_eq!(a.finalize().unwrap().get_handshake_hash().as_slice(), b.get_handshake_hash());
    b.get_remote_static().unwrap().to_vec()
}

fn on_curve<C: Curve<PublicKeyBytes: ByteArray>>(expected_name: &str) {
    assert_eq!(name::<C>(), expected_name);
    let [alice, bob] = [(); 2].map(|()| KeyPair::<C>::generate().unwrap());
    let learnt = clatter_with_snow::<Dh<C>, C>(Dh::key_pair(&alice), &bob);
    assert_eq!(learnt, alice.public_key().as_bytes());

    let protocol = &format!("Noise_NN_{expected_name}_ChaChaPoly_BLAKE2s");
    let anonymous = || Resolver::<C>::builder(protocol).unwrap();
    let [a, b] = [anonymous().build_initiator(), anonymous().build_responder()].map(Result::unwrap);
    assert_eq!(converse(a, b), Ok([None, None]));

    // An ephemeral key of zeros has small order, or is no point.
    let (zeros, mut server) = (vec![0; C::PUBLIC_KEY_LEN], anonymous().build_responder().unwrap());
    server.read_message(&zeros, &mut []).unwrap();
    assert_eq!(server.write_message(b"", &mut [0; 256]), Err(Error::Dh));
    let secret = Dh::key_pair(&alice).secret.clone();
    assert!(<Dh<C> as traits::Dh>::dh(&secret, &ByteArray::from_slice(&zeros)).is_err());
}

#[test]
fn every_curve_has_a_name_of_its_own_and_both_crates_agree_on_it() {
    on_curve::<GaudrySchost>("gaudryschost");
    on_curve::<Curve25519>("25519");
    on_curve::<qdsa::Kl2519>("kl2519");
    on_curve::<qdsa::Kl25519>("kl25519");
    on_curve::<qdsa::Kl2663>("kl2663");
    on_curve::<qdsa::Bkl251>("bkl251");
    on_curve::<qdsa::QCurve1271>("qcurve1271");
}

#[test]
fn clatters_own_x25519_is_a_peer() {
    let own = <X25519 as traits::Dh>::genkey().unwrap();
    let (public, key) = (own.public, KeyPair::<Curve25519>::generate().unwrap());
    assert_eq!(clatter_with_snow::<X25519, _>(own, &key), public);
}

#[test]
fn a_name_that_is_not_the_keys_curve_is_refused() {
    let key = KeyPair::<GaudrySchost>::generate().unwrap();
    for protocol in ["Noise_XX_25519_ChaChaPoly_SHA256", "Noise_XX_gaudryschost", "Noise", ""] {
        assert!(matches!(builder(protocol, &key), Err(Error::Pattern(_))), "{protocol}");
    }
    let x448 = "Noise_NN_448_ChaChaPoly_SHA256".parse().unwrap();
    assert!(Builder::with_resolver(x448, Box::new(Resolver::default())).build_initiator().is_err());
}
