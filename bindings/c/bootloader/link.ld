/* The micro:bit's nRF51822. The rest of its flash is the slot for a signed image. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = 32K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM))
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
  } > FLASH
  .data : { *(.data .data.* .bss .bss.*) } > RAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}
ASSERT(SIZEOF(.data) == 0, "reset() sets up no static RAM")
