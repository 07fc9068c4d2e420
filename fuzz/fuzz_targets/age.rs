#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| qdsa_fuzz::age::run(data));
