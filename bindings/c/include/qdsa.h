/* Diffie-Hellman and qDSA signatures on Kummer varieties. See docs/c.md.
 *
 * Every function returns QDSA_STATUS_OK, which is zero, or an error, and then has written no bytes
 * of output. A pointer may be null only if its length is zero. If an output overlaps an input, the
 * call gives the right result or QDSA_STATUS_OVERLAP. If an input changes while it is being signed,
 * the call signs what it read or returns QDSA_STATUS_INPUT_CHANGED.
 *
 * A library for bare metal lacks the functions whose names begin with qdsa_prepare.
 *
 * Made by cbindgen: run scripts/bindings --write-header. */

#ifndef QDSA_H
#define QDSA_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER)
#define QDSA_ALIGNED(n) __declspec(align(n))
#define QDSA_MUST_USE
#else
#define QDSA_ALIGNED(n) __attribute__((aligned(n)))
#define QDSA_MUST_USE __attribute__((warn_unused_result))
#endif

#define QDSA_GAUDRY_SCHOST_PUBLIC_KEY_LEN 32

#define QDSA_GAUDRY_SCHOST_SIGNATURE_LEN 64

#define QDSA_CURVE25519_PUBLIC_KEY_LEN 32

#define QDSA_CURVE25519_SIGNATURE_LEN 64

#define QDSA_KL2519_PUBLIC_KEY_LEN 32

#define QDSA_KL2519_SIGNATURE_LEN 64

#define QDSA_KL25519_PUBLIC_KEY_LEN 32

#define QDSA_KL25519_SIGNATURE_LEN 64

#define QDSA_KL2663_PUBLIC_KEY_LEN 34

#define QDSA_KL2663_SIGNATURE_LEN 67

#define QDSA_BKL251_PUBLIC_KEY_LEN 32

#define QDSA_BKL251_SIGNATURE_LEN 64

#define QDSA_QCURVE1271_PUBLIC_KEY_LEN 32

#define QDSA_QCURVE1271_SIGNATURE_LEN 64

// The form of the signatures that `sign` makes. It has no context.
#define QDSA_FORM_PLAIN 1

// The form of those that `sign_with_context` makes.
#define QDSA_FORM_CONTEXT 2

// The form of those that `sign_sha256` makes. The message is the digest.
#define QDSA_FORM_SHA256 3

// Zero is the only success. The numbers never change.
enum qdsa_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  QDSA_STATUS_OK = 0,
  // A pointer is null, and not one to no bytes.
  QDSA_STATUS_NULL_POINTER = 1,
  // A length is not the one that the function takes.
  QDSA_STATUS_LENGTH = 2,
  // A public key, or a signature's R, is not the encoding of a point.
  QDSA_STATUS_ENCODING = 3,
  // The public key is one that no honest key pair has.
  QDSA_STATUS_WEAK_KEY = 4,
  // The signature's s is odd or out of range.
  QDSA_STATUS_NON_CANONICAL = 5,
  // The signature is not this key's on this message.
  QDSA_STATUS_BAD_SIGNATURE = 6,
  // A struct is misaligned, not set up, wiped, finished, or of another curve.
  QDSA_STATUS_STATE = 7,
  // A fault in the library.
  QDSA_STATUS_INTERNAL = 8,
  // The message changed while it was being signed, or the key is not as it was set up.
  QDSA_STATUS_INPUT_CHANGED = 9,
  // An output overlaps an input that the function would still have to read.
  QDSA_STATUS_OVERLAP = 10,
  // The form is no `QDSA_FORM_...`, or it is the plain one and the context is not empty.
  QDSA_STATUS_FORM = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum qdsa_status qdsa_status;
#else
typedef int32_t qdsa_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A curve. Its values are `qdsa_gaudry_schost`, `qdsa_curve25519` and the like.
typedef struct qdsa_curve qdsa_curve;

// A secret key on one curve. It holds no pointer, so it may be copied; `qdsa_wipe` each copy.
typedef struct QDSA_ALIGNED(16) qdsa_key {
  uint8_t opaque[384];
} qdsa_key;

// A verification under way. It holds no pointer and no secret, and needs no release.
typedef struct QDSA_ALIGNED(16) qdsa_verifier {
  uint8_t opaque[336];
} qdsa_verifier;

// A public key with a table for verifying. It holds no pointer and no secret, and needs no release.
typedef struct QDSA_ALIGNED(16) qdsa_prepared_key {
  uint8_t opaque[66048];
} qdsa_prepared_key;

// A public key with a table for agreeing. It holds no pointer and no secret, and needs no release.
typedef struct QDSA_ALIGNED(16) qdsa_prepared_peer {
  uint8_t opaque[66048];
} qdsa_prepared_peer;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The curve as a value.
extern const struct qdsa_curve *const qdsa_gaudry_schost;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_curve25519;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_kl2519;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_kl25519;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_kl2663;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_bkl251;

// The curve as a value.
extern const struct qdsa_curve *const qdsa_qcurve1271;

// X25519 of RFC 7748 on 32 bytes each. A product of all zeros is `QDSA_STATUS_WEAK_KEY`.
QDSA_MUST_USE qdsa_status qdsa_x25519(uint8_t *product, size_t product_len, const uint8_t *private_key, size_t private_key_len, const uint8_t *public_key, size_t public_key_len);

