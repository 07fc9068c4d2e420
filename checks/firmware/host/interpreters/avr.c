// An ATmega2560. simavr computes the values, and each instruction's secret bits are found first.

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>
#include <string.h>
#include <unistd.h>

#include "taint.h"

// Registers, and the probe's ports, as data addresses.
enum { X = 26, Y = 28, Z = 30, OUTPUT = 0x3E, INPUT = 0x4A, CONTROL = 0x4B, FLAGS = 0x5F };
// The bits of the flags, and the sets that instructions write.
enum { CARRY = 1, ZERO = 2, COPIED = 0x40, OF_LOGIC = 0x1E, OF_SUMS = 0x3F };

static avr_t *avr;
static FILE *replies;
static Byte input;
static uint8_t secret[1 << 16];

static Word at(int address) { return (Word){avr->data[address], secret[address]}; }

static Word pair(int low) {
    return (Word){at(low).value | at(low + 1).value << 8, secret[low] | secret[low + 1] << 8};
}

static void set_flags(uint8_t flags, bool are_secret) {
    secret[FLAGS] = are_secret ? secret[FLAGS] | flags : secret[FLAGS] & ~flags;
}

static uint8_t logic(Word result) {
    set_flags(OF_LOGIC, (uint8_t)result.secret);
    return result.secret;
}

// A sum or a difference. One that takes the carry may take the zero flag too.
static uint8_t arithmetic(uint8_t operands, uint8_t flags_taken) {
    const uint8_t taken = secret[FLAGS] & flags_taken, result = upwards(operands | (taken & CARRY));
    set_flags(OF_SUMS, result);
    secret[FLAGS] |= taken & ZERO;
    return result;
}

static void multiply(int d, int r) {
    secret[0] = secret[1] = secret[d] || secret[r] ? 0xFF : 0;
    set_flags(CARRY | ZERO, secret[0]);
}

static void transfer(bool stores, int d, uint16_t address) {
    if (address == INPUT && !stores) input = next_input(), secret[INPUT] = input.secret;
    if (stores) secret[address] = secret[d];
    else secret[d] = secret[address];
}

static void on_two_registers(int operation, int d, int r) {
    const uint8_t both = secret[d] | secret[r], unless_same = d == r ? 0 : both;
    switch (operation) {
    case 1: arithmetic(unless_same, CARRY | ZERO); break;
    case 2: secret[d] = arithmetic(unless_same, CARRY | ZERO); break;
    case 3: secret[d] = arithmetic(both, 0); break;
    case 4: steering((Word){0, both}); break;
    case 5: arithmetic(unless_same, 0); break;
    case 6: secret[d] = arithmetic(unless_same, 0); break;
    case 7: secret[d] = arithmetic(both, CARRY); break;
    case 8: secret[d] = logic(and(at(d), at(r))); break;
    case 9: secret[d] = logic((Word){0, unless_same}); break;
    case 10: secret[d] = logic(or(at(d), at(r))); break;
    case 11: secret[d] = secret[r]; break;
    }
}

static void on_memory(bool stores, int mode, int d, uint16_t next_word) {
    const int pointer = mode < 8 ? Z : mode < 12 ? Y : X;
    if (mode == 0) transfer(stores, d, next_word);
    else if (mode == 15) transfer(stores, d, pair(R_SPL).value + !stores);
    else if (mode >> 2 == 1) steering(pair(Z)), secret[d] = 0;  // From flash.
    else transfer(stores, d, steering(pair(pointer)) - (mode % 4 == 2));
}

static void on_one_register(uint16_t code, int d) {
    const uint8_t old = secret[d], carried = secret[FLAGS] & CARRY;
    switch (code & 15) {
    case 0: logic(at(d)), set_flags(CARRY, false); break;
    case 1: secret[d] = arithmetic(old, 0); break;
    case 2: secret[d] = old << 4 | old >> 4; break;
    case 3: case 10: secret[d] = logic((Word){0, upwards(old)}); break;
    case 5: case 6: case 7:
        secret[d] = old >> 1 | (code % 4 == 1 ? old & 0x80 : code % 4 == 3 ? carried << 7 : 0);
        set_flags(OF_LOGIC, old | secret[d]), set_flags(CARRY, old & 1);
        break;
    case 8: if (!(code & 0x100)) set_flags(1 << (code >> 4 & 7), false); break;
    case 9: steering(pair(Z)); break;
    }
}

