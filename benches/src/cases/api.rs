//! Every curve through the public API of `qdsa`.

use crate::inputs::{COUNT, blocks};
use crate::{Case, on_backends};
use qdsa::{Backend, Curve, KeyPair, PreparedKey, PublicKey, Signature, batch, x25519};
use std::hint::black_box;
use std::rc::Rc;

/// PCLMULQDQ alone does nothing for a prime field.
pub const PRIME: &[Backend] = &[Backend::Portable, Backend::Avx2, Backend::Avx512, Backend::Neon];
/// The two curves that also have kernels for a cold CPU.
pub const WITH_LIGHT: &[Backend] = &[
    Backend::Portable,
    Backend::Mulx,
    Backend::Avx2,
    Backend::Ifma,
    Backend::Avx512,
    Backend::Neon,
];
/// The back ends that differ in the binary field.
pub const BINARY: &[Backend] =
    &[Backend::Portable, Backend::Pclmul, Backend::Neon, Backend::Avx2, Backend::Avx512];

/// The cases.
pub fn cases() -> Vec<Case> {
    let subjects = [
        curve::<qdsa::GaudrySchost>(WITH_LIGHT),
        curve::<qdsa::Curve25519>(WITH_LIGHT),
        curve::<qdsa::Kl2519>(PRIME),
        curve::<qdsa::Kl25519>(PRIME),
        curve::<qdsa::Kl2663>(PRIME),
        curve::<qdsa::Bkl251>(BINARY),
        curve::<qdsa::QCurve1271>(PRIME),
        rfc_7748(),
    ];
    subjects.into_iter().flatten().collect()
}

/// One party's key, and messages signed by as many other parties.
pub struct Workload<C: Curve> {
    /// The key that signs and agrees.
    pub key: KeyPair<C>,
    /// The other parties' keys.
    pub peers: Vec<PublicKey<C>>,
    /// A message for each.
    pub messages: Vec<[u8; 32]>,
    /// Each party's signature on its message.
    pub signatures: Vec<Signature<C>>,
}

impl<C: Curve> Workload<C> {
    /// A workload of `count` distinct parties.
    pub fn new(count: u32) -> Self {
        let party = |block: [u8; 32]| {
            let key = KeyPair::<C>::from_seed(&block);
            (*key.public_key(), key.sign(&block))
        };
        let (peers, signatures) = blocks(count).map(party).unzip();
        let messages = blocks(count).collect();
        Self { key: KeyPair::from_seed(&[7; 32]), peers, messages, signatures }
    }

    /// The argument of `batch::sign`.
    pub fn to_sign(&self) -> Vec<&[u8]> {
        self.messages.iter().map(|message| &message[..]).collect()
    }

    /// The argument of `batch::verify`, with `signatures` for the workload's own.
    pub fn to_verify<'a>(
        &'a self,
        signatures: &'a [Signature<C>],
    ) -> Vec<(&'a PublicKey<C>, &'a [u8], &'a Signature<C>)> {
        let items = self.peers.iter().zip(&self.messages).zip(signatures);
        items.map(|((key, message), signature)| (key, &message[..], signature)).collect()
    }
}

/// Messages that one key has signed, and that key prepared.
struct Issuer<C: Curve> {
    key: PreparedKey<C>,
    signed: Vec<([u8; 32], Signature<C>)>,
}

/// The peers verify from a signature's bytes, so our times include its parsing too.
fn received<C: Curve>(signature: &Signature<C>) -> Signature<C> {
    Signature::from_bytes(signature.as_ref()).expect("the signature is canonical")
}

fn sink<T>(value: T) {
    black_box(value);
}

