/* Measures the stack that calls use, in a thread whose stack is painted, against what docs/c.md says. */
#define _DEFAULT_SOURCE
#include "harness.h"
#include <pthread.h>

enum { KIB = 1024, SIZE = 1024 * KIB, PAINT = 0x5A };
static uint8_t stack[SIZE] __attribute__((aligned(4096)));
static const uint8_t *top;

static const struct curve *c;
static qdsa_key key;
static qdsa_verifier verifier;
static qdsa_prepared_key prepared;
static qdsa_prepared_peer peer;
static bytes seed, text, public, signature, out;

static void *use_secrets(void *unused) {
    top = __builtin_frame_address(0);
    IS(OK, qdsa_x25519(ALL(out), ALL(seed), ALL(seed)));
    IS(OK, qdsa_key_from_x25519(&key, ALL(seed)));
    IS(OK, qdsa_key_derive(&key, *c->value, ALL(seed), ALL(text)));
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, c->public_key(ALL(public), &key));
    IS(OK, c->agree(ALL(out), &key, ALL(public), ALL(text)));
    IS(OK, c->sign_hedged_sha256(ALL(signature), &key, ALL(seed), ALL(text), ALL(seed)));
    IS(OK, c->sign_with_context(ALL(signature), &key, ALL(seed), ALL(text)));
    return unused;
}

static void *prepare(void *unused) {
    top = __builtin_frame_address(0);
    IS(OK, qdsa_prepare_key(&prepared, *c->value, ALL(public)));
    IS(OK, qdsa_prepare_peer(&peer, *c->value, ALL(public)));
    return unused;
}

static void *use_the_rest(void *unused) {
    top = __builtin_frame_address(0);
    IS(OK, c->verify_with_context(ALL(public), ALL(seed), ALL(text), ALL(signature)));
    IS(OK, c->verify_begin_with_context(&verifier, ALL(public), ALL(seed), ALL(signature)));
    IS(OK, c->verify_update(&verifier, ALL(text)));
    IS(OK, c->verify_finish(&verifier));
    IS(OK, qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_CONTEXT, ALL(seed), ALL(text), ALL(signature)));
    IS(OK, qdsa_prepared_agree(ALL(out), *c->value, &key, &peer, ALL(text)));
    return unused;
}

static size_t depth(void *(*work)(void *)) {
    pthread_attr_t attributes;
    pthread_t thread;
    const uint8_t *lowest = memset(stack, PAINT, SIZE);
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, SIZE));
    CHECK(!pthread_create(&thread, &attributes, work, NULL) && !pthread_join(thread, NULL));
    while (*lowest == PAINT) lowest++;
    return (size_t)(top - lowest);
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

int main(void) {
    size_t preparing = 0, others = 0;
    for (c = curves; c < curves + CURVES; c++) {
        seed = fresh(32), out = fresh(32), text = fresh(3000);
        public = fresh(c->key_len), signature = fresh(c->signature_len);
        others = larger(others, depth(use_secrets));
        preparing = larger(preparing, depth(prepare));
        others = larger(others, depth(use_the_rest));
        free_all();
    }
    printf("stack: %zu bytes to prepare, %zu for any other call\n", preparing, others);
    CHECK(larger(preparing, others) <= 48 * KIB);
    return 0;
}
