/* Prepared keys and peers: their tables are used, they may be copied, and misuse is refused. */
#include "harness.h"

static qdsa_key key;
static bytes text, public, signature, agreed;

static qdsa_status verify(const struct curve *c, const qdsa_prepared_key *prepared) {
    return qdsa_prepared_verify(*c->value, prepared, QDSA_FORM_PLAIN, NULL, 0, ALL(text), ALL(signature));
}

static int agrees(const struct curve *c, const qdsa_prepared_peer *peer) {
    bytes derived = fresh(32);
    return !qdsa_prepared_agree(ALL(derived), *c->value, &key, peer, ALL(text)) && same(derived, agreed);
}

static qdsa_verifier *begun(const struct curve *c) {
    static qdsa_verifier verifier;
    IS(OK, c->verify_begin(&verifier, ALL(public), ALL(signature)));
    IS(OK, c->verify_update(&verifier, ALL(text)));
    return &verifier;
}

/* With noise, since verifying notices an addition that fails, and takes the ladder. */
static void spoil(uint8_t *prepared) {
    for (size_t at = 1024; at < 65000; at++) prepared[at] ^= (uint8_t)(at % 8 < 2 ? rand() : 0);
}

/* At every alignment that malloc may give. */
static void in_any_place(const struct curve *c) {
    bytes here = fresh(sizeof(qdsa_prepared_key) + 48), there = fresh(here.length);
    for (size_t offset = 0; offset < 64; offset += 16) {
        void *const place = here.at + offset;
        IS(OK, qdsa_prepare_key(place, *c->value, ALL(public)));
        IS(OK, verify(c, place));
        IS(OK, qdsa_prepared_verify_finish(begun(c), *c->value, place));
        IS(OK, verify(c, memcpy(there.at, place, sizeof(qdsa_prepared_key))));
        /* Were the table not read, spoiling it would change nothing. */
        spoil(here.at);
        IS(BAD_SIGNATURE, verify(c, place));
        IS(BAD_SIGNATURE, qdsa_prepared_verify_finish(begun(c), *c->value, place));

        IS(OK, qdsa_prepare_peer(place, *c->value, ALL(public)));
        CHECK(agrees(c, place));
        CHECK(agrees(c, memcpy(there.at, place, sizeof(qdsa_prepared_peer))));
        spoil(here.at);
        CHECK(!agrees(c, place));
    }
}

static void misuse(const struct curve *c, const struct curve *other) {
    static qdsa_prepared_key prepared;
    static qdsa_prepared_peer peer;
    const qdsa_curve *const curve = *c->value;
    bytes out = fresh(32), stranger = fresh(c->key_len);
    IS(OK, qdsa_prepare_key(&prepared, curve, ALL(public)));
    IS(OK, qdsa_prepare_peer(&peer, curve, ALL(public)));
    IS(STATE, verify(other, &prepared));
    IS(STATE, verify(c, (void *)&peer));
    IS(NULL_POINTER, verify(c, NULL));
    IS(STATE, qdsa_prepared_agree(ALL(out), curve, &key, (void *)&prepared, ALL(text)));
    IS(STATE, qdsa_prepared_agree(ALL(out), *other->value, &key, &peer, ALL(text)));
    IS(NULL_POINTER, qdsa_prepared_agree(ALL(out), NULL, &key, &peer, ALL(text)));
    IS(NULL_POINTER, qdsa_prepared_agree(ALL(out), curve, NULL, &peer, ALL(text)));
    CHECK(same(out, fresh(32)));
    IS(FORM, qdsa_prepared_verify(curve, &prepared, 0, NULL, 0, ALL(text), ALL(signature)));
    IS(FORM, qdsa_prepared_verify(curve, &prepared, QDSA_FORM_PLAIN, ALL(text), ALL(text), ALL(signature)));
    IS(LENGTH, qdsa_prepared_verify(curve, &prepared, QDSA_FORM_SHA256, NULL, 0, text.at, 31, ALL(signature)));

    qdsa_verifier *verifier = begun(c);
    IS(NULL_POINTER, qdsa_prepared_verify_finish(verifier, curve, NULL));
    IS(STATE, c->verify_finish(verifier));
    IS(OK, qdsa_prepared_verify_finish(verifier = begun(c), curve, &prepared));
    IS(STATE, qdsa_prepared_verify_finish(verifier, curve, &prepared));

    /* A failure leaves no earlier key in its place. */
    IS(LENGTH, qdsa_prepare_key(&prepared, curve, public.at, 31));
    IS(STATE, verify(c, &prepared));
    IS(NULL_POINTER, qdsa_prepare_peer(&peer, NULL, ALL(public)));
    IS(STATE, qdsa_prepared_agree(ALL(out), curve, &key, &peer, ALL(text)));

    IS(OK, qdsa_key_derive(&key, curve, ALL(text), ALL(text)));
    IS(OK, c->public_key(ALL(stranger), &key));
    IS(OK, qdsa_prepare_key(&prepared, curve, ALL(stranger)));
    IS(BAD_SIGNATURE, qdsa_prepared_verify_finish(begun(c), curve, &prepared));
}

int main(void) {
    for (size_t i = 0; i < CURVES; i++) {
        const struct curve *c = &curves[i];
        text = fresh(32), agreed = fresh(32), public = fresh(c->key_len), signature = fresh(c->signature_len);
        IS(OK, c->key_from_seed(&key, ALL(text)));
        IS(OK, c->public_key(ALL(public), &key));
        IS(OK, c->sign(ALL(signature), &key, ALL(text)));
        IS(OK, c->agree(ALL(agreed), &key, ALL(public), ALL(text)));
        in_any_place(c);
        misuse(c, &curves[(i + 1) % CURVES]);
        free_all();
    }
    puts("prepared keys and peers: right in any place");
    return 0;
}
