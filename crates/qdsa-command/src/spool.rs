//! A copy of a message that cannot be read twice, encrypted under a key that is never stored.

use chacha20::ChaCha20Legacy;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use qdsa::{SysRng, rand_core::TryRng};
use std::io::{self, Read, Seek, Write};
use tempfile::SpooledTempFile;
use zeroize::Zeroizing;

/// It is kept in memory up to this size, and beyond it in a nameless temporary file.
const IN_MEMORY: usize = 4 << 20;

/// It needs no tag, since signing refuses a second reading that differs from the first.
pub struct Spool {
    file: SpooledTempFile,
    /// This form has a 64-bit counter, and so no limit of 256 GiB.
    cipher: ChaCha20Legacy,
    encrypted: Vec<u8>,
}

impl Spool {
    pub fn new() -> io::Result<Self> {
        let mut key = Zeroizing::new([0; 32]);
        SysRng.try_fill_bytes(&mut *key).map_err(|_| io::Error::other(qdsa::Error::Randomness))?;
        let cipher = ChaCha20Legacy::new((&*key).into(), &Default::default());
        Ok(Self { file: SpooledTempFile::new(IN_MEMORY), cipher, encrypted: Vec::new() })
    }

    pub fn append(&mut self, piece: &[u8]) -> io::Result<()> {
        self.encrypted.resize(piece.len(), 0);
        self.cipher.apply_keystream_b2b(piece, &mut self.encrypted);
        self.file.write_all(&self.encrypted)
    }

    /// Goes back to the start, for reading.
    pub fn rewind(&mut self) -> io::Result<()> {
        self.cipher.seek(0u64);
        self.file.rewind()
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.cipher.apply_keystream(&mut buffer[..length]);
        Ok(length)
    }
}
