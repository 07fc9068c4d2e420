//! `qdsa`.

use crate::{any, bytes, debug, slice};
use core::convert::Infallible;
use core::fmt::{Debug, Display, Formatter};
use qdsa::rand_core::{TryCryptoRng, TryRng};
use qdsa::x25519::{self, StaticSecret};
use qdsa::{Curve, CurveChoice, EphemeralSecret, Error, Fingerprint, KeyPair, Origin, PublicKey};
use qdsa::{SecretKey, SharedSecret, Signature, batch, hazmat, qid};

pub fn all() {
    on_curve::<qdsa::GaudrySchost>();
    on_curve::<qdsa::Curve25519>();
    on_curve::<qdsa::Kl2519>();
    on_curve::<qdsa::Kl25519>();
    on_curve::<qdsa::Kl2663>();
    on_curve::<qdsa::Bkl251>();
    on_curve::<qdsa::QCurve1271>();
    on_any_curve();
    signing(any::<StaticSecret>());
    calls! {
        StaticSecret::from_bytes(any()).diffie_hellman(any::<x25519::PublicKey>());
        StaticSecret::from_file_bytes(bytes());
        x25519::PublicKey::from_x25519_bytes(bytes());
        x25519::x25519(*any(), *any());
        batch::x25519_into(slice(), slice());
        any::<&str>().parse::<Fingerprint>();
        print(any::<Fingerprint>());
        print(any::<Error>());
        print(any::<qdsa::Malformed>());
        qdsa::file::identify(bytes());
        debug::<qdsa::file::Header>();
    }
}

fn print(value: &(impl Debug + Display)) -> core::fmt::Result {
    Debug::fmt(value, any::<Formatter>()).and(Display::fmt(value, any::<Formatter>()))
}

fn signing<C: CurveChoice, O: Origin<C>>(key: &SecretKey<C, O>) {
    let mut first = key.signer();
    first.update(bytes());
    let mut second = first.second_pass();
    second.update(bytes());
    calls! {
        second.finish();
        key.sign(bytes());
        key.sign_hedged(&mut Rng, bytes());
        key.signer_hedged(&mut Rng);
        key.sign_with_context(bytes(), bytes());
        key.sign_sha256(bytes(), any());
        key.in_context(bytes()).sign_hedged(&mut Rng, bytes());
        key.in_context(bytes()).signer_hedged(&mut Rng);
        key.for_sha256(bytes()).sign_hedged(&mut Rng, any());
        batch::sign_into(key, slice(), slice());
        key.clone() == *any();
        key.display_secret().fmt(any());
        any::<SharedSecret<C>>().derive_key(bytes(), slice());
        any::<SharedSecret<C>>().expose_hex().fmt(any());
        any::<SharedSecret<C>>() == any();
    }
}

/// The typed key and `any`'s have these methods alike.
macro_rules! verifying {
    ($public:expr) => {
        calls! {
            $public.verify(bytes(), any());
            $public.verify_with_context(bytes(), bytes(), any());
            $public.verify_sha256(bytes(), any(), any());
            $public.in_context(bytes()).verifier(any());
            $public.fingerprint();
            batch::verify_into(&[($public, bytes(), &*any())], slice());
            print($public);
        }
    };
}

fn on_curve<C: Curve>() {
    let (key, public): (&KeyPair<C>, &PublicKey<C>) = (any(), any());
    signing(key);
    verifying!(public);
    identification::<C>();
    let mut verifier = public.verifier(any());
    verifier.update(bytes());
    calls! {
        verifier.finish();
        KeyPair::<C>::from_seed(any());
        KeyPair::<C>::derive(any(), bytes());
        KeyPair::<C>::try_from_rng(&mut Rng);
        KeyPair::<C>::from_file_bytes(bytes());
        PublicKey::<C>::from_bytes(bytes());
        PublicKey::<C>::from_hex(any::<&str>());
        PublicKey::<C>::from_file_bytes(bytes());
        Signature::<C>::from_bytes(bytes());
        Signature::<C>::from_bytes_normalized(bytes());
        Signature::<C>::from_file_bytes(bytes());
        print(any::<Signature<C>>());
        key.diffie_hellman(public);
        batch::diffie_hellman_into(key, slice(), slice());
        EphemeralSecret::try_from_rng(&mut Rng).map(|secret| secret.diffie_hellman(public));
        debug::<(KeyPair<C>, EphemeralSecret<C>, SharedSecret<C>)>();
        hazmat::multiply::<C>(bytes(), bytes());
    }
}

fn identification<C: Curve>() {
    let key: &qid::SecretKey<C> = any();
    calls! {
        qid::SecretKey::<C>::try_from_rng(&mut Rng);
        qid::SecretKey::derive_from(any::<KeyPair<C>>());
        debug::<(qid::SecretKey<C>, qid::Verifier<C>, qid::Response<C>)>();
        qid::PublicKey::<C>::from_file_bytes(bytes());
        key.commit(&mut Rng).map(|(prover, _)| prover.respond(any()));
        key.public_key().challenge(&mut Rng, any()).map(|(verifier, _)| verifier.verify(any()));
    }
}

fn on_any_curve() {
    use qdsa::any::{self, KeyPair, PublicKey, Signature};
    let (key, public): (&KeyPair, &PublicKey) = (any(), any());
    signing(key);
    verifying!(public);
    calls! {
        KeyPair::from_seed(*any(), any());
        KeyPair::derive(*any(), any(), bytes());
        KeyPair::try_from_rng(*any(), &mut Rng);
        KeyPair::from_x25519_bytes(any());
        KeyPair::from_file_bytes(bytes());
        PublicKey::from_bytes(*any(), bytes());
        PublicKey::from_file_bytes(bytes());
        Signature::from_bytes(*any(), bytes());
        Signature::from_file_bytes(bytes());
        key.diffie_hellman(public);
        debug::<(KeyPair, Signature)>();
        any::batch::diffie_hellman_into(key, slice(), slice());
    }
}

struct Rng;

impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(*any())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(*any())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| *any());
        Ok(())
    }
}

impl TryCryptoRng for Rng {}
