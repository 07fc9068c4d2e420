// An interpreted Cortex-M0.

#include "memory.h"

enum { SP = 13, LR = 14, PC = 15 };
enum { LEFT, RIGHT, ARITHMETIC, ROTATE };
// The probe's breakpoints, and the semihosting calls that it makes.
enum { DECLASSIFY = 1, SEMIHOSTING = 0xAB, OPEN = 1, WRITE = 5, READ = 6, EXIT = 0x18 };
enum { NORMAL_EXIT = 0x20026 };

static Word r[16], negative, zero, carry, overflow;
static uint32_t next;

static Word with_flags(Word result) {
    negative = bit(result, 31);
    zero = (Word){!result.value, result.secret && !(result.value & ~result.secret)};
    return result;
}

static Word add(Word a, Word b, Word carry_in) {
    const uint64_t wide = (uint64_t)a.value + b.value + carry_in.value;
    const Word result = {wide, upwards(a.secret | b.secret | carry_in.secret)};
    carry = (Word){wide >> 32, result.secret != 0};
    overflow = (Word){(~(a.value ^ b.value) & (a.value ^ result.value)) >> 31, carry.secret};
    return with_flags(result);
}

static Word subtract(Word a, Word b) { return add(a, not(b), public(1)); }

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
        carry = (Word){value >> 32 & 1, secret >> 32 & 1};
    }
    if (count.secret & 0xFF) a.secret = ~0u, carry.secret = 1;
    return with_flags(a);
}

static Word condition(int code) {
    const Word same_sign = not(xor(negative, overflow));
    const Word conditions[7] = {
        zero, carry, negative, overflow, and(carry, not(zero)), same_sign, and(same_sign, not(zero)),
    };
    return bit(code & 1 ? not(conditions[code >> 1]) : conditions[code >> 1], 0);
}

static void set(int number, Word word) {
    if (number == PC) next = steering(word) & ~1u;
    else r[number] = word;
}

static void on_two_registers(int operation, Word *d, Word m) {
    switch (operation) {
    case 0: *d = with_flags(and(*d, m)); break;
    case 1: *d = with_flags(xor(*d, m)); break;
    case 2: case 3: case 4: *d = shift(operation - 2, *d, m); break;
    case 5: *d = add(*d, m, carry); break;
    case 6: *d = add(*d, not(m), carry); break;
    case 7: *d = shift(ROTATE, *d, m); break;
    case 8: with_flags(and(*d, m)); break;
    case 9: *d = subtract(public(0), m); break;
    case 10: subtract(*d, m); break;
    case 11: add(*d, m, public(0)); break;
    case 12: *d = with_flags(or(*d, m)); break;
    case 13: *d = with_flags((Word){d->value * m.value, upwards(d->secret | m.secret)}); break;
    case 14: *d = with_flags(and(*d, not(m))); break;
    case 15: *d = with_flags(not(m)); break;
    }
}

static void on_any_registers(int operation, int d, Word m, bool links) {
    if (operation == 0) set(d, sum(r[d], m));
    if (operation == 1) subtract(r[d], m);
    if (operation == 2) set(d, m);
    if (operation == 3 && links) r[LR] = public(next | 1);
    if (operation == 3) set(PC, m);
}

static void transfer(bool loads, int size, Word *data, Word base, Word offset) {
    const uint32_t address = steering(sum(base, offset));
    if (loads) *data = load(address, size);
    else store(address, size, *data);
}

// Moves the registers of `list` from `base` up, and gives the address after them.
static Word transfer_many(bool loads, uint32_t list, Word base) {
    uint32_t address = steering(base);
    for (; list; list &= list - 1, address += 4) {
        if (loads) set(__builtin_ctz(list), load(address, 4));
        else store(address, 4, r[__builtin_ctz(list)]);
    }
    return public(address);
}

static void on_breakpoint(int number) {
    const uint32_t first = r[0].value, second = r[1].value;
    if (number == DECLASSIFY) {
        declassify(first, second);
        return;
    }
    if (number != SEMIHOSTING) fail("an unknown breakpoint");
    if (first == EXIT) exit(second != NORMAL_EXIT);
    Byte *byte = byte_at(first == OPEN ? 0 : load(second + 4, 4).value);
    if (first == WRITE) putchar(byte->value);
    if (first == READ) *byte = next_input();
    r[0] = public(0);
}

static uint32_t reversed(int kind, uint32_t bits) {
    const uint32_t in_halves = (bits & 0x00FF00FF) << 8 | (bits >> 8 & 0x00FF00FF);
    return kind == 0 ? __builtin_bswap32(bits) : kind == 1 ? in_halves : (uint32_t)(int16_t)in_halves;
}

