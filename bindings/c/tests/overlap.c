/* An input is slid across each output. The call must give the right result, or say that they overlap. */
#include "harness.h"

enum { MARGIN = 512, STEP = 16 };
/* The output is in the middle, and the input somewhere about it. */
static struct {
    uint8_t before[MARGIN];
    union {
        uint8_t bytes[80];
        qdsa_key key;
        qdsa_verifier verifier;
    } out;
    uint8_t after[MARGIN];
} arena;

static qdsa_key key;
static qdsa_prepared_peer peer;
static bytes seed, text, public, signature, in_context;

/* The arguments that can lie in the arena. */
enum { SEED, TEXT, PUBLIC, SIGNATURE, KEY, INPUTS };
enum { CALLS = 14 };
static const uint8_t *inputs[INPUTS];
#define THE_SEED inputs[SEED], 32
#define THE_TEXT inputs[TEXT], 32
#define THE_PUBLIC inputs[PUBLIC], c->key_len
#define THE_KEY (const qdsa_key *)inputs[KEY]

/* Makes call `number`, and puts in `result` whatever shows that it was right. */
static qdsa_status call(const struct curve *c, int number, uint8_t result[80]) {
    uint8_t *const out = arena.out.bytes;
    qdsa_verifier *const verifier = &arena.out.verifier;
    size_t length = number < 4 ? c->signature_len : number < 9 ? c->key_len : 0;
    qdsa_status status;
    switch (number) {
    case 0: status = c->sign(out, length, THE_KEY, THE_TEXT); break;
    case 1: status = c->sign_hedged(out, length, THE_KEY, THE_SEED, THE_TEXT); break;
    case 2: status = c->sign_with_context(out, length, THE_KEY, THE_SEED, THE_TEXT); break;
    case 3: status = c->sign_sha256(out, length, THE_KEY, THE_SEED, THE_TEXT); break;
    case 4: status = c->public_key(out, length, THE_KEY); break;
    case 5: status = c->agree(out, length, THE_KEY, THE_PUBLIC, THE_TEXT); break;
    case 6: status = qdsa_prepared_agree(out, length, *c->value, THE_KEY, &peer, THE_TEXT); break;
    case 7: status = qdsa_x25519(out, length = 32, THE_SEED, THE_TEXT); break;
    case 8: status = qdsa_x25519_public_key(out, length = 32, THE_SEED); break;
    case 9: status = c->key_from_seed(&arena.out.key, THE_SEED); break;
    case 10: status = qdsa_key_derive(&arena.out.key, *c->value, THE_SEED, THE_TEXT); break;
    case 11: status = qdsa_key_from_x25519(&arena.out.key, THE_SEED); break;
    case 12: status = c->verify_begin(verifier, THE_PUBLIC, inputs[SIGNATURE], c->signature_len); break;
    default: status = c->verify_begin_with_context(verifier, THE_PUBLIC, THE_SEED, ALL(in_context));
    }
    memset(result, 0, 80);
    if (status) return status;
    memcpy(result, out, length);
    if (number >= 12) IS(OK, c->verify_update(verifier, ALL(text)));
    if (number >= 12) return c->verify_finish(verifier);
    if (number == 11) c = curve_named("curve25519");
    return number >= 9 ? c->public_key(result, c->key_len, &arena.out.key) : status;
}

static void slide(const struct curve *c) {
    const bytes originals[INPUTS] = {seed, text, public, signature, {(uint8_t *)&key, sizeof key}};
    int refusals = 0;
    for (int number = 0; number < CALLS; number++) {
        uint8_t expected[80], result[80];
        for (int i = 0; i < INPUTS; i++) inputs[i] = originals[i].at;
        IS(OK, call(c, number, expected));
        for (int i = 0; i < INPUTS; inputs[i] = originals[i].at, i++) {
            const int length = (int)originals[i].length, step = i == KEY ? STEP : 1;
            const int out_length = number < 9 ? 67 : (int)sizeof arena.out;
            const int beyond = (out_length + STEP - 1) / STEP * STEP;
            const int offsets[] = {-length, step - length, -STEP, 0, STEP, 32 - step, 320, beyond};
            for (size_t j = 0; j < sizeof offsets / sizeof *offsets; j++) {
                inputs[i] = memcpy((uint8_t *)&arena + MARGIN + offsets[j], originals[i].at, length);
                qdsa_status status = call(c, number, result);
                int may_meet = offsets[j] > -length && offsets[j] < out_length;
                CHECK(status ? status == QDSA_STATUS_OVERLAP && may_meet : !memcmp(result, expected, 80));
                refusals += status != QDSA_STATUS_OK;
            }
        }
    }
    CHECK(refusals > 0);
}

static void within_structs(const struct curve *c) {
    qdsa_verifier verifier;
    IS(OK, c->verify_begin(&verifier, ALL(public), ALL(signature)));
    IS(OVERLAP, c->verify_update(&verifier, verifier.opaque + 100, 8));
    IS(STATE, c->verify_finish(&verifier));
    IS(OVERLAP, qdsa_prepared_agree(peer.opaque + 999, 32, *c->value, &key, &peer, NULL, 0));
    IS(OVERLAP, qdsa_prepare_peer(&peer, *c->value, memcpy(&peer, ALL(public)), c->key_len));
}

int main(void) {
    for (const struct curve *c = curves; c < curves + CURVES; c++) {
        seed = unhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60");
        text = unhex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb");
        public = fresh(c->key_len), signature = fresh(c->signature_len), in_context = fresh(c->signature_len);
        IS(OK, c->key_from_seed(&key, ALL(seed)));
        IS(OK, c->public_key(ALL(public), &key));
        IS(OK, c->sign(ALL(signature), &key, ALL(text)));
        IS(OK, c->sign_with_context(ALL(in_context), &key, ALL(seed), ALL(text)));
        IS(OK, qdsa_prepare_peer(&peer, *c->value, ALL(public)));
        slide(c);
        within_structs(c);
        free_all();
    }
    puts("overlap: every call was right, or refused");
    return 0;
}