/// An operation's name, and the operation on the item at an index.
type Single<C> = (&'static str, fn(&Workload<C>, usize));
/// An operation's name, and the operation on every item.
type Batch<C> = (&'static str, fn(&Workload<C>));

fn curve<C: Curve>(backends: &[Backend]) -> Vec<Case> {
    let singles: [Single<C>; 7] = [
        ("prepare-peer", |work, at| sink(work.peers[at].prepare_for_agreement())),
        ("prepare", |work, at| sink(work.peers[at].prepare())),
        ("keygen", |work, at| sink(KeyPair::<C>::from_seed(&work.messages[at]))),
        ("parse-key", |work, at| {
            sink(PublicKey::<C>::from_bytes(work.peers[at].as_ref()).expect("the key is valid"))
        }),
        ("agree", |work, at| sink(work.key.diffie_hellman(&work.peers[at]))),
        ("sign", |work, at| sink(work.key.sign(&work.messages[at]))),
        ("verify", |work, at| {
            let signature = received(&work.signatures[at]);
            work.peers[at].verify(&work.messages[at], &signature).expect("the signature is valid")
        }),
    ];
    let batches: [Batch<C>; 5] = [
        ("batch-keygen", |work| sink(batch::ephemeral::<C>(work.peers.len()))),
        ("batch-parse-key", |work| {
            sink(batch::public_keys::<C>(&Vec::from_iter(
                work.peers.iter().map(PublicKey::as_bytes),
            )))
        }),
        ("batch-agree", |work| sink(batch::diffie_hellman(&work.key, &work.peers))),
        ("batch-sign", |work| sink(batch::sign(&work.key, &work.to_sign()))),
        ("batch-verify", |work| {
            let signatures: Vec<_> = work.signatures.iter().map(received).collect();
            assert!(batch::verify(&work.to_verify(&signatures)).iter().all(Result::is_ok));
        }),
    ];

    let work = Rc::new(Workload::<C>::new(COUNT));
    let name = |operation| format!("qdsa/{}/{operation}", C::NAME);
    let mut cases = Vec::new();
    for (operation, run) in singles {
        cases.extend(on_backends(backends, || {
            let work = Rc::clone(&work);
            Case::cycling(name(operation), 0..work.peers.len(), move |&at| run(&work, at))
        }));
    }
    for (operation, run) in batches {
        cases.extend(on_backends(backends, || {
            let work = Rc::clone(&work);
            Case::new(name(operation), move || run(black_box(&work))).per(COUNT)
        }));
    }

    cases.extend(on_backends(backends, || {
        let peer = work.peers[0].prepare_for_agreement();
        let keys = blocks(16).map(|seed| KeyPair::<C>::from_seed(&seed));
        Case::cycling(name("agree-prepared"), keys, move |key| key.diffie_hellman(&peer))
    }));

    let signed = blocks(COUNT).map(|message| (message, work.key.sign(&message))).collect();
    let issuer = Rc::new(Issuer { key: work.key.public_key().prepare(), signed });
    cases.extend(on_backends(backends, || {
        let issuer = Rc::clone(&issuer);
        Case::cycling(name("verify-prepared"), 0..issuer.signed.len(), move |&at| {
            let (message, signature) = &issuer.signed[at];
            issuer.key.verify(message, &received(signature)).expect("the signature is valid")
        })
    }));
    cases.extend(on_backends(backends, || {
        let issuer = Rc::clone(&issuer);
        let run = move || {
            let signed =
                Vec::from_iter(issuer.signed.iter().map(|(text, sig)| (text, received(sig))));
            let items =
                Vec::from_iter(signed.iter().map(|(text, sig)| (&issuer.key, &text[..], sig)));
            assert!(batch::verify_prepared(&items).iter().all(Result::is_ok));
        };
        Case::new(name("batch-verify-prepared"), run).per(COUNT)
    }));
    cases
}

fn rfc_7748() -> Vec<Case> {
    let inputs = || blocks(COUNT).map(|point| ([7; 32], point));
    let mut cases = on_backends(WITH_LIGHT, || {
        Case::cycling("qdsa/x25519/agree", inputs(), |&(scalar, u)| x25519::x25519(scalar, u))
    });
    cases.extend(on_backends(WITH_LIGHT, || {
        let public = |&scalar: &_| x25519::x25519(scalar, x25519::BASE_POINT);
        Case::cycling("qdsa/x25519/keygen", blocks(COUNT), public)
    }));
    cases.extend(on_backends(WITH_LIGHT, || {
        let inputs: Vec<_> = inputs().collect();
        Case::new("qdsa/x25519/batch-agree", move || batch::x25519(black_box(&inputs))).per(COUNT)
    }));
    cases
}
