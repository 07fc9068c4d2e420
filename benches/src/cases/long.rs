//! Messages of 1 KiB, and one that is signed in pieces, on the two main curves.

use super::api::PRIME;
use crate::inputs::{COUNT, blocks, kibibyte};
use crate::{Case, on_backends};
use qdsa::{Curve, KeyPair, PublicKey, Signature, batch};
use std::hint::black_box;
use std::rc::Rc;

/// The length of the message in pieces, and of each piece that the `qdsa` command reads.
const PIECE: usize = 128 << 10;

/// The cases.
pub fn cases() -> Vec<Case> {
    let mut cases = curve::<qdsa::GaudrySchost>();
    cases.extend(curve::<qdsa::Curve25519>());
    let (key, piece): (KeyPair, _) = (KeyPair::from_seed(&[7; 32]), vec![7; PIECE]);
    let in_pieces = move || {
        let mut first = key.signer();
        first.update(black_box(&piece));
        let mut second = first.second_pass();
        second.update(black_box(&piece));
        second.finish().expect("the readings are the same")
    };
    cases.push(Case::new("pieces/sign-per-kib", in_pieces).per((PIECE >> 10) as u32));
    cases
}

struct Workload<C: Curve> {
    key: KeyPair<C>,
    signed: Vec<(PublicKey<C>, Vec<u8>, Signature<C>)>,
}

/// An operation's name, and the operation on every item.
type Operation<C> = (&'static str, fn(&Workload<C>));

fn curve<C: Curve>() -> Vec<Case> {
    let party = |seed: [u8; 32]| {
        let (key, message) = (KeyPair::<C>::from_seed(&seed), kibibyte(&seed));
        let signature = key.sign(&message);
        (*key.public_key(), message, signature)
    };
    let signed = blocks(COUNT).map(party).collect();
    let work = Rc::new(Workload { key: KeyPair::from_seed(&[7; 32]), signed });
    let batches: [Operation<C>; 2] = [
        ("batch-sign-1k", |work| {
            let messages = Vec::from_iter(work.signed.iter().map(|(_, message, _)| &message[..]));
            black_box(batch::sign(&work.key, &messages));
        }),
        ("batch-verify-1k", |work| {
            let items =
                Vec::from_iter(work.signed.iter().map(|(key, text, s)| (key, &text[..], s)));
            assert!(batch::verify(&items).iter().all(Result::is_ok));
        }),
    ];
    let name = |operation| format!("qdsa/{}/{operation}", C::NAME);
    let mut cases = on_backends(PRIME, || {
        let (work, indices) = (Rc::clone(&work), 0..COUNT as usize);
        Case::cycling(name("sign-1k"), indices, move |&at| work.key.sign(&work.signed[at].1))
    });
    cases.extend(on_backends(PRIME, || {
        let work = Rc::clone(&work);
        Case::cycling(name("verify-1k"), 0..COUNT as usize, move |&at| {
            let (key, message, signature) = &work.signed[at];
            key.verify(message, signature).expect("the signature is valid");
        })
    }));
    for (operation, run) in batches {
        cases.extend(on_backends(PRIME, || {
            let work = Rc::clone(&work);
            Case::new(name(operation), move || run(black_box(&work))).per(COUNT)
        }));
    }
    cases
}
