#include "sha256.h"

/* The fractions of the square roots of the first 8 primes, and of the cube roots of 64. */
static const uint32_t start[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
};
static const uint32_t constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t word, int count) { return word >> count | word << (32 - count); }

void sha256_begin(sha256 *hash) {
    for (int i = 0; i < 8; i++) hash->state[i] = start[i];
}

void sha256_block(sha256 *hash, const uint8_t block[SHA256_BLOCK]) {
    /* The last 16 words of the schedule, and the working variables a to h. */
    uint32_t words[16], v[8];

    for (int i = 0; i < 8; i++) v[i] = hash->state[i];
    for (unsigned round = 0; round < 64; round++) {
        uint32_t *word = &words[round % 16];
        if (round < 16) {
            *word = 0;
            for (int i = 0; i < 4; i++) *word = *word << 8 | *block++;
        } else {
            uint32_t early = words[(round - 15) % 16], late = words[(round - 2) % 16];
            *word += (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) + words[(round - 7) % 16] +
                     (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
        }
        uint32_t a = v[0], e = v[4];
        uint32_t choice = (e & v[5]) | (~e & v[6]), majority = (a & v[1]) | (v[2] & (a | v[1]));
        uint32_t sum = v[7] + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice +
                       constants[round] + *word;
        for (int i = 7; i > 0; i--) v[i] = v[i - 1];
        v[4] += sum;
        v[0] = sum + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    }
    for (int i = 0; i < 8; i++) hash->state[i] += v[i];
}

void sha256_finish(sha256 *hash, uint8_t last[SHA256_BLOCK], uint32_t length,
                   uint8_t digest[SHA256_LEN]) {
    uint32_t used = length % SHA256_BLOCK;

    /* A one bit, and zeros until eight bytes of a block are left for the count of bits. */
    for (uint8_t padding = 0x80; padding || used != SHA256_BLOCK - 8; padding = 0) {
        last[used++] = padding;
        if (used == SHA256_BLOCK) {
            sha256_block(hash, last);
            used = 0;
        }
    }
    for (uint32_t i = SHA256_BLOCK, bits = 8 * length; i > used; bits >>= 8)
        last[--i] = (uint8_t)bits;
    sha256_block(hash, last);
    for (int i = 0; i < SHA256_LEN; i++)
        digest[i] = (uint8_t)(hash->state[i / 4] >> (24 - i % 4 * 8));
}
