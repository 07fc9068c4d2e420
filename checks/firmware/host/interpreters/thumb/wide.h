// The 32-bit instructions of ARMv7E-M that the compiler and the kernels use. Any other one stops
// the run. `first` and `second` are an instruction's halfwords.

// The four GE flags, each spread over its byte.
static Word greater_or_equal;

// A result of which every bit may depend on every bit of the operands.
static Word mixed(uint32_t value, uint32_t secret) { return (Word){value, secret ? ~0u : 0}; }

// The immediate or shifted operand has already set the carry flag; `carry` is the one before it.
static void on_arithmetic(uint32_t first, uint32_t second, Word m, Word carry) {
    const int n = first & 15, d = field(second, 8, 4);
    const Word a = n == PC ? public(0) : r[n];
    Word result;
    switch (field(first, 5, 4)) {
    case 0: result = and(a, m); break;
    case 1: result = and(a, not(m)); break;
    case 2: result = or(a, m); break;
    case 3: result = or(a, not(m)); break;
    case 4: result = xor(a, m); break;
    case 6: {
        const Word own = public(second & 0x20 ? 0xFFFF0000 : 0xFFFF);
        result = or(and(a, own), and(m, not(own)));
        break;
    }
    case 8: result = add(a, m, public(0)); break;
    case 10: result = add(a, m, carry); break;
    case 11: result = add(a, not(m), carry); break;
    case 13: result = subtract(a, m); break;
    case 14: result = subtract(m, a); break;
    default: unknown();
    }
    with_flags(result);
    if (d != PC) set(d, result);
}

static uint32_t shift_count(uint32_t second) { return field(second, 12, 3) << 2 | field(second, 6, 2); }

static Word shifted_operand(uint32_t second) {
    const uint32_t kind = field(second, 4, 2), count = shift_count(second);
    const Word m = r[second & 15], carry = flags.carry;
    if (count || kind != ROTATE) return shift(kind, m, public(count || kind == LEFT ? count : 32));
    flags.carry = bit(m, 0);
    return (Word){carry.value << 31 | m.value >> 1, carry.secret << 31 | m.secret >> 1};
}

static uint32_t twelve_bits(uint32_t first, uint32_t second) {
    return field(first, 10, 1) << 11 | field(second, 12, 3) << 8 | (second & 0xFF);
}

static Word modified_immediate(uint32_t bits) {
    if (bits >> 10) return shift(ROTATE, public(0x80 | (bits & 0x7F)), public(bits >> 7));
    return public((bits & 0xFF) * (uint32_t[]){1, 0x00010001, 0x01000100, 0x01010101}[bits >> 8]);
}

static void on_plain_immediate(uint32_t first, uint32_t second) {
    const int n = first & 15, d = field(second, 8, 4), lowest = shift_count(second), last = second & 31;
    const uint32_t twelve = twelve_bits(first, second), operation = field(first, 4, 5);
    const Word base = n == PC ? aligned_pc() : r[n];
    switch (operation) {
    case 0: set(d, sum(base, public(twelve))); break;
    case 10: set(d, sum(base, public(-twelve))); break;
    case 4: set(d, public(n << 12 | twelve)); break;
    case 12: set(d, or(low_bits(r[d], 16, false), public((n << 12 | twelve) << 16))); break;
    case 20: case 28: set(d, low_bits(shift(RIGHT, r[n], public(lowest)), last + 1, operation == 20)); break;
    case 22: {
        const Word hole = public(~0u >> (31 - last) & ~0u << lowest);
        const Word filling = n == PC ? public(0) : shift(LEFT, r[n], public(lowest));
        set(d, or(and(r[d], not(hole)), and(filling, hole)));
        break;
    }
    default: unknown();
    }
}

