/* SHA-256 (FIPS 180-4) of under 512 MiB, a block at a time. A chip's own engine can replace it. */
#ifndef SHA256_H
#define SHA256_H

#include <stdint.h>

enum { SHA256_BLOCK = 64, SHA256_LEN = 32 };

typedef struct {
    uint32_t state[8];
} sha256;

void sha256_begin(sha256 *hash);
void sha256_block(sha256 *hash, const uint8_t block[SHA256_BLOCK]);
/* `last` starts with what is left of a message of `length` bytes, and is overwritten. */
void sha256_finish(sha256 *hash, uint8_t last[SHA256_BLOCK], uint32_t length,
                   uint8_t digest[SHA256_LEN]);

#endif
