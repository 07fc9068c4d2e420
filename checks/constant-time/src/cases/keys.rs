//! What `qdsa` does with keys.

use super::{Case, Depth, files};
use crate::probe::{Reveals, SecretRng, assert_secret, noise, secret, watch};
use qdsa::for_bindings::{OwnedKey, Row, write_peer_table};
use qdsa::hpke::{self, Kem as _};
use qdsa::kem::{Encapsulate, TryDecapsulate};
use qdsa::subtle::ConstantTimeEq;
use qdsa::x25519::{StaticSecret, x25519};
use qdsa::{Curve, EphemeralSecret, KeyPair, PublicKey, any, batch, for_adapters, hazmat, qid};

const MESSAGE: &[u8] = b"a public message";

type Named<F> = (&'static str, F);

pub fn on_curve<C: Curve>(depth: Depth) -> Vec<Case> {
    let kernels: [Named<fn()>; _] =
        [("sign", sign::<C>), ("agree", agree::<C>), ("agree prepared", agree_prepared::<C>)];
    let others: [Named<fn()>; _] = [
        ("generate", generate::<C>),
        ("derive", derive::<C>),
        ("sign hedged", sign_hedged::<C>),
        ("sign in pieces", sign_in_pieces::<C>),
        ("sign in a context", sign_in_context::<C>),
        ("write text", files::write_text::<C>),
        ("compare and derive", compare_and_derive::<C>),
        ("hazmat", multiply::<C>),
    ];
    let protocols: [Named<fn()>; _] = [
        ("ephemeral", agree_once::<C>),
        ("kem", encapsulate::<C>),
        ("qid", identify::<C>),
        ("hpke", seal_and_open::<C>),
        ("sign for c", sign_for_c::<C>),
        ("derive and agree for c", agree_for_c::<C>),
        ("any curve", on_any_curve::<C>),
    ];
    let tiers =
        [(Depth::Kernels, &kernels[..]), (Depth::Operations, &others), (Depth::Wide, &protocols)];
    let singles = tiers.into_iter().filter(|(from, _)| depth >= *from).flat_map(|(_, tier)| tier);
    let batches: [Named<fn(usize)>; _] =
        [("sign", sign_batch::<C>), ("agree", agree_batch::<C>), ("generate", generate_batch::<C>)];
    name_cases(C::NAME, singles.copied(), &batches, depth)
}

pub fn of_x25519(depth: Depth) -> Vec<Case> {
    let singles: [Named<fn()>; _] = [
        ("function", x25519_function),
        ("key", x25519_key),
        ("key for c", x25519_key_for_c),
        ("read der", files::read_der),
        ("write pem", files::write_pem),
    ];
    // Argon2 fills 64 MiB, which takes seconds under taint and would never end under a trace.
    let slow = (depth == Depth::Everything).then_some(("protect", files::protect as fn()));
    name_cases("x25519", singles.into_iter().chain(slow), &[("function", x25519_batch)], depth)
}

fn name_cases(
    curve: &str,
    singles: impl Iterator<Item = Named<fn()>>,
    batches: &[Named<fn(usize)>],
    depth: Depth,
) -> Vec<Case> {
    let mut cases: Vec<_> =
        singles.map(|(name, run)| Case::new(format!("{curve} {name}"), run)).collect();
    for &(name, run) in batches {
        let case =
            |length| Case::new(format!("{curve} {name} batch of {length}"), move || run(length));
        cases.extend(depth.batch_lengths().into_iter().map(case));
    }
    cases
}

pub fn key<C: Curve>() -> KeyPair<C> {
    KeyPair::from_seed(&secret(1))
}

fn peer<C: Curve>(number: usize) -> PublicKey<C> {
    *KeyPair::from_seed(&noise(1000 + number)).public_key()
}

fn rng() -> SecretRng {
    SecretRng(secret(2))
}

fn generate<C: Curve>() {
    let mut rng = rng();
    let Ok(key) = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || KeyPair::<C>::try_from_rng(&mut rng));
    assert_secret(key.as_seed());
}

fn generate_batch<C: Curve>(length: usize) {
    let (mut rng, peer) = (rng(), peer(0));
    let drawn = watch(Reveals::bytes(length * C::PUBLIC_KEY_LEN), || {
        batch::ephemeral_with_rng::<C, _>(&mut rng, length)
    });
    let last = drawn.expect("the generator works").pop().expect("the batch is not empty");
    assert_secret(last.diffie_hellman(&peer).as_bytes());
}

fn derive<C: Curve>() {
    let master = secret(1);
    let key = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || KeyPair::<C>::derive(&master, b"label"));
    assert_secret(key.as_seed());
}

