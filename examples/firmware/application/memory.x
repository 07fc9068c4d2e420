/* The bootloader's slot, after its header of 256 bytes. */
MEMORY {
  FLASH : ORIGIN = 32K + 256, LENGTH = 224K - 256
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
