//! C++'s `new` and `delete`, from mimalloc, which makes CaDiCaL about a tenth quicker. Rust keeps the
//! system's allocator, with which its large tables take less memory.
//!
//! C++ lets a program replace these two, and its other forms then call them. That affects the whole
//! process, so this is a module of the program and not of the library.

#![allow(unsafe_code, reason = "an allocator is unsafe by nature")]

use std::ffi::{c_long, c_void};
use std::sync::Once;

use mimalloc::sys;

/// Addresses are reserved so many at a time. The default of 1 GiB would use up a `ulimit -v`.
const RESERVE_KIB: c_long = 32 << 10;

#[unsafe(export_name = "_Znwm")]
extern "C" fn new(size: usize) -> *mut c_void {
    // Not in `main`, since C++ may allocate before that.
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| mimalloc::option_set(sys::mi_option_arena_reserve, RESERVE_KIB));
    // SAFETY: any size may be asked for.
    let memory = unsafe { sys::mi_malloc(size) };
    if memory.is_null() {
        destrier::CommandLineAllocator::give_up();
    }
    memory
}

#[unsafe(export_name = "_ZdlPv")]
unsafe extern "C" fn delete(memory: *mut c_void) {
    // SAFETY: C++ passes null, or what `new` returned.
    unsafe { sys::mi_free(memory) }
}
