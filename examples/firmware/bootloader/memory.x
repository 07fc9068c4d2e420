/* The micro:bit's nRF51822. The rest of its flash is the slot for a signed image. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 32K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
