/* Two Rust libraries in one program. Both work, and each catches its own panics. */
#include <qdsa.h>
#include <stdbool.h>
#include <string.h>

bool other_catches(void);

/* No input makes the library panic, so this damages a struct: one of its first words counts rows. */
static bool ours_catches(const qdsa_key *key) {
    static qdsa_prepared_peer peer;
    uint8_t public_key[32], derived[32];
    if (qdsa_gaudry_schost_public_key(public_key, 32, key)) return false;
    if (qdsa_prepare_peer(&peer, qdsa_gaudry_schost, public_key, 32)) return false;
    int faults = 0;
    for (size_t at = 0; at < 512; at += sizeof(size_t)) {
        size_t word, less;
        memcpy(&word, peer.opaque + at, sizeof word);
        less = word - 1;
        memcpy(peer.opaque + at, &less, sizeof less);
        faults += qdsa_prepared_agree(derived, 32, qdsa_gaudry_schost, key, &peer, NULL, 0) ==
                  QDSA_STATUS_INTERNAL;
        memcpy(peer.opaque + at, &word, sizeof word);
    }
    return faults > 0;
}

int main(void) {
    uint8_t seed[32] = {1};
    qdsa_key key;
    if (qdsa_gaudry_schost_key_from_seed(&key, seed, sizeof seed)) return 1;
    /* Twice, since a panic that is still counted would make the next one fatal. */
    return !(other_catches() && ours_catches(&key) && ours_catches(&key) && other_catches());
}
