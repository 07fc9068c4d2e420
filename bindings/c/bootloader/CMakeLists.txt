# cmake -B build -DVENDOR_KEY=HEX [-DCPU=cortex-m4 -DQDSA_RUST_TARGET=thumbv7em-none-eabi]
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(bootloader LANGUAGES C)

set(CPU cortex-m0 CACHE STRING "The core, as GCC names it")
set(QDSA_RUST_TARGET thumbv6m-none-eabi CACHE STRING "The core, as Rust names it")
add_subdirectory(.. qdsa)

string(LENGTH "${VENDOR_KEY}" digits)
if(NOT digits EQUAL 64 OR NOT VENDOR_KEY MATCHES "^[0-9a-fA-F]+$")
  message(FATAL_ERROR "VENDOR_KEY must be 64 hex digits")
endif()
string(REGEX REPLACE "(..)" "0x\\1," key_bytes "${VENDOR_KEY}")

add_executable(bootloader main.c sha256.c)
target_compile_definitions(bootloader PRIVATE "VENDOR_KEY=${key_bytes}")
target_compile_options(bootloader PRIVATE -mcpu=${CPU} -mthumb -Os -ffreestanding -Wall -Wextra)
target_link_options(bootloader PRIVATE -mcpu=${CPU} -mthumb -nostdlib LINKER:-z,noexecstack
  -T "${CMAKE_CURRENT_SOURCE_DIR}/link.ld")
target_link_libraries(bootloader PRIVATE qdsa::qdsa)
