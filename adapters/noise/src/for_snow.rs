//! Our Diffie-Hellman for `snow`.

use alloc::{boxed::Box, string::ToString, vec::Vec};
use qdsa::for_adapters::{agree, key, peer, private_bytes};
use qdsa::subtle::ConstantTimeEq;
use qdsa::zeroize::Zeroizing;
use qdsa::{Curve, Curve25519, Origin, PublicKey, SecretKey};
use snow::error::PatternProblem;
use snow::params::{CipherChoice, DHChoice, HashChoice, NoiseParams};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, Error};

/// A builder for `protocol`, with `key` as its static key. The protocol must have the
/// [name](crate::name) of the key's curve.
///
/// ```
/// use qdsa::KeyPair;
///
/// const PROTOCOL: &str = "Noise_XX_gaudryschost_ChaChaPoly_BLAKE2s";
/// let (alice, bob): (KeyPair, KeyPair) = (KeyPair::generate()?, KeyPair::generate()?);
/// let mut client = qdsa_noise::builder(PROTOCOL, &alice)?.build_initiator()?;
/// let mut server = qdsa_noise::builder(PROTOCOL, &bob)?.build_responder()?;
///
/// let mut wire = [0; 256];
/// while !server.is_handshake_finished() {
///     let (from, to) =
///         if client.is_my_turn() { (&mut client, &mut server) } else { (&mut server, &mut client) };
///     let length = from.write_message(&[], &mut wire)?;
///     to.read_message(&wire[..length], &mut [])?;
/// }
/// // XX tells each side the other's key. Whether to trust that key is for the application.
/// assert_eq!(server.get_remote_static(), Some(alice.public_key().as_bytes()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::Pattern`], for another curve's name or one that snow cannot parse.
pub fn builder<'a, C: Curve, O: Origin<C>>(
    protocol: &str,
    key: &'a SecretKey<C, O>,
) -> Result<Builder<'a>, Error> {
    let known = Some(Pair::of(key));
    Builder::with_resolver(parse::<C>(protocol)?, Box::new(Resolver { known }))
        .local_private_key(private_bytes(key))
}

/// snow parses only the curves that it knows. The name is hashed, so the true one goes in afterwards.
fn parse<C: Curve>(protocol: &str) -> Result<NoiseParams, Error> {
    let mut parts: Vec<&str> = protocol.split('_').collect();
    let curve = parts.get_mut(2).ok_or(PatternProblem::TooFewParameters)?;
    if core::mem::replace(curve, "25519") != crate::name::<C>() {
        return Err(PatternProblem::UnsupportedDhType.into());
    }
    let mut parameters: NoiseParams = parts.join("_").parse()?;
    parameters.name = protocol.to_string();
    Ok(parameters)
}

/// Our Diffie-Hellman on the curve `C`, and snow's own ciphers, hashes and generator.
///
/// It serves patterns with no static key, and programs that hold X25519 keys as bytes: in those,
/// replace `Builder::new(protocol.parse()?)` by `Resolver::<Curve25519>::builder(protocol)?`.
///
/// A peer's key of small order ends the handshake with [`Error::Dh`].
pub struct Resolver<C: Curve = Curve25519> {
    /// The static key, whose public half need not be derived again for each handshake.
    known: Option<Pair<C>>,
}

impl<C: Curve> Resolver<C> {
    /// A builder for `protocol` that has no key yet. On `25519` it takes X25519 private keys, as
    /// snow's own does, and on the other curves seeds.
    ///
    /// # Errors
    ///
    /// Those of [`builder`].
    pub fn builder<'a>(protocol: &str) -> Result<Builder<'a>, Error> {
        Ok(Builder::with_resolver(parse::<C>(protocol)?, Box::new(Self { known: None })))
    }
}

/// For `Builder::with_resolver`. Only standard `25519` has one, since snow parses no other name of ours.
impl Default for Resolver<Curve25519> {
    fn default() -> Self {
        Self { known: None }
    }
}

impl<C: Curve> CryptoResolver for Resolver<C> {
    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        let slot = || Box::new(Slot { pair: None, known: self.known.clone() }) as _;
        (*choice == DHChoice::Curve25519).then(slot)
    }

    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        DefaultResolver.resolve_rng()
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

#[derive(Clone)]
struct Pair<C: Curve> {
    /// On the heap, so that a move leaves no copy.
    private: Zeroizing<Vec<u8>>,
    public: PublicKey<C>,
}

impl<C: Curve> Pair<C> {
    fn of<O: Origin<C>>(key: &SecretKey<C, O>) -> Self {
        Self { private: private_bytes(key).to_vec().into(), public: *key.public_key() }
    }
}

/// A key pair as snow wants it: empty at first.
struct Slot<C: Curve> {
    pair: Option<Pair<C>>,
    known: Option<Pair<C>>,
}

impl<C: Curve> Dh for Slot<C> {
    fn name(&self) -> &'static str {
        crate::name::<C>()
    }

    fn pub_len(&self) -> usize {
        C::PUBLIC_KEY_LEN
    }

    fn priv_len(&self) -> usize {
        32
    }

    fn set(&mut self, private: &[u8]) {
        let known = self.known.take().filter(|known| known.private.ct_eq(private).into());
        self.pair = known.or_else(|| Some(Pair::of(&key::<C>(private.try_into().ok()?))));
    }

    fn generate(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        let mut private = Zeroizing::new([0; 32]);
        rng.try_fill_bytes(&mut *private)?;
        self.pair = Some(Pair::of(&key::<C>(&private)));
        Ok(())
    }

    fn pubkey(&self) -> &[u8] {
        self.pair.as_ref().map_or(&[], |pair| pair.public.as_bytes())
    }

    fn privkey(&self) -> &[u8] {
        self.pair.as_ref().map_or(&[], |pair| &pair.private)
    }

    fn dh(&self, public: &[u8], out: &mut [u8]) -> Result<(), Error> {
        // Both buffers have snow's greatest key length: only their starts count.
        let public = public.get(..C::PUBLIC_KEY_LEN).and_then(|public| peer::<C>(public).ok());
        let shared =
            agree(self.privkey().first_chunk().ok_or(Error::Dh)?, &public.ok_or(Error::Dh)?);
        // Noise hashes the raw secret by itself.
        out.get_mut(..C::PUBLIC_KEY_LEN).ok_or(Error::Dh)?.copy_from_slice(shared.as_bytes());
        Ok(())
    }
}
