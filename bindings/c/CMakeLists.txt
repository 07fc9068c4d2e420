# Builds the library with Cargo. Defines qdsa::qdsa, the static library, and under an operating
# system qdsa::shared. Only the C toolchain links for the target, so Cargo needs no cross linker.
cmake_minimum_required(VERSION 3.20)
project(qdsa VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)

set(QDSA_RUST_TARGET "" CACHE STRING "Rust's name of the target, such as thumbv6m-none-eabi")
set(QDSA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(QDSA_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED NO_CMAKE_FIND_ROOT_PATH)
if(WIN32)
  message(FATAL_ERROR "qdsa: these rules do not cover Windows; see docs/c.md")
endif()
include(cmake/rust_target.cmake)
# CMake may run again in another environment, such as sudo's.
set(QDSA_RUST_TARGET "${rust_target}" CACHE STRING "Rust's name of the target" FORCE)

if(rust_target MATCHES "-none")
  set(is_hosted FALSE)
  set(profile firmware)
  set(options --no-default-features)
  set(system_libraries "")
else()
  set(is_hosted TRUE)
  set(profile release)
  set(options "")
  set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()
if(APPLE)
  set(drop_unused -dead_strip)
else()
  set(drop_unused --gc-sections)
endif()

set(archive "${QDSA_CARGO_DIR}/${rust_target}/${profile}/libqdsa.a")
include(cmake/seal.cmake)
set(objects "${for_shared}" "${for_static}")
list(REMOVE_DUPLICATES objects)

# Cargo runs only if a source has changed, so that installing needs no Rust.
cmake_path(SET checkout NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  src/*.rs "${checkout}/crates/*.rs" "${checkout}/crates/*.bin" "${checkout}/crates/*.toml")
add_custom_command(OUTPUT ${objects}
  COMMAND "${QDSA_CARGO}" build --locked --lib --profile ${profile} --target ${rust_target}
    --manifest-path "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" --target-dir "${QDSA_CARGO_DIR}"
    ${options}
  ${seal}
  DEPENDS ${sources} Cargo.toml ../Cargo.toml ../Cargo.lock ../../Cargo.toml "${header}"
  COMMENT "Building qdsa for ${rust_target}"
  VERBATIM)
# Else each library would run that command, perhaps both at once.
add_custom_target(qdsa_cargo DEPENDS ${objects})

function(qdsa_add_library name kind object)
  add_library(qdsa_${name} ${kind} "${object}")
  add_library(qdsa::${name} ALIAS qdsa_${name})
  add_dependencies(qdsa_${name} qdsa_cargo)
  set_target_properties(qdsa_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME qdsa DEBUG_POSTFIX "" LINKER_LANGUAGE C)
  target_include_directories(qdsa_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(qdsa_${name} PRIVATE ${system_libraries})
  set(libraries ${libraries} qdsa_${name} PARENT_SCOPE)
endfunction()

set(libraries "")
qdsa_add_library(qdsa STATIC "${for_static}")
target_link_options(qdsa_qdsa INTERFACE LINKER:${drop_unused})
if(is_hosted)
  qdsa_add_library(shared SHARED "${for_shared}")
  target_link_options(qdsa_shared PRIVATE LINKER:${drop_unused})
endif()
include(cmake/install.cmake)
