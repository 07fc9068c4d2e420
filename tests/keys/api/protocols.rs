//! Derived keys, the KEM and qID, and the known answers in docs/specification.md.

use crate::support::{Broken, Fixed, key, shake, to_hex};
use qdsa::kem::{DhKem, Encapsulate, FromSeed, Kem, KeyExport, TryDecapsulate, TryKeyInit};
use qdsa::{Curve, Error, KeyPair, PublicKey, Signature, SysRng, hpke, qid};

on_each_curve!(
    derived_keys,
    encapsulation,
    identification,
    qid_is_no_signing_oracle,
    a_derived_qid_key_holds_no_signing_key,
    known_answers
);

fn label<C: Curve>(purpose: &str) -> Vec<u8> {
    format!("{purpose}\0{}\0", C::NAME).into_bytes()
}

fn derived_keys<C: Curve>() {
    let shared = key::<C>(1).diffie_hellman(key(2).public_key());
    let (mut short, mut long) = ([0; 16], [0; 400]);
    shared.derive_key(b"context", &mut short);
    shared.derive_key(b"context", &mut long);
    shared.derive_key(b"context", &mut []);
    let label = label::<C>("qDSA derived key");
    assert_eq!(long, shake(&[&label, shared.as_bytes(), &400u64.to_le_bytes(), b"context"]));
    assert_ne!(short, long[..16]);
    assert_eq!(shared.expose_hex().to_string(), to_hex(shared.as_bytes()));
}

fn through_traits<K: Kem>() {
    let (receiver, public) = K::generate_keypair();
    let parsed = K::EncapsulationKey::new(&public.to_bytes()).unwrap();
    let (ciphertext, shared) = parsed.encapsulate();
    assert_eq!(receiver.try_decapsulate(&ciphertext).unwrap(), shared);
    assert_ne!(K::generate_keypair().0.try_decapsulate(&ciphertext).unwrap(), shared);
    assert_ne!(public.encapsulate().1, shared);
}

fn encapsulation<C: Curve>() {
    through_traits::<DhKem<C>>();
    let (receiver, public) = DhKem::<C>::from_seed(&[1; 32].into());
    let (ciphertext, shared) = public.encapsulate_with_rng(&mut Fixed(vec![2]));
    let point = KeyPair::<C>::from_seed(&[2; 32]).diffie_hellman(&public);
    let pieces = [&label::<C>("qDSA KEM")[..], &ciphertext, public.as_bytes(), point.as_bytes()];
    assert_eq!(shared, shake::<32>(&pieces));

    for case in kummer_testkit::vectors::cases_for("verdicts.txt", C::NAME) {
        let bytes = kummer_testkit::vectors::hex(&case[0]);
        assert_eq!(
            receiver.try_decapsulate_slice(&bytes).err(),
            PublicKey::<C>::from_bytes(&bytes).err()
        );
    }
}

fn identification<C: Curve>() {
    let [secret, impostor] = [(); 2].map(|()| qid::SecretKey::<C>::generate().unwrap());
    let public = qid::PublicKey::<C>::from_bytes(secret.public_key().as_bytes()).unwrap();
    for (prover_key, expected) in [(&secret, Ok(())), (&impostor, Err(Error::SignatureMismatch))] {
        let (prover, commitment) = prover_key.commit(&mut SysRng).unwrap();
        let commitment = commitment.as_bytes().try_into().unwrap();
        let (verifier, challenge) = public.challenge(&mut SysRng, &commitment).unwrap();
        let response = prover.respond(&challenge.as_bytes().try_into().unwrap());
        assert_eq!(verifier.verify(&response.as_bytes().try_into().unwrap()), expected);

        let (replayed, _) = public.challenge(&mut SysRng, &commitment).unwrap();
        assert_eq!(replayed.verify(&response), Err(Error::SignatureMismatch));
        assert!(public.challenge(&mut Broken, &commitment).is_err());
    }
    assert!(secret.commit(&mut Broken).is_err());

    let width = C::SIGNATURE_LEN - C::PUBLIC_KEY_LEN;
    let mut one = vec![0; width];
    one[0] = 1;
    assert_eq!(qid::Challenge::<C>::from_bytes(&one), Err(Error::OddS));
    assert_eq!(qid::Response::<C>::from_bytes(&vec![0xFE; width]), Err(Error::ScalarOutOfRange));
    assert_eq!(
        qid::Commitment::<C>::from_bytes(&vec![0xFF; C::PUBLIC_KEY_LEN]),
        Err(Error::Encoding)
    );
}

