//! The rule that chooses between wide and light kernels, on a made-up clock.

use kummer_field::backend::pace::{PAUSE, Pace, STEADY};

/// Ticks in a microsecond, at 3 GHz.
const MICROSECOND: u64 = 3_000;

struct Core {
    pace: Pace,
    now: u64,
}

impl Core {
    fn at(now: u64) -> Self {
        Self { pace: Pace::default(), now }
    }

    /// Whether a call of `length` microseconds goes wide, after a gap of `gap`.
    fn call(&mut self, gap: u64, length: u64) -> bool {
        self.now = self.now.wrapping_add(gap * MICROSECOND);
        self.pace = self.pace.after(1, self.now);
        let is_wide = self.pace.is_steady();
        self.now = self.now.wrapping_add(length * MICROSECOND);
        self.pace = self.pace.ended(self.now);
        is_wide
    }

    /// How many of `count` calls of 20 µs go wide.
    fn wide_calls(&mut self, count: u64, gap: u64) -> u64 {
        (0..count).map(|_| u64::from(self.call(gap, 20))).sum()
    }
}

#[test]
fn calls_between_other_work_stay_light() {
    for gap in [600, 1_000, 10_000, 3_600_000_000] {
        assert_eq!(Core::at(0).wide_calls(1_000, gap), 0, "{gap} µs apart");
    }
}

#[test]
fn handshakes_between_other_work_stay_light() {
    let mut core = Core::at(7 * PAUSE);
    for _ in 0..100 {
        assert!(!core.call(1_000, 20));
        assert_eq!(core.wide_calls(15, 5), 0);
    }
}

#[test]
fn a_stream_goes_wide_soon_and_stays_so_until_a_pause() {
    // The last start wraps the clock round.
    for start in [0, 1 << 40, u64::MAX - 100 * PAUSE] {
        for gap in [0, 10, 300] {
            let mut core = Core::at(start);
            assert_eq!(core.wide_calls(STEADY - 1, gap), 0);
            assert_eq!(core.wide_calls(100_000, gap), 100_000);
            assert!(!core.call(600, 20));
            assert!(!core.call(0, 20), "one call close behind another is too little");
        }
    }
}

#[test]
fn a_long_call_is_no_pause() {
    let mut core = Core::at(0);
    core.wide_calls(STEADY, 0);
    assert!(core.call(0, 50_000) && core.call(0, 20));
}

#[test]
fn a_long_batch_goes_wide_at_once_and_a_short_one_does_not() {
    let announced = |items| Pace::default().after(items, 9 * PAUSE).is_steady();
    assert_eq!([1, 8, STEADY, u64::MAX].map(announced), [false, false, true, true]);
}

#[test]
fn a_clock_that_goes_back_or_a_torn_state_costs_at_most_a_light_spell() {
    let steady = Pace::default().after(STEADY, 9 * PAUSE);
    assert!(steady.after(1, 9 * PAUSE).is_steady() && !steady.after(1, 8 * PAUSE).is_steady());
    for state in [u64::MAX, 0xFF, 1 << 63] {
        let mut core = Core { pace: Pace(state), now: 5 * PAUSE };
        assert_eq!(core.wide_calls(2 * STEADY, 0), STEADY + 1);
    }
}
