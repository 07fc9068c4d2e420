# Builds the library with Cargo. Defines qdsa::qdsa, the static library, and under an operating
# system qdsa::shared.
cmake_minimum_required(VERSION 3.20)
project(qdsa VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)

set(QDSA_RUST_TARGET "" CACHE STRING "Rust's name of the target, such as thumbv6m-none-eabi")
set(QDSA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(QDSA_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
if(WIN32)
  message(FATAL_ERROR "qdsa: these rules do not cover Windows; see docs/c.md")
elseif(CMAKE_CROSSCOMPILING AND NOT QDSA_RUST_TARGET)
  message(FATAL_ERROR "qdsa: set QDSA_RUST_TARGET when cross-compiling")
endif()

if(APPLE)
  set(drop_unused LINKER:-dead_strip)
  set(own_name -Wl,-install_name,@rpath/libqdsa.dylib)
else()
  set(drop_unused LINKER:--gc-sections)
  set(own_name -Wl,-soname,libqdsa.so)
endif()

if(QDSA_RUST_TARGET MATCHES "-none")
  set(profile firmware)
  set(options --no-default-features)
  set(shared_name "")
  set(system_libraries "")
else()
  set(profile release)
  set(options --crate-type staticlib,cdylib -- -Clink-arg=${own_name})
  set(shared_name libqdsa${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()
if(QDSA_RUST_TARGET)
  list(PREPEND options --target ${QDSA_RUST_TARGET})
endif()

set(built "${QDSA_CARGO_DIR}/${QDSA_RUST_TARGET}/${profile}")
cmake_path(NORMAL_PATH built)
set(libraries libqdsa.a ${shared_name})
list(TRANSFORM libraries PREPEND "${built}/")
add_custom_target(qdsa_cargo ALL
  COMMAND "${QDSA_CARGO}" rustc --locked --lib --profile ${profile}
    --manifest-path "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" --target-dir "${QDSA_CARGO_DIR}"
    ${options}
  BYPRODUCTS ${libraries}
  VERBATIM)

add_library(qdsa::qdsa STATIC IMPORTED GLOBAL)
add_dependencies(qdsa::qdsa qdsa_cargo)
set_target_properties(qdsa::qdsa PROPERTIES
  IMPORTED_LOCATION "${built}/libqdsa.a"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${system_libraries}"
  INTERFACE_LINK_OPTIONS "${drop_unused}")

if(shared_name)
  add_library(qdsa::shared SHARED IMPORTED GLOBAL)
  add_dependencies(qdsa::shared qdsa_cargo)
  set_target_properties(qdsa::shared PROPERTIES
    IMPORTED_LOCATION "${built}/${shared_name}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
endif()

# The installed files find each other by relative paths, so the prefix may be chosen late.
file(RELATIVE_PATH prefix_from_pkgconfig
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(qdsa.pc.in qdsa.pc @ONLY)
configure_file(qdsaConfig.cmake.in qdsaConfig.cmake @ONLY)
install(FILES ${libraries} TYPE LIB)
install(FILES include/qdsa.h TYPE INCLUDE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qdsa.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qdsaConfig.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/qdsa")
