// The 16-bit instructions.

// The probe's breakpoints, and the semihosting calls that it makes.
enum { DECLASSIFY = 1, SEMIHOSTING = 0xAB, OPEN = 1, WRITE = 5, READ = 6, EXIT = 0x18 };
enum { NORMAL_EXIT = 0x20026 };
// The hint SEV does nothing on a chip. Here it puts in r0 the cycles since the last one.
enum { LAP = 0x40 };

static uint32_t cycles;
// The condition and the mask of an IT block.
static uint8_t if_then;

static void on_two_registers(int operation, int d, Word m) {
    const Word n = r[d];
    switch (operation) {
    case 0: set(d, with_flags(and(n, m))); break;
    case 1: set(d, with_flags(xor(n, m))); break;
    case 2: case 3: case 4: set(d, shift(operation - 2, n, m)); break;
    case 5: set(d, add(n, m, flags.carry)); break;
    case 6: set(d, add(n, not(m), flags.carry)); break;
    case 7: set(d, shift(ROTATE, n, m)); break;
    case 8: with_flags(and(n, m)); break;
    case 9: set(d, subtract(public(0), m)); break;
    case 10: subtract(n, m); break;
    case 11: add(n, m, public(0)); break;
    case 12: set(d, with_flags(or(n, m))); break;
    case 13: set(d, with_flags(product(n, m))); break;
    case 14: set(d, with_flags(and(n, not(m)))); break;
    case 15: set(d, with_flags(not(m))); break;
    }
}

static void on_any_registers(int operation, int d, Word m, bool links) {
    if (operation == 0) set(d, sum(r[d], m));
    if (operation == 1) subtract(r[d], m);
    if (operation == 2) set(d, m);
    if (operation == 3 && links) set(LR, public(next | 1));
    if (operation == 3) set(PC, m);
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

static void on_miscellany(uint32_t code, int d, Word m) {
    const int kind = field(code, 6, 2);
    const uint32_t list = code & 0xFF, link = field(code, 8, 1);
    switch (field(code, 8, 4)) {
    case 0: set(SP, public(r[SP].value + (code & 0x80 ? -4 : 4) * (code & 0x7F))); break;
    case 2: set(d, low_bits(m, kind & 1 ? 8 : 16, kind < 2)); break;
    case 4: case 5: transfer_many(false, list | link << LR, SP, true, true); break;
    case 10: set(d, reversed(kind, m)); break;
    case 12: case 13: transfer_many(true, list | link << PC, SP, false, true); break;
    case 14: on_breakpoint(list); break;
    case 15:
        if (list & 15) if_then = list;
        // This instruction's own cycle is yet to be added.
        if (list == LAP) r[0] = public(cycles), cycles = -1;
        break;
#ifdef CORTEX_M4
    case 1: case 3: case 9: case 11:
        if ((steering(r[d]) != 0) == field(code, 11, 1))
            jump(r[PC].value + 2 * (field(code, 9, 1) << 5 | field(code, 3, 5)));
        break;
#endif
    default: unknown();
    }
}

static void on_narrow(uint32_t code) {
    const uint32_t group = code >> 11, five = field(code, 6, 5), eight = code & 0xFF;
    const int d = code & 7, n = field(code, 3, 3), m = five & 7, upper = field(code, 8, 3);
    const bool loads = group & 1;
    switch (group) {
    case 0: case 1: case 2: set(d, shift(group, r[n], public(five || !group ? five : 32))); break;
    case 3: {
        const Word operand = code & 0x400 ? public(m) : r[m];
        set(d, code & 0x200 ? subtract(r[n], operand) : add(r[n], operand, public(0)));
        break;
    }
    case 4: set(upper, with_flags(public(eight))); break;
    case 5: subtract(r[upper], public(eight)); break;
    case 6: set(upper, add(r[upper], public(eight), public(0))); break;
    case 7: set(upper, subtract(r[upper], public(eight))); break;
    case 8:
        if (!(code & 0x400)) on_two_registers(five & 15, d, r[n]);
        else on_any_registers(upper & 3, (code >> 4 & 8) | d, r[field(code, 3, 4)], code & 0x80);
        break;
    case 9: transfer(true, 4, false, upper, address_of(PC, NO_REGISTER, 0, 4 * eight)); break;
    case 10: case 11: {
        const int kind = field(code, 9, 3), size = (int[]){4, 2, 1, 1, 4, 2, 1, 2}[kind];
        transfer(kind > 2, size, kind % 4 == 3, d, address_of(n, m, 0, 0));
        break;
    }
    case 12: case 13: case 14: case 15: case 16: case 17: {
        const int size = (int[]){4, 1, 2}[group / 2 - 6];
        transfer(loads, size, false, d, address_of(n, NO_REGISTER, 0, size * five));
        break;
    }
    case 18: case 19: transfer(loads, 4, false, upper, address_of(SP, NO_REGISTER, 0, 4 * eight)); break;
    case 20: case 21: set(upper, sum(group & 1 ? r[SP] : aligned_pc(), public(4 * eight))); break;
    case 22: case 23: on_miscellany(code, d, r[n]); break;
    case 24: case 25: transfer_many(loads, eight, upper, false, !(loads && eight >> upper & 1)); break;
    case 26: case 27:
        if (field(code, 8, 4) >= 14) fail("a trap");
        if (holds(field(code, 8, 4))) jump(r[PC].value + 2 * signed_bits(eight, 8));
        break;
    default: jump(r[PC].value + 2 * signed_bits(code, 11));
    }
}

// CMP, CMN and TST: the only ones that set flags inside an IT block.
static bool is_comparison(uint32_t code) {
    return code >> 11 == 5 || code >> 8 == 0x45 || (code >> 8 == 0x42 && field(code, 6, 2) != 1);
}
