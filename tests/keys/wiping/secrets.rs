//! What must not be found, and the search for it.

use crate::memory::{self, PAINT};
use crate::support::{shake, to_hex};
use crate::{CONTEXT, MESSAGE};
use kummer_core::{Scalar, Scheme};
use qdsa::Curve;
use std::hint::black_box;

/// Every eight bytes in a row of some secrets, with the secret's name. They are filed under their
/// first two bytes, since an unoptimised `HashMap` would take most of these tests' time.
pub struct Secrets(Vec<Vec<(Vec<u8>, &'static str)>>);

const FILES: usize = 1 << 13;

fn file_of(window: &[u8]) -> usize {
    (window[0] as usize * 256 + window[1] as usize) % FILES
}

impl Default for Secrets {
    fn default() -> Self {
        Self(vec![Vec::new(); FILES])
    }
}

impl Secrets {
    pub fn add(&mut self, name: &'static str, secret: &[u8]) {
        for window in secret.windows(8) {
            self.0[file_of(window)].push((window.to_vec(), name));
        }
    }

    /// Adds a hash's output, and its residue modulo N with either sign.
    pub fn add_scalar<C: Curve>(&mut self, name: &'static str, digest: &[u8]) {
        fn residues<K: Scheme>(digest: &[u8]) -> [Vec<u8>; 2] {
            let residue = K::Scalar::reduce(digest);
            [residue, -residue].map(|scalar| scalar.to_bytes().as_ref().to_vec())
        }
        let residues = match C::NAME {
            "gaudry-schost" => residues::<kummer_surface::GaudrySchost>,
            "curve25519" => residues::<kummer_line::Curve25519>,
            "kl2519" => residues::<kummer_line::Kl2519>,
            "kl25519" => residues::<kummer_line::Kl25519>,
            "kl2663" => residues::<kummer_line::Kl2663>,
            "bkl251" => residues::<binary_kummer::Bkl251>,
            _ => residues::<kummer_line::qcurve::QCurve1271>,
        };
        self.add(name, digest);
        residues(digest).iter().for_each(|residue| self.add(name, residue));
    }

    pub fn of<C: Curve>(seed: &[u8; 32]) -> Self {
        let mut secrets = Self::default();
        let (bare, named) =
            (shake::<64>(&[seed]), shake::<64>(&[b"qDSA ", C::NAME.as_bytes(), seed]));
        let (nonce_key, d) = match C::NAME {
            "gaudry-schost" | "curve25519" => (&bare[..32], bare[32..].to_vec()),
            "kl2519" => (&named[..32], kummer_line::Kl2519::clamp(&bare).to_vec()),
            "kl25519" => (&named[..32], kummer_line::Kl25519::clamp(&bare).to_vec()),
            "kl2663" => (&named[..32], kummer_line::Kl2663::clamp(&bare).to_vec()),
            _ => (&named[..32], named[32..].to_vec()),
        };
        secrets.add("seed", seed);
        secrets.add_scalar::<C>("scalar", &d);
        let labelled = |purpose: &str, context: &[u8]| {
            shake::<32>(&[format!("qDSA {purpose}\0{}\0", C::NAME).as_bytes(), nonce_key, context])
        };
        let qid_seed = labelled("qID seed", b"");
        secrets.add("qID seed", &qid_seed);
        let qid_label = |purpose| format!("qDSA qID {purpose}\0{}\0", C::NAME).into_bytes();
        for seed in [seed, &qid_seed] {
            secrets.add_scalar::<C>("qID key", &shake::<64>(&[&qid_label("key"), seed]));
            let nonce = shake::<64>(&[&qid_label("nonce"), seed, &[9; 32]]);
            secrets.add_scalar::<C>("qID nonce", &nonce);
        }
        secrets.add("digits", to_hex(seed).as_bytes());
        let in_context = labelled("context nonce key", CONTEXT);
        for nonce_key in [nonce_key, &in_context, &labelled("SHA-256 nonce key", CONTEXT)] {
            let hedged = shake::<32>(&[b"qDSA hedged nonce key", nonce_key, &[9; 32]]);
            for nonce_key in [nonce_key, &hedged, &shake::<32>(&[b"qDSA next nonce key", &hedged])]
            {
                secrets.add("nonce key", nonce_key);
                secrets.add_scalar::<C>("nonce", &shake::<64>(&[nonce_key, MESSAGE]));
            }
        }
        secrets
    }

    pub fn found_in(&self, memory: &[u8]) -> Option<&'static str> {
        // Most of it is wiped or painted. The blocks overlap, so that each window is within one.
        let blocks =
            (0..memory.len()).step_by(256).map(|at| &memory[at..memory.len().min(at + 263)]);
        let used = blocks.filter(|&block| block != [0; 263] && block != [PAINT; 263]);
        let windows = used.flat_map(|block| block.windows(8));
        let mut varied = windows.filter(|window| window[0] != window[7] || window[0] != window[3]);
        varied.find_map(|window| {
            let file = &self.0[file_of(window)];
            if file.is_empty() {
                None
            } else {
                Some(file.iter().rfind(|(bytes, _)| bytes == window)?.1)
            }
        })
    }

    /// Checks that nothing is left of these secrets once the operation's result has been moved, as
    /// a user would move it, and dropped.
    #[track_caller]
    pub fn assert_wiped_after<T>(&self, mut operation: impl FnMut() -> T) {
        self.assert_wiped_by(&mut || drop(black_box(Box::new(black_box(operation())))));
    }

    /// Checks that the operation leaves none of these secrets on the stack or in a register; and
    /// that the wipe reached below its deepest frame, so that it leaves none in any other form.
    #[track_caller]
    pub fn assert_wiped_by(&self, operation: &mut dyn FnMut()) {
        let stack = memory::left_by(operation);
        let mut used = &stack[..];
        for paint in [&[PAINT; 4096][..], &[PAINT; 8]] {
            while let Some(rest) = used.strip_prefix(paint) {
                used = rest;
            }
        }
        assert_eq!(self.found_in(used), None, "{} bytes were used", used.len());
        // The wipe itself calls `memset`, as does a later wipe that began a little higher.
        let is_deep_enough = used[256..1024].chunks(8).filter(|&word| word != [0; 8]).count() <= 8;
        assert!(is_deep_enough, "the wipe is too shallow: {} bytes were used", used.len());
    }
}
