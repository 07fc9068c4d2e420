//! Whether calls come thick enough for wide vectors.
//!
//! An Intel core that has run no wide instruction for about 600 µs runs the next few hundred
//! microseconds of them at a quarter of their speed. So a core keeps to a light back end until many
//! calls have come close together, and stays wide while they keep coming. The rule sees only the
//! times and lengths of calls, which are public.
//!
//! Each core has a word of state. Threads that race on it, or a `fork`, can only make a choice slow:
//! every back end gives the same bytes.

use super::arch::clock;
use super::choice::Backend;

/// A pause of this many ticks lets the vectors cool: 300 to 520 µs, at 3.5 to 2 GHz.
pub const PAUSE: u64 = 1 << 20;
/// After this many calls with no pause, a warm-up is likely to pay. An operation makes one to five,
/// so a whole handshake stays under it.
pub const STEADY: u64 = 32;

/// When a core last worked for us, and how many calls it had had since a pause.
#[derive(Clone, Copy, Default)]
pub struct Pace(pub u64);

impl Pace {
    const CALLS: u64 = 0xFF;

    /// The state after `calls` more, at the time `now`.
    #[must_use]
    pub fn after(self, calls: u64, now: u64) -> Self {
        // A clock that has gone back reads as a long pause.
        let has_paused = (now & !Self::CALLS).wrapping_sub(self.0 & !Self::CALLS) >= PAUSE;
        let earlier = if has_paused { 0 } else { self.0 & Self::CALLS };
        Self(now & !Self::CALLS | earlier.saturating_add(calls).min(STEADY))
    }

    /// The state when a call ends at the time `now`. However long it took, that was no pause.
    #[must_use]
    pub fn ended(self, now: u64) -> Self {
        Self(now & !Self::CALLS | self.0 & Self::CALLS)
    }

    /// Whether wide vectors are to run.
    pub fn is_steady(self) -> bool {
        self.0 & Self::CALLS >= STEADY
    }
}

/// A call under way.
pub struct Call(Option<clock::Clock>);

impl Call {
    pub(super) const UNTIMED: Self = Self(None);
}

impl Drop for Call {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(clock) = self.0 {
            clock.update(|pace, now| pace.ended(now));
        }
    }
}

/// The clock, if there is a choice to make.
#[inline(always)]
fn clock_for(active: Backend) -> Option<clock::Clock> {
    clock::Clock::if_vectors_cool().filter(|_| matches!(active, Backend::Avx2 | Backend::Avx512))
}

/// The back end for a call that begins now, given the one for steady work.
#[inline]
pub(super) fn begin(active: Backend) -> (Backend, Call) {
    let Some(clock) = clock_for(active) else { return (active, Call::UNTIMED) };
    let is_steady = clock.update(|pace, now| pace.after(1, now)).is_steady();
    let backend = if is_steady { active } else { clock.light(active) };
    clock.ready_for(backend);
    (backend, Call(Some(clock)))
}

/// Says that a batch of `items` is about to begin, so that a long one goes wide at once.
#[inline]
pub fn expect(items: usize) {
    if let Some(clock) = clock_for(Backend::active()) {
        clock.update(|pace, now| pace.after(items as u64, now));
    }
}

/// Whether this CPU is one whose wide vectors need a warm-up.
pub fn vectors_cool() -> bool {
    clock::Clock::if_vectors_cool().is_some()
}

/// Whether code outside the kernels should keep to 128 bits just now.
#[inline]
pub fn is_light() -> bool {
    let is_cold = |clock: clock::Clock| !clock.peek().is_steady();
    let active = Backend::active();
    matches!(active, Backend::Mulx | Backend::Ifma) || clock_for(active).is_some_and(is_cold)
}
