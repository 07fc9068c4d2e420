/* usage: test VECTORS                               the known answers in that folder, and misuse
 *        test CURVE PUBLIC_KEY MESSAGE SIGNATURE    prints the status of verifying, given hex */
#include "harness.h"

static qdsa_prepared_key prepared;
static qdsa_prepared_peer prepared_peer;

/* The last word, which vectors.py adds, is the seed derived from this one for the message as label. */
static void signatures(const struct curve *c, char **words) {
    bytes seed = unhex(words[0]), public = unhex(words[1]), message = unhex(words[2]);
    bytes random = unhex(words[4]), derived = fresh(c->key_len), made = fresh(c->signature_len);
    qdsa_key key;
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, c->public_key(ALL(derived), &key));
    CHECK(same(derived, public));
    IS(OK, c->sign(ALL(made), &key, ALL(message)));
    CHECK(same(made, unhex(words[3])));
    IS(OK, c->sign_hedged(ALL(made), &key, ALL(random), ALL(message)));
    CHECK(same(made, unhex(words[5])));
    IS(OK, c->verify(ALL(public), ALL(message), ALL(made)));

    bytes derived_seed = unhex(words[6]), expected = fresh(c->signature_len);
    IS(OK, c->key_from_seed(&key, ALL(derived_seed)));
    IS(OK, c->sign(ALL(expected), &key, ALL(message)));
    IS(OK, qdsa_wipe(&key, sizeof key));
    IS(OK, qdsa_key_derive(&key, *c->value, ALL(seed), ALL(message)));
    IS(OK, c->sign(ALL(made), &key, ALL(message)));
    CHECK(same(made, expected));
}

static void x25519_keys(const struct curve *c, char **words) {
    bytes private = unhex(words[0]), message = unhex(words[2]), public = fresh(32), made = fresh(64);
    qdsa_key key;
    IS(OK, qdsa_key_from_x25519(&key, ALL(private)));
    IS(OK, c->public_key(ALL(public), &key));
    CHECK(same(public, unhex(words[1])));
    IS(OK, c->sign(ALL(made), &key, ALL(message)));
    CHECK(same(made, unhex(words[3])));
}

/* Gives the message in pieces, and moves the verifier on the way. */
static qdsa_status finish(const struct curve *c, qdsa_verifier *verifier, bytes message) {
    size_t half = message.length / 2;
    IS(OK, c->verify_update(verifier, message.at, half));
    qdsa_verifier moved = *verifier;
    IS(OK, qdsa_wipe(verifier, sizeof *verifier));
    IS(OK, c->verify_update(&moved, message.at + half, message.length - half));
    return c->verify_finish(&moved);
}

/* The SHA-256 of the message is the last word, which vectors.py adds. */
static void contexts(const struct curve *c, char **words) {
    bytes seed = unhex(words[0]), public = unhex(words[1]), context = unhex(words[3]);
    bytes message = unhex(words[4]), digest = unhex(words[7]);
    bytes made = fresh(c->signature_len), hedged = fresh(c->signature_len);
    qdsa_key key;
    qdsa_verifier verifier;
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, c->sign_with_context(ALL(made), &key, ALL(context), ALL(message)));
    CHECK(same(made, unhex(words[5])));
    IS(OK, c->sign_hedged_with_context(ALL(hedged), &key, ALL(seed), ALL(context), ALL(message)));
    CHECK(!same(hedged, made));
    IS(OK, c->verify_with_context(ALL(public), ALL(context), ALL(message), ALL(hedged)));
    IS(BAD_SIGNATURE, c->verify(ALL(public), ALL(message), ALL(made)));
    IS(BAD_SIGNATURE, c->verify_with_context(ALL(public), ALL(seed), ALL(message), ALL(made)));
    IS(OK, c->verify_begin_with_context(&verifier, ALL(public), ALL(context), ALL(made)));
    IS(OK, finish(c, &verifier, message));
    IS(OK, qdsa_prepare_key(&prepared, *c->value, ALL(public)));
    IS(OK, qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_CONTEXT, ALL(context), ALL(message), ALL(made)));
    IS(BAD_SIGNATURE, qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_PLAIN, NULL, 0, ALL(message), ALL(made)));

    IS(OK, c->sign_sha256(ALL(made), &key, ALL(context), ALL(digest)));
    CHECK(same(made, unhex(words[6])));
    IS(OK, c->sign_hedged_sha256(ALL(hedged), &key, ALL(seed), ALL(context), ALL(digest)));
    CHECK(!same(hedged, made));
    IS(OK, c->verify_sha256(ALL(public), ALL(context), ALL(digest), ALL(hedged)));
    IS(BAD_SIGNATURE, c->verify_sha256(ALL(public), ALL(context), ALL(seed), ALL(made)));
    IS(OK, qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_SHA256, ALL(context), ALL(digest), ALL(made)));
    IS(BAD_SIGNATURE, qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_CONTEXT, ALL(context), ALL(digest), ALL(made)));
}

