//! Our KEM under the `hpke` crate's key schedule: RFC 9180's numbers, that crate's own X25519, and every curve.

use qdsa::hpke::aead::{Aead, AesGcm128, AesGcm256, ChaCha20Poly1305, ExportOnlyAead};
use qdsa::hpke::kdf::{HkdfSha256, HkdfSha384, HkdfSha512, Kdf};
use qdsa::hpke::{
    Deserializable, DhKem, HpkeError, Kem, OpModeR, OpModeS, PskBundle, Serializable,
};
use qdsa::hpke::{setup_receiver, setup_sender_with_rng};
use qdsa::rand_core::{Infallible, TryCryptoRng, TryRng, utils::next_word_via_fill};
use qdsa::{Curve, Curve25519, KeyPair, x25519::StaticSecret};

/// Gives the ephemeral key's material.
struct Fixed<'a>(&'a [u8]);

impl TryRng for Fixed<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(self.0);
        Ok(())
    }
}

impl TryCryptoRng for Fixed<'_> {}

/// `fields` are as in the file of vectors. Gives them again, with the outputs that `K` makes.
fn run<A: Aead, H: Kdf, K: Kem>(mode: u8, fields: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let [info, ephemeral, receiver, sender, psk, psk_id, _, _, context, _, messages @ ..] = fields
    else {
        panic!("too few fields")
    };
    let ((key, public), sender) = (K::derive_keypair(receiver), K::derive_keypair(sender));
    let psk = PskBundle::new(psk, psk_id).unwrap();
    let (sending, receiving) = match mode {
        0 => (OpModeS::Base, OpModeR::Base),
        1 => (OpModeS::Psk(psk), OpModeR::Psk(psk)),
        2 => (OpModeS::Auth(sender.clone()), OpModeR::Auth(sender.1)),
        _ => (OpModeS::AuthPsk(sender.clone(), psk), OpModeR::AuthPsk(sender.1, psk)),
    };
    // Every key goes through its bytes, as between two programs.
    let public = K::PublicKey::from_bytes(&public.to_bytes()).unwrap();
    let key = K::PrivateKey::from_bytes(&key.to_bytes()).unwrap();
    let (encapsulated, mut sealer) =
        setup_sender_with_rng::<A, H, K>(&sending, &public, info, &mut Fixed(ephemeral)).unwrap();
    let received = K::EncappedKey::from_bytes(&encapsulated.to_bytes()).unwrap();
    let mut opener = setup_receiver::<A, H, K>(&receiving, &key, &received, info).unwrap();

    let (mut made, mut exported) = (fields.to_vec(), [[0; 32]; 2]);
    sealer.export(context, &mut exported[0]).unwrap();
    opener.export(context, &mut exported[1]).unwrap();
    assert_eq!(exported[0], exported[1]);
    (made[6], made[7]) = (public.to_bytes().to_vec(), encapsulated.to_bytes().to_vec());
    made[9] = exported[0].to_vec();
    for (index, [text, aad, _]) in messages.as_chunks().0.iter().enumerate() {
        let sealed = sealer.seal(text, aad).unwrap();
        assert_eq!(opener.open(&sealed, b"other"), Err(HpkeError::OpenError));
        assert_eq!(&opener.open(&sealed, aad).unwrap(), text);
        made[12 + 3 * index] = sealed;
    }
    made
}

fn in_suite<K: Kem>([mode, kdf, aead]: [u16; 3], fields: &[Vec<u8>]) -> Vec<Vec<u8>> {
    type Run = fn(u8, &[Vec<u8>]) -> Vec<Vec<u8>>;
    fn with<H: Kdf, K: Kem>(aead: u16) -> Run {
        match aead {
            1 => run::<AesGcm128, H, K>,
            2 => run::<AesGcm256, H, K>,
            3 => run::<ChaCha20Poly1305, H, K>,
            _ => run::<ExportOnlyAead, H, K>,
        }
    }
    let kdfs = [with::<HkdfSha256, K>, with::<HkdfSha384, K>, with::<HkdfSha512, K>];
    kdfs[usize::from(kdf) - 1](aead)(mode as u8, fields)
}

