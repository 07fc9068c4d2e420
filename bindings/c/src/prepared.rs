//! Public keys with a table in the caller's memory. A build for bare metal has no such tables.

use crate::arguments::{apart, bytes, exact, output};
use crate::descriptor::{Descriptor, Input};
use crate::state::{Content, Key, Tagged, Verifier, end, with_key};
use crate::status::{Status, status_of};
use core::mem::MaybeUninit;
use qdsa::for_bindings::{self, OwnedVerifier, Row};
use qdsa::{Curve, PublicKey, Signature};

/// A public key with a table for verifying. It holds no pointer and no secret, and needs no release.
#[repr(C, align(16))]
pub struct PreparedKey {
    opaque: [u8; 66048],
}

/// A public key with a table for agreeing. It holds no pointer and no secret, and needs no release.
#[repr(C, align(16))]
pub struct PreparedPeer {
    opaque: [u8; 66048],
}

/// The form of the signatures that `sign` makes. It has no context.
pub const QDSA_FORM_PLAIN: u32 = 1;
/// The form of those that `sign_with_context` makes.
pub const QDSA_FORM_CONTEXT: u32 = 2;
/// The form of those that `sign_sha256` makes. The message is the digest.
pub const QDSA_FORM_SHA256: u32 = 3;

/// The largest table, and slack: rows are aligned more strictly than `malloc` would align them.
type Room = [u8; 64 * 1024 + align_of::<Row>()];

#[repr(C)]
struct Prepared<C: Curve, const IS_PEER: bool> {
    public: PublicKey<C>,
    /// The bytes of the room before the table.
    start: usize,
    /// Zero if the key can have no table.
    rows: usize,
    room: Room,
}

impl<C: Curve, const IS_PEER: bool> Content for Prepared<C, IS_PEER> {
    const KIND: u32 = if IS_PEER { 0x7141_6500 } else { 0x7150_6500 };
}

impl<C: Curve, const IS_PEER: bool> Prepared<C, IS_PEER> {
    /// Builds it in place, since it is larger than some threads' stacks.
    fn write(place: &mut MaybeUninit<Self>, public: PublicKey<C>) {
        let place = place.as_mut_ptr();
        // SAFETY: the place is ours alone, and zeros are valid for every field but the key.
        let this = unsafe {
            place.write_bytes(0, 1);
            (&raw mut (*place).public).write(public);
            &mut *place
        };
        // SAFETY: any bytes are a row, and a row has no padding.
        let (before, rows, _) = unsafe { this.room.align_to_mut::<Row>() };
        this.start = before.len();
        this.rows = if IS_PEER {
            for_bindings::write_peer_table(&public, rows)
        } else {
            for_bindings::write_key_table(&public, rows)
        };
    }

    /// Empty if a copy has left the rows misaligned. The ladder then gives the same answers.
    fn table(&self) -> &[Row] {
        // SAFETY: any bytes are a row.
        let (before, rows, _) = unsafe { self.room.align_to::<Row>() };
        rows.get(..self.rows).filter(|_| before.len() == self.start).unwrap_or_default()
    }
}

type Outcome = Result<(), Status>;

/// What a curve does for the functions below. Each has the crate's contract.
pub struct Operations {
    prepare_key: unsafe fn(*mut PreparedKey, Input) -> Outcome,
    prepare_peer: unsafe fn(*mut PreparedPeer, Input) -> Outcome,
    verify: unsafe fn(*const PreparedKey, u32, &[u8], Input, Input) -> Outcome,
    finish: unsafe fn(*mut Verifier, *const PreparedKey) -> Outcome,
    agree: unsafe fn(*mut u8, usize, *const Key, *const PreparedPeer, Input) -> Outcome,
}

impl Operations {
    pub const fn of<C: Curve, const NUMBER: u32>() -> Self {
        Self {
            prepare_key: prepare::<C, NUMBER, false, PreparedKey>,
            prepare_peer: prepare::<C, NUMBER, true, PreparedPeer>,
            verify: verify::<C, NUMBER>,
            finish: finish::<C, NUMBER>,
            agree: agree::<C, NUMBER>,
        }
    }
}

unsafe fn prepare<C: Curve, const NUMBER: u32, const IS_PEER: bool, S>(
    storage: *mut S,
    public: Input,
) -> Outcome {
    // SAFETY: the crate's contract. The key is not in the storage, and `write` initialises that.
    unsafe {
        apart(storage, 1, &[public])?;
        let public = PublicKey::from_bytes(exact(public.0, public.1, C::PUBLIC_KEY_LEN)?)?;
        Tagged::<Prepared<C, IS_PEER>, NUMBER>::emptied(storage)?.fill(|place| {
            Prepared::write(place, public);
            Ok(())
        })
    }
}

