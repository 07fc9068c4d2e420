/* What the test programs share: the table of curves, and buffers. */
#include <qdsa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define IS(status, call) CHECK((call) == QDSA_STATUS_##status)

static void check(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(1);
}

#define FUNCTIONS(each, curve)                                                                  \
    each(curve, key_from_seed) each(curve, public_key) each(curve, sign) each(curve, sign_hedged) \
    each(curve, sign_with_context) each(curve, sign_hedged_with_context) each(curve, sign_sha256) \
    each(curve, sign_hedged_sha256) each(curve, verify) each(curve, verify_with_context)        \
    each(curve, verify_sha256) each(curve, verify_begin) each(curve, verify_begin_with_context) \
    each(curve, verify_update) each(curve, verify_finish) each(curve, agree)
#define FIELD(curve, function) __typeof__(qdsa_##curve##_##function) *function;
#define VALUE(curve, function) qdsa_##curve##_##function,
#define CURVE(name, curve, upper) \
    {name, &qdsa_##curve, QDSA_##upper##_PUBLIC_KEY_LEN, QDSA_##upper##_SIGNATURE_LEN, \
     FUNCTIONS(VALUE, curve)}

static const struct curve {
    const char *name;
    const qdsa_curve *const *value;
    size_t key_len, signature_len;
    FUNCTIONS(FIELD, curve25519)
} curves[] = {
    CURVE("gaudry-schost", gaudry_schost, GAUDRY_SCHOST),
    CURVE("curve25519", curve25519, CURVE25519),
    CURVE("kl2519", kl2519, KL2519),
    CURVE("kl25519", kl25519, KL25519),
    CURVE("kl2663", kl2663, KL2663),
    CURVE("bkl251", bkl251, BKL251),
    CURVE("qcurve1271", qcurve1271, QCURVE1271),
};
enum { CURVES = sizeof curves / sizeof *curves };

static inline const struct curve *curve_named(const char *name) {
    size_t i = 0;
    while (i < CURVES && strcmp(curves[i].name, name)) i++;
    CHECK(i < CURVES);
    return &curves[i];
}

/* Each buffer is a block of exactly its size, so that the sanitizer sees a copy that overruns. */
typedef struct {
    uint8_t *at;
    size_t length;
} bytes;
#define ALL(buffer) (buffer).at, (buffer).length

static void *blocks[128];
static size_t block_count;

static inline bytes fresh(size_t length) {
    bytes buffer = {malloc(length), length};
    CHECK(buffer.at && block_count < sizeof blocks / sizeof *blocks);
    blocks[block_count++] = memset(buffer.at, 0xA5, length);
    return buffer;
}

static inline void free_all(void) {
    while (block_count) free(blocks[--block_count]);
}

static inline bytes unhex(const char *digits) {
    bytes buffer = fresh(strlen(digits) / 2);
    for (size_t i = 0; i < buffer.length; i++) CHECK(sscanf(digits + 2 * i, "%2hhx", buffer.at + i));
    return buffer;
}

static inline int same(bytes a, bytes b) { return a.length == b.length && !memcmp(a.at, b.at, a.length); }