static Word add_bytes(Word a, Word b) {
    uint32_t sums = 0, carries = 0;
    for (int i = 0; i < 32; i += 8) {
        const uint32_t total = field(a.value, i, 8) + field(b.value, i, 8);
        sums |= (total & 0xFF) << i, carries |= (total >> 8) * 0xFF << i;
    }
    greater_or_equal = mixed(carries, a.secret | b.secret);
    return mixed(sums, a.secret | b.secret);
}

static Word on_registers(uint32_t first, uint32_t second) {
    const uint32_t major = field(first, 4, 4), minor = field(second, 4, 4);
    const Word n = r[first & 15], m = r[second & 15];
    if (major < 8 && minor == 0) return shift(major >> 1, n, m);
    if (major < 6 && !(major & 2) && minor >= 8) {
        const Word part = low_bits(shift(ROTATE, m, public(8 * (minor & 3))), major & 4 ? 8 : 16, !(major & 1));
        return (first & 15) == PC ? part : sum(n, part);
    }
    if (major == 3 && minor >= 8 && (first & 15) == PC)
        return and(shift(ROTATE, m, public(8 * (minor & 3))), public(0x00FF00FF));
    if (major == 9 && minor >> 2 == 2) return reversed(minor & 3, m);
    if (major == 8 && minor == 4) return add_bytes(n, m);
    if (major == 10 && minor == 8) return or(and(n, greater_or_equal), and(m, not(greater_or_equal)));
    if (major == 11 && minor == 8) return mixed(m.value ? __builtin_clz(m.value) : 32, m.secret);
    unknown();
}

static void on_multiply(uint32_t first, uint32_t second) {
    const uint32_t major = field(first, 4, 3), minor = field(second, 4, 4), addend = second >> 12;
    Word n = r[first & 15], m = r[second & 15];
    if (major > 1 || minor > (major ? 3 : 1)) unknown();
    if (major == 1) {
        n = extended(shift(RIGHT, n, public(8 * (minor & 2))), 16);
        m = extended(shift(RIGHT, m, public(16 * (minor & 1))), 16);
    }
    Word result = product(n, m);
    if (major == 0 && minor == 1) result.value = -result.value;
    if (addend != PC) result = sum(result, r[addend]), effects.kind = ACCUMULATE;
    set(field(second, 8, 4), result);
}

static void on_long_multiply(uint32_t first, uint32_t second) {
    const int low = second >> 12, high = field(second, 8, 4), operation = (first & 0x70) | field(second, 4, 4);
    const Word n = r[first & 15], m = r[second & 15];
    if (operation == 0x1F || operation == 0x3F) {
        // Its time depends on both operands.
        const int64_t a = steering(n), b = steering(m);
        set(high, public(!b ? 0 : operation == 0x3F ? a / b : (int64_t)(int32_t)a / (int32_t)b));
        effects.kind = DIVIDE;
        return;
    }
    uint64_t result = first & 0x20 ? (uint64_t)n.value * m.value : (uint64_t)((int64_t)(int32_t)n.value * (int32_t)m.value);
    uint32_t secret = n.secret | m.secret;
    if (first & 0x40) secret |= r[low].secret | r[high].secret;
    if (operation == 0x66) result += (uint64_t)r[low].value + r[high].value;
    else if (operation & 0x1F) unknown();
    else if (first & 0x40) result += (uint64_t)r[high].value << 32 | r[low].value;
    set(low, mixed(result, secret)), set(high, mixed(result >> 32, secret));
}

static void on_single_transfer(uint32_t first, uint32_t second) {
    const int n = first & 15, data = second >> 12, size = 1 << field(first, 5, 2);
    const uint32_t twelve = second & 0xFFF, eight = second & 0x200 ? second & 0xFF : -(second & 0xFF);
    uint32_t address;
    if (n == PC || first & 0x80) {
        address = address_of(n, NO_REGISTER, 0, first & 0x80 ? twelve : -twelve);
    } else if (second & 0x800) {
        address = address_of(n, NO_REGISTER, 0, second & 0x400 ? eight : 0);
        if (second & 0x100) set(n, public(r[n].value + eight)), effects.has_plain_offset = false;
    } else {
        address = address_of(n, second & 15, field(second, 4, 2), 0);
    }
    transfer(first & 0x10, size, first & 0x100, data, address);
}

