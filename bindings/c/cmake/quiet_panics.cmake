# usage: cmake -Darchive=FILE -P quiet_panics.cmake
#
# Writes quiet_panics.txt, options for the linker that send Rust's panics to `unwind_quietly` in
# status.rs. Rust's own handlers print, and bring 280 KB for backtraces into every program. Their
# names depend on the compiler's version. If none is found, they stay, and only cost their size.
file(STRINGS "${archive}" handlers
  REGEX "^_R[A-Za-z0-9_]*__rustc[0-9]+_*(rust_begin_unwind|rust_alloc_error_handler)$")
list(REMOVE_DUPLICATES handlers)
list(TRANSFORM handlers REPLACE ".+" "--wrap=\\0 --defsym=__wrap_\\0=qdsa_unwind_quietly")
list(JOIN handlers "\n" options)
file(WRITE quiet_panics.txt "-u qdsa_unwind_quietly\n${options}\n")
