//! Secret keys under a password: Argon2id (RFC 9106), then ChaCha20-Poly1305 (RFC 8439).

use super::header::{PROTECTED_HEAD_LEN, PROTECTED_TAIL_LEN};
use super::item::{self, Contents, Stored};
use super::{Header, Kind};
use crate::bytes::{self, Hex};
use crate::{Error, Malformed, guard, shake};
#[cfg(doc)]
use crate::{KeyPair, any, x25519::StaticSecret};
use alloc::{string::String, vec::Vec};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit, Nonce};
use core::{fmt, str::FromStr};
use rand_core::TryCryptoRng;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

const VERSION: u8 = 1;
/// What the second byte can say that the secret is.
const SECRET_KINDS: [Kind; 2] = [Kind::SecretKey, Kind::X25519SecretKey];
const CHECKSUM_LEN: usize = 4;

/// Memory in KiB, passes and lanes: RFC 9106's second recommendation.
const COSTS: [u32; 3] = [64 << 10, 3, 4];
/// The most that a file may ask for.
const MAX_COSTS: [u32; 3] = [1 << 20, 16, 16];
/// The most memory times passes: a few seconds' work.
const MAX_WORK: u32 = 4 << 20;
/// The longest password that is normalised. That takes memory, for want of which it would abort.
const MAX_RESPELT_LEN: usize = 64 << 10;

/// A secret key under a password, with the feature `password`.
///
/// `Display` writes its line, and `FromStr` reads it. Locking or unlocking takes 64 MiB and a
/// fifth of a second or so. The public key is readable without the password.
///
/// ```
/// use qdsa::{KeyPair, file::ProtectedKey};
///
/// let key: KeyPair = KeyPair::generate()?;
/// let line = key.protect(b"correct horse")?.to_string();
///
/// let protected = ProtectedKey::from_file_bytes(line.as_bytes())?;
/// assert_eq!(protected.unlock::<KeyPair>(b"correct horse")?, key);
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone)]
pub struct ProtectedKey(Stored);

impl ProtectedKey {
    /// Parses and checks the contents of a [key file](crate::file). It hashes no password.
    ///
    /// # Errors
    ///
    /// Those of [`identify`](super::identify), or [`Error::WrongKind`].
    /// [`Malformed::Costs`] is for a file that asks for over 1 GiB or some seconds' work.
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    fn from_contents(contents: &(impl Contents + ?Sized)) -> Result<Self, Error> {
        let key = Self(item::load(contents, Kind::ProtectedKey, None)?);
        key.secret_kind()?;
        key.costs()?;
        let is_intact = key.0.as_ref().ends_with(&key.checksum());
        if is_intact { Ok(key) } else { Err(Malformed::Checksum.into()) }
    }

    /// The curve, and whether a [`KeyPair`] or an X25519 [`StaticSecret`] is inside.
    pub fn header(&self) -> Header {
        Header { kind: self.secret_kind().unwrap_or(Kind::SecretKey), ..self.0.header }
    }

    /// The public key, as a [`PublicKey`](crate::PublicKey) or an [`any::PublicKey`].
    ///
    /// Only [`unlock`](Self::unlock) shows that it belongs to the secret.
    ///
    /// # Errors
    ///
    /// Those of [`PublicKey::from_file_bytes`](crate::PublicKey::from_file_bytes).
    pub fn public_key<P: FromStr<Err = Error>>(&self) -> Result<P, Error> {
        self.0.public_key()
    }

    /// The **secret** key, as a [`KeyPair`], a [`StaticSecret`] or an [`any::KeyPair`].
    ///
    /// Systems differ in how they spell a letter such as é, so a password in UTF-8, of up to
    /// 64 KiB, is tried composed (NFC), as given, and decomposed (NFD), where those differ.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassword`], [`Error::OutOfMemory`], or those of [`KeyPair::from_file_bytes`].
    pub fn unlock<K: FromStr<Err = Error>>(&self, password: &[u8]) -> Result<K, Error> {
        let Header { kind, curve } = self.header();
        let open = || {
            let secret = self.open(password)?;
            let (label, secret, public) = (kind.label(), Hex(&*secret), Hex(self.0.public_part()));
            Ok(super::to_secret_string(&format_args!("{label} {curve} {secret} {public}")))
        };
        guard::fallible(|| guard::batch(open))?.parse()
    }

    fn open(&self, password: &[u8]) -> Result<Zeroizing<[u8; 32]>, Error> {
        let ((_, tail), curve) = (self.halves(), self.0.header.curve.as_bytes());
        let tag = bytes::prefix::<[u8; 16]>(&tail[32..]).into();
        let respelt = [composed(password), decomposed(password)];
        let spellings =
            [spelling(&respelt[0], password), password, spelling(&respelt[1], password)];
        for (index, spelling) in spellings.iter().enumerate() {
            if spellings[..index].contains(spelling) {
                continue;
            }
            let mut secret = Zeroizing::new(bytes::prefix::<[u8; 32]>(tail));
            let (cipher, buffer) = (self.cipher(spelling)?, secret.as_mut_slice().into());
            if cipher.decrypt_inout_detached(&Nonce::default(), curve, buffer, &tag).is_ok() {
                return Ok(secret);
            }
        }
        Err(Error::WrongPassword)
    }

