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
use std::io::{self, ErrorKind, Read, Write};

/// Each recipient adds about 120 bytes to the header, which a reader must hold whole.
const MOST_RECIPIENTS: usize = 2_000;
const LONGEST_HEADER: u64 = 512 << 10;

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

    let allowance = Cell::new(LONGEST_HEADER);
    let reader = ArmoredReader::new(Limited(message.with_progress("Decrypting"), &allowance));
    let refuse = |error| refusal(file, &key_file, error, allowance.get() == 0);
    let decryptor = Decryptor::new_buffered(reader).map_err(refuse)?;
    if decryptor.is_scrypt() {
        let cause = "is under a password, and for no key; `age --decrypt` opens it";
        return Err(Failure::new(file, cause).rejection());
    }
    allowance.set(u64::MAX);
    let mut plaintext = decryptor.decrypt(identities.iter().map(|key| key as _)).map_err(refuse)?;
    let (name, mut writer, mut piece) = (output.name(), output.writer()?, vec![0; 64 << 10]);
    loop {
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
        _ if is_too_long => format!("its header is over {} KiB", LONGEST_HEADER >> 10),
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

/// A reader that ends when an allowance of bytes is spent, which can be raised meanwhile.
struct Limited<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&mut self.0).take(self.1.get()).read(buffer)?;
        self.1.set(self.1.get() - length as u64);
        Ok(length)
    }
}
