//! Verification takes an honest signature, refuses any change to it, and decides claims with
//! chosen scalars as the generic ladder and Check do.

use crate::{Curve, ScalarBytes, input::Input, reference_multiple};
use kummer_core::{Claim, Scalar, Scheme};
use kummer_field::ByteArray;
use qdsa::{KeyPair, PublicKey, Signature};

pub fn run(data: &[u8]) {
    on_chosen_curve!(check, data);
}

fn check<C: Curve>(mut input: Input) {
    input.choose_backend();
    let checks = [changed_signature::<C>, chosen_claim::<C::Arithmetic>];
    input.choose(&checks)(input);
}

fn changed_signature<C: Curve>(mut input: Input) {
    let (signer, message) = (KeyPair::<C>::from_seed(&input.array()), input.message());
    let honest =
        [signer.public_key().as_bytes(), signer.sign(message).as_bytes(), message].concat();
    let mut changed = honest.clone();
    for [place, flips] in input.0.as_chunks().0 {
        changed[usize::from(*place) % honest.len()] ^= flips;
    }
    let (key, rest) = changed.split_at(C::PUBLIC_KEY_LEN);
    let (signature, message) = rest.split_at(C::SIGNATURE_LEN);
    let verdict = PublicKey::<C>::from_bytes(key).and_then(|key| {
        let signature = Signature::from_bytes(signature)?;
        let mut in_pieces = key.verifier(&signature);
        message.chunks(input.0.len() + 1).for_each(|piece| in_pieces.update(piece));
        let verdict = key.verify(message, &signature);
        assert_eq!(in_pieces.finish(), verdict);
        verdict
    });
    assert_eq!(verdict.is_ok(), changed == honest);
}

fn chosen_claim<K: Scheme>(mut input: Input) {
    let chosen = Chosen::<K>::new(&mut input);
    let p = reference_multiple::<K>(chosen.response.as_ref(), &K::GENERATOR);
    let key = K::decode_vartime(&chosen.key).unwrap();
    let q = reference_multiple::<K>(chosen.challenge.as_ref(), &key);
    let holds = K::decode_vartime(&chosen.commitment).is_some_and(|r| K::check_vartime(&p, &q, &r));
    assert_eq!(K::verify_vartime(&chosen.claim()), holds);
    assert!(holds || !chosen.is_true);
}

/// A claim whose scalars the fuzzer chose, as no hash would let it.
pub(crate) struct Chosen<K: Scheme> {
    response: ScalarBytes<K>,
    challenge: ScalarBytes<K>,
    key: K::Encoding,
    peer: K::Peer,
    commitment: K::Encoding,
    /// Whether it was made so as to hold.
    is_true: bool,
}

impl<K: Scheme> Chosen<K> {
    pub(crate) fn new(input: &mut Input) -> Self {
        let (style, s, d) = (input.byte(), input.scalar::<K>(), input.scalar::<K>());
        let mut challenge: ScalarBytes<K> = input.number();
        for bit in K::CHALLENGE_BITS..8 * ScalarBytes::<K>::LEN {
            challenge.as_mut()[bit / 8] &= !(1 << (bit % 8));
        }
        let r = s + K::Scalar::reduce(challenge.as_ref()) * d;
        let is_honest =
            |bit: u8, scalar: K::Scalar| style & bit == 0 && !scalar.is_zero().holds_vartime();
        let (honest_key, honest_commitment) = (is_honest(1, d), is_honest(2, r));
        let multiple = |scalar: &K::Scalar, has_torsion: bool| {
            let mut p = K::decode_vartime(&K::multiply_generator(scalar)).unwrap();
            if has_torsion {
                // On every curve this adds a point of order 2.
                p.as_mut().reverse();
            }
            K::encode(&p)
        };
        let key = if honest_key { multiple(&d, style & 4 != 0) } else { input.encoding::<K>() };
        let commitment =
            if honest_commitment { multiple(&r, style & 8 != 0) } else { input.number() };
        let has_odd_torsion = style & 4 != 0 && challenge.as_ref()[0] % 2 == 1;
        let is_true = honest_key && honest_commitment && has_odd_torsion == (style & 8 != 0);
        let peer = K::parse_peer_vartime(&key).unwrap();
        Self { response: s.to_bytes(), challenge, key, peer, commitment, is_true }
    }

    /// The claim with s = 0 and R = \[h\]Q, which can hold though nobody knows the key's secret.
    pub(crate) fn without_response(&self) -> Self {
        let key = K::decode_vartime(&self.key).unwrap();
        let commitment = K::encode(&reference_multiple::<K>(self.challenge.as_ref(), &key));
        Self { response: ByteArray::ZERO, commitment, is_true: false, ..*self }
    }

    pub(crate) fn claim(&self) -> Claim<'_, K> {
        let Self { response, challenge, peer, commitment, .. } = self;
        Claim { response, challenge, key: peer, commitment }
    }
}