/// As C signs: it checks its key, and reads a long message in two passes.
fn sign_for_c<C: Curve>() {
    let (seed, message) = (secret(1), noise::<1100>(0));
    let key = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || OwnedKey::<C>::from_seed(&seed));
    for length in [32, message.len()] {
        let signed = watch(Reveals::bytes(C::SIGNATURE_LEN).and_decisions(), || {
            key.is_intact()
                .then(|| key.sign::<[u8], _>(Some(MESSAGE), Some(&seed), &message[..length]))
        });
        signed.expect("the key is intact").expect("both readings are the same");
    }
}

/// A derived key of C's agrees by the ladder, and by a table in the caller's memory.
fn agree_for_c<C: Curve>() {
    let (master, peer) = (secret(1), peer::<C>(0));
    let key = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || OwnedKey::<C>::derive(&master, MESSAGE));
    let mut table = vec![Row::default(); 1024];
    let rows = write_peer_table(&peer, &mut table);
    assert!(rows > 0 || !cfg!(feature = "tables"));
    for table in [&[], &table[..rows]] {
        let mut derived = [0; 32];
        watch(Reveals::NOTHING, || key.agree(&peer, table, MESSAGE, &mut derived));
        assert_secret(&derived);
    }
}

fn x25519_key_for_c() {
    let private_key = secret(1);
    let key = watch(Reveals::bytes(32), || OwnedKey::from_x25519_bytes(&private_key));
    let signed = watch(Reveals::bytes(64), || key.sign::<[u8], _>(None, None, MESSAGE));
    signed.expect("a short message is read once");
}

fn sign<C: Curve>() {
    let key = key::<C>();
    watch(Reveals::bytes(C::SIGNATURE_LEN), || key.sign(MESSAGE));
}

fn sign_hedged<C: Curve>() {
    let (key, mut rng) = (key::<C>(), rng());
    let Ok(_) = watch(Reveals::bytes(C::SIGNATURE_LEN), || key.sign_hedged(&mut rng, MESSAGE));
}

fn sign_in_pieces<C: Curve>() {
    let (key, mut rng, message) = (key::<C>(), rng(), noise::<600>(0));
    let signature = watch(Reveals::bytes(C::SIGNATURE_LEN).and_decisions(), || {
        let Ok(mut first) = key.signer_hedged(&mut rng);
        message.chunks(77).for_each(|piece| first.update(piece));
        let mut second = first.second_pass();
        second.update(&message);
        second.finish()
    });
    signature.expect("both readings are the same");
}

fn sign_in_context<C: Curve>() {
    let (key, mut rng) = (key::<C>(), rng());
    watch(Reveals::bytes(2 * C::SIGNATURE_LEN), || {
        let Ok(prehashed) = key.for_sha256(b"context").sign_hedged(&mut rng, &noise(0));
        (key.sign_with_context(b"context", MESSAGE), prehashed)
    });
}

fn on_any_curve<C: Curve>() {
    let (seed, peer) = (secret(1), peer::<C>(0).into());
    let (_, same, shared) = watch(Reveals::bytes(C::PUBLIC_KEY_LEN + C::SIGNATURE_LEN), || {
        let key = any::KeyPair::from_seed(any::Curve::of::<C>(), &seed);
        (key.sign(MESSAGE), key.ct_eq(&key.clone()), key.diffie_hellman(&peer))
    });
    assert_secret(&[same.unwrap_u8()]);
    assert_secret(shared.expect("the curves are the same").as_bytes());
}

fn seal_and_open<C: Curve>() {
    let (key, mut rng, plaintext) = (key::<C>(), rng(), secret::<300>(3));
    let sealed = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || {
        hpke::seal_with_rng(&mut rng, key.public_key(), b"info", b"aad", &plaintext)
    });
    assert_secret(&sealed.expect("the generator works")[C::PUBLIC_KEY_LEN..]);

    let (mut rng, public) = (SecretRng(noise(0)), key.public_key());
    let sealed = hpke::seal_with_rng(&mut rng, public, b"info", b"aad", MESSAGE);
    let sealed = sealed.expect("the generator works");
    // The KEM's secret, since the cipher branches on its verdict. Sealing covered the cipher.
    let opened = watch(Reveals::bytes(32), || hpke::open(&key, b"info", b"aad", &sealed));
    opened.expect("the message is intact");

    // What the other modes and the adapters add to those.
    let (private, peer) = (secret::<32>(4), key.public_key());
    let sender = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || for_adapters::key::<C>(&private));
    assert_secret(watch(Reveals::NOTHING, || for_adapters::agree(&private, peer)).as_bytes());
    let mut rng = SecretRng(secret(5));
    let (shared, encapsulated) = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || {
        hpke::DhKem::encap_with_rng(peer, Some((&sender, sender.public_key())), &mut rng)
    })
    .expect("the sender's halves match");
    assert_secret(&shared.0);
    let shared = watch(Reveals::NOTHING, || hpke::DhKem::decap(&sender, Some(peer), &encapsulated));
    assert_secret(&shared.expect("the key parses").0);
}

