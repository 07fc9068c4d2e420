/* No call leaves a secret on the dead stack or in a register, even if signals come meanwhile. */
#define _DEFAULT_SOURCE
#include "harness.h"
#include <signal.h>
#include <sys/time.h>

enum { DEPTH = 96 * 1024, GAP = 16 * 1024, LONG = 3000 };

/* Every secret word, inverted so that the search itself holds none. */
static uint64_t inverted[256];
static size_t word_count;
/* Whether any of them has these low 16 bits. */
static uint8_t is_suspect[1 << 16];

/* Byte by byte, so that no register ever holds a secret word. */
static uint64_t inverted_word(const volatile uint8_t *at) {
    uint64_t word = 0;
    for (int i = 0; i < 8; i++) word = word << 8 | (uint8_t)~at[i];
    return word;
}

static void add_secret(const uint8_t *secret, size_t length) {
    for (size_t at = 0; at + 8 <= length; at += 8) {
        CHECK(word_count < sizeof inverted / sizeof *inverted);
        inverted[word_count] = inverted_word(secret + at);
        is_suspect[(uint16_t)inverted[word_count++]] = 1;
    }
}

/* Whether the stack below the caller holds a secret. It leaves that stack blank. */
__attribute__((noinline)) static int is_on_stack(void) {
    volatile uint8_t stack[DEPTH];
    uint64_t word = 0;
    int found = 0;
    __asm__ volatile("" : : "r"(stack) : "memory");
    for (size_t at = 0; at < DEPTH; at++) {
        word = word << 8 | (uint8_t)~stack[at];
        stack[at] = 0;
        if (!is_suspect[(uint16_t)word]) continue;
        for (size_t i = 0; i < word_count; i++) found |= word == inverted[i];
    }
    return found;
}

static qdsa_key key, scratch;
static qdsa_prepared_peer prepared;
static bytes seed, text, peer, out;

static qdsa_status operate(const struct curve *c, int operation) {
    bytes signature = {out.at, c->signature_len}, small = {text.at, 32}, result = {out.at, 32};
    switch (operation) {
    case 0: return c->key_from_seed(&key, ALL(seed));
    case 1: return c->public_key(out.at, c->key_len, &key);
    case 2: return c->sign(ALL(signature), &key, ALL(small));
    case 3: return c->sign(ALL(signature), &key, ALL(text));
    case 4: return c->sign_hedged(ALL(signature), &key, ALL(seed), ALL(small));
    case 5: return c->sign_with_context(ALL(signature), &key, ALL(small), ALL(small));
    case 6: return c->sign_hedged_with_context(ALL(signature), &key, ALL(seed), ALL(text), ALL(text));
    case 7: return c->sign_sha256(ALL(signature), &key, ALL(small), ALL(small));
    case 8: return c->sign_hedged_sha256(ALL(signature), &key, ALL(seed), ALL(small), ALL(small));
    case 9: return c->agree(ALL(result), &key, peer.at, c->key_len, ALL(small));
    case 10: return qdsa_x25519_public_key(ALL(result), ALL(seed));
    case 11: return qdsa_x25519(ALL(result), ALL(seed), ALL(small));
    case 12: return qdsa_key_derive(&scratch, *c->value, ALL(seed), ALL(small));
    case 13: return qdsa_key_from_x25519(&scratch, ALL(seed));
    case 14: return qdsa_prepared_agree(ALL(result), *c->value, &key, &prepared, ALL(small));
    default: {
        /* The planted leak: one word in a register, and nowhere else. */
        double word;
        memcpy(&word, seed.at, sizeof word);
#if defined(__x86_64__)
        __asm__ volatile("movq %0, %%xmm9" : : "x"(word) : "xmm9");
#else
        volatile double spilt = word;
        (void)spilt;
#endif
        return QDSA_STATUS_OK;
    }
    }
}
enum { OPERATIONS = 15, PLANTED = OPERATIONS };

/* The signal that follows writes the registers into the gap, and so hides nothing below it. */
__attribute__((noinline)) static qdsa_status below_a_gap(const struct curve *c, int operation) {
    volatile uint8_t gap[GAP];
    __asm__ volatile("" : : "r"(gap) : "memory");
    qdsa_status status = operate(c, operation);
    __asm__ volatile("" : : "r"(gap) : "memory");
    return status;
}

static int leaks(const struct curve *c, int operation) {
    is_on_stack();
    IS(OK, below_a_gap(c, operation));
    raise(SIGALRM);
    return is_on_stack();
}

static void ignore(int signal) { (void)signal; }

static void tick_every(long microseconds) {
    struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    CHECK(!setitimer(ITIMER_REAL, &timer, NULL));
}

/* Adds the words of the key that matter to signing and are not public. */
static void learn_key(const struct curve *c) {
    static uint8_t signature[80];
    const uint8_t *const stored = (uint8_t *)&key;
    const size_t before = word_count;
    IS(OK, c->public_key(out.at, c->key_len, &key));
    for (size_t at = 8; at < sizeof key; at += 8) {
        /* A word counts if signing checks it, so padding and the parsed public key do not. */
        ((uint8_t *)&key)[at] ^= 1;
        int is_checked = c->sign(signature, c->signature_len, &key, text.at, 0) != QDSA_STATUS_OK;
        ((uint8_t *)&key)[at] ^= 1;
        int is_public = 0, zeros = 0;
        for (size_t i = 0; i + 4 <= c->key_len; i++)
            is_public |= (uint32_t)(inverted_word(out.at + i) >> 32) == inverted_word(stored + at) >> 32;
        for (size_t i = 0; i < 8; i++) zeros += !stored[at + i];
        if (is_checked && !is_public && zeros < 3) add_secret(stored + at, 8);
    }
    CHECK(word_count >= before + 3 * 4);
}

/* The secrets are the seed, each key that is made from it, and the key that is agreed. */
static void learn_secrets(const struct curve *c) {
    word_count = 0;
    add_secret(ALL(seed));
    IS(OK, c->key_from_seed(&scratch, text.at, 32));
    IS(OK, c->public_key(peer.at, c->key_len, &scratch));
    IS(OK, qdsa_prepare_peer(&prepared, *c->value, peer.at, c->key_len));
    IS(OK, qdsa_key_from_x25519(&key, ALL(seed)));
    learn_key(curve_named("curve25519"));
    IS(OK, qdsa_key_derive(&key, *c->value, ALL(seed), text.at, 32));
    learn_key(c);
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    learn_key(c);
    IS(OK, operate(c, 9));
    add_secret(out.at, 32);
}

int main(void) {
    seed = unhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
    text = fresh(LONG), peer = fresh(40), out = fresh(80);
    CHECK(signal(SIGALRM, ignore) != SIG_ERR);
    for (size_t i = 0; i < CURVES; i++) {
        learn_secrets(&curves[i]);
        for (int operation = 0; operation < OPERATIONS; operation++) {
            CHECK(!leaks(&curves[i], operation));
            tick_every(29);
            for (int round = 0; round < 20; round++) CHECK(!leaks(&curves[i], operation));
            tick_every(0);
        }
    }
    CHECK(leaks(curves, PLANTED));
    free_all();
    puts("wiping: no call left a secret");
    return 0;
}