static void follow(uint16_t code, uint16_t next_word) {
    const int d = code >> 4 & 31, r = (code >> 5 & 16) | (code & 15), upper = d | 16;
    const Word constant = public((code >> 4 & 0xF0) | (code & 15));
    const bool bit_9 = code & 0x200;
    switch (code >> 12) {
    case 0: case 1: case 2:
        if (code >> 8 == 1) memmove(&secret[2 * (d & 15)], &secret[2 * (code & 15)], 2);
        else if (code >> 8 == 2) multiply(upper, r | 16);
        else if (code >> 8 == 3) multiply(16 | (d & 7), 16 | (r & 7));
        else on_two_registers(code >> 10, d, r);
        break;
    case 3: arithmetic(secret[upper], 0); break;
    case 4: secret[upper] = arithmetic(secret[upper], CARRY | ZERO); break;
    case 5: secret[upper] = arithmetic(secret[upper], 0); break;
    case 6: secret[upper] = logic(or(at(upper), constant)); break;
    case 7: secret[upper] = logic(and(at(upper), constant)); break;
    case 8: case 10: {
        const int offset = (code >> 8 & 32) | (code >> 7 & 24) | (code & 7);
        transfer(bit_9, d, steering(pair(code & 8 ? Y : Z)) + offset);
        break;
    }
    case 9:
        if ((code >> 10 & 3) == 0) on_memory(bit_9, code & 15, d, next_word);
        else if ((code >> 10 & 3) == 3) multiply(d, r);
        else if ((code >> 9 & 7) == 2) on_one_register(code, d);
        else if ((code >> 9 & 7) == 3) {
            const int low = 24 + 2 * (d & 3);
            const uint16_t result = upwards(pair(low).secret);
            secret[low] = result, secret[low + 1] = result >> 8;
            set_flags(OF_LOGIC | CARRY, result);
        } else fail("an instruction on a port's bit");
        break;
    case 11: transfer(code & 0x800, d, 32 + ((code >> 5 & 48) | (code & 15))); break;
    case 14: secret[upper] = 0; break;
    case 15: {
        const uint8_t mask = 1 << (code & 7);
        if (!(code & 0x800)) steering((Word){0, secret[FLAGS] & mask});
        else if (code & 0x400) steering((Word){0, secret[d] & mask});
        else if (bit_9) set_flags(COPIED, secret[d] & mask);
        else secret[d] = (secret[d] & ~mask) | (secret[FLAGS] & COPIED ? mask : 0);
    }
    }
}

static uint8_t on_input(avr_t *, avr_io_addr_t, void *) { return input.value; }

static void on_output(avr_t *, avr_io_addr_t, uint8_t byte, void *) { fputc(byte, replies); }

static void on_control(avr_t *, avr_io_addr_t, uint8_t command, void *) {
    if (command != 'd') exit(command != 1);
    memset(&secret[pair(24).value], 0, pair(22).value);
}

int main(int count, char **arguments) {
    // The simulator prints notes on the standard output.
    replies = fdopen(dup(STDOUT_FILENO), "wb");
    static elf_firmware_t firmware;
    avr = freopen("/dev/null", "w", stdout) ? avr_make_mcu_by_name("atmega2560") : NULL;
    if (count != 2 || !avr || elf_read_firmware(arguments[1], &firmware)) fail("no program");
    avr_init(avr);
    avr->log = LOG_ERROR;
    avr_load_firmware(avr, &firmware);
    avr_register_io_read(avr, INPUT, on_input, NULL);
    avr_register_io_write(avr, OUTPUT, on_output, NULL);
    avr_register_io_write(avr, CONTROL, on_control, NULL);
    for (; avr->state == cpu_Running; avr_run(avr)) {
        const uint8_t *code = &avr->flash[current = avr->pc];
        follow(code[0] | code[1] << 8, code[2] | code[3] << 8);
    }
    fail("the program crashed");
}
