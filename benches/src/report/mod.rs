//! Measured ratios, as tables and as a chart.

mod chart;
mod ratios;
mod recording;
mod table;
mod targets;

pub use chart::chart;
pub use ratios::Ratios;
pub use recording::Recording;
pub use table::tables;
pub use targets::Targets;

use std::fs;

/// The CPU's name, as far as Linux tells it.
pub fn cpu_name() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    match (field("model name"), field("cpu family"), field("model")) {
        // A virtual machine often hides the generation from the name.
        (Some(name), Some(family), Some(model)) => {
            format!("{name} (family {family}, model {model})")
        }
        (Some(name), ..) => name.to_owned(),
        _ => format!("an unnamed {} CPU", std::env::consts::ARCH),
    }
}