static void on_miscellany(uint32_t code, Word *d, Word m) {
    const int kind = code >> 6 & 3, bits = kind & 1 ? 8 : 16;
    const uint32_t list = code & 0xFF, link = code >> 8 & 1;
    switch (code >> 8 & 15) {
    case 0: r[SP].value += (code & 0x80 ? -4 : 4) * (code & 0x7F); break;
    case 2: *d = kind < 2 ? extended(m, bits) : and(m, public((1 << bits) - 1)); break;
    case 4: case 5:
        r[SP].value -= 4 * __builtin_popcount(code & 0x1FF);
        transfer_many(false, list | link << LR, r[SP]);
        break;
    case 10: *d = (Word){reversed(kind, m.value), reversed(kind, m.secret)}; break;
    case 12: case 13: r[SP] = transfer_many(true, list | link << PC, r[SP]); break;
    case 14: on_breakpoint(list); break;
    case 15: break;  // Hints.
    default: fail("an unknown instruction");
    }
}

static void call(uint32_t first, uint32_t second) {
    if (second >> 14 != 3) fail("an unknown instruction");
    const uint32_t sign = first >> 10 & 1, signs = ~(second ^ -sign);
    const uint32_t top = sign << 2 | (signs >> 13 & 1) << 1 | (signs >> 11 & 1);
    r[LR] = public(r[PC].value | 1);
    next = r[PC].value + 2 * signed_bits(top << 21 | (first & 0x3FF) << 11 | (second & 0x7FF), 24);
}

static void step(void) {
    current = next, next = current + 2, r[PC] = public(current + 4);
    const uint32_t code = load(current, 2).value, group = code >> 11;
    const uint32_t five = code >> 6 & 31, eight = code & 0xFF;
    const bool loads = group & 1;
    Word *d = &r[code & 7], *upper = &r[code >> 8 & 7];
    const Word n = r[code >> 3 & 7], m = r[five & 7], aligned_pc = public(r[PC].value & ~3u);
    switch (group) {
    case 0: case 1: case 2: *d = shift(group, n, public(five || !group ? five : 32)); break;
    case 3: {
        const Word operand = code & 0x400 ? public(five & 7) : m;
        *d = code & 0x200 ? subtract(n, operand) : add(n, operand, public(0));
        break;
    }
    case 4: *upper = with_flags(public(eight)); break;
    case 5: subtract(*upper, public(eight)); break;
    case 6: *upper = add(*upper, public(eight), public(0)); break;
    case 7: *upper = subtract(*upper, public(eight)); break;
    case 8:
        if (!(code & 0x400)) on_two_registers(five & 15, d, n);
        else on_any_registers(code >> 8 & 3, (code >> 4 & 8) | (code & 7), r[code >> 3 & 15], code & 0x80);
        break;
    case 9: transfer(true, 4, upper, aligned_pc, public(4 * eight)); break;
    case 10: case 11: {
        const int kind = code >> 9 & 7, size = (int[]){4, 2, 1, 1, 4, 2, 1, 2}[kind];
        transfer(kind > 2, size, d, n, m);
        if (kind % 4 == 3) *d = extended(*d, 8 * size);
        break;
    }
    case 12: case 13: transfer(loads, 4, d, n, public(4 * five)); break;
    case 14: case 15: transfer(loads, 1, d, n, public(five)); break;
    case 16: case 17: transfer(loads, 2, d, n, public(2 * five)); break;
    case 18: case 19: transfer(loads, 4, upper, r[SP], public(4 * eight)); break;
    case 20: case 21: *upper = sum(group & 1 ? r[SP] : aligned_pc, public(4 * eight)); break;
    case 22: case 23: on_miscellany(code, d, n); break;
    case 24: case 25: {
        const Word end = transfer_many(loads, eight, *upper);
        if (!(loads && eight >> (upper - r) & 1)) *upper = end;
        break;
    }
    case 26: case 27:
        if ((code >> 8 & 15) >= 14) fail("a trap");
        if (steering(condition(code >> 8 & 15))) next = r[PC].value + 2 * signed_bits(eight, 8);
        break;
    case 28: next = r[PC].value + 2 * signed_bits(code, 11); break;
    case 30: call(code, load(next, 2).value); break;
    default: fail("an unknown instruction");
    }
}

int main(int count, char **arguments) {
    load_program(count, arguments);
    r[SP] = load(0, 4);
    set(PC, load(4, 4));
    for (;;) step();
}
