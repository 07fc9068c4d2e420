// The state of a Cortex-M, and the operations that its instructions share.

#include "../memory.h"
#include "cycles.h"

enum { SP = 13, LR = 14, PC = 15, NO_REGISTER = 16 };
enum { LEFT, RIGHT, ARITHMETIC, ROTATE };

typedef struct { Word negative, zero, carry, overflow; } Flags;

// The last register is always zero.
static Word r[17];
static Flags flags;
static uint32_t next;
static Effects effects;

static _Noreturn void unknown(void) { fail("an unknown instruction"); }

static inline uint32_t field(uint32_t code, int lowest, int width) {
    return code >> lowest & ((1u << width) - 1);
}

static void jump(uint32_t address) { next = address & ~1u, effects.jumped = true; }

static void set(int number, Word word) {
    if (number == PC) jump(steering(word));
    else r[number] = word, effects.written |= 1 << number;
}

static Word aligned_pc(void) { return public(r[PC].value & ~3u); }

static Word with_flags(Word result) {
    flags.negative = bit(result, 31);
    flags.zero = (Word){!result.value, result.secret && !(result.value & ~result.secret)};
    return result;
}

static Word add(Word a, Word b, Word carry_in) {
    const uint64_t wide = (uint64_t)a.value + b.value + carry_in.value;
    const Word result = {wide, upwards(a.secret | b.secret | carry_in.secret)};
    flags.carry = (Word){wide >> 32, result.secret != 0};
    flags.overflow = (Word){(~(a.value ^ b.value) & (a.value ^ result.value)) >> 31, result.secret != 0};
    return with_flags(result);
}

static Word subtract(Word a, Word b) { return add(a, not(b), public(1)); }
static Word product(Word a, Word b) { return (Word){a.value * b.value, upwards(a.secret | b.secret)}; }

// The shifted bits, with the last one shifted out as bit 32. The count is not zero.
static uint64_t shifted(int kind, uint32_t bits, uint32_t count) {
    if (kind == LEFT) return count > 32 ? 0 : (uint64_t)bits << count;
    if (kind == ROTATE) count = (count - 1) % 32 + 1;
    const uint32_t above = kind == ROTATE ? bits : kind == ARITHMETIC ? -(bits >> 31) : 0;
    const uint64_t all_but_one =
        count > 32 ? (uint64_t)above << 1 | (above & 1) : ((uint64_t)above << 32 | bits) >> (count - 1);
    return (uint32_t)(all_but_one >> 1) | (all_but_one & 1) << 32;
}

static Word shift(int kind, Word a, Word count) {
    if (count.value & 0xFF) {
        const uint64_t value = shifted(kind, a.value, count.value & 0xFF);
        const uint64_t secret = shifted(kind, a.secret, count.value & 0xFF);
        a = (Word){value, secret};
        flags.carry = (Word){value >> 32 & 1, secret >> 32 & 1};
    }
    if (count.secret & 0xFF) a.secret = ~0u, flags.carry.secret = 1;
    return with_flags(a);
}

static uint32_t reversed_bits(int kind, uint32_t bits) {
    const uint32_t in_halves = (bits & 0x00FF00FF) << 8 | (bits >> 8 & 0x00FF00FF);
    uint32_t mirrored = 0;
    for (int i = 0; kind == 2 && i < 32; i++) mirrored |= (bits >> i & 1) << (31 - i);
    return (uint32_t[]){__builtin_bswap32(bits), in_halves, mirrored, (int16_t)in_halves}[kind];
}

// REV, REV16, RBIT or REVSH.
static Word reversed(int kind, Word a) {
    return (Word){reversed_bits(kind, a.value), reversed_bits(kind, a.secret)};
}

static Word low_bits(Word a, int bits, bool is_signed) {
    return is_signed ? extended(a, bits) : and(a, public(~0u >> (32 - bits)));
}

static bool holds(int code) {
    if (code >= 14) return true;
    const Word same_sign = not(xor(flags.negative, flags.overflow)), nonzero = not(flags.zero);
    const Word conditions[7] = {
        flags.zero, flags.carry, flags.negative, flags.overflow,
        and(flags.carry, nonzero), same_sign, and(same_sign, nonzero),
    };
    return steering(bit(conditions[code >> 1], 0)) != (code & 1u);
}

// The register `base`, plus the register `index` shifted left, plus `offset`.
static uint32_t address_of(int base, int index, int left, uint32_t offset) {
    effects.addressing = (1 << base | 1 << index) & 0xFFFF;
    effects.has_plain_offset = index == NO_REGISTER;
    const Word scaled = {r[index].value << left, r[index].secret << left};
    return steering(sum(base == PC ? aligned_pc() : r[base], scaled)) + offset;
}

static void transfer(bool loads, int size, bool is_signed, int data, uint32_t address) {
#ifndef CORTEX_M4
    if (address % size) fail("an unaligned address");
#endif
    effects.kind = loads ? LOAD : STORE;
    if (loads) set(data, low_bits(load(address, size), 8 * size, is_signed));
    else store(address, size, r[data]);
}

// Moves the registers of `list` from `base` up, or to just below it.
static void transfer_many(bool loads, uint32_t list, int base, bool descends, bool writes_back) {
    effects.kind = MANY, effects.words = __builtin_popcount(list);
    const uint32_t start = address_of(base, NO_REGISTER, 0, 0), length = 4 * effects.words;
    if (start % 4) fail("an unaligned address");
    for (uint32_t address = start - descends * length; list; list &= list - 1, address += 4) {
        if (loads) set(__builtin_ctz(list), load(address, 4));
        else store(address, 4, r[__builtin_ctz(list)]);
    }
    if (writes_back) set(base, public(descends ? start - length : start + length));
}

// BL, or without a link the wide B.
static void branch_far(uint32_t first, uint32_t second, bool links) {
    const uint32_t sign = first >> 10 & 1, signs = ~(second ^ -sign);
    const uint32_t top = sign << 2 | (signs >> 13 & 1) << 1 | (signs >> 11 & 1);
    if (links) set(LR, public(r[PC].value | 1)), effects.is_call = true;
    jump(r[PC].value + 2 * signed_bits(top << 21 | (first & 0x3FF) << 11 | (second & 0x7FF), 24));
}
