//! The known answers, alone and in batches that fill the lanes.

use crate::vectors::{cases_for, hex, hex_array};
use qdsa::{Curve, KeyPair, PublicKey, Signature, batch, hazmat};

/// One pass of four lanes, and one item over.
const ITEMS: usize = 5;

/// Gives the number of cases.
pub fn check<C: Curve>() -> usize {
    let files = [
        ("sign.txt", signature::<C> as fn(&[String])),
        ("dh.txt", agreement::<C>),
        ("verdicts.txt", verdict::<C>),
        ("ladder.txt", ladder::<C>),
    ];
    let each = files.map(|(file, check)| {
        let cases = cases_for(file, C::NAME);
        cases.iter().for_each(|case| check(case));
        cases.len()
    });
    each.iter().sum()
}

fn signature<C: Curve>(case: &[String]) {
    let (key, message) = (KeyPair::<C>::from_seed(&hex_array(&case[0])), hex(&case[2]));
    let signature = key.sign(&message);
    assert_eq!(key.public_key().as_bytes(), hex(&case[1]), "{case:?}");
    assert_eq!(signature.as_bytes(), hex(&case[3]), "{case:?}");
    assert_eq!(batch::sign(&key, &[&message[..]; ITEMS]), [signature; ITEMS], "{case:?}");
}

fn agreement<C: Curve>(case: &[String]) {
    let key = KeyPair::<C>::from_seed(&hex_array(&case[0]));
    let peer = PublicKey::<C>::from_bytes(&hex(&case[1])).unwrap();
    assert_eq!(key.diffie_hellman(&peer).as_bytes(), hex(&case[2]), "{case:?}");
    for shared in batch::diffie_hellman(&key, &[peer; ITEMS]) {
        assert_eq!(shared.as_bytes(), hex(&case[2]), "{case:?}");
    }
}

fn verdict<C: Curve>(case: &[String]) {
    let (message, is_valid) = (hex(&case[1]), case[3] == "valid");
    let key = PublicKey::<C>::from_bytes(&hex(&case[0]));
    let (Ok(key), Ok(signature)) = (key, Signature::from_bytes(&hex(&case[2]))) else {
        return assert!(!is_valid, "{case:?}");
    };
    let verdict = key.verify(&message, &signature);
    assert_eq!(verdict.is_ok(), is_valid, "{case:?}");
    assert_eq!(key.prepare().verify(&message, &signature), verdict, "{case:?}");
    assert_eq!(batch::verify(&[(&key, &message[..], &signature); ITEMS]), [verdict; ITEMS]);
}

fn ladder<C: Curve>(case: &[String]) {
    let product = hazmat::multiply::<C>(&hex(&case[0]), &hex(&case[1])).unwrap();
    assert_eq!(product.as_ref(), hex(&case[2]), "{case:?}");
}