fn sign_batch<C: Curve>(length: usize) {
    let (key, text) = (key::<C>(), noise::<100>(0));
    let messages: Vec<&[u8]> = (0..length).map(|i| &text[..i]).collect();
    watch(Reveals::bytes(length * C::SIGNATURE_LEN), || batch::sign(&key, &messages));
}

fn agree<C: Curve>() {
    let (key, peer) = (key::<C>(), peer(0));
    assert_secret(watch(Reveals::NOTHING, || key.diffie_hellman(&peer)).as_bytes());
}

fn agree_prepared<C: Curve>() {
    // Without tables no peer can be prepared, and the case is left out.
    #[cfg(feature = "tables")]
    {
        let (key, peer) = (key::<C>(), peer(0).prepare_for_agreement());
        assert!(peer.table_len() > 0);
        assert_secret(watch(Reveals::NOTHING, || key.diffie_hellman(&peer)).as_bytes());
    }
}

fn agree_once<C: Curve>() {
    let (mut rng, peer) = (rng(), peer::<C>(0));
    let shared = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || {
        let Ok(ephemeral) = EphemeralSecret::try_from_rng(&mut rng);
        ephemeral.diffie_hellman(&peer)
    });
    assert_secret(shared.as_bytes());
}

fn agree_batch<C: Curve>(length: usize) {
    let (key, peers) = (key::<C>(), [0, 1, 2].map(peer));
    let peers: Vec<_> = peers.into_iter().cycle().take(length).collect();
    for shared in watch(Reveals::NOTHING, || batch::diffie_hellman(&key, &peers)) {
        assert_secret(shared.as_bytes());
    }
}

fn compare_and_derive<C: Curve>() {
    let (key, other) = (key::<C>(), KeyPair::from_seed(&noise(1)));
    let [shared, expected] = [&key, &other].map(|key| key.diffie_hellman(&peer(0)));
    let mut derived = [0; 32];
    let same = watch(Reveals::NOTHING, || {
        shared.derive_key(b"context", &mut derived);
        key.ct_eq(&other) & shared.ct_eq(&expected)
    });
    assert_secret(&derived);
    assert_secret(&[same.unwrap_u8()]);
}

fn multiply<C: Curve>() {
    let (scalar, point) = (secret::<33>(1), peer::<C>(0));
    let scalar = &scalar[..C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN];
    let product = watch(Reveals::NOTHING, || hazmat::multiply::<C>(scalar, point.as_bytes()));
    assert_secret(product.expect("a public key is a point").as_ref());
}

fn encapsulate<C: Curve>() {
    let (key, mut rng) = (key::<C>(), rng());
    let (ciphertext, sent) = watch(Reveals::bytes(C::PUBLIC_KEY_LEN), || {
        key.public_key().encapsulate_with_rng(&mut rng)
    });
    let received = watch(Reveals::NOTHING, || key.try_decapsulate(&ciphertext));
    assert_secret(&sent);
    assert_secret(&received.expect("the ciphertext is sound"));
}

fn identify<C: Curve>() {
    let (pair, mut rng) = (key::<C>(), rng());
    watch(Reveals::bytes(C::PUBLIC_KEY_LEN + C::SIGNATURE_LEN), || {
        let key = qid::SecretKey::derive_from(&pair);
        let Ok((prover, commitment)) = key.commit(&mut rng);
        let Ok((_, challenge)) = key.public_key().challenge(&mut SecretRng(noise(0)), &commitment);
        prover.respond(&challenge)
    });
}

/// The point is secret too: a caller may feed one product into the next. The function decides only
/// whether it is the base point.
fn x25519_function() {
    let (scalar, u) = (secret(1), secret(2));
    assert_secret(&watch(Reveals::NOTHING.and_decisions(), || x25519(scalar, u)));
    assert_secret(&watch(Reveals::NOTHING.and_decisions(), || {
        x25519(scalar, qdsa::x25519::BASE_POINT)
    }));
}

fn x25519_batch(length: usize) {
    let inputs: Vec<_> = (0..length).map(|i| (secret(i), noise(1000 + i))).collect();
    assert_secret(
        watch(Reveals::NOTHING.and_decisions(), || batch::x25519(&inputs)).as_flattened(),
    );
}

fn x25519_key() {
    let (private, peer) = (secret(1), peer(0));
    let (_, shared) = watch(Reveals::bytes(32 + 64), || {
        let key = StaticSecret::from_bytes(&private);
        (key.sign(MESSAGE), key.diffie_hellman(&peer))
    });
    assert_secret(shared.as_bytes());
}
