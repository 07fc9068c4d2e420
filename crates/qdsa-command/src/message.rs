//! Reading the file that is signed or encrypted, in pieces, whatever its size.

use crate::failure::{About, Failure, Result};
use crate::source::{Source, regular_file};
use crate::spool::Spool;
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom};

const PIECE: usize = 128 << 10;
const CACHE_LINE: usize = 64;
/// Anything shorter is done before a progress bar could be read.
const PROGRESS_AFTER: u64 = 4 << 20;

/// An open message.
pub struct Message<'a> {
    source: &'a Source,
    file: File,
    /// Where the message starts and how long it is, if the file can be read again.
    extent: Option<(u64, u64)>,
}

/// A message that has been read once.
pub struct Replay<'a> {
    message: Message<'a>,
    /// Its copy, unless the file can be read again.
    spool: Option<Spool>,
    length: u64,
}

impl<'a> Message<'a> {
    pub fn open(source: &'a Source) -> Result<Self> {
        let mut file = source.open()?;
        if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Err(Failure::new(source, std::io::Error::from(ErrorKind::IsADirectory)));
        }
        let extent = regular_file(&file).and_then(|metadata| {
            let start = file.stream_position().ok()?;
            Some((start, metadata.len().saturating_sub(start)))
        });
        Ok(Self { source, file, extent })
    }

    /// Gives every piece to `take`.
    pub fn read(mut self, activity: &str, take: &mut dyn FnMut(&[u8])) -> Result<()> {
        self.pass(activity, |piece| {
            take(piece);
            Ok(())
        })
        .map(drop)
    }

    /// [`read`](Self::read), for a `take` that may fail.
    #[cfg(feature = "age")]
    pub fn try_read(mut self, activity: &str, take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.pass(activity, take).map(drop)
    }

    /// The message as a reader, for a parser that asks for its pieces.
    #[cfg(feature = "age")]
    pub fn with_progress(&mut self, activity: &'a str) -> impl Read {
        struct Shown<'a>(&'a File, Progress<'a>, u64);

        impl Read for Shown<'_> {
            fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
                let length = self.0.read(buffer)?;
                self.2 += length as u64;
                self.1.show(self.2);
                Ok(length)
            }
        }
        Shown(&self.file, Progress::new(activity, self.extent.map(|(_, length)| length)), 0)
    }

    /// The message's SHA-256.
    pub fn digest(self, activity: &str) -> Result<[u8; 32]> {
        let mut hash = Sha256::new();
        self.read(activity, &mut |piece| hash.update(piece))?;
        Ok(hash.finalize().into())
    }

    /// Gives every piece to `take`, and keeps what cannot be read again.
    pub fn read_first(mut self, activity: &str, take: &mut dyn FnMut(&[u8])) -> Result<Replay<'a>> {
        let source = self.source;
        let mut spool = self.extent.is_none().then(Spool::new).transpose().about(source)?;
        let length = self.pass(activity, |piece| {
            take(piece);
            if let Some(spool) = &mut spool {
                spool.append(piece).map_err(|error| Failure::new(spool_name(source), error))?;
            }
            Ok(())
        })?;
        Ok(Replay { message: self, spool, length })
    }

    fn pass(&mut self, activity: &str, take: impl FnMut(&[u8]) -> Result<()>) -> Result<u64> {
        let length = self.extent.map(|(_, length)| length);
        pump(&mut self.file, self.source, Progress::new(activity, length), take)
    }
}

impl Replay<'_> {
    /// Gives every piece to `take` again.
    pub fn read(mut self, activity: &str, take: &mut dyn FnMut(&[u8])) -> Result<()> {
        let Message { source, file, extent } = &mut self.message;
        let Some(spool) = &mut self.spool else {
            file.seek(SeekFrom::Start(extent.unwrap_or_default().0)).about(source)?;
            return self.message.read(activity, take);
        };
        let name = spool_name(source);
        spool.rewind().about(&name)?;
        pump(spool, name, Progress::new(activity, Some(self.length)), |piece| {
            take(piece);
            Ok(())
        })
        .map(drop)
    }
}

fn spool_name(source: &Source) -> String {
    let folder = std::env::temp_dir();
    format!("the copy of {source} in {} (set TMPDIR to move it)", folder.display())
}

/// Reads to the end, and returns the number of bytes.
fn pump(
    reader: &mut impl Read,
    name: impl Display,
    mut progress: Progress,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<u64> {
    // The kernel can copy four times as fast to the start of a cache line, where no `Vec` need be.
    let mut room = vec![0; PIECE + CACHE_LINE];
    let start = room.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    let buffer = &mut room[start..][..PIECE];
    let mut done = 0;
    loop {
        match reader.read(buffer) {
            Ok(0) => return Ok(done),
            Ok(length) => {
                take(&buffer[..length])?;
                done += length as u64;
                progress.show(done);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Failure::new(name, error)),
        }
    }
}

/// A bar that is drawn only if standard error is a terminal, and is erased when dropped.
struct Progress<'a> {
    activity: &'a str,
    length: Option<u64>,
    bar: Option<ProgressBar>,
}

impl<'a> Progress<'a> {
    fn new(activity: &'a str, length: Option<u64>) -> Self {
        Self { activity, length, bar: None }
    }

    fn show(&mut self, done: u64) {
        if done < PROGRESS_AFTER {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.length {
                Some(length) => {
                    (ProgressBar::new(length), "{msg} {wide_bar} {bytes} of {total_bytes}")
                }
                None => (ProgressBar::no_length(), "{msg} {bytes}"),
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            bar.with_style(style).with_message(self.activity.to_owned())
        });
        bar.set_position(done);
    }
}
