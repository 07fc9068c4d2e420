//! Files for our keys, and for the `age` crate's own. The command's tests use the `age` program.
#![allow(deprecated, reason = "the `age` crate steers new users from X25519 to its hybrid")]

use age::{DecryptError, Identity as _, Recipient as _, secrecy::ExposeSecret};
use age_core::format::{FileKey, Stanza};
use qdsa::{any, x25519::StaticSecret};
use qdsa_age::{Identity, Recipient};
use std::io::Write;

fn key(curve: any::Curve, seed: u8) -> any::KeyPair {
    any::KeyPair::from_seed(curve, &[seed; 32])
}

#[test]
fn each_of_several_recipients_on_any_curves_opens_the_file_and_no_other_key_does() {
    let keys = Vec::from_iter(any::Curve::ALL.iter().flat_map(|&on| [key(on, 1), key(on, 2)]));
    let recipients = Vec::from_iter(keys.iter().map(|key| Recipient::from(*key.public_key())));
    let encryptor = age::Encryptor::with_recipients(recipients.iter().map(|each| each as _));
    let mut writer = encryptor.unwrap().wrap_output(Vec::new()).unwrap();
    writer.write_all(b"text").unwrap();
    let file = writer.finish().unwrap();
    for own in keys {
        let stranger = age::decrypt(&Identity::from(key(own.curve(), 3)), &file);
        assert!(matches!(stranger, Err(DecryptError::NoMatchingKeys)));
        assert_eq!(age::decrypt(&Identity::from(own), &file).unwrap(), b"text");
    }
}

#[test]
fn the_age_crates_own_keys_work_both_ways_and_are_spelt_alike() {
    for _ in 0..20 {
        let theirs = age::x25519::Identity::generate();
        let ours: StaticSecret = theirs.to_string().expose_secret().parse().unwrap();
        assert_eq!(*ours.to_age_identity(), theirs.to_string().expose_secret());
        assert_eq!(ours.public_key().to_age_recipient(), theirs.to_public().to_string());
        let file = age::encrypt(&Recipient::from(*ours.public_key()), b"to them").unwrap();
        assert_eq!(age::decrypt(&theirs, &file).unwrap(), b"to them");
        let file = age::encrypt(&theirs.to_public(), b"to us").unwrap();
        assert_eq!(age::decrypt(&Identity::from(ours), &file).unwrap(), b"to us");
    }
}

#[test]
fn a_malformed_stanza_is_an_error() {
    let changes: [fn(&mut Stanza); 4] = [
        |stanza| stanza.args.clear(),
        |stanza| stanza.args.push("more".into()),
        |stanza| stanza.body.push(0),
        |stanza| stanza.body.clear(),
    ];
    let zeros: fn(&mut Stanza) = |stanza| stanza.args[0] = "A".repeat(43);
    for &curve in any::Curve::ALL {
        let own = key(curve, 1);
        let (recipient, identity) = (Recipient::from(*own.public_key()), Identity::from(own));
        for change in changes.into_iter().chain((curve == any::Curve::Curve25519).then_some(zeros))
        {
            let mut stanzas = recipient.wrap_file_key(&FileKey::new([7; 16].into())).unwrap().0;
            assert_eq!(
                identity.unwrap_stanza(&stanzas[0]).unwrap().unwrap().expose_secret(),
                &[7; 16]
            );
            change(&mut stanzas[0]);
            let outcome = identity.unwrap_stanza(&stanzas[0]);
            assert!(matches!(outcome, Some(Err(DecryptError::InvalidHeader))), "{curve}");
        }
    }
}

#[test]
fn the_stanza_is_as_the_specification_says() {
    let own = key(any::Curve::GaudrySchost, 1);
    let body = any::hpke::seal(own.public_key(), b"qdsa age stanza v1", b"", &[7; 16]).unwrap();
    let stanza = Stanza { tag: "qdsa".into(), args: vec!["gaudry-schost".into()], body };
    let opened = Identity::from(own).unwrap_stanza(&stanza).unwrap().unwrap();
    assert_eq!(opened.expose_secret(), &[7; 16]);
}
