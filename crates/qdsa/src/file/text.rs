//! From bytes to text.

use alloc::string::String;
use zeroize::Zeroizing;

/// A file's text, as the readers see it, in memory that is wiped. With the feature `std`.
///
/// It is UTF-8, unless a byte-order mark says UTF-16. Invalid bytes become U+FFFD.
pub fn to_text(contents: &[u8]) -> Zeroizing<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    // `Encoding::decode` may grow its string, which would leave a copy behind.
    let room = decoder.max_utf8_buffer_length(contents.len()).unwrap_or_default();
    let mut text = Zeroizing::new(String::with_capacity(room));
    // The decoder has an opt-level of its own, and at 0 goes as deep as a ladder.
    let _ = crate::guard::single(|| decoder.decode_to_string(contents, &mut text, true));
    text
}
