//! Linux through the C library, and WebAssembly through `host/run_wasm.mjs`. Nothing is measured.

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "host"))]
#[cfg_attr(target_os = "linux", link(name = "c"))]
unsafe extern "C" {
    safe fn getchar() -> i32;
    safe fn putchar(byte: i32) -> i32;
    #[link_name = "exit"]
    safe fn exit_with(status: i32) -> !;
}

#[unsafe(no_mangle)]
extern "C" fn main(_count: i32, _arguments: *const *const u8) -> i32 {
    crate::run()
}

/// A prebuilt `core` names these two, though nothing unwinds.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() {}

pub fn read_byte() -> u8 {
    getchar() as u8
}

pub fn write_byte(byte: u8) {
    putchar(byte.into());
}

pub fn exit(success: bool) -> ! {
    exit_with((!success).into())
}
