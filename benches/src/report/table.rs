//! The ratios beside their targets, in Markdown.

use super::{Ratios, Targets};
use crate::inputs::COUNT;
use kummer_field::Backend;

const SINGLE: [&str; 5] = ["agree", "verify", "sign", "keygen", "parse-key"];
const PREPARED: [&str; 5] =
    ["verify-prepared", "batch-verify-prepared", "prepare", "agree-prepared", "prepare-peer"];
const BATCH: [&str; 5] =
    ["batch-agree", "batch-verify", "batch-sign", "batch-keygen", "batch-parse-key"];
const LONG: [&str; 4] = ["sign-1k", "verify-1k", "batch-sign-1k", "batch-verify-1k"];

/// Tables of our curves and of the peers, and a count of the targets met.
pub fn tables(ratios: &Ratios, targets: &Targets) -> String {
    let targets = &targets.resolved(ratios);
    [
        "### One operation at a time\n".into(),
        ours(ratios, targets, &SINGLE),
        format!("### Batches of {COUNT} on one thread, per item\n"),
        ours(ratios, targets, &BATCH),
        "### Under a prepared key\n".into(),
        ours(ratios, targets, &PREPARED),
        "### Messages of 1 KiB\n".into(),
        ours(ratios, targets, &LONG),
        "### Other libraries\n".into(),
        peers(ratios),
        summary(ratios, targets),
    ]
    .join("\n")
}

fn row(cells: impl IntoIterator<Item = impl ToString>) -> String {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn heading(subjects: &[&str], operations: &[&str]) -> String {
    let names = || subjects.iter().chain(operations);
    row(names()) + &row(names().map(|_| "---"))
}

fn cell(ratio: Option<f64>, target: Option<f64>) -> String {
    match (ratio, target) {
        (None, _) => "-".into(),
        (Some(ratio), None) => format!("{ratio:.3}"),
        (Some(ratio), Some(target)) if ratio <= target => format!("{ratio:.3} ({target:.2})"),
        (Some(ratio), Some(target)) => format!("**{ratio:.3} ({target:.2}) miss**"),
    }
}

fn ours(ratios: &Ratios, targets: &Ratios, operations: &[&str]) -> String {
    let mut table = heading(&["Curve", "Back end"], operations);
    for curve in ratios.subjects("qdsa") {
        for &backend in Backend::ALL.iter().rev() {
            let find = |within: &Ratios, operation| within.ours(curve, operation, backend);
            if operations.iter().any(|operation| find(ratios, operation).is_some()) {
                let cells = operations
                    .iter()
                    .map(|operation| cell(find(ratios, operation), find(targets, operation)));
                table += &row([format!("`{curve}`"), backend.to_string()].into_iter().chain(cells));
            }
        }
    }
    table
}

fn peers(ratios: &Ratios) -> String {
    let mut table = heading(&["Library"], &SINGLE);
    for peer in ratios.subjects("peers") {
        let cells = SINGLE.map(|operation| cell(ratios.peer(peer, operation), None));
        table += &row([peer.to_owned()].into_iter().chain(cells));
    }
    table
}

fn summary(ratios: &Ratios, Ratios(targets): &Ratios) -> String {
    let verdicts: Vec<bool> =
        targets.iter().filter_map(|(label, target)| Some(ratios.get(label)? <= *target)).collect();
    let met = verdicts.iter().filter(|&&met| met).count();
    let (missed, unmeasured) = (verdicts.len() - met, targets.len() - verdicts.len());
    format!("Targets: {met} met, {missed} missed, {unmeasured} not measured on this CPU.\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_is_marked_and_counted_however_narrow() {
        let targets = "# curve backend agree verify sign\nc avx2 0.5 0.5 -\nc avx512 0.1 - -";
        let ratios = "qdsa/c/agree/avx2 0.5\nqdsa/c/verify/avx2 0.5001\nqdsa/c/sign/avx2 9";
        let text = tables(&ratios.parse().unwrap(), &targets.parse().unwrap());
        let row = "| `c` | avx2 | 0.500 (0.50) | **0.500 (0.50) miss** | 9.000 | - | - |";
        assert!(text.contains(row), "{text}");
        assert!(!text.contains("avx512"), "{text}");
        assert!(text.contains("1 met, 1 missed, 1 not measured"), "{text}");
    }
}
