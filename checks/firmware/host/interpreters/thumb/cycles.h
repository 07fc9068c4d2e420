// Cycles with no wait states, after the instruction summaries in Arm's Technical Reference Manuals
// for Cortex-M0 (with the one-cycle multiplier) and Cortex-M4. A range counts as its slower end.

typedef enum { PLAIN, LOAD, STORE, MANY, ACCUMULATE, STATUS, DIVIDE } Kind;

// What one instruction did. The two sets have a bit for each register.
typedef struct {
    Kind kind;
    int words;
    bool jumped, is_call, has_plain_offset;
    uint32_t written, addressing;
} Effects;

#ifdef CORTEX_M4
static int cycles_of(Effects now, Effects before) {
    const int refill = now.jumped ? 3 : 0;
    const bool depends = now.addressing & before.written;
    // No path forwards a computed value to the address unit.
    const int stall = depends && before.kind != LOAD && before.kind != MANY;
    switch (now.kind) {
    case LOAD: {
        const bool overlaps = before.kind == LOAD && !before.jumped && !depends && !now.jumped;
        const bool contends_with_fetch = now.addressing >> 15;
        return 2 - overlaps + stall + contends_with_fetch + refill;
    }
    case STORE: return 2 - now.has_plain_offset + depends;
    case MANY: return 1 + now.words + stall + refill;
    case ACCUMULATE: case STATUS: return 2;
    case DIVIDE: return 12;
    default: return 1 + refill;
    }
}
#else
static int cycles_of(Effects now, Effects before) {
    (void)before;
    const int transfers = now.kind == MANY ? now.words : now.kind != PLAIN;
    return 1 + transfers + 2 * now.jumped + now.is_call;
}
#endif