static void verdicts(const struct curve *c, char **words) {
    bytes public = unhex(words[0]), message = unhex(words[1]), signature = unhex(words[2]);
    qdsa_verifier verifier;
    qdsa_status whole = c->verify(ALL(public), ALL(message), ALL(signature));
    qdsa_status in_pieces = c->verify_begin(&verifier, ALL(public), ALL(signature));
    if (!in_pieces) in_pieces = finish(c, &verifier, message);
    CHECK(whole == in_pieces && whole != QDSA_STATUS_INTERNAL);
    qdsa_status by_table = qdsa_prepare_key(&prepared, *c->value, ALL(public));
    if (!by_table)
        by_table = qdsa_prepared_verify(*c->value, &prepared, QDSA_FORM_PLAIN, NULL, 0, ALL(message), ALL(signature));
    CHECK(whole == by_table);
    CHECK(!whole == !strcmp(words[3], "valid"));
    if (!strcmp(words[3], "twin")) IS(NON_CANONICAL, whole);
    if (!strcmp(words[4], "small-order-key")) IS(WEAK_KEY, whole);
}

/* The key derived for the context "abc" is the last word, which vectors.py adds. */
static void agreements(const struct curve *c, char **words) {
    bytes seed = unhex(words[0]), peer = unhex(words[1]), expected = unhex(words[4]);
    bytes context = unhex("616263"), derived = fresh(expected.length);
    qdsa_key key;
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, c->agree(ALL(derived), &key, ALL(peer), ALL(context)));
    CHECK(same(derived, expected));
    derived = fresh(expected.length);
    IS(OK, qdsa_prepare_peer(&prepared_peer, *c->value, ALL(peer)));
    IS(OK, qdsa_prepared_agree(ALL(derived), *c->value, &key, &prepared_peer, ALL(context)));
    CHECK(same(derived, expected));
}

static void each_case(const char *folder, const char *name, size_t columns,
                      void (*test)(const struct curve *, char **)) {
    static char line[1 << 16];
    size_t count = 0;
    snprintf(line, sizeof line, "%s/%s", folder, name);
    FILE *file = fopen(line, "r");
    CHECK(file != NULL);
    while (fgets(line, sizeof line, file)) {
        char *words[8], *curve = strtok(line, " \n");
        if (!curve || *curve == '#') continue;
        for (size_t i = 0; i < columns; i++) CHECK((words[i] = strtok(NULL, " \n")) != NULL);
        test(curve_named(curve), words);
        free_all();
        count++;
    }
    fclose(file);
    CHECK(count >= (test == x25519_keys ? 3 : CURVES));
    printf("%s: %zu cases\n", name, count);
}

