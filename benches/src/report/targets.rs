//! The most time that each operation may take.

use super::Ratios;
use std::str::FromStr;

/// The ratios of `targets.txt`.
#[derive(Debug)]
pub struct Targets(Vec<(String, Target)>);

#[derive(Clone, Copy, Debug)]
enum Target {
    Ratio(f64),
    /// Times the plain verification of the same curve and back end.
    OfVerification(f64),
}

impl Targets {
    /// The project's targets.
    pub fn project() -> Self {
        include_str!("../../targets.txt").parse().expect("targets.txt is well formed")
    }

    /// Each as a ratio to the yardstick. One that rests on a case that was not measured is zero.
    pub(super) fn resolved(&self, measured: &Ratios) -> Ratios {
        let resolve = |(label, target): &(String, Target)| match *target {
            Target::Ratio(ratio) => (label.clone(), ratio),
            Target::OfVerification(factor) => {
                let mut parts: Vec<&str> = label.split('/').collect();
                parts[2] = "verify";
                (label.clone(), factor * measured.get(&parts.join("/")).unwrap_or(0.0))
            }
        };
        Ratios(self.0.iter().map(resolve).collect())
    }
}

impl FromStr for Targets {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let heading = text.lines().find_map(|line| line.strip_prefix("# curve"));
        let operations: Vec<&str> =
            heading.ok_or("no heading")?.split_whitespace().skip(1).collect();
        let mut targets = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            let words: Vec<&str> = line.split_whitespace().collect();
            let malformed = || format!("malformed row {line:?}");
            if words.len() != 2 + operations.len() {
                return Err(malformed());
            }
            for (operation, &cell) in operations.iter().zip(&words[2..]) {
                if cell != "-" {
                    let label = format!("qdsa/{}/{operation}/{}", words[0], words[1]);
                    let target = match cell.strip_suffix('v') {
                        Some(factor) => factor.parse().map(Target::OfVerification),
                        None => cell.parse().map(Target::Ratio),
                    };
                    targets.push((label, target.map_err(|_| malformed())?));
                }
            }
        }
        Ok(Self(targets))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_projects_targets_name_seven_curves() {
        assert_eq!(Targets::project().resolved(&Ratios::default()).subjects("qdsa").len(), 7);
    }

    #[test]
    fn a_relative_target_follows_plain_verification() {
        let targets: Targets = "# curve backend prepare\nc avx2 40v".parse().unwrap();
        let resolved = targets.resolved(&"qdsa/c/verify/avx2 0.5".parse().unwrap());
        assert_eq!(resolved.get("qdsa/c/prepare/avx2"), Some(20.0));
    }

    #[test]
    fn a_malformed_row_is_refused() {
        for row in ["a avx2 0.5", "a avx2 0.5 x", "a avx2 1 1 1"] {
            assert!(format!("# curve backend agree sign\n{row}").parse::<Targets>().is_err());
        }
    }
}
