//! Keys with no label.

use crate::support::{manglings, to_hex};
use qdsa::Malformed;
use qdsa::file::{self, Bare};

#[test]
fn a_bare_key_is_named_and_can_be_decoded() {
    let bytes = [0xFB, 0xFF, 0x01].repeat(11)[..32].to_vec();
    let (hex, base64) = (to_hex(&bytes), format!("{}+/8=", "+/8B".repeat(10)));
    let url_safe = base64.replace('+', "-").replace('/', "_").replace('=', "");
    let pairs: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    for (bare, text) in [
        (Bare::Hex, format!("0x{hex}")),
        (Bare::Hex, pairs.join(":")),
        (Bare::Hex, hex.clone()),
        (Bare::Base64, format!("\"{base64}\"")),
        (Bare::Base64, url_safe.clone()),
    ] {
        let fault = if bare == Bare::Hex { Malformed::BareHex } else { Malformed::BareBase64 };
        for contents in manglings(&text) {
            assert_eq!(file::identify(&contents), Err(fault.into()), "{text}");
            assert_eq!(*bare.decode(&contents).unwrap(), bytes);
        }
    }
    for number in 0..2000 {
        let raw = kummer_testkit::Random(number).bytes::<64>();
        let raw = &raw[..if number % 2 == 0 { 32 } else { 64 }];
        assert_eq!(file::identify(raw), Err(Malformed::BareRaw.into()));
    }
    let jwk = format!("{{\n  \"kty\": \"OKP\", \"crv\": \"X25519\", \"x\": \"{url_safe}\"\n}}");
    assert_eq!(file::identify(jwk.as_bytes()), Err(Malformed::Jwk.into()));
    for text in ["Dear Bob, I forgot to attach the key that you asked me for", "ключ", "{}"] {
        assert_eq!(file::identify(text.as_bytes()), Err(Malformed::UnknownFormat.into()));
    }
    for (bare, text, fault) in [
        (Bare::Hex, &hex[1..], Malformed::Cut),
        (Bare::Hex, "0g", Malformed::Hex),
        (Bare::Base64, "AAAAA", Malformed::Base64),
        (Bare::Base64, "AB==", Malformed::Base64),
        (Bare::Base64, "A*AA", Malformed::Base64),
    ] {
        assert_eq!(bare.decode(text.as_bytes()), Err(fault.into()));
    }
}
