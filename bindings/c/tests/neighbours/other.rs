//! Someone else's static library, with a runtime of its own.

/// Whether its own panic unwinds and is caught.
#[no_mangle]
pub extern "C" fn other_catches() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(7))).is_err()
}
