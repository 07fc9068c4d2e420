#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| qdsa_fuzz::prepared::run(data));
