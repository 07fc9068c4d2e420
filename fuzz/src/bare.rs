//! Bare hex and base64: whatever plain decoders take is read the same, and any bytes come back.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use qdsa::file::{self, Bare};
use qdsa::{Error, Malformed};

pub fn run(data: &[u8]) {
    let [hex, base64] = [Bare::Hex, Bare::Base64].map(|bare| bare.decode(data));
    if let Ok(bytes) = Base64::decode_vec(&String::from_utf8_lossy(data)) {
        assert_eq!(base64.as_deref(), Ok(&bytes));
    }
    if file::identify(data) == Err(Malformed::BareHex.into()) {
        assert!(matches!(hex, Ok(_) | Err(Error::Malformed(Malformed::Cut))));
    }
    for (bare, text) in [
        (Bare::Hex, crate::hex(data)),
        (Bare::Base64, Base64::encode_string(data)),
        (Bare::Base64, Base64UrlUnpadded::encode_string(data)),
    ] {
        assert_eq!(*bare.decode(text.as_bytes()).unwrap(), data);
    }
}
