/* Boots the image in its slot only if the vendor signed its SHA-256, as `qdsa sign --prehash` does.
 * It needs no libc.
 *
 * The slot holds the image's length (4 bytes, little-endian), its signature, padding up to 256
 * bytes, and the image. The vendor's key is built in, from the list of bytes in VENDOR_KEY. */
#include "sha256.h"
#include <qdsa.h>

enum { SLOT = 32 * 1024, IMAGE = SLOT + 256 };
/* An image has at least a stack pointer and a reset vector, so that the signature covers both. */
enum { SHORTEST = 8, LONGEST = 256 * 1024 - IMAGE };

static const uint8_t vendor_key[QDSA_GAUDRY_SCHOST_PUBLIC_KEY_LEN] = {VENDOR_KEY};

/* Stands for the driver of a flash chip that can only be read a page at a time. */
static void read_flash(uintptr_t address, uint8_t *buffer, size_t length) {
    for (size_t i = 0; i < length; i++) buffer[i] = ((const volatile uint8_t *)address)[i];
}

/* Out of line, so that its state is off the stack when the signature is checked. */
__attribute__((noinline)) static void image_digest(uint8_t digest[SHA256_LEN], uint32_t length) {
    sha256 hash;
    uint8_t page[SHA256_BLOCK];
    uint32_t offset = 0;

    sha256_begin(&hash);
    for (; length - offset >= sizeof page; offset += sizeof page) {
        read_flash(IMAGE + offset, page, sizeof page);
        sha256_block(&hash, page);
    }
    read_flash(IMAGE + offset, page, length - offset);
    sha256_finish(&hash, page, length, digest);
}

static int image_is_signed(void) {
    uint8_t signature[QDSA_GAUDRY_SCHOST_SIGNATURE_LEN], digest[SHA256_LEN];
    uint32_t length;

    read_flash(SLOT, (uint8_t *)&length, sizeof length);
    if (length < SHORTEST || length > LONGEST) return 0;
    read_flash(SLOT + 4, signature, sizeof signature);
    image_digest(digest, length);
    return qdsa_gaudry_schost_verify_sha256(vendor_key, sizeof vendor_key, (const uint8_t *)"", 0,
                                            digest, sizeof digest, signature,
                                            sizeof signature) == QDSA_STATUS_OK;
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
