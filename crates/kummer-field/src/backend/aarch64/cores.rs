//! Which systems run the prime fields on NEON, and not on their 64-bit multiplier.
//!
//! Threads move between cores, so one core whose multiplier may leak decides for the whole system.
//! So does one that cannot be identified.

use core::ffi::CStr;
use core::fmt::{self, Write};

/// A kind of core: its maker's number and its part number.
type Kind = (u64, u64);

const ARM: u64 = 0x41;
const BROADCOM: u64 = 0x42;
const QUALCOMM: u64 = 0x51;

/// Cores whose 64-bit multiplier is reported to finish sooner on small operands, and their kin.
/// None has the instructions of Armv8.3.
const MAY_LEAK: [Kind; 6] = [
    (ARM, 0xD03),      // Cortex-A53
    (ARM, 0xD05),      // Cortex-A55
    (BROADCOM, 0x100), // Brahma-B53
    (QUALCOMM, 0x801), // Kryo 2xx Silver, an A53
    (QUALCOMM, 0x803), // Kryo 3xx Silver, an A55
    (QUALCOMM, 0x805), // Kryo 4xx and 5xx Silver, an A55
];

/// Other cores on which NEON wins in LLVM's model. `scripts/aarch64` holds this list to the models.
const NEON_WINS: [Kind; 2] = [
    (ARM, 0xD0B), // Cortex-A76, which has the pipeline of the N1
    (ARM, 0xD0C), // Neoverse N1
];

/// What the operating system says about its cores. By default, nothing.
pub trait System {
    /// Whether it promises an instruction of Armv8.3 on every core, now and later.
    fn has_armv8_3(&self) -> bool {
        false
    }

    /// The main ID register of the core that asks.
    fn main_id(&self) -> Option<u64> {
        None
    }

    /// Reads the start of one of Linux's files, and gives its length.
    fn read(&self, _path: &CStr, _buffer: &mut [u8]) -> Option<usize> {
        None
    }
}

pub fn wants_neon(system: &impl System) -> bool {
    // Files come last, since a sandbox may hide them.
    !system.has_armv8_3()
        && (system.main_id().is_some_and(is_listed) || any_core_is_listed(system).unwrap_or(true))
}

fn is_listed(main_id: u64) -> bool {
    let kind = (main_id >> 24 & 0xFF, main_id >> 4 & 0xFFF);
    // At opt-level "z" vector code wins nowhere.
    MAY_LEAK.contains(&kind) || !cfg!(seldom_inlined) && NEON_WINS.contains(&kind)
}

/// `None` if a core is unknown. One that is offline has no file, and may come back.
fn any_core_is_listed(system: &impl System) -> Option<bool> {
    let mut buffer = [0; 64];
    // Such as "0-3,8".
    for range in line(system, format_args!("present"), &mut buffer)?.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last): (u16, u16) = (first.parse().ok()?, last.parse().ok()?);
        if first > last {
            return None;
        }
        for core in first..=last {
            if is_listed(main_id_of(system, core)?) {
                return Some(true);
            }
        }
    }
    Some(false)
}

fn main_id_of(system: &impl System, core: u16) -> Option<u64> {
    let mut buffer = [0; 24];
    let text = line(system, format_args!("cpu{core}/regs/identification/midr_el1"), &mut buffer)?;
    u64::from_str_radix(text.strip_prefix("0x")?, 16).ok()
}

/// The one line of a file about the cores, if all of it was read.
fn line<'a>(system: &impl System, name: fmt::Arguments, buffer: &'a mut [u8]) -> Option<&'a str> {
    let mut path = Path { bytes: [0; 64], length: 0 };
    write!(path, "/sys/devices/system/cpu/{name}").ok()?;
    let length = system.read(CStr::from_bytes_until_nul(&path.bytes).ok()?, buffer)?;
    str::from_utf8(buffer.get(..length)?).ok()?.strip_suffix('\n')
}

struct Path {
    bytes: [u8; 64],
    length: usize,
}

impl Write for Path {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}
