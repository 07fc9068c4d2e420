//! Reads the stack, the registers and the heap through `/proc/self/mem`, which needs no `unsafe`.

use signal_hook::{consts::SIGUSR1, flag, low_level};
use std::{fs::File, hint::black_box, os::unix::fs::FileExt, sync::Arc, sync::Once};

pub const PAINT: u8 = 0xA5;
const PAINTED: usize = 1 << 20;
const GAP: usize = 32 * 1024;

/// Allocates nothing, and so leaves a freed block as it is.
pub fn read_into(address: usize, bytes: &mut [u8]) -> bool {
    File::open("/proc/self/mem").unwrap().read_exact_at(bytes, address as u64).is_ok()
}

pub fn read(address: usize, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    assert!(read_into(address, &mut bytes));
    bytes
}

/// Has the kernel write every register to the stack, as any signal does.
pub fn spill_registers() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| _ = flag::register(SIGUSR1, Arc::default()).unwrap());
    low_level::raise(SIGUSR1).unwrap();
}

/// Paints the stack, and the small blocks that the allocator will hand out next. The tests' own
/// secrets would otherwise show in the padding of whatever is built there.
#[inline(never)]
fn paint() -> usize {
    for length in (24..1024).step_by(16) {
        black_box([(); 8].map(|()| vec![PAINT; length]));
    }
    black_box(&mut [PAINT; PAINTED]).as_ptr().addr()
}

/// The stack that `operation` left, deepest first, and then the registers. It runs below a gap, out
/// of the way of the reader and of the signal.
pub fn left_by(operation: &mut dyn FnMut()) -> Vec<u8> {
    #[inline(never)]
    fn below_a_gap(operation: &mut dyn FnMut()) -> usize {
        let mut gap = [PAINT; GAP];
        black_box(&mut gap);
        let bottom = paint();
        operation();
        black_box(&mut gap);
        bottom
    }
    #[inline(never)]
    fn then_a_signal(operation: &mut dyn FnMut()) -> usize {
        let bottom = below_a_gap(operation);
        spill_registers();
        bottom
    }
    #[inline(never)]
    fn below_the_reader(operation: &mut dyn FnMut()) -> usize {
        let mut gap = [PAINT; GAP];
        black_box(&mut gap);
        let bottom = then_a_signal(operation);
        black_box(&mut gap);
        bottom
    }
    spill_registers();
    read(below_the_reader(black_box(operation)), PAINTED + GAP)
}

/// What `make` gives, with nothing in its padding that the tests themselves left behind. They all
/// use the same seeds, and a thread may get the stack and the heap of one that has ended.
pub fn on_painted_stack<T>(make: impl FnOnce() -> T) -> Box<T> {
    #[inline(never)]
    fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
        Box::new(make())
    }
    paint();
    boxed(black_box(make))
}

/// The address and the length of a value or of a block on the heap.
pub type Place = (usize, usize);

pub fn place_of<T>(value: &T) -> Place {
    (std::ptr::from_ref(black_box(value)).addr(), size_of::<T>())
}

/// The small blocks of glibc's heap to which a place leads, in one step or two.
pub fn blocks_behind(place: Place) -> Vec<Place> {
    let block_at = |address: usize| {
        let mut header = [0; 8];
        (address.is_multiple_of(16) && read_into(address.checked_sub(8)?, &mut header))
            .then_some(())?;
        let length = usize::from_ne_bytes(header) & !7;
        (32..=1024).contains(&length).then(|| (address, length - 8))
    };
    let step = |(address, length): Place| -> Vec<Place> {
        let bytes = &mut [0; 1024][..length];
        assert!(read_into(address, bytes));
        bytes
            .as_chunks()
            .0
            .iter()
            .filter_map(|word| block_at(usize::from_ne_bytes(*word)))
            .collect()
    };
    let blocks = step(place).into_iter().flat_map(|block| [vec![block], step(block)].concat());
    // Up to 15 bytes at the end were not asked for, and hold what an earlier owner left.
    blocks.map(|(address, length)| (address, length - 15)).collect()
}