// The 32-byte X25519 public key of a 32-byte private key.
QDSA_MUST_USE qdsa_status qdsa_x25519_public_key(uint8_t *public_key, size_t public_key_len, const uint8_t *private_key, size_t private_key_len);

// Sets up `key` from a 32-byte X25519 private key, for the functions of `curve25519`. It signs and
// agrees under the public key that X25519 gives it.
QDSA_MUST_USE qdsa_status qdsa_key_from_x25519(struct qdsa_key *key, const uint8_t *private_key, size_t private_key_len);

// Overwrites a key, a seed or any other memory with zeros, in a way that no compiler removes.
qdsa_status qdsa_wipe(void *memory, size_t memory_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_gaudry_schost_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_curve25519_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_curve25519_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_curve25519_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_curve25519_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_curve25519_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2519_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_kl2519_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2519_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_kl2519_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_kl2519_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl25519_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_kl25519_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl25519_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_kl25519_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_kl25519_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2663_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_kl2663_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2663_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_kl2663_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_kl2663_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_bkl251_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_bkl251_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_bkl251_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_bkl251_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_bkl251_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up `key` from a secret, uniformly random seed of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_key_from_seed(struct qdsa_key *key, const uint8_t *seed, size_t seed_len);

// Writes the key's public key.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_public_key(uint8_t *public_key, size_t public_key_len, const struct qdsa_key *key);

// Signs a message. The same key and message always give the same signature.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *message, size_t message_len);

// Signs with 32 fresh random bytes mixed into the nonce, against fault attacks.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign_hedged(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *message, size_t message_len);

// Signs for the one purpose that `context` names.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign_hedged_with_context(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len);

// Signs a SHA-256 digest of 32 bytes, in a context.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Signs a SHA-256 digest in a context, hedged with 32 fresh random bytes.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_sign_hedged_sha256(uint8_t *signature, size_t signature_len, const struct qdsa_key *key, const uint8_t *random, size_t random_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len);

// Checks a signature on a message.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify(const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_with_context(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// Checks a signature on a SHA-256 digest of 32 bytes.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_sha256(const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *digest, size_t digest_len, const uint8_t *signature, size_t signature_len);

// Begins to verify a message in pieces. The key and the signature are copied.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_begin(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *signature, size_t signature_len);

// Begins to verify in pieces a signature that was made in a context.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_begin_with_context(struct qdsa_verifier *verifier, const uint8_t *public_key, size_t public_key_len, const uint8_t *context, size_t context_len, const uint8_t *signature, size_t signature_len);

// Takes the next piece. If this fails, so does the rest of the verification.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_update(struct qdsa_verifier *verifier, const uint8_t *piece, size_t piece_len);

// Checks the public key, and the signature on all the pieces. This ends the verifier.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_verify_finish(struct qdsa_verifier *verifier);

// Agrees with a peer, and fills `derived` with a key for `context`.
// Let the context name the application and hold both public keys.
QDSA_MUST_USE qdsa_status qdsa_qcurve1271_agree(uint8_t *derived, size_t derived_len, const struct qdsa_key *key, const uint8_t *peer, size_t peer_len, const uint8_t *context, size_t context_len);

// Sets up the key that a secret, uniformly random `master` of 32 bytes has for this curve and
// `label`. Keys for other curves or labels are unrelated.
QDSA_MUST_USE qdsa_status qdsa_key_derive(struct qdsa_key *key, const struct qdsa_curve *curve, const uint8_t *master, size_t master_len, const uint8_t *label, size_t label_len);

// Checks a public key and builds its table, for a key that will verify many signatures.
QDSA_MUST_USE qdsa_status qdsa_prepare_key(struct qdsa_prepared_key *prepared, const struct qdsa_curve *curve, const uint8_t *public_key, size_t public_key_len);

// Checks a public key and builds its table, for a peer that you will agree with many times.
QDSA_MUST_USE qdsa_status qdsa_prepare_peer(struct qdsa_prepared_peer *prepared, const struct qdsa_curve *curve, const uint8_t *public_key, size_t public_key_len);

// Checks a signature of the given `QDSA_FORM_...`, with the verdict of the key without its table.
QDSA_MUST_USE qdsa_status qdsa_prepared_verify(const struct qdsa_curve *curve, const struct qdsa_prepared_key *key, uint32_t form, const uint8_t *context, size_t context_len, const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len);

// As the curve's `verify_finish`, for a verifier that was begun with this key's bytes.
QDSA_MUST_USE qdsa_status qdsa_prepared_verify_finish(struct qdsa_verifier *verifier, const struct qdsa_curve *curve, const struct qdsa_prepared_key *key);

// As the curve's `agree`, with the same result.
QDSA_MUST_USE qdsa_status qdsa_prepared_agree(uint8_t *derived, size_t derived_len, const struct qdsa_curve *curve, const struct qdsa_key *key, const struct qdsa_prepared_peer *peer, const uint8_t *context, size_t context_len);

// The name of a status, such as "QDSA_STATUS_BAD_SIGNATURE". It is static, and never null.
const char *qdsa_status_name(int32_t status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* QDSA_H */
