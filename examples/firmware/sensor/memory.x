/* The micro:bit's nRF51822. QEMU's Cortex-M4 board has memory at these addresses too. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
