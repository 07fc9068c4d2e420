//! The choice of NEON, on made-up AArch64 systems.

#[path = "../../../crates/kummer-field/src/backend/aarch64/cores.rs"]
mod source;

use source::{System, wants_neon};
use std::collections::HashMap;
use std::ffi::CStr;

const A53: u64 = 0x410F_D034;
const A55: u64 = 0x412F_D050;
const A72: u64 = 0x410F_D083;
const A78: u64 = 0x411F_D411;
const N1: u64 = 0x414F_D0C1;
const BRAHMA_B53: u64 = 0x420F_1000;
const KRYO_SILVERS: [u64; 3] = [0x51AF_8014, 0x517F_803C, 0x51DF_805E];
const KRYO_GOLD: u64 = 0x516F_802D;

#[derive(Default)]
struct Linux {
    has_armv8_3: bool,
    main_id: Option<u64>,
    files: HashMap<String, String>,
}

fn id_file(core: usize) -> String {
    format!("cpu{core}/regs/identification/midr_el1")
}

impl Linux {
    /// The last core is the one that asks.
    fn with(cores: &[u64]) -> Self {
        let ids = cores.iter().enumerate().map(|(i, id)| (id_file(i), format!("{id:#018x}\n")));
        Self { main_id: cores.last().copied(), files: ids.collect(), ..Self::default() }
            .and_file("present", &format!("0-{}\n", cores.len() - 1))
    }

    fn and_file(mut self, name: &str, text: &str) -> Self {
        self.files.insert(name.into(), text.into());
        self
    }

    fn without(mut self, name: &str) -> Self {
        self.files.remove(name).unwrap();
        self
    }
}

impl System for Linux {
    fn has_armv8_3(&self) -> bool {
        self.has_armv8_3
    }

    fn main_id(&self) -> Option<u64> {
        self.main_id
    }

    fn read(&self, path: &CStr, buffer: &mut [u8]) -> Option<usize> {
        let name = path.to_str().unwrap().strip_prefix("/sys/devices/system/cpu/").unwrap();
        std::io::Read::read(&mut self.files.get(name)?.as_bytes(), buffer).ok()
    }
}

#[test]
fn a_core_that_may_leak_decides_wherever_it_is() {
    for little in [A53, A55, BRAHMA_B53].into_iter().chain(KRYO_SILVERS) {
        assert!(wants_neon(&Linux::with(&[little])), "{little:#x}");
        for (big, place) in [A72, A78, KRYO_GOLD].into_iter().zip([0, 5, 11]).chain([(A78, 10)]) {
            let mut cores = [big; 12];
            cores[place] = little;
            assert!(wants_neon(&Linux::with(&cores)), "{cores:x?}");
        }
    }
}

#[test]
fn other_systems_get_what_is_faster() {
    assert!(wants_neon(&Linux::with(&[N1; 4])));
    // The last is another maker's part with the A53's number.
    for cores in [&[A72; 4][..], &[A78; 300], &[A72, A78], &[0x480F_D034]] {
        assert!(!wants_neon(&Linux::with(cores)), "{cores:x?}");
        assert!(!wants_neon(&Linux { main_id: None, ..Linux::with(cores) }), "{cores:x?}");
    }
}

#[test]
fn armv8_3_rules_those_cores_out_with_no_file() {
    assert!(!wants_neon(&Linux { has_armv8_3: true, ..Linux::default() }));
}

#[test]
fn every_range_of_present_cores_is_read() {
    let system = |present| Linux::with(&[A72, A72, A53, A72, A72]).and_file("present", present);
    assert!(!wants_neon(&system("0\n")));
    assert!(!wants_neon(&system("0-1,3,4\n")));
    assert!(wants_neon(&system("0,2,4\n")));
    assert!(wants_neon(&system("0,1-2\n")));
}

#[test]
fn a_core_that_cannot_be_identified_may_leak() {
    let system = || Linux::with(&[A72; 4]);
    assert!(wants_neon(&system().without(&id_file(2))), "an offline core");
    assert!(wants_neon(&system().without("present")));
    let too_long = format!("{}0\n", "0,".repeat(100));
    for text in ["", "\n", "0-3", "3-0\n", "0-\n", "0-4\n", "0-99999\n", "all\n", &too_long] {
        assert!(wants_neon(&system().and_file("present", text)), "{text:?}");
    }
    for text in ["", "0x\n", "0x00000000410f", "410fd083\n", "0xg\n"] {
        assert!(wants_neon(&system().and_file(&id_file(1), text)), "{text:?}");
    }
}

#[test]
fn a_system_that_says_nothing_may_leak() {
    struct BareMetal;
    impl System for BareMetal {}
    assert!(wants_neon(&BareMetal));
}
