//! `keys [CURVE...]`, which `scripts/speed keys` runs: when preparing a key pays.

use kummer_benches::cases::api::Workload;
use kummer_benches::report::cpu_name;
use kummer_benches::{Case, rounds};
use qdsa::{Backend, Curve};
use std::rc::Rc;
use std::time::Duration;

const KEYS_IN_USE: [usize; 3] = [1, 100, 10_000];
/// Verifications in one timing: enough that the minimum is not that of a lucky, cached key.
const CALLS: usize = 100;

/// Verifies under the first `keys` keys in turn.
fn in_turn(keys: usize, verify: impl Fn(usize) + 'static) -> Case {
    let mut turns = (0..keys).cycle();
    Case::new("", move || turns.by_ref().take(CALLS).for_each(&verify)).per(CALLS as u32)
}

fn row<C: Curve>(wanted: &[String]) {
    if !wanted.is_empty() && !wanted.iter().any(|name| name == C::NAME) {
        return;
    }
    let work = Rc::new(Workload::<C>::new(KEYS_IN_USE[2] as u32));
    let prepared = Rc::new(Vec::from_iter(work.peers.iter().map(|key| key.prepare())));
    let (key, plain) = (work.peers[0], Rc::clone(&work));
    let mut cases = vec![
        in_turn(KEYS_IN_USE[1], move |at| {
            plain.peers[at].verify(&plain.messages[at], &plain.signatures[at]).expect("valid");
        }),
        Case::new("", move || key.prepare()),
    ];
    for keys in KEYS_IN_USE {
        let (work, prepared) = (Rc::clone(&work), Rc::clone(&prepared));
        cases.push(in_turn(keys, move |at| {
            prepared[at].verify(&work.messages[at], &work.signatures[at]).expect("valid");
        }));
    }
    let times = rounds::minima(&mut cases, Duration::from_secs(3));
    let cells: String =
        times[2..].iter().map(|time| format!(" {:.2} |", time / times[0])).collect();
    let pays_after = (times[1] / (times[0] - times[2])).ceil();
    println!("| `{}` | {:.1} |{cells} {pays_after} |", C::NAME, times[1] / times[0]);
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    println!(
        "On {}, with {}. Times are ratios to a plain verification.\n",
        cpu_name(),
        Backend::active()
    );
    println!(
        "| Curve | Preparing | 1 key in use | 100 | 10,000 | Pays after |\n|---|---|---|---|---|---|"
    );
    row::<qdsa::GaudrySchost>(&wanted);
    row::<qdsa::Curve25519>(&wanted);
    row::<qdsa::Kl2519>(&wanted);
    row::<qdsa::Kl25519>(&wanted);
    row::<qdsa::Kl2663>(&wanted);
    row::<qdsa::Bkl251>(&wanted);
    row::<qdsa::QCurve1271>(&wanted);
}
