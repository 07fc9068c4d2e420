//! Minima of interleaved rounds.
//!
//! Other load slows scalar code far more than vector code, so a mean or a median would flatter
//! the vector kernels. The minimum of many short rounds is the time on an idle core.

use crate::Case;
use crate::YARDSTICK;
use cpu_time::ThreadTime;
use graviola::key_agreement::x25519::StaticPrivateKey;
use kummer_field::{Backend, backend::pace};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Long enough to dwarf the clock's cost, short enough to fit between interruptions.
const ROUND: Duration = Duration::from_micros(150);
const WARM_UP: Duration = Duration::from_micros(600);
const ENOUGH_ROUNDS: u32 = 50;

/// The unit of every ratio: graviola's X25519 shared secret.
pub fn yardstick() -> Case {
    let key = StaticPrivateKey::from_array(&[7; 32]);
    let peer = StaticPrivateKey::from_array(&[9; 32]).public_key();
    Case::new(YARDSTICK, move || black_box(&key).diffie_hellman(black_box(&peer)))
}

/// The yardstick's least time in nanoseconds when nothing else has run for a while.
///
/// After heavy vector code an Intel core runs it more slowly, which would flatter every ratio. So a
/// ratio divides by the lower of this and its time among the cases.
pub fn rested_yardstick() -> f64 {
    std::thread::sleep(Duration::from_millis(20));
    quiet_minima(&mut [yardstick()], Duration::from_millis(200)).0[0]
}

/// How one case is sampled.
struct Plan {
    /// Calls in one round.
    calls: u32,
    /// The case takes part in one round of this many, so that batches do not starve the rest.
    stride: u32,
}

impl Plan {
    fn new(case: &mut Case) -> Self {
        let once = (0..3).map(|_| time(case, 1, false)).min().unwrap_or(ROUND);
        Self {
            calls: (ROUND.as_nanos() / once.as_nanos().max(1)).max(1) as u32,
            stride: once.as_millis().clamp(1, 16) as u32,
        }
    }
}

fn time(case: &mut Case, calls: u32, warm_caches: bool) -> Duration {
    case.enter();
    if case.backend >= Some(Backend::Avx2) && pace::vectors_cool() {
        // These are the figures for a loop, but the cases before this one were a pause.
        pace::expect(usize::MAX);
        let start = Instant::now();
        while start.elapsed() < WARM_UP {
            case.call();
        }
    } else if warm_caches {
        case.call();
    }
    let (on_core, start) = (ThreadTime::now(), Instant::now());
    (0..calls).for_each(|_| case.call());
    let elapsed = start.elapsed();
    let on_core = on_core.elapsed();
    // On a busy machine a batch never fits in a time slice. The thread's clock leaves out other
    // processes' turns, but it is the coarser one, and would leave out rayon's threads too.
    let interrupted = on_core > Duration::from_millis(1) && elapsed > on_core * 3 / 2;
    if interrupted && !cfg!(feature = "rayon") { on_core } else { elapsed }
}

/// Each case's least time per item in nanoseconds, from as many rounds as fit in `budget`.
///
/// The first case should be the yardstick. It is timed more often than the rest, because a poor
/// minimum of its own would flatter every ratio.
pub fn minima(cases: &mut [Case], budget: Duration) -> Vec<f64> {
    let (least, rounds) = quiet_minima(cases, budget);
    if rounds < ENOUGH_ROUNDS {
        eprintln!("warning: only {rounds} rounds fitted in {budget:?}, so some times are too high");
    }
    least
}

/// [`minima`] and the number of rounds, with no warning if those are few.
pub fn quiet_minima(cases: &mut [Case], budget: Duration) -> (Vec<f64>, u32) {
    let plans: Vec<Plan> = cases.iter_mut().map(Plan::new).collect();
    let order: Vec<usize> = (0..cases.len())
        .flat_map(|index| if index % 4 == 3 { vec![index, 0] } else { vec![index] })
        .collect();
    let mut least = vec![f64::INFINITY; cases.len()];
    let start = Instant::now();
    let mut rounds = 0u32;
    while rounds == 0 || start.elapsed() < budget {
        for &index in order.iter().filter(|&&index| rounds.is_multiple_of(plans[index].stride)) {
            let (case, plan) = (&mut cases[index], &plans[index]);
            let items = f64::from(plan.calls) * f64::from(case.items);
            let elapsed = time(case, plan.calls, plan.stride == 1);
            least[index] = least[index].min(elapsed.as_nanos() as f64 / items);
        }
        rounds += 1;
    }
    (least, rounds)
}
