/* Boots the image in its slot only if the vendor signed it. It needs no libc.
 *
 * The slot holds the image's length (4 bytes, little-endian), its signature, padding up to 256
 * bytes, and the image. The vendor's key is built in, from the list of bytes in VENDOR_KEY. */
#include <qdsa.h>

enum { SLOT = 16 * 1024, IMAGE = SLOT + 256, PAGE = 64 };
/* An image has at least a stack pointer and a reset vector, so that the signature covers both. */
enum { SHORTEST = 8, LONGEST = 256 * 1024 - IMAGE };

static const uint8_t vendor_key[QDSA_GAUDRY_SCHOST_PUBLIC_KEY_LEN] = {VENDOR_KEY};

/* Stands for the driver of a flash chip that can only be read a page at a time. */
static void read_flash(uintptr_t address, uint8_t *buffer, size_t length) {
    for (size_t i = 0; i < length; i++) buffer[i] = ((const volatile uint8_t *)address)[i];
}

static int image_is_signed(void) {
    qdsa_verifier verifier;
    uint8_t page[PAGE];
    uint32_t length;

    read_flash(SLOT, (uint8_t *)&length, sizeof length);
    if (length < SHORTEST || length > LONGEST) return 0;
    read_flash(SLOT + 4, page, QDSA_GAUDRY_SCHOST_SIGNATURE_LEN);
    if (qdsa_gaudry_schost_verify_begin(&verifier, vendor_key, sizeof vendor_key, page,
                                        QDSA_GAUDRY_SCHOST_SIGNATURE_LEN))
        return 0;
    for (uint32_t offset = 0; offset < length; offset += PAGE) {
        size_t piece = length - offset < PAGE ? length - offset : PAGE;
        read_flash(IMAGE + offset, page, piece);
        if (qdsa_gaudry_schost_verify_update(&verifier, page, piece)) return 0;
    }
    return qdsa_gaudry_schost_verify_finish(&verifier) == QDSA_STATUS_OK;
}

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void refuse(void) {
    enum { WRITE0 = 0x04, EXIT = 0x18, RUN_TIME_ERROR = 0x20023 };
    semihost(WRITE0, (uintptr_t) "image refused\n");
    for (;;) semihost(EXIT, RUN_TIME_ERROR);
}

void reset(void) {
    const volatile uint32_t *image = (const volatile uint32_t *)IMAGE;
    if (image_is_signed())
        __asm__ volatile("msr msp, %0\n bx %1" : : "r"(image[0]), "r"(image[1]) : "memory");
    refuse();
}

/* The linker script puts the stack pointer first. Then: reset, NMI, hard fault. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    reset, refuse, refuse};
