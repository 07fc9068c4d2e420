// An interpreted RV32IM core, with Linux's system calls.

#include "memory.h"

enum { SP = 2, A0 = 10, A1 = 11, A7 = 17, READ = 63, WRITE = 64, EXIT = 93 };

static Word x[32];

static Word less(Word a, Word b, bool is_unsigned) {
    const bool holds = is_unsigned ? a.value < b.value : (int32_t)a.value < (int32_t)b.value;
    return (Word){holds, a.secret || b.secret};
}

static uint32_t shifted(int kind, bool is_signed, uint32_t bits, int count) {
    return kind == 1 ? bits << count : is_signed ? (uint32_t)((int32_t)bits >> count) : bits >> count;
}

static Word arithmetic(int kind, bool is_variant, Word a, Word b) {
    switch (kind) {
    case 0: return sum(a, is_variant ? (Word){-b.value, b.secret} : b);
    case 2: case 3: return less(a, b, kind == 3);
    case 4: return xor(a, b);
    case 6: return or(a, b);
    case 7: return and(a, b);
    }
    const uint32_t secret = b.secret & 31 ? ~0u : shifted(kind, is_variant, a.secret, b.value & 31);
    return (Word){shifted(kind, is_variant, a.value, b.value & 31), secret};
}

static Word product(int kind, Word a, Word b) {
    const uint32_t secret = a.secret | b.secret;
    if (kind == 0) return (Word){a.value * b.value, upwards(secret)};
    if (kind < 4) {
        const uint64_t left = kind < 3 ? (uint64_t)(int32_t)a.value : a.value;
        const uint64_t right = kind < 2 ? (uint64_t)(int32_t)b.value : b.value;
        return (Word){left * right >> 32, secret ? ~0u : 0};
    }
    // A division's time varies too.
    const uint32_t dividend = steering(a), divisor = steering(b);
    if (kind % 2 == 0 || !divisor) fail("an unknown division");
    return public(kind == 5 ? dividend / divisor : dividend % divisor);
}

// A breakpoint declassifies.
static void on_system(bool is_breakpoint) {
    if (is_breakpoint) declassify(x[A0].value, x[A1].value);
    else if (x[A7].value == READ) *byte_at(x[A1].value) = next_input();
    else if (x[A7].value == WRITE) putchar(byte_at(x[A1].value)->value);
    else exit(x[A7].value == EXIT ? x[A0].value : 2);
}

// Gives the address of the next instruction.
static uint32_t step(void) {
    const uint32_t code = load(current, 4).value, sign = -(code >> 31), five = code >> 7 & 31;
    const int kind = code >> 12 & 7, size = 1 << kind % 4;
    const Word a = x[code >> 15 & 31], b = x[code >> 20 & 31], small = public((int32_t)code >> 20);
    Word *d = &x[five];
    switch (code & 0x7F) {
    case 0x03:
        *d = load(steering(sum(a, small)), size);
        if (kind < 2) *d = extended(*d, 8 * size);
        break;
    case 0x13: *d = arithmetic(kind, kind == 5 && code >> 30 & 1, a, small); break;
    case 0x17: *d = public(current + (code & ~0xFFFu)); break;
    case 0x23: store(steering(sum(a, public((small.value & ~31u) | five))), size, b); break;
    case 0x33: *d = code >> 25 & 1 ? product(kind, a, b) : arithmetic(kind, code >> 30 & 1, a, b); break;
    case 0x37: *d = public(code & ~0xFFFu); break;
    case 0x63: {
        const Word equal = {a.value == b.value, a.secret || b.secret};
        if (steering(kind < 2 ? equal : less(a, b, kind > 5)) == kind % 2u) break;
        return current + (sign << 12 | (five & 1) << 11 | (code >> 25 & 63) << 5 | (five & 30));
    }
    case 0x67: *d = public(current + 4); return steering(sum(a, small)) & ~1u;
    case 0x6F:
        *d = public(current + 4);
        return current + (sign << 20 | (code & 0xFF000) | (code >> 20 & 1) << 11 | (code >> 20 & 0x7FE));
    case 0x73:
        if (kind) fail("a trap");
        on_system(small.value);
        break;
    default: fail("an unknown instruction");
    }
    return current + 4;
}

int main(int count, char **arguments) {
    x[SP] = public(RAM_START + RAM_SIZE);
    for (current = load_program(count, arguments);; x[0] = public(0)) current = step();
}
