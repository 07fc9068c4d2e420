// Runs the probe on a simulated ATmega2560, with its input and output on the standard streams.
// It measures from outside: exact cycles, the lowest stack pointer, and every address executed.

#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OUTPUT = 0x3E, INPUT = 0x4A, CONTROL = 0x4B };

static FILE *replies;
static uint64_t first_cycle;
static uint16_t first_stack, lowest_stack;
static uint32_t path;

static uint16_t stack_pointer(const avr_t *avr) {
    return avr->data[R_SPL] | avr->data[R_SPH] << 8;
}

static void write_number(uint32_t number) {
    for (int shift = 0; shift < 32; shift += 8) fputc(number >> shift & 0xFF, replies);
}

static uint8_t on_input(avr_t *avr, avr_io_addr_t address, void *unused) {
    return getchar();
}

static void on_output(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *unused) {
    fputc(byte, replies);
}

static void on_control(avr_t *avr, avr_io_addr_t address, uint8_t command, void *unused) {
    if (command == '(') {
        first_cycle = avr->cycle;
        first_stack = lowest_stack = stack_pointer(avr);
        path = 0;
    } else if (command == ')') {
        write_number(avr->cycle - first_cycle);
        write_number(first_stack - lowest_stack);
        write_number(path);
    } else {
        exit(command != 1);
    }
}

int main(int count, char **arguments) {
    // The simulator prints notes on the standard output.
    replies = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    static elf_firmware_t firmware;
    avr_t *avr = avr_make_mcu_by_name("atmega2560");
    if (count != 2 || !avr || elf_read_firmware(arguments[1], &firmware)) {
        fputs("usage: simulate_avr ELF\n", stderr);
        return 2;
    }
    avr_init(avr);
    avr->log = LOG_ERROR;
    avr_load_firmware(avr, &firmware);
    avr_register_io_read(avr, INPUT, on_input, NULL);
    avr_register_io_write(avr, OUTPUT, on_output, NULL);
    avr_register_io_write(avr, CONTROL, on_control, NULL);

    const uint16_t end_of_statics = avr->ioend + 1 + firmware.datasize + firmware.bsssize;
    // A frame is made by writing SPH, SREG and SPL in turn, and the pointer is wrong in between.
    for (int unsettled = 0; avr->state == cpu_Running; unsettled -= unsettled > 0) {
        const uint16_t opcode = avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8;
        if ((opcode & 0xFE0F) == 0xBE0E) unsettled = 2;
        path = (path ^ avr->pc) * 16777619;
        avr_run(avr);
        if (!unsettled && stack_pointer(avr) < lowest_stack) {
            lowest_stack = stack_pointer(avr);
            if (lowest_stack < end_of_statics) {
                fputs("the stack overflowed\n", stderr);
                return 1;
            }
        }
    }
    fprintf(stderr, "the program crashed at %#x\n", avr->pc);
    return 1;
}
