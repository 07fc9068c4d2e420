/* The micro:bit's nRF51822. QEMU's MPS2 boards have memory at the same addresses. */
MEMORY {
  FLASH : ORIGIN = DEFINED(flash_start) ? flash_start : 0,
    LENGTH = DEFINED(flash_length) ? flash_length : 256K
  RAM : ORIGIN = DEFINED(ram_start) ? ram_start : 0x20000000,
    LENGTH = DEFINED(ram_length) ? ram_length : 16K
}
