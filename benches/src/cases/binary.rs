//! The binary Kummer line: its field, the rows of the paper's tables, and whole operations.

use crate::{Case, on_backends};
use binary_kummer::{Bed251, BinaryCurve, Bkl251, Doublings, RightToLeftScalar, bitsliced};
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme};
use kummer_field::backend::Engine;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Backend, Field, dispatch, outline};
use std::array::from_fn;
use std::hint::black_box;

type ModOrder = <Bkl251 as Scheme>::Scalar;

/// The paper's machine had PCLMULQDQ and AVX2.
const PAPER: &[Backend] = &[Backend::Avx2];

/// The cases.
pub fn cases() -> Vec<Case> {
    let (line, edwards) = (tables::<Bkl251>("bkl251"), tables::<Bed251>("bed251"));
    [field(), line, edwards, scheme()].into_iter().flatten().collect()
}

fn secret(seed: usize) -> RightToLeftScalar {
    RightToLeftScalar::clamp(from_fn(|i| ((seed + 3) * (i + 5) * 157 / 7) as u8))
}

/// The length of a [`Chain`].
const LINKS: u32 = 64;

/// Operations that each wait for the last, so their time is a latency.
#[derive(Clone, Copy)]
enum Chain {
    Multiply,
    Square,
    Invert,
}

impl Chain {
    #[inline(always)]
    fn run<F: Gf251Lanes>(self, cpu: F::Cpu) -> [Gf251; 4] {
        let factor = F::splat(cpu, black_box(Bed251::BASE));
        let mut x = factor;
        for _ in 0..LINKS {
            x = match self {
                Self::Multiply => x * factor,
                Self::Square => x.square(),
                Self::Invert => x.invert_lanes(),
            };
        }
        x.to_array()
    }

    fn on<E: Engine>(self, engine: E) -> [Gf251; 4] {
        outline!(engine, self.run::<E::Binary<9>>(engine))
    }
}

fn field() -> Vec<Case> {
    let chains =
        [("multiply", Chain::Multiply), ("square", Chain::Square), ("invert", Chain::Invert)];
    let cases = chains.into_iter().flat_map(|(name, chain)| {
        on_backends(Backend::ALL, || {
            Case::new(format!("field/gf251/{name}"), move || {
                dispatch!(Carryless, |cpu| chain.on(cpu))
            })
            .per(LINKS)
        })
    });
    cases.collect()
}

/// A curve's rows of the paper's Tables 17, 18 and 20.
fn tables<K: BinaryCurve>(curve: &str) -> Vec<Case> {
    let p = K::left_to_right_fixed(&secret(0));
    let mut cases = Vec::new();
    for (base, p) in [("fixed", None), ("variable", Some(p))] {
        let methods = [
            ("schoolbook", K::left_to_right_in::<16> as fn(&[u8; 32], Option<Gf251>) -> Gf251),
            ("hybrid", K::left_to_right_in::<12>),
            ("karatsuba", K::left_to_right_in::<9>),
        ];
        for (method, ladder) in methods {
            cases.extend(on_backends(PAPER, || {
                let name = format!("binary-table-17/{curve}/left-to-right-{base}-{method}");
                let scalar = secret(1);
                Case::new(name, move || ladder(black_box(scalar.as_bytes()), black_box(p)))
            }));
        }
        cases.extend(on_backends(PAPER, || {
            let name = format!("binary-table-18/{curve}/right-to-left-{base}");
            let (scalar, p) = (secret(1), p.unwrap_or(K::BASE));
            Case::new(name, move || K::right_to_left(black_box(&scalar), black_box(p)))
        }));
        cases.extend(bitsliced_pass::<K>(&format!("binary-table-20/{curve}/bitsliced-{base}"), p));
    }
    cases.extend(on_backends(PAPER, || {
        let name = format!("binary-table-18/{curve}/right-to-left-precomputed");
        let (scalar, doublings) = (secret(1), Doublings::<K>::new(K::BASE));
        Case::new(name, move || black_box(&doublings).multiply(black_box(&scalar)))
    }));
    cases
}

