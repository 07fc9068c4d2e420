//! X25519 keys in age's spelling. The input is read as a file, and its start is written as a key.

use qdsa::file;
use qdsa::x25519::{PublicKey, StaticSecret};

pub fn run(data: &[u8]) {
    let text = file::to_text(data).to_ascii_lowercase();
    let has_no_other_form =
        !data.starts_with(b"0") && !text.contains("qdsa-") && !text.contains("-----");
    if let Ok(key) = StaticSecret::from_file_bytes(data) {
        assert!(!has_no_other_form || text.contains(&key.to_age_identity().to_lowercase()));
    }
    if let Ok(ring) = file::read_ring::<PublicKey>(data) {
        assert!(!has_no_other_form || text.matches("age1").count() >= ring.len());
    }
    if let Some(private) = data.first_chunk() {
        let key = StaticSecret::from_bytes(private);
        assert_eq!(key.public_key().to_age_recipient().parse(), Ok(*key.public_key()));
        assert_eq!(key.to_age_identity().parse(), Ok(key));
    }
}
