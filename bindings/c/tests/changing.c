/* A timer changes an input during the call. Each call must sign what it read, or fail. */
#define _DEFAULT_SOURCE
#include "harness.h"
#include <signal.h>
#include <sys/time.h>

enum { CALLS = 400, LONG = 3000 };

static volatile uint8_t *volatile target;

static void flip(int signal) {
    (void)signal;
    if (target) *target ^= 1;
}

static void tick_every(long microseconds) {
    struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    CHECK(!setitimer(ITIMER_REAL, &timer, NULL));
}

static qdsa_key key;
static bytes seed, random_bytes, context, message, digest;

static qdsa_status sign_in_form(const struct curve *c, int form, bytes out) {
    switch (form) {
    case 0: return c->sign(ALL(out), &key, ALL(message));
    case 1: return c->sign_hedged(ALL(out), &key, ALL(random_bytes), ALL(message));
    case 2: return c->sign_with_context(ALL(out), &key, ALL(context), ALL(message));
    case 3:
        return c->sign_hedged_with_context(ALL(out), &key, ALL(random_bytes), ALL(context),
                                           ALL(message));
    case 4: return c->sign_sha256(ALL(out), &key, ALL(context), ALL(digest));
    case 5:
        return c->sign_hedged_sha256(ALL(out), &key, ALL(random_bytes), ALL(context), ALL(digest));
    default:
        IS(OK, c->key_from_seed(&key, ALL(seed)));
        return c->sign(ALL(out), &key, ALL(message));
    }
}

/* Gives the number of calls that failed. A signature must be that of the byte's one value or other. */
static int race(const struct curve *c, int form, uint8_t *byte) {
    uint8_t possible[2][80], made[80], before = *byte;
    int failures = 0, seen = 0;
    for (int value = 0; value < 2; value++, *byte ^= 1)
        IS(OK, sign_in_form(c, form, (bytes){possible[value], c->signature_len}));
    target = byte;
    /* On a busy machine the timer fires seldom. */
    for (int call = 0; call < CALLS || seen != 3; call++) {
        CHECK(call < 1000 * CALLS);
        qdsa_status status = sign_in_form(c, form, (bytes){made, c->signature_len});
        failures += status == QDSA_STATUS_INPUT_CHANGED;
        if (status == QDSA_STATUS_INPUT_CHANGED) continue;
        IS(OK, status);
        int value = !memcmp(made, possible[1], c->signature_len);
        CHECK(!memcmp(made, possible[value], c->signature_len));
        seen |= 1 << value;
    }
    target = NULL;
    *byte = before;
    return failures;
}

static void changing_inputs(const struct curve *c) {
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    message.length = 32;
    for (int form = 0; form < 6; form++) {
        CHECK(!race(c, form, form < 4 ? message.at + 5 : digest.at + 5));
        if (form >= 2) CHECK(!race(c, form, context.at + 5));
        if (form % 2) CHECK(!race(c, form, random_bytes.at + 5));
    }
    CHECK(!race(c, 6, seed.at + 5));
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    message.length = LONG;
    CHECK(race(c, 0, message.at + LONG / 2) + race(c, 3, message.at + LONG - 1) > 0);
}

/* Whichever bit of a key changes, and at whatever moment, the call gives its signature or none. */
static void changed_keys(const struct curve *c) {
    bytes expected = fresh(c->signature_len), made = fresh(c->signature_len);
    uint8_t *const stored = (uint8_t *)&key;
    int refusals = 0;
    message.length = 32;
    IS(OK, c->key_from_seed(&key, ALL(seed)));
    IS(OK, sign_in_form(c, 0, expected));
    for (size_t at = 0; at < sizeof key; at++) {
        const uint8_t before = stored[at];
        stored[at] ^= 1 << at % 8;
        qdsa_status status = sign_in_form(c, 0, made);
        CHECK(status ? status == QDSA_STATUS_INPUT_CHANGED || at < 4 : same(made, expected));
        refusals += status != QDSA_STATUS_OK;
        stored[at] = before;
        target = stored + at;
        for (int call = 0; call < 4; call++) CHECK(sign_in_form(c, 0, made) || same(made, expected));
        target = NULL;
        stored[at] = before;
    }
    /* The scalar, the multiplier, the nonce key, the public key and the check on them. */
    CHECK(refusals >= 5 * 32);
}

int main(void) {
    seed = fresh(32), random_bytes = fresh(32), digest = fresh(32);
    context = fresh(400), message = fresh(LONG);
    CHECK(signal(SIGALRM, flip) != SIG_ERR);
    tick_every(53);
    for (size_t i = 0; i < CURVES; i++) changing_inputs(&curves[i]), changed_keys(&curves[i]);
    tick_every(0);
    free_all();
    puts("changing inputs: no call mixed two readings");
    return 0;
}