    pub(super) fn lock<R: TryCryptoRng + ?Sized>(
        Header { kind, curve }: Header,
        [secret, public]: [&[u8]; 2],
        rng: &mut R,
        password: &[u8],
    ) -> Result<Self, Error> {
        if password.is_empty() {
            return Err(Error::EmptyPassword);
        }
        let mut salt = [0; 16];
        rng.try_fill_bytes(&mut salt).map_err(|_| Error::Randomness)?;
        let start = [VERSION, u8::from(kind == SECRET_KINDS[1])];
        let costs = COSTS.map(u32::to_be_bytes);
        let head = [&start, costs.as_flattened(), &salt, public];
        let mut key = Self(Stored::new(Header { kind: Kind::ProtectedKey, curve }));
        bytes::copy(key.0.as_mut(), &head.concat());
        // Argon2 keeps blocks of 1 KiB on the stack, and so goes deeper than a ladder does.
        guard::fallible(|| {
            guard::batch(|| key.seal(secret, spelling(&composed(password), password)))
        })?;
        Ok(key)
    }

    /// Fills in what follows the public key.
    fn seal(&mut self, secret: &[u8], password: &[u8]) -> Result<(), Error> {
        let (cipher, curve) = (self.cipher(password)?, self.0.header.curve);
        let start = self.halves().0.len();
        let (sealed, rest) = self.0.as_mut()[start..].split_at_mut(secret.len());
        sealed.copy_from_slice(secret);
        // This fails only for a message of 256 GiB.
        let tag = cipher.encrypt_inout_detached(&Nonce::default(), curve.as_bytes(), sealed.into());
        bytes::copy(rest, &tag.map_err(|_| Malformed::TooLarge)?);
        let checksum = self.checksum();
        bytes::copy(&mut self.0.as_mut()[start + PROTECTED_TAIL_LEN - CHECKSUM_LEN..], &checksum);
        Ok(())
    }

    /// The bytes up to the public key's end, and the rest.
    fn halves(&self) -> (&[u8], &[u8]) {
        self.0.as_ref().split_at(PROTECTED_HEAD_LEN + self.0.public_part().len())
    }

    fn secret_kind(&self) -> Result<Kind, Error> {
        let [VERSION, kind, ..] = self.0.as_ref() else { return Err(Malformed::Version.into()) };
        SECRET_KINDS.get(usize::from(*kind)).copied().ok_or(Malformed::Version.into())
    }

    fn costs(&self) -> Result<Params, Error> {
        let costs @ [memory, passes, lanes] =
            [2, 6, 10].map(|at| u32::from_be_bytes(bytes::prefix(&self.0.as_ref()[at..])));
        let is_bearable = costs.iter().zip(MAX_COSTS).all(|(&cost, most)| cost <= most)
            && memory * passes <= MAX_WORK;
        let params = is_bearable.then(|| Params::new(memory, passes, lanes, None).ok());
        params.flatten().ok_or(Malformed::Costs.into())
    }

    /// Tells damage from a wrong password, and guards the public key against accidents.
    fn checksum(&self) -> [u8; CHECKSUM_LEN] {
        let (stored, curve) = (self.0.as_ref(), self.0.header.curve.as_bytes());
        let (checked, mut checksum) = (&stored[..stored.len() - CHECKSUM_LEN], [0; CHECKSUM_LEN]);
        shake::hash(&[b"qDSA protected key\0", curve, &[0], checked], &mut checksum);
        checksum
    }

    /// Argon2's salt includes the public key, so even with a bad generator no cipher key ever
    /// meets two secrets, and the nonce can be zero.
    fn cipher(&self, password: &[u8]) -> Result<ChaCha20Poly1305, Error> {
        let costs = self.costs()?;
        let mut memory = Zeroizing::new(Vec::new());
        memory.try_reserve_exact(costs.block_count()).map_err(|_| Error::OutOfMemory)?;
        memory.resize(costs.block_count(), Block::new());
        let mut key = Zeroizing::new([0; 32]);
        // This fails only for a password of 4 GiB.
        Argon2::new(Algorithm::Argon2id, Version::V0x13, costs)
            .hash_password_into_with_memory(password, self.halves().0, &mut *key, &mut memory[..])
            .map_err(|_| Malformed::TooLarge)?;
        Ok(ChaCha20Poly1305::new((&*key).into()))
    }
}

/// A password in a Unicode normal form, or nothing if it is to be taken as it is.
type Respelt = Option<Zeroizing<String>>;

fn spelling<'a>(respelt: &'a Respelt, password: &'a [u8]) -> &'a [u8] {
    respelt.as_ref().map_or(password, |text| text.as_bytes())
}

fn composed(password: &[u8]) -> Respelt {
    respelt(password, |text| text.nfc())
}

fn decomposed(password: &[u8]) -> Respelt {
    respelt(password, |text| text.nfd())
}

/// ASCII has one form, and so meets no table.
fn respelt<'a, I: Iterator<Item = char>>(password: &'a [u8], form: fn(&'a str) -> I) -> Respelt {
    if password.len() > MAX_RESPELT_LEN || password.is_ascii() {
        return None;
    }
    let text = str::from_utf8(password).ok()?;
    // A string that grew would leave a copy behind.
    let mut spelling = String::with_capacity(form(text).map(char::len_utf8).sum());
    form(text).for_each(|character| spelling.push(character));
    Some(spelling.into())
}

/// The one-line [text form](crate::file).
impl fmt::Display for ProtectedKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Header { kind, curve } = self.0.header;
        write!(formatter, "{} {curve} {}", kind.label(), Hex(self.0.as_ref()))
    }
}

impl FromStr for ProtectedKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_contents(text)
    }
}

/// Shows nothing that a password could be guessed against.
impl fmt::Debug for ProtectedKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (curve, public) = (self.0.header.curve, Hex(self.0.public_part()));
        write!(formatter, "ProtectedKey<{curve}>({public})")
    }
}