/// One full pass at each width of word.
fn bitsliced_pass<K: BinaryCurve>(name: &str, p: Option<Gf251>) -> Vec<Case> {
    let widths = [(Backend::Portable, 64), (Backend::Avx2, 256), (Backend::Avx512, 512)];
    let cases = widths.into_iter().flat_map(|(backend, count)| {
        on_backends(&[backend], || {
            let scalars: Vec<_> = (0..count).map(secret).collect();
            let (points, mut results) = (p.map(|p| vec![p; count]), vec![Gf251::ZERO; count]);
            let pass = move || {
                let (scalars, results) = (black_box(&scalars), black_box(&mut results));
                match &points {
                    Some(points) => bitsliced::multiply::<K, _>(scalars, points, results),
                    None => bitsliced::multiply_fixed::<K, _>(scalars, results),
                }
            };
            Case::new(name, pass).per(count as u32)
        })
    });
    cases.collect()
}

/// The parts of a claim that holds: s = r - h d.
#[derive(Clone, Copy)]
struct Signed {
    response: [u8; 32],
    challenge: [u8; 32],
    key: Gf251,
    commitment: [u8; 32],
}

impl Signed {
    fn new(seed: usize) -> Self {
        let [d, r, h] = from_fn(|i| ModOrder::reduce(secret(3 * seed + i).as_bytes()));
        let key = Bkl251::parse_peer_vartime(&Bkl251::multiply_generator(&d)).expect("a good key");
        let (response, challenge) = ((r - h * d).to_bytes(), h.to_bytes());
        Self { response, challenge, key, commitment: Bkl251::multiply_generator(&r) }
    }

    fn claim(&self) -> Claim<'_, Bkl251> {
        let Self { response, challenge, key, commitment } = self;
        Claim { response, challenge, key, commitment }
    }
}

fn scheme() -> Vec<Case> {
    let signed: [Signed; MAX_BATCH] = from_fn(Signed::new);
    let scalars = signed.map(|signed| ModOrder::reduce(&signed.response));
    let (key, per_batch) = (*secret(0).as_bytes(), MAX_BATCH as u32);
    let cases: [&dyn Fn() -> Case; 6] = [
        &|| {
            let agree = move || Bkl251::agree(black_box(&key), black_box(&signed[0].key));
            Case::new("scheme/bkl251/agree", agree)
        },
        &|| {
            let multiply = move || Bkl251::multiply_generator(black_box(&scalars[0]));
            Case::new("scheme/bkl251/multiply-generator", multiply)
        },
        &|| {
            let verify = move || assert!(Bkl251::verify_vartime(black_box(&signed[0].claim())));
            Case::new("scheme/bkl251/verify", verify)
        },
        &|| {
            let agree = move || {
                let (peers, mut results) =
                    (signed.each_ref().map(|s| &s.key), [[0; 32]; MAX_BATCH]);
                Bkl251::agree_batch(black_box(&key), black_box(&peers), &mut results);
                results
            };
            Case::new("scheme/bkl251/batch-agree", agree).per(per_batch)
        },
        &|| {
            let multiply = move || {
                let mut results = [[0; 32]; MAX_BATCH];
                Bkl251::multiply_generator_batch(black_box(&scalars), &mut results);
                results
            };
            Case::new("scheme/bkl251/batch-multiply-generator", multiply).per(per_batch)
        },
        &|| {
            let verify = move || {
                let (claims, mut verdicts) =
                    (signed.each_ref().map(Signed::claim), [false; MAX_BATCH]);
                Bkl251::verify_batch_vartime(black_box(&claims), &mut verdicts);
                assert_eq!(verdicts, [true; MAX_BATCH]);
            };
            Case::new("scheme/bkl251/batch-verify", verify).per(per_batch)
        },
    ];
    cases.into_iter().flat_map(|case| on_backends(Backend::ALL, case)).collect()
}