/// A verifier sends a message's hash as the challenge, and gets no signature of the key pair.
fn qid_is_no_signing_oracle<C: Curve>() {
    let pair = key::<C>(1);
    let secret = qid::SecretKey::<C>::from_seed(pair.as_seed());
    let qid_point = PublicKey::<C>::from_bytes(secret.public_key().as_bytes()).unwrap();
    let forges_for = |target: &PublicKey<C>| {
        let (prover, commitment) = secret.commit(&mut SysRng).unwrap();
        let digest = shake::<64>(&[commitment.as_bytes(), target.as_bytes(), b"pay"]);
        let Ok((_, challenge)) =
            secret.public_key().challenge(&mut Fixed(digest.to_vec()), &commitment);
        let bytes = [commitment.as_bytes(), prover.respond(&challenge).as_bytes()].concat();
        target.verify(b"pay", &Signature::from_bytes(&bytes).unwrap()).is_ok()
    };
    assert!(!forges_for(pair.public_key()));
    // The attack is real: it would work if the point signed. The lines' challenges are clamped,
    // so this way of choosing one does not reach them.
    assert!(forges_for(&qid_point) || C::NAME.starts_with("kl"));
}

fn a_derived_qid_key_holds_no_signing_key<C: Curve>() {
    let pair = key::<C>(1);
    let derived = qid::SecretKey::derive_from(&pair);
    assert_ne!(KeyPair::<C>::from_seed(derived.as_seed()).public_key(), pair.public_key());
    assert_ne!(derived, qid::SecretKey::derive_from(&key(2)));
    assert_eq!(derived, qid::SecretKey::from_seed(derived.as_seed()));
}

fn known_answers<C: Curve>() {
    let (alice, bob) = (KeyPair::<C>::from_seed(&[1; 32]), KeyPair::<C>::from_seed(&[2; 32]));
    let (shared, mut derived) = (alice.diffie_hellman(bob.public_key()), [0; 32]);
    shared.derive_key(b"abc", &mut derived);
    let (ciphertext, encapsulated) = alice.public_key().encapsulate_with_rng(&mut Fixed(vec![2]));
    let identity = qid::SecretKey::<C>::from_seed(alice.as_seed());
    let Ok((prover, commitment)) = identity.commit(&mut Fixed(vec![3]));
    let Ok((_, challenge)) = identity.public_key().challenge(&mut Fixed(vec![4]), &commitment);
    let (signature, response) = (alice.sign(b"abc"), prover.respond(&challenge));
    let (r, s) = signature.as_bytes().split_at(C::PUBLIC_KEY_LEN);

    let (in_context, fingerprint) =
        (alice.sign_with_context(b"abc", b"abc"), alice.public_key().fingerprint());
    let (public, one_way) = (alice.public_key(), qid::SecretKey::derive_from(&alice));
    let sealed = hpke::seal_with_rng(&mut Fixed(vec![2]), public, b"abc", b"abc", b"abc").unwrap();

    let rows: [(&str, &[u8]); 16] = [
        ("public key", alice.public_key().as_bytes()),
        ("signature R", r),
        ("signature s", s),
        ("shared secret", shared.as_bytes()),
        ("derived key", &derived),
        ("KEM ciphertext", &ciphertext),
        ("KEM key", &encapsulated),
        ("qID public key", identity.public_key().as_bytes()),
        ("qID commitment", commitment.as_bytes()),
        ("qID challenge", challenge.as_bytes()),
        ("qID response", response.as_bytes()),
        ("qID seed", one_way.as_seed()),
        ("fingerprint", fingerprint.as_bytes()),
        ("context R", &in_context.as_bytes()[..C::PUBLIC_KEY_LEN]),
        ("context s", &in_context.as_bytes()[C::PUBLIC_KEY_LEN..]),
        ("sealed, after E", &sealed[C::PUBLIC_KEY_LEN..]),
    ];
    let lines = rows.map(|(name, bytes)| format!("  {name:<15} {}\n", to_hex(bytes)));
    let block = format!("\n{}\n{}", C::NAME, lines.concat());
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/specification.md");
    assert!(std::fs::read_to_string(page).unwrap().replace('\r', "").contains(&block), "{block}");
}
