//! `short [CURVE...]`, which `scripts/speed short` runs: short batches beside loops of single calls.

use kummer_benches::cases::api::{BINARY, PRIME, WITH_LIGHT, Workload};
use kummer_benches::report::cpu_name;
use kummer_benches::{Case, on_backends, rounds};
use qdsa::{Backend, Curve, EphemeralSecret, KeyPair, PublicKey, batch, x25519::x25519};
use std::hint::black_box;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

/// Every remainder of a vector, and the first item of a second chunk.
const LENGTHS: [usize; 13] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 65];
const MOST: f64 = 1.05;
/// Load can spoil a minimum, so a row that looks too slow is timed again.
const ATTEMPTS: usize = 4;

/// Runs on so many items: as a batch, or else as a loop that keeps its results as the batch does.
type Operation = Rc<dyn Fn(usize, bool)>;

fn either<T>(
    as_batch: impl Fn(usize) -> Vec<T> + 'static,
    single: impl Fn(usize) -> T + 'static,
) -> Operation {
    Rc::new(move |length, is_batch| {
        black_box(if is_batch { as_batch(length) } else { (0..length).map(&single).collect() });
    })
}

/// Prints a row for each back end, and gives the worst ratio.
fn rows(subject: &str, backends: &[Backend], operations: &[(&str, Operation)]) -> f64 {
    let mut worst = 0.0;
    for present in on_backends(backends, || Case::new("", || ())) {
        for (name, operation) in operations {
            let both = LENGTHS.iter().flat_map(|&length| [(length, true), (length, false)]);
            let mut cases = Vec::from_iter(both.map(|(length, is_batch)| {
                let operation = Rc::clone(operation);
                let mut case = Case::new("", move || operation(length, is_batch));
                case.backend = present.backend;
                case
            }));
            let (mut least, mut ratios) = (vec![f64::INFINITY; cases.len()], Vec::new());
            for _ in 0..ATTEMPTS {
                let times = rounds::quiet_minima(&mut cases, Duration::from_millis(400)).0;
                least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
                ratios = least.chunks(2).map(|pair| pair[0] / pair[1]).collect();
                if ratios.iter().all(|&ratio| ratio <= MOST) {
                    break;
                }
            }
            let cell = |&ratio: &f64| match ratio <= MOST {
                true => format!(" {ratio:.2} |"),
                false => format!(" **{ratio:.2}** |"),
            };
            let (backend, cells) =
                (present.backend.unwrap(), String::from_iter(ratios.iter().map(cell)));
            println!("| `{subject}` | {backend} | {name} |{cells}");
            worst = ratios.into_iter().fold(worst, f64::max);
        }
    }
    worst
}

fn curve<C: Curve>(backends: &[Backend]) -> f64 {
    let work = &*Box::leak(Box::new(Workload::<C>::new(65)));
    let (messages, items) = (&*work.to_sign().leak(), &*work.to_verify(&work.signatures).leak());
    let encodings = &*Vec::from_iter(work.peers.iter().map(PublicKey::as_bytes)).leak();
    let key: &KeyPair<C> = &work.key;
    let issuer = &*Box::leak(Box::new(key.public_key().prepare()));
    let tokens = &*batch::sign(key, messages).leak();
    let tokens = &*Vec::from_iter(messages.iter().zip(tokens).map(|(&m, s)| (issuer, m, s))).leak();
    let operations = [
        (
            "agree",
            either(
                |n| batch::diffie_hellman(key, &work.peers[..n]),
                |i| key.diffie_hellman(&work.peers[i]),
            ),
        ),
        ("sign", either(|n| batch::sign(key, &messages[..n]), |i| key.sign(messages[i]))),
        (
            "verify",
            either(|n| batch::verify(&items[..n]), |i| items[i].0.verify(items[i].1, items[i].2)),
        ),
        (
            "verify-prepared",
            either(|n| batch::verify(&tokens[..n]), |i| issuer.verify(tokens[i].1, tokens[i].2)),
        ),
        (
            "keygen",
            either(|n| batch::ephemeral::<C>(n).unwrap(), |_| EphemeralSecret::generate().unwrap()),
        ),
        (
            "parse-key",
            either(
                |n| batch::public_keys::<C>(&encodings[..n]),
                |i| PublicKey::from_bytes(encodings[i]),
            ),
        ),
    ];
    rows(C::NAME, backends, &operations)
}

fn rfc_7748(backends: &[Backend]) -> f64 {
    let inputs = &*Vec::from_iter(kummer_benches::inputs::blocks(65).map(|u| ([7; 32], u))).leak();
    let agree = either(|n| batch::x25519(&inputs[..n]), |i| x25519(inputs[i].0, inputs[i].1));
    rows("x25519", backends, &[("agree", agree)])
}

fn main() -> ExitCode {
    type Subject = (&'static str, fn(&[Backend]) -> f64, &'static [Backend]);
    fn of<C: Curve>(backends: &'static [Backend]) -> Subject {
        (C::NAME, curve::<C>, backends)
    }
    let mut subjects = vec![
        of::<qdsa::GaudrySchost>(WITH_LIGHT),
        of::<qdsa::Curve25519>(WITH_LIGHT),
        of::<qdsa::Kl2519>(PRIME),
        of::<qdsa::Kl25519>(PRIME),
        of::<qdsa::Kl2663>(PRIME),
        of::<qdsa::Bkl251>(BINARY),
        of::<qdsa::QCurve1271>(PRIME),
        ("x25519", rfc_7748, WITH_LIGHT),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    subjects.retain(|(name, ..)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    if subjects.is_empty() {
        eprintln!("no curve is among {wanted:?}");
        return ExitCode::FAILURE;
    }
    println!("On {}. The time of a batch of each length, over that of a loop.\n", cpu_name());
    let lengths = String::from_iter(LENGTHS.map(|length| format!(" {length} |")));
    println!("| Curve | Back end | Operation |{lengths}\n|{}", "---|".repeat(3 + LENGTHS.len()));
    let worst = subjects.iter().map(|(_, run, backends)| run(backends)).fold(0.0, f64::max);
    println!("\nThe worst is {worst:.3}, and the target {MOST}.");
    if worst <= MOST { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
