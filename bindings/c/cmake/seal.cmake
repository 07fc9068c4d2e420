# Cargo's archive also defines Rust's runtime and parts of libm and libc, which would clash with a
# program's own or replace them. So it is linked into one object in which only our names are global.
#
# From `archive` and `is_hosted`, this sets `seal`, the commands that make two objects:
# `for_shared`, and `for_static`, whose names a plug-in that links it does not export.

set(header "${CMAKE_CURRENT_SOURCE_DIR}/include/qdsa.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX MATCHALL "qdsa_[a-z0-9_]+\\(|\\*const qdsa_[a-z0-9_]+" names "${declarations}")
list(TRANSFORM names REPLACE "\\*const |\\(" "")
if(NOT is_hosted)
  list(FILTER names EXCLUDE REGEX "^qdsa_prepare")
endif()
if(APPLE)
  list(TRANSFORM names PREPEND _)
endif()
list(JOIN names "\n" lines)
file(CONFIGURE OUTPUT names.txt CONTENT "${lines}\n")
list(TRANSFORM names PREPEND -Wl,-u, OUTPUT_VARIABLE wanted)

separate_arguments(link NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
# These are for C, or for a whole program. They would add a runtime to the object, or change its kind.
list(FILTER link EXCLUDE REGEX "^(-f(lto|sanitize|profile)|--coverage|-W|-static|--?specs=)")
list(PREPEND link "${CMAKE_C_COMPILER}")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  list(APPEND link "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
list(APPEND link -r -nostdlib)

set(for_shared "${CMAKE_CURRENT_BINARY_DIR}/exported.o")
set(for_static "${for_shared}")
if(APPLE)
  set(seal COMMAND ${link} ${wanted} -Wl,-exported_symbols_list,names.txt "${archive}" -o exported.o)
  return()
endif()

set(seal "")
if(is_hosted)
  set(seal COMMAND "${CMAKE_COMMAND}" "-Darchive=${archive}" -P "${CMAKE_CURRENT_LIST_DIR}/quiet_panics.cmake")
  list(APPEND wanted -Wl,@quiet_panics.txt)
endif()
# Sections stay apart, so that the last link can still drop those that are unused. Their groups go,
# or that link would swap them for another Rust library's. So do the names that only dropped code
# needed, which objcopy would make strong; those of Rust's functions and Arm's marks stay.
list(APPEND seal
  COMMAND ${link} ${wanted} -Wl,--gc-sections,--unique "${archive}" -o whole.o
  COMMAND "${CMAKE_OBJCOPY}" --keep-global-symbols=names.txt
    --strip-unneeded --wildcard -K "qdsa_*" -K "_R*" -K "_ZN*" -K "[$]*"
    -R .group -R .llvmbc -R .llvmcmd whole.o exported.o)
if(is_hosted)
  # A name takes the narrowest visibility that any object gives it.
  list(TRANSFORM names REPLACE ".+" ".globl \\0\n.hidden \\0" OUTPUT_VARIABLE lines)
  list(JOIN lines "\n" lines)
  file(CONFIGURE OUTPUT hide.s CONTENT "${lines}\n")
  list(APPEND seal COMMAND ${link} -Wl,--unique -Wa,--noexecstack hide.s exported.o -o hidden.o)
  set(for_static "${CMAKE_CURRENT_BINARY_DIR}/hidden.o")
endif()
