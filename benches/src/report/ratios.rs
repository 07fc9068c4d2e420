//! Times, as ratios to the yardstick's.

use kummer_field::Backend;
use std::{fmt, str::FromStr};
#[cfg(feature = "timing")]
use {
    crate::{Case, rounds},
    std::time::Duration,
};

const CONTROL: &str = "control/yardstick";

/// Each case's time as a ratio to the yardstick's in the same process.
///
/// Its text form, a label and a ratio on each line, carries ratios between processes.
#[derive(Debug, Default, PartialEq)]
pub struct Ratios(pub(super) Vec<(String, f64)>);

impl Ratios {
    /// Times `cases` beside the yardstick. Also returns the yardstick's time in nanoseconds.
    #[cfg(feature = "timing")]
    pub fn measure(mut cases: Vec<Case>, budget: Duration) -> (Self, f64) {
        cases.insert(0, rounds::yardstick());
        let mut control = rounds::yardstick();
        control.name = CONTROL.into();
        cases.insert(cases.len() / 2, control);
        let times = rounds::minima(&mut cases, budget);
        let unit = times[0].min(rounds::rested_yardstick());
        let ratios = cases.iter().zip(&times).map(|(case, time)| (case.label(), time / unit));
        let mut ratios = Self(ratios.collect());
        ratios.0[0].1 = 1.0;
        (ratios, unit)
    }

    /// The yardstick's ratio to itself, when sampled only as often as the other cases.
    ///
    /// It exceeds 1 if the CPU had fast moments too brief for them to meet. Then every ratio is
    /// too high by about as much.
    pub fn control(&self) -> Option<f64> {
        self.get(CONTROL)
    }

    /// Adds the ratios that another process measured.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn get(&self, label: &str) -> Option<f64> {
        self.0.iter().find(|(known, _)| known == label).map(|&(_, ratio)| ratio)
    }

    pub(super) fn ours(&self, curve: &str, operation: &str, backend: Backend) -> Option<f64> {
        self.get(&format!("qdsa/{curve}/{operation}/{backend}"))
    }

    pub(super) fn peer(&self, peer: &str, operation: &str) -> Option<f64> {
        self.get(&format!("peers/{peer}/{operation}"))
    }

    /// The subjects of a group, in the order in which they were measured.
    pub(super) fn subjects(&self, group: &str) -> Vec<&str> {
        let mut subjects = Vec::new();
        for (label, _) in &self.0 {
            let mut parts = label.split('/');
            if parts.next() == Some(group) {
                subjects.extend(parts.next().filter(|subject| !subjects.contains(subject)));
            }
        }
        subjects
    }
}

impl fmt::Display for Ratios {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(label, ratio)| writeln!(formatter, "{label} {ratio:.4}"))
    }
}

impl FromStr for Ratios {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let entry = |line: &str| {
            let (label, ratio) = line.rsplit_once(' ')?;
            Some((label.to_owned(), ratio.parse().ok()?))
        };
        let entries = text.lines().map(|line| entry(line).ok_or(format!("no ratio in {line:?}")));
        entries.collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_survive_their_text_form() {
        let ratios = Ratios(vec![("peers/a/sign".into(), 0.3125), ("peers/b/sign".into(), 1.0)]);
        assert_eq!(ratios.subjects("peers"), ["a", "b"]);
        assert_eq!(ratios.to_string().parse(), Ok(ratios));
        assert!("error: could not compile".parse::<Ratios>().is_err());
    }
}
