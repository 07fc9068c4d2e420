/* A plug-in that holds the static library. */
#include <qdsa.h>

int plugin_run(void) {
    uint8_t seed[32] = {1}, public_key[32], signature[64];
    qdsa_key key;
    return qdsa_gaudry_schost_key_from_seed(&key, seed, 32) ||
           qdsa_gaudry_schost_public_key(public_key, 32, &key) ||
           qdsa_gaudry_schost_sign(signature, 64, &key, seed, 32) ||
           qdsa_gaudry_schost_verify(public_key, 32, seed, 32, signature, 64);
}