unsafe fn verify<C: Curve, const NUMBER: u32>(
    key: *const PreparedKey,
    form: u32,
    context: &[u8],
    message: Input,
    signature: Input,
) -> Outcome {
    // SAFETY: the crate's contract.
    unsafe {
        let key = Tagged::<Prepared<C, false>, NUMBER>::get(key)?;
        let (public, table) = (&key.public, key.table());
        let signature = Signature::from_bytes(exact(signature.0, signature.1, C::SIGNATURE_LEN)?)?;
        let (context, message) = match form {
            QDSA_FORM_PLAIN if context.is_empty() => (None, bytes(message.0, message.1)?),
            QDSA_FORM_CONTEXT => (Some(context), bytes(message.0, message.1)?),
            QDSA_FORM_SHA256 => {
                let digest = exact(message.0, message.1, 32)?;
                let context = Some(context);
                return Ok(for_bindings::verify::<C, [u8; 32]>(
                    public, table, context, digest, &signature,
                )?);
            }
            _ => return Err(Status::Form),
        };
        Ok(for_bindings::verify::<C, [u8]>(public, table, context, message, &signature)?)
    }
}

unsafe fn finish<C: Curve, const NUMBER: u32>(
    verifier: *mut Verifier,
    key: *const PreparedKey,
) -> Outcome {
    // SAFETY: the crate's contract, and the key is not in the verifier.
    unsafe {
        apart(verifier, 1, &[(key.cast(), size_of::<PreparedKey>())])?;
        let key = Tagged::<Prepared<C, false>, NUMBER>::get(key)?;
        Tagged::<OwnedVerifier<C>, NUMBER>::change(verifier, |verifier| {
            Ok(verifier.finish_by(&key.public, key.table())?)
        })
    }
}

unsafe fn agree<C: Curve, const NUMBER: u32>(
    derived: *mut u8,
    derived_len: usize,
    key: *const Key,
    peer: *const PreparedPeer,
    context: Input,
) -> Outcome {
    // SAFETY: the crate's contract. The output is apart from all that is read after it is begun.
    unsafe {
        let (out, context_bytes) =
            (output(derived, derived_len, derived_len)?, bytes(context.0, context.1)?);
        let prepared = Tagged::<Prepared<C, true>, NUMBER>::get(peer)?;
        apart(derived, derived_len, &[context, (peer.cast(), size_of::<PreparedPeer>())])?;
        with_key::<C, NUMBER>(key, |key| {
            key.agree(&prepared.public, prepared.table(), context_bytes, out.zeroed());
            Ok(())
        })
    }
}

/// Checks a public key and builds its table, for a key that will verify many signatures.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_prepare_key(
    prepared: *mut PreparedKey,
    curve: *const Descriptor,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        end(prepared);
        (Descriptor::get(curve)?.prepared.prepare_key)(prepared, (public_key, public_key_len))
    })
}

/// Checks a public key and builds its table, for a peer that you will agree with many times.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_prepare_peer(
    prepared: *mut PreparedPeer,
    curve: *const Descriptor,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        end(prepared);
        (Descriptor::get(curve)?.prepared.prepare_peer)(prepared, (public_key, public_key_len))
    })
}

/// Checks a signature of the given `QDSA_FORM_...`, with the verdict of the key without its table.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_prepared_verify(
    curve: *const Descriptor,
    key: *const PreparedKey,
    form: u32,
    context: *const u8,
    context_len: usize,
    message: *const u8,
    message_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        let (verify, context) =
            (Descriptor::get(curve)?.prepared.verify, bytes(context, context_len)?);
        verify(key, form, context, (message, message_len), (signature, signature_len))
    })
}

/// As the curve's `verify_finish`, for a verifier that was begun with this key's bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_prepared_verify_finish(
    verifier: *mut Verifier,
    curve: *const Descriptor,
    key: *const PreparedKey,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        let verdict = Descriptor::get(curve).and_then(|it| (it.prepared.finish)(verifier, key));
        end(verifier);
        verdict
    })
}

/// As the curve's `agree`, with the same result.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn qdsa_prepared_agree(
    derived: *mut u8,
    derived_len: usize,
    curve: *const Descriptor,
    key: *const Key,
    peer: *const PreparedPeer,
    context: *const u8,
    context_len: usize,
) -> Status {
    // SAFETY: the crate's contract.
    status_of(|| unsafe {
        let agree = Descriptor::get(curve)?.prepared.agree;
        agree(derived, derived_len, key, peer, (context, context_len))
    })
}
