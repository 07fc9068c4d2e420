//! The known answers for keys, Diffie-Hellman and signatures, on every back end.

use binary_kummer::{Bkl251, RightToLeftScalar};
use kummer_core::{Claim, Scalar, Scheme};
use kummer_testkit::on_each_backend;
use kummer_testkit::vectors::{cases_for, hex, hex_array};
use sha3::Shake128;
use sha3::digest::{ExtendableOutput, Update};

type Residue = <Bkl251 as Scheme>::Scalar;

fn hash(parts: &[&[u8]]) -> [u8; 64] {
    let mut digest = [0; 64];
    Shake128::default().chain(parts.concat()).finalize_xof_into(&mut digest);
    digest
}

/// The secret and the nonce key.
fn expand(seed: &str) -> ([u8; 32], Vec<u8>) {
    let digest = hash(&[b"qDSA bkl251", &hex(seed)]);
    let secret = RightToLeftScalar::clamp(digest[32..].try_into().unwrap());
    (*secret.as_bytes(), digest[..32].to_vec())
}

fn challenge(commitment: &[u8], key: &[u8], message: &[u8]) -> Residue {
    Residue::reduce(&hash(&[commitment, key, message])).even()
}

fn sign(secret: Residue, nonce_key: &[u8], message: &[u8]) -> Vec<u8> {
    let nonce = Residue::reduce(&hash(&[nonce_key, message]));
    let commitment = Bkl251::multiply_generator(&nonce);
    let h = challenge(&commitment, &Bkl251::multiply_generator(&secret), message);
    [commitment, (nonce - h * secret).even().to_bytes()].concat()
}

fn verdict(key: &[u8], message: &[u8], signature: &[u8]) -> &'static str {
    let Some(peer) = key.try_into().ok().and_then(|key| Bkl251::parse_peer_vartime(key).ok())
    else {
        return "bad-key";
    };
    let ([commitment, response], []) = signature.as_chunks() else { return "invalid" };
    let challenge = &challenge(commitment, key, message).to_bytes();
    let claim = Claim { response, challenge, key: &peer, commitment };
    if !Residue::from_bytes(response).1.holds_vartime() || !Bkl251::verify_vartime(&claim) {
        return "invalid";
    }
    if response[0] % 2 == 1 { "twin" } else { "valid" }
}

#[test]
fn shared_secrets() {
    on_each_backend(|_| {
        for case in cases_for("dh.txt", "bkl251") {
            let peer = Bkl251::parse_peer_vartime(&hex_array(&case[1])).unwrap();
            assert_eq!(Bkl251::agree(&expand(&case[0]).0, &peer), hex_array(&case[2]), "{case:?}");
        }
    });
}

#[test]
fn keys_and_signatures() {
    on_each_backend(|_| {
        for case in cases_for("sign.txt", "bkl251") {
            let (secret, nonce_key) = expand(&case[0]);
            let (secret, key, message) = (Residue::reduce(&secret), hex(&case[1]), hex(&case[2]));
            assert_eq!(Bkl251::multiply_generator(&secret)[..], key);
            let hedged = hash(&[b"qDSA hedged nonce key", &nonce_key, &hex(&case[4])]);
            for (nonce_key, expected) in [(&nonce_key[..], &case[3]), (&hedged[..32], &case[5])] {
                assert_eq!(sign(secret, nonce_key, &message), hex(expected));
                assert_eq!(verdict(&key, &message, &hex(expected)), "valid");
            }
        }
    });
}

#[test]
fn verdicts() {
    on_each_backend(|_| {
        for case in cases_for("verdicts.txt", "bkl251") {
            let found = verdict(&hex(&case[0]), &hex(&case[1]), &hex(&case[2]));
            assert_eq!(found, case[3], "{}", case[4]);
        }
    });
}
