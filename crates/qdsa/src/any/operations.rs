//! Each operation on a curve that is a value, as the typed one on that curve.

use super::key_pair::{Either, Key, Seeded};
use super::{Curve, PublicKey, Signature};
use crate::choice::{Operations, Signed, Verifier};
use crate::curve::{MAX_POINT_LEN, NonceKey};
use crate::shake::{Digest, Shake};
use crate::signing::binding::{Binding, PointBytes};
use crate::signing::typed::verify_some_vartime;
use crate::{CurveChoice, Error};
use kummer_core::table::Table;

impl CurveChoice for Curve {
    type PublicKey = PublicKey;
    type Signature = Signature;
}

impl Operations<PublicKey, Signature> for Curve {
    type Key = Key;
    type Point = [u8; MAX_POINT_LEN];

    #[inline]
    fn curve_name(self) -> &'static str {
        self.name()
    }

    #[inline]
    fn point_len(self) -> usize {
        self.public_key_len()
    }

    #[inline]
    fn curve_of(public: &PublicKey) -> Self {
        public.curve()
    }

    #[inline]
    fn public_key(key: &Key) -> &PublicKey {
        &key.public
    }

    #[inline]
    fn origin(key: &Key) -> &[u8; 32] {
        on_key!(*key.typed, key => &key.key.origin)
    }

    #[inline]
    fn nonce_key(key: &Key) -> &NonceKey {
        on_key!(*key.typed, key => &key.key.secret.nonce_key)
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn blank_signature() -> Signature {
        crate::GaudrySchost::blank_signature().into()
    }

    #[inline]
    fn sign(key: &Key, binding: Option<&Binding>, message: &[&[u8]]) -> Signature {
        on_curve!(key.public.curve(), C => C::sign(key.expanded(), binding, message).into())
    }

    #[inline]
    fn sign_chunk(
        key: &Key,
        binding: Option<&Binding>,
        messages: &[&[u8]],
        put: &mut dyn FnMut(usize, Signature),
    ) {
        on_curve!(key.public.curve(), C => {
            C::sign_chunk(key.expanded(), binding, messages, &mut |i, typed| put(i, typed.into()));
        });
    }

    #[inline]
    fn commit(key: &Key, nonce: &Digest) -> PointBytes {
        on_curve!(key.public.curve(), C => C::commit(key.expanded(), nonce))
    }

    #[inline]
    fn respond(key: &Key, nonce: &Digest, commitment: &[u8], challenge: &mut Shake) -> Signature {
        on_curve!(key.public.curve(), C => {
            C::respond(key.expanded(), nonce, commitment, challenge).into()
        })
    }

    #[inline]
    fn verify_vartime(
        Verifier { key, table, public }: Verifier<'_, PublicKey>,
        message: &[&[u8]],
        signature: &Signature,
    ) -> Result<(), Error> {
        on_curve!(key.curve(), C => {
            let by = Verifier { key: key.on_own_curve(), table, public };
            C::verify_vartime(by, message, signature.as_typed()?)
        })
    }

    #[inline]
    fn finish_verifying_vartime(
        key: &PublicKey,
        table: Table<'_>,
        challenge: &mut Shake,
        signature: &Signature,
    ) -> Result<(), Error> {
        on_curve!(key.curve(), C => {
            C::finish_verifying_vartime(key.on_own_curve(), table, challenge, signature.as_typed()?)
        })
    }

    /// The items may be on several curves. Those of each curve run together.
    #[inline]
    fn verify_batch_vartime<'a>(
        item: &dyn Fn(usize) -> Signed<'a, PublicKey, Signature>,
        verdicts: &mut [Result<(), Error>],
    ) {
        let mut is_present = [false; Curve::ALL.len()];
        for (index, verdict) in verdicts.iter_mut().enumerate() {
            let (by, _, signature) = item(index);
            is_present[by.key.curve() as usize] = true;
            *verdict = by.key.curve().expect(signature.curve()).and(Err(Error::SignatureMismatch));
        }
        for &curve in Curve::ALL.iter().filter(|&&curve| is_present[curve as usize]) {
            on_curve!(curve, C => {
                let typed = |index| {
                    let (Verifier { key, table, public }, message, signature) = item(index);
                    let by = Verifier { key: key.as_typed::<C>().ok()?, table, public };
                    Some((by, message, signature.as_typed().ok()?))
                };
                verify_some_vartime(&typed, verdicts);
            });
        }
    }
}
