// What the three programs here share. Each runs the probe on one kind of core, and knows which
// bits depend on a secret.
//
// The one argument is the probe. Each byte of the standard input is followed by the mask of its
// secret bits, and replies go to the standard output. An instruction that branches on a secret, or
// makes an address of one, has its own address written once to the standard error.

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { FLASH_SIZE = 4 << 20 };

typedef struct { uint32_t value, secret; } Word;
typedef struct { uint8_t value, secret; } Byte;

// The address of the instruction under way.
static uint32_t current;

static _Noreturn void fail(const char *fault) {
    fprintf(stderr, "%s at %#x\n", fault, current);
    exit(2);
}

// The value of a word that steers a branch or an address.
static uint32_t steering(Word word) {
    static bool reported[FLASH_SIZE];
    if (word.secret && !reported[current % FLASH_SIZE]) {
        reported[current % FLASH_SIZE] = true;
        fprintf(stderr, "%#x\n", current);
    }
    return word.value;
}

static Byte next_input(void) {
    Byte byte;
    if (fread(&byte, sizeof byte, 1, stdin) != 1) fail("the input ran out");
    return byte;
}

static Word public(uint32_t value) { return (Word){value, 0}; }
static inline Word not(Word a) { return (Word){~a.value, a.secret}; }
static inline Word xor(Word a, Word b) { return (Word){a.value ^ b.value, a.secret | b.secret}; }

// A public zero on either side makes a public zero.
static inline Word and(Word a, Word b) {
    const uint32_t possible = (a.value | a.secret) & (b.value | b.secret);
    return (Word){a.value & b.value, (a.secret | b.secret) & possible};
}

static inline Word or(Word a, Word b) { return not(and(not(a), not(b))); }
static inline Word bit(Word a, int index) { return (Word){a.value >> index & 1, a.secret >> index & 1}; }

// A carry takes a secret to every higher bit.
static inline uint32_t upwards(uint32_t secret) { return secret | -secret; }

static inline Word sum(Word a, Word b) { return (Word){a.value + b.value, upwards(a.secret | b.secret)}; }

static inline int32_t signed_bits(uint32_t value, int bits) {
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

static inline Word extended(Word a, int bits) {
    return (Word){signed_bits(a.value, bits), signed_bits(a.secret, bits)};
}
