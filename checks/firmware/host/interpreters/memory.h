// The memory of an interpreted 32-bit core.

#include <elf.h>

#include "taint.h"

enum { RAM_START = 0x20000000, RAM_SIZE = 64 << 10, TIMER_START = 0x40008000 };

static Byte flash[FLASH_SIZE], ram[RAM_SIZE];

static Byte *byte_at(uint32_t address) {
    if (address < FLASH_SIZE) return &flash[address];
    // The micro:bit's timer, which only QEMU runs.
    static Byte unused;
    if (address >> 12 == TIMER_START >> 12) return &unused;
    if (address - RAM_START >= RAM_SIZE) fail("an address outside memory");
    return &ram[address - RAM_START];
}

static Word load(uint32_t address, int size) {
    Word word = public(0);
    for (int i = 0; i < size; i++) {
        const Byte byte = *byte_at(address + i);
        word.value |= (uint32_t)byte.value << 8 * i;
        word.secret |= (uint32_t)byte.secret << 8 * i;
    }
    return word;
}

static void store(uint32_t address, int size, Word word) {
    for (int i = 0; i < size; i++)
        *byte_at(address + i) = (Byte){word.value >> 8 * i, word.secret >> 8 * i};
}

static void declassify(uint32_t address, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) byte_at(address + i)->secret = 0;
}

// Gives the entry point.
static uint32_t load_program(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    Elf32_Ehdr header;
    if (!file || fread(&header, sizeof header, 1, file) != 1) fail("no program");
    for (int i = 0; i < header.e_phnum; i++) {
        Elf32_Phdr segment;
        fseek(file, header.e_phoff + i * sizeof segment, SEEK_SET);
        if (fread(&segment, sizeof segment, 1, file) != 1) fail("no segment");
        fseek(file, segment.p_offset, SEEK_SET);
        for (uint32_t j = 0; segment.p_type == PT_LOAD && j < segment.p_filesz; j++)
            byte_at(segment.p_paddr + j)->value = fgetc(file);
    }
    return header.e_entry;
}
