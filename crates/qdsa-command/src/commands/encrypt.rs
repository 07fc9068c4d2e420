//! Encrypting and decrypting files in the age format, in pieces, whatever their size.

use crate::access::Access;
use crate::arguments::{Decrypt, Encrypt};
use crate::failure::{About, Failure, Result};
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::output::Output;
use crate::source::Source;
use qdsa::any::KeyPair;
use qdsa::{Error, LineFault, Malformed};
use qdsa_age::age::{DecryptError, Decryptor, Encryptor, armor::ArmoredReader};
use qdsa_age::{Identity, Recipient};
use std::cell::Cell;
use std::io::{self, BufReader, ErrorKind, Read, Write};

/// Each recipient adds up to three lines to the header. The `age` crate parses a header again for
/// each line that it reads, so one with no limit could take hours.
const MOST_RECIPIENTS: usize = 500;
const LONGEST_HEADER: Allowance = Allowance { bytes: 128 << 10, lines: 1_600 };
/// What one chunk of 64 KiB may take of the file. Else an endless line of armour would fill the memory.
const LONGEST_PIECE: Allowance = Allowance { bytes: 1 << 20, lines: usize::MAX };

pub fn encrypt(Encrypt { recipients, output, file }: &Encrypt) -> Result<()> {
    Source::check_distinct(recipients.iter().chain([file]))?;
    let mut keys = Vec::new();
    for source in recipients {
        keys.extend(KeyFile::read_or_inline(source)?.ring()?.into_iter().map(Recipient::from));
    }
    if keys.len() > MOST_RECIPIENTS {
        return Err(Failure::new("--to", format_args!("names over {MOST_RECIPIENTS} keys")));
    }
    let message = Message::open(file)?;
    let mut output = Output::open(output.as_deref(), Access::Everyone)?;
    let name = output.name();
    if output.is_terminal() {
        return Err(Failure::new(name, "is a terminal; give --output for an encrypted file"));
    }
    let encryptor = Encryptor::with_recipients(keys.iter().map(|key| key as _)).about("--to")?;
    let mut writer = encryptor.wrap_output(output.writer()?).about(&name)?;
    message.try_read("Encrypting", |piece| writer.write_all(piece).about(&name))?;
    writer.finish().and_then(|mut writer| writer.flush()).about(&name)?;
    output.write(&[])
}

pub fn decrypt(Decrypt { key, unlock, output, file }: &Decrypt) -> Result<()> {
    let password_file = unlock.password_file.as_ref();
    Source::check_distinct([key, file].into_iter().chain(password_file))?;
    let (key_file, mut message) = (KeyFile::read(key)?, Message::open(file)?);
    let mut output = Output::open(output.as_deref(), Access::Owner)?;
    let identities =
        Vec::from_iter(keys(&key_file, password_file)?.into_iter().map(Identity::from));

    let allowance = Cell::new(Some(LONGEST_HEADER));
    let for_piece = Cell::new(Some(LONGEST_PIECE));
    let input = Limited(message.with_progress("Decrypting"), &for_piece);
    let reader = BufReader::new(Limited(ArmoredReader::new(input), &allowance));
    let refuse =
        |error| refusal(file, &key_file, error, allowance.get().is_some_and(Allowance::is_spent));
    let decryptor = Decryptor::new_buffered(reader).map_err(refuse)?;
    if decryptor.is_scrypt() {
        let cause = "is under a password, and for no key; `age --decrypt` opens it";
        return Err(Failure::new(file, cause).rejection());
    }
    allowance.set(None);
    let mut plaintext = decryptor.decrypt(identities.iter().map(|key| key as _)).map_err(refuse)?;
    let (name, mut writer, mut piece) = (output.name(), output.writer()?, vec![0; 64 << 10]);
    loop {
        for_piece.set(Some(LONGEST_PIECE));
        match plaintext.read(&mut piece).map_err(|error| refuse(error.into()))? {
            0 => break writer.flush().about(&name)?,
            length => writer.write_all(&piece[..length]).about(&name)?,
        }
    }
    drop(writer);
    output.write(&[])
}

/// The file's key, or all those of an identity file of age's, which may have several.
fn keys(file: &KeyFile, password_file: Option<&Source>) -> Result<Vec<KeyPair>> {
    let second = KeyPair::from_file_bytes(&file.contents).err();
    if !matches!(second, Some(Error::Malformed(Malformed::Line { fault: LineFault::Second, .. }))) {
        return Ok(vec![file.secret_key(password_file)?]);
    }
    file.warn_if_exposed();
    let text = qdsa::file::to_text(&file.contents);
    let lines = text.split(['\n', '\r']).map(str::trim);
    let keys = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::parse);
    let cause =
        "has several keys, so it must have nothing but a secret key or a # comment on each line";
    keys.collect::<Result<_, _>>().map_err(|_| Failure::new(&file.name, cause))
}

fn refusal(file: &Source, key: &KeyFile, error: DecryptError, is_too_long: bool) -> Failure {
    let cause = match error {
        _ if is_too_long => {
            let Allowance { bytes, lines } = LONGEST_HEADER;
            format!("its header has over {lines} lines or {} KiB", bytes >> 10)
        }
        DecryptError::Io(error)
            if !matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
        {
            return Failure::new(file, error);
        }
        DecryptError::NoMatchingKeys => format!("it is not for the key {}", key.name),
        DecryptError::UnknownFormat => "it is in a later version of the age format".into(),
        DecryptError::InvalidHeader => "it is no age file, or its header is damaged".into(),
        _ => "it is cut or changed".into(),
    };
    Failure::new(file, format_args!("does not decrypt: {cause}")).rejection()
}

#[derive(Clone, Copy)]
struct Allowance {
    bytes: usize,
    lines: usize,
}

impl Allowance {
    fn is_spent(self) -> bool {
        self.bytes == 0 || self.lines == 0
    }
}

/// A reader that ends when its allowance is spent, unless that is lifted first.
struct Limited<'a, R>(R, &'a Cell<Option<Allowance>>);

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left) = self.1.get() else { return self.0.read(buffer) };
        // Any byte may end a line.
        let length = (&mut self.0).take(left.bytes.min(left.lines) as u64).read(buffer)?;
        let lines = buffer[..length].iter().filter(|&&byte| byte == b'\n').count();
        self.1.set(Some(Allowance { bytes: left.bytes - length, lines: left.lines - lines }));
        Ok(length)
    }
}