/* Section 6.1 of RFC 7748. */
static void x25519(void) {
    bytes alice = unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
    bytes bob = unhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
    bytes result = fresh(32);
    IS(OK, qdsa_x25519_public_key(ALL(result), ALL(alice)));
    CHECK(same(result, unhex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a")));
    bob.at[31] |= 0x80;
    IS(OK, qdsa_x25519(ALL(result), ALL(alice), ALL(bob)));
    CHECK(same(result, unhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742")));
    IS(LENGTH, qdsa_x25519(ALL(result), ALL(alice), bob.at, 31));
    IS(NULL_POINTER, qdsa_x25519(ALL(result), NULL, 32, ALL(bob)));
    IS(OK, qdsa_wipe(ALL(bob)));
    IS(WEAK_KEY, qdsa_x25519(ALL(result), ALL(alice), ALL(bob)));
    free_all();
}

/* `call` must refuse `buffer` as null, as too long for any object, and if `fixed` as one off. */
#define SPOIL(buffer, fixed, call)                                  \
    do {                                                            \
        bytes good = buffer;                                        \
        buffer.at = NULL;                                           \
        IS(NULL_POINTER, call);                                     \
        buffer = (bytes){good.at, SIZE_MAX};                        \
        IS(LENGTH, call);                                           \
        for (int off = -1; fixed && off <= 1; off += 2) {           \
            buffer.length = good.length + (size_t)off;              \
            IS(LENGTH, call);                                       \
        }                                                           \
        buffer = good;                                              \
    } while (0)
/* The same for the arguments that the forms of signing, and of verifying, have in common. */
#define SIGNS(call)               \
    SPOIL(out, 1, call);          \
    held = NULL;                  \
    IS(NULL_POINTER, call);       \
    held = &foreign;              \
    IS(STATE, call);              \
    held = &key
#define VERIFIES(call)     \
    SPOIL(public, 1, call); \
    SPOIL(signature, 1, call)

static void misuse(const struct curve *c, const struct curve *other) {
    bytes seed = fresh(32), digest = fresh(32), text = fresh(5), context = fresh(3);
    bytes public = fresh(c->key_len), signature = fresh(c->signature_len);
    bytes out = fresh(c->signature_len);
    qdsa_key key, foreign, *held = &key;
    qdsa_verifier verifier;
    SPOIL(seed, 1, c->key_from_seed(&key, ALL(seed)));
    IS(STATE, c->public_key(ALL(public), &key));
    IS(NULL_POINTER, c->key_from_seed(NULL, ALL(seed)));
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, other->key_from_seed(&foreign, ALL(seed)));
    SPOIL(public, 1, c->public_key(ALL(public), &key));
    IS(OK, c->public_key(ALL(public), &key));
    IS(OK, c->sign(ALL(signature), &key, ALL(text)));

    SIGNS(c->sign(ALL(out), held, ALL(text)));
    SIGNS(c->sign_hedged(ALL(out), held, ALL(seed), ALL(text)));
    SIGNS(c->sign_with_context(ALL(out), held, ALL(context), ALL(text)));
    SIGNS(c->sign_hedged_with_context(ALL(out), held, ALL(seed), ALL(context), ALL(text)));
    SIGNS(c->sign_sha256(ALL(out), held, ALL(context), ALL(digest)));
    SIGNS(c->sign_hedged_sha256(ALL(out), held, ALL(seed), ALL(context), ALL(digest)));
    SPOIL(text, 0, c->sign(ALL(out), held, ALL(text)));
    SPOIL(seed, 1, c->sign_hedged(ALL(out), held, ALL(seed), ALL(text)));
    SPOIL(context, 0, c->sign_with_context(ALL(out), held, ALL(context), ALL(text)));
    SPOIL(digest, 1, c->sign_sha256(ALL(out), held, ALL(context), ALL(digest)));
    SPOIL(out, 0, c->agree(ALL(out), held, ALL(public), ALL(context)));
    SPOIL(public, 1, c->agree(ALL(out), held, ALL(public), ALL(context)));
    SPOIL(context, 0, c->agree(ALL(out), held, ALL(public), ALL(context)));
    CHECK(same(out, fresh(out.length)));

    VERIFIES(c->verify(ALL(public), ALL(text), ALL(signature)));
    VERIFIES(c->verify_with_context(ALL(public), ALL(context), ALL(text), ALL(signature)));
    VERIFIES(c->verify_sha256(ALL(public), ALL(context), ALL(digest), ALL(signature)));
    VERIFIES(c->verify_begin(&verifier, ALL(public), ALL(signature)));
    VERIFIES(c->verify_begin_with_context(&verifier, ALL(public), ALL(context), ALL(signature)));
    IS(NULL_POINTER, c->verify_finish(NULL));

    /* No error that the caller ignores leaves a verifier that would succeed. */
    for (int fault = 0; fault < 6; fault++) {
        IS(OK, c->verify_begin(&verifier, ALL(public), ALL(signature)));
        IS(OK, c->verify_update(&verifier, ALL(text)));
        if (fault == 0) IS(OK, c->verify_finish(&verifier));
        if (fault == 1) IS(NULL_POINTER, c->verify_update(&verifier, NULL, 1));
        if (fault == 2) IS(LENGTH, c->verify_begin(&verifier, ALL(public), signature.at, 0));
        if (fault == 3) IS(STATE, other->verify_update(&verifier, ALL(text)));
        if (fault == 4) IS(STATE, other->verify_finish(&verifier));
        if (fault == 5) IS(LENGTH, c->verify_update(&verifier, text.at, SIZE_MAX));
        qdsa_verifier copy = verifier;
        IS(STATE, c->verify_finish(&copy));
        IS(STATE, c->verify_update(&verifier, ALL(text)));
        IS(STATE, c->verify_finish(&verifier));
    }

    SPOIL(seed, 1, qdsa_key_derive(&foreign, *c->value, ALL(seed), ALL(text)));
    SPOIL(text, 0, qdsa_key_derive(&foreign, *c->value, ALL(seed), ALL(text)));
    SPOIL(seed, 1, qdsa_key_from_x25519(&foreign, ALL(seed)));
    IS(OK, c->key_from_seed(&foreign, ALL(seed)));
    IS(NULL_POINTER, qdsa_key_derive(&foreign, NULL, ALL(seed), ALL(text)));
    IS(STATE, c->public_key(ALL(public), &foreign));

    bytes shifted = fresh(sizeof key + 1);
    IS(STATE, c->key_from_seed((void *)(shifted.at + 1), ALL(seed)));
    IS(NULL_POINTER, qdsa_wipe(NULL, 1));
    IS(OK, qdsa_wipe(&key, sizeof key));
    CHECK(!memcmp(&key, &(qdsa_key){{0}}, sizeof key));
    IS(STATE, c->sign(ALL(out), &key, ALL(text)));
    free_all();
}

/* The data of an empty std::vector is null. */
static void no_bytes(const struct curve *c) {
    bytes seed = fresh(32), public = fresh(c->key_len), none = {NULL, 0}, empty = {seed.at, 0};
    bytes made = fresh(c->signature_len), expected = fresh(c->signature_len);
    qdsa_key key;
    qdsa_verifier verifier;
    IS(OK, qdsa_key_derive(&key, *c->value, ALL(seed), ALL(none)));
    IS(OK, c->public_key(ALL(public), &key));
    IS(OK, c->sign(ALL(made), &key, ALL(none)));
    IS(OK, c->verify(ALL(public), ALL(empty), ALL(made)));
    IS(OK, c->verify(ALL(public), ALL(none), ALL(made)));
    IS(LENGTH, c->verify(ALL(public), ALL(none), ALL(none)));
    IS(OK, c->sign_with_context(ALL(made), &key, ALL(none), ALL(none)));
    IS(OK, c->verify_with_context(ALL(public), ALL(empty), ALL(empty), ALL(made)));
    IS(OK, c->verify_begin_with_context(&verifier, ALL(public), ALL(none), ALL(made)));
    IS(OK, c->verify_update(&verifier, ALL(none)));
    IS(OK, c->verify_finish(&verifier));
    IS(OK, c->sign_sha256(ALL(made), &key, ALL(none), ALL(seed)));
    IS(OK, c->verify_sha256(ALL(public), ALL(none), ALL(seed), ALL(made)));
    IS(OK, c->agree(ALL(made), &key, ALL(public), ALL(none)));
    IS(OK, c->agree(ALL(expected), &key, ALL(public), ALL(empty)));
    CHECK(same(made, expected));
    IS(OK, qdsa_wipe(ALL(none)));
    free_all();
}

#define NAMED(status) CHECK(!strcmp(qdsa_status_name(status), #status))

int main(int count, char **words) {
    if (count == 5) {
        bytes public = unhex(words[2]), message = unhex(words[3]), signature = unhex(words[4]);
        const struct curve *c = curve_named(words[1]);
        puts(qdsa_status_name(c->verify(ALL(public), ALL(message), ALL(signature))));
        free_all();
        return 0;
    }
    CHECK(count == 2);
    each_case(words[1], "sign.txt", 7, signatures);
    each_case(words[1], "x25519-keys.txt", 4, x25519_keys);
    each_case(words[1], "context.txt", 8, contexts);
    each_case(words[1], "verdicts.txt", 5, verdicts);
    each_case(words[1], "dh.txt", 5, agreements);
    x25519();
    for (size_t i = 0; i < CURVES; i++) misuse(&curves[i], &curves[(i + 1) % CURVES]);
    for (size_t i = 0; i < CURVES; i++) no_bytes(&curves[i]);
    NAMED(QDSA_STATUS_OK), NAMED(QDSA_STATUS_NULL_POINTER), NAMED(QDSA_STATUS_LENGTH);
    NAMED(QDSA_STATUS_ENCODING), NAMED(QDSA_STATUS_WEAK_KEY), NAMED(QDSA_STATUS_NON_CANONICAL);
    NAMED(QDSA_STATUS_BAD_SIGNATURE), NAMED(QDSA_STATUS_STATE), NAMED(QDSA_STATUS_INTERNAL);
    NAMED(QDSA_STATUS_INPUT_CHANGED), NAMED(QDSA_STATUS_OVERLAP), NAMED(QDSA_STATUS_FORM);
    CHECK(QDSA_STATUS_OK == 0 && !strcmp(qdsa_status_name(-1), "unknown status"));
    return 0;
}
