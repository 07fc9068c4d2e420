# The emulated PC's only firmware. It enters 64-bit mode with AVX-512 on, and calls ENTRY.

    .set ROM, 0xF0000
    .set STACK, 0x2000000

    .code16
start:
    mov $IMAGE, %eax            # It begins with the page tables.
    mov %eax, %cr3
    mov $0x40620, %eax          # PAE, OSFXSR, OSXMMEXCPT, OSXSAVE
    mov %eax, %cr4
    mov $0xC0000080, %ecx       # EFER
    mov $0x100, %eax            # Long mode
    xor %edx, %edx
    wrmsr
    lgdtl %cs:descriptors - start
    mov $0x80000033, %eax       # Paging, protection and the FPU
    mov %eax, %cr0
    ljmpl $8, $ROM + long_mode - start

    .code64
long_mode:
    xor %ecx, %ecx
    mov $0xE7, %eax             # The state of x87, SSE, AVX and AVX-512
    xsetbv
    mov $STACK, %esp
    # Bochs 2.7 gives memory its place at first use, but has loaded the image as if that were in order.
    mov $IMAGE, %ecx
1:  mov (%rcx), %al
    add $0x1000, %ecx
    cmp %esp, %ecx
    jb 1b
    mov $ENTRY, %eax
    call *%rax

# The first entry is unused, and holds the table's own size and address.
    .balign 8
descriptors:
    .word 15
    .long ROM + descriptors - start
    .word 0
    .quad 0x00209B0000000000    # 64-bit code

    .code16
    .org 0xFFF0                 # Where the CPU starts.
    ljmp $0xF000, $0
    .org 0x10000