fn vectors() -> impl Iterator<Item = ([u16; 3], Vec<Vec<u8>>)> {
    include_str!("rfc9180.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut words = line.split(' ');
        let suite = [(); 3].map(|()| words.next().unwrap().parse().unwrap());
        (suite, words.map(|word| hex::decode(word.trim_matches('-')).unwrap()).collect())
    })
}

#[test]
fn the_rfcs_numbers() {
    assert!(vectors().count() >= 12);
    for (suite, fields) in vectors() {
        assert_eq!(in_suite::<DhKem<Curve25519>>(suite, &fields), fields, "{suite:?}");
    }
}

#[test]
fn every_suite_gives_the_bytes_of_the_crates_own_x25519() {
    for ([mode, _, aead], fields) in vectors() {
        for kdf in 1..=3 {
            let suite = [mode, kdf, if aead == 1 { 2 } else { aead }];
            let theirs = in_suite::<hpke::kem::X25519HkdfSha256>(suite, &fields);
            assert_eq!(in_suite::<DhKem<Curve25519>>(suite, &fields), theirs, "{suite:?}");
        }
    }
}

fn on_curve<C: Curve>() {
    for ([mode, ..], fields) in vectors().filter(|([.., aead], _)| *aead == 3) {
        run::<ChaCha20Poly1305, HkdfSha256, DhKem<C>>(mode as u8, &fields);
    }

    // What `seal` writes is a message of base mode.
    let setup = setup_receiver::<ChaCha20Poly1305, HkdfSha256, DhKem<C>>;
    let [(key, public), sender, other] = [1, 2, 3].map(|byte| DhKem::<C>::derive_keypair(&[byte]));
    let sealed = qdsa::hpke::seal(&public, b"info", b"aad", b"text").unwrap();
    let (encapsulated, rest) = sealed.split_at(C::PUBLIC_KEY_LEN);
    let encapsulated = Deserializable::from_bytes(encapsulated).unwrap();
    let mut opener = setup(&OpModeR::Base, &key, &encapsulated, b"info").unwrap();
    assert_eq!(opener.open(rest, b"aad").unwrap(), b"text");

    let begin = |mode: OpModeS<'_, DhKem<C>>| {
        setup_sender_with_rng::<ChaCha20Poly1305, HkdfSha256, _>(
            &mode,
            &public,
            b"",
            &mut Fixed(&[4; 32]),
        )
    };
    let (encapsulated, mut sealer) = begin(OpModeS::Auth(sender.clone())).unwrap();
    let mut deceived = setup(&OpModeR::Auth(other.1), &key, &encapsulated, b"").unwrap();
    assert_eq!(deceived.open(&sealer.seal(b"", b"").unwrap(), b""), Err(HpkeError::OpenError));
    assert_eq!(begin(OpModeS::Auth((sender.0, other.1))).err(), Some(HpkeError::EncapError));

    let zeros = &vec![0; C::PUBLIC_KEY_LEN];
    let parse = <<DhKem<C> as Kem>::PublicKey as Deserializable>::from_bytes;
    assert_eq!(parse(zeros), Err(HpkeError::ValidationError));
    assert_eq!(parse(&[]), Err(HpkeError::IncorrectInputLength(C::PUBLIC_KEY_LEN, 0)));
    let weak = setup(&OpModeR::Base, &key, &Deserializable::from_bytes(zeros).unwrap(), b"");
    assert_eq!(weak.err(), Some(HpkeError::DecapError));
}

#[test]
fn every_curve_has_every_mode() {
    on_curve::<qdsa::GaudrySchost>();
    on_curve::<Curve25519>();
    on_curve::<qdsa::Kl2519>();
    on_curve::<qdsa::Kl25519>();
    on_curve::<qdsa::Kl2663>();
    on_curve::<qdsa::Bkl251>();
    on_curve::<qdsa::QCurve1271>();
}

#[test]
fn a_key_pair_on_curve25519_keeps_its_identity() {
    let pair = KeyPair::<Curve25519>::from_seed(&[1; 32]);
    let theirs = Deserializable::from_bytes(&StaticSecret::from(&pair).to_bytes()).unwrap();
    let public = hpke::kem::X25519HkdfSha256::sk_to_pk(&theirs);
    assert_eq!(&public.to_bytes()[..], pair.public_key().as_bytes());
}
