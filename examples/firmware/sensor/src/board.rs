//! What a board's drivers would give. Here the emulator's host stands in, through semihosting.

use clatter::rand_core::{self, CryptoRng, RngCore};
use core::ffi::CStr;
use cortex_m_semihosting::{debug, nr::open, syscall};

pub struct File(usize);

impl File {
    fn open(name: &CStr, mode: usize) -> Option<Self> {
        // SAFETY: the host reads the name, which is a C string of that length.
        let handle = unsafe { syscall!(OPEN, name.as_ptr(), mode, name.count_bytes()) };
        (handle != usize::MAX).then_some(Self(handle))
    }

    pub fn read(&self, bytes: &mut [u8]) -> Option<()> {
        // SAFETY: the host writes at most the one byte.
        bytes
            .iter_mut()
            .all(|byte| unsafe { syscall!(READ, self.0, &raw mut *byte, 1) } == 0)
            .then_some(())
    }

    fn write(&self, bytes: &[u8]) -> Option<()> {
        // SAFETY: the host reads the one byte.
        bytes
            .iter()
            .all(|byte| unsafe { syscall!(WRITE, self.0, &raw const *byte, 1) } == 0)
            .then_some(())
    }
}

/// The page of flash that the factory wrote: the device's secret, and then the host's public key.
pub fn key_page() -> Option<File> {
    File::open(c"keys", open::R_BINARY)
}

/// A serial line, on which each message follows a byte with its length.
pub struct Link {
    input: File,
    output: File,
}

impl Link {
    pub fn open() -> Option<Self> {
        Some(Self {
            input: File::open(c":tt", open::R)?,
            output: File::open(c":tt", open::W_TRUNC)?,
        })
    }

    pub fn send(&self, message: &[u8]) -> Option<()> {
        self.output.write(&[message.len().try_into().ok()?])?;
        self.output.write(message)
    }

    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let mut length = [0];
        self.input.read(&mut length)?;
        let message = buffer.get_mut(..length[0].into())?;
        self.input.read(message)?;
        Some(message)
    }
}

/// The chip's random generator. Forward secrecy rests on it.
#[derive(Clone, Default)]
pub struct Generator;

impl RngCore for Generator {
    fn next_u32(&mut self) -> u32 {
        rand_core::impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        rand_core::impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        if File::open(c"/dev/urandom", open::R_BINARY).and_then(|file| file.read(bytes)).is_none() {
            stop(false);
        }
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoRng for Generator {}

pub fn reading() -> &'static [u8] {
    b"21.5 C"
}

pub fn stop(is_well: bool) -> ! {
    loop {
        debug::exit(if is_well { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
