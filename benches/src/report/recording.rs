//! The figures that the project keeps: one file for each back end that is some CPU's best.

use super::Ratios;
use kummer_field::Backend;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

/// One CPU's ratios.
#[derive(Debug)]
pub struct Recording {
    /// The CPU, as the chart names it.
    pub cpu: String,
    /// Its best back end.
    pub backend: Backend,
    /// Ours and the peers'.
    pub ratios: Ratios,
}

fn path(folder: &Path, backend: Backend) -> PathBuf {
    folder.join(format!("{backend}.txt"))
}

impl Recording {
    /// Writes its file in `folder`: the CPU's name, and then the ratios.
    pub fn write(&self, folder: &Path) -> Result<(), Box<dyn Error>> {
        Ok(fs::write(path(folder, self.backend), format!("{}\n{}", self.cpu, self.ratios))?)
    }

    /// The recordings in `folder`.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>, Box<dyn Error>> {
        let read = |&backend: &Backend| {
            let text = fs::read_to_string(path(folder, backend))?;
            let (cpu, ratios) = text.split_once('\n').ok_or("a recording has no figures")?;
            Ok(Self { cpu: cpu.into(), backend, ratios: ratios.parse()? })
        };
        Backend::ALL.iter().filter(|&&backend| path(folder, backend).exists()).map(read).collect()
    }
}