static void on_pair_or_table(uint32_t first, uint32_t second) {
    const int n = first & 15;
    if ((first & 0x1F0) == 0xD0 && second >> 5 == 0x780) {
        const int halves = field(second, 4, 1);
        const uint32_t address = address_of(n, second & 15, halves, n == PC ? r[PC].value & 2 : 0);
        // A load and an addition come before the refill.
        effects.kind = MANY, effects.words = 2;
        jump(r[PC].value + 2 * steering(load(address, 1 + halves)));
        return;
    }
    if (!(first & 0x120)) unknown();
    const uint32_t offset = (first & 0x80 ? 4 : -4) * (second & 0xFF);
    const uint32_t address = address_of(n, NO_REGISTER, 0, first & 0x100 ? offset : 0);
    if (address % 4) fail("an unaligned address");
    if (first & 0x20) set(n, public(r[n].value + offset));
    transfer(first & 0x10, 4, false, second >> 12, address);
    transfer(first & 0x10, 4, false, field(second, 8, 4), address + 4);
    effects.kind = MANY, effects.words = 2;
}

// The four flags, where MRS puts them.
static Word status(void) {
    Word word = public(0);
    const Word each[] = {flags.overflow, flags.carry, flags.zero, flags.negative};
    for (int i = 0; i < 4; i++) word.value |= each[i].value << (28 + i), word.secret |= each[i].secret << (28 + i);
    return word;
}

static void on_control(uint32_t first, uint32_t second) {
    if (second & 0x1000) {
        branch_far(first, second, second & 0x4000);
    } else if (field(first, 7, 3) != 7) {
        const uint32_t top = field(first, 10, 1) << 2 | field(second, 11, 1) << 1 | field(second, 13, 1);
        const uint32_t offset = top << 17 | (first & 0x3F) << 11 | (second & 0x7FF);
        if (holds(field(first, 6, 4))) jump(r[PC].value + 2 * signed_bits(offset, 20));
    } else if (first == 0xF3EF && !(second & 0xFF)) {
        set(field(second, 8, 4), status()), effects.kind = STATUS;
    } else if (first >> 4 == 0xF38 && second == 0x8800) {
        effects.kind = STATUS;
        const Word saved = r[first & 15];
        flags = (Flags){bit(saved, 31), bit(saved, 30), bit(saved, 29), bit(saved, 28)};
    } else if (first != 0xF3AF) {
        unknown();
    }
}

static void on_wide(uint32_t first, uint32_t second) {
    const Flags before = flags;
    bool sets_flags = false;
    if (first >> 9 == 0x74) {
        if (first & 0x40) on_pair_or_table(first, second);
        else transfer_many(first & 0x10, second, first & 15, first & 0x100, first & 0x20);
    } else if (first >> 9 == 0x75) {
        on_arithmetic(first, second, shifted_operand(second), before.carry);
        sets_flags = first & 0x10;
    } else if (first >> 11 == 0x1E) {
        if (second & 0x8000) on_control(first, second), sets_flags = true;
        else if (first & 0x200) on_plain_immediate(first, second);
        else {
            on_arithmetic(first, second, modified_immediate(twelve_bits(first, second)), before.carry);
            sets_flags = first & 0x10;
        }
    } else if (first >> 9 == 0x7C) {
        on_single_transfer(first, second);
    } else if (first >> 8 == 0xFA) {
        set(field(second, 8, 4), on_registers(first, second));
        sets_flags = (first & 0x90) == 0x10 && !(second & 0xF0);
    } else if (first >> 8 == 0xFB) {
        (first & 0x80 ? on_long_multiply : on_multiply)(first, second);
    } else {
        unknown();
    }
    if (!sets_flags) flags = before;
}
