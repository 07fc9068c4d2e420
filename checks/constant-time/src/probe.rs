//! What a case tells the method that judges it: which bytes are secret, and what may be published.

use crate::cases::Case;
use core::convert::Infallible;
use qdsa::rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};
use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Clean,
    Leaks,
    /// The case panicked or crashed, so it shows nothing.
    Broken,
}

/// A way to find leaks.
pub trait Method: Send + Sync {
    fn judge(&self, case: &Case) -> Verdict;

    /// Makes `bytes` a secret, which may change them.
    fn make_secret(&self, bytes: &mut [u8]);

    fn declassify(&self, bytes: &mut [u8]);

    /// How many of the bytes are secret, if the method can tell.
    fn count_secret(&self, bytes: &[u8]) -> Option<usize>;

    /// Runs the operation under test. Taint is followed all the time, so only a trace needs this.
    fn watch(&self, operation: &mut dyn FnMut()) {
        operation();
    }
}

static METHOD: OnceLock<Box<dyn Method>> = OnceLock::new();
/// The secret bytes that were declassified in points and scalars.
static PUBLISHED: AtomicUsize = AtomicUsize::new(0);
/// The secret conditions that were declassified.
static DECISIONS: AtomicUsize = AtomicUsize::new(0);

pub fn install(method: Box<dyn Method>) -> &'static dyn Method {
    METHOD.get_or_init(|| method).as_ref()
}

fn method() -> &'static dyn Method {
    METHOD.get().expect("a method is installed first").as_ref()
}

/// Whether a declassified value is something to branch on, and not a point or a scalar.
pub fn is_condition(value: &[u8]) -> bool {
    value.len() <= size_of::<u64>()
}

/// The hook behind `kummer_field::declassify`.
#[unsafe(no_mangle)]
unsafe extern "C" fn kummer_declassify(bytes: *mut u8, length: usize) {
    // SAFETY: the library passes a value that it holds exclusively, with its size.
    let bytes = unsafe { std::slice::from_raw_parts_mut(bytes, length) };
    match method().count_secret(bytes) {
        None | Some(0) => 0,
        Some(_) if is_condition(bytes) => DECISIONS.fetch_add(1, Relaxed),
        Some(count) => PUBLISHED.fetch_add(count, Relaxed),
    };
    method().declassify(bytes);
}

/// Bytes that look random, and are the same in every run.
pub fn noise<const N: usize>(seed: usize) -> [u8; N] {
    let mut state = seed as u64;
    core::array::from_fn(|_| {
        state = state.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        (state >> 24) as u8
    })
}

pub fn secret<const N: usize>(number: usize) -> [u8; N] {
    let mut bytes = noise(number);
    method().make_secret(&mut bytes);
    black_box(bytes)
}

/// What an operation may declassify.
#[derive(Clone, Copy)]
pub struct Reveals {
    /// The bytes of its public result: no more, and no fewer, which would mean that taint was lost.
    bytes: usize,
    /// Whether it may also branch on declassified conditions.
    decisions: bool,
}

impl Reveals {
    pub const NOTHING: Self = Self::bytes(0);

    pub const fn bytes(bytes: usize) -> Self {
        Self { bytes, decisions: false }
    }

    pub const fn and_decisions(self) -> Self {
        Self { decisions: true, ..self }
    }
}

/// Runs the operation under test, and checks what it declassified.
#[track_caller]
pub fn watch<T>(allowed: Reveals, operation: impl FnOnce() -> T) -> T {
    PUBLISHED.store(0, Relaxed);
    DECISIONS.store(0, Relaxed);
    let (mut operation, mut result) = (Some(operation), None);
    method().watch(&mut || result = operation.take().map(|operation| black_box(operation())));
    if method().count_secret(&[]).is_some() {
        assert_eq!(PUBLISHED.load(Relaxed), allowed.bytes, "secret bytes declassified");
        assert!(allowed.decisions || DECISIONS.load(Relaxed) == 0, "a condition was declassified");
    }
    result.expect("the method runs the operation")
}

/// Checks that the secret reached every byte of a result, so that the method saw the whole way.
#[track_caller]
pub fn assert_secret(bytes: &[u8]) {
    if let Some(count) = method().count_secret(bytes) {
        assert_eq!(count, bytes.len(), "taint was lost on the way to the result");
    }
}

/// A generator that gives one secret, again and again.
pub struct SecretRng(pub [u8; 32]);

impl TryRng for SecretRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.iter_mut().zip(self.0.iter().cycle()).for_each(|(byte, secret)| *byte = *secret);
        Ok(())
    }
}

impl TryCryptoRng for SecretRng {}
