//! mimalloc in the place of the C library's `malloc`, which makes CaDiCaL about a tenth quicker.
//!
//! Linking it is enough to replace `malloc` in the whole process. So this is a module of the program,
//! and the library leaves that choice to its caller.

#![allow(unsafe_code, reason = "it must be set up before `main`")]

use std::ffi::{c_int, c_long, c_void};

use mimalloc::sys;

/// Addresses are reserved so many at a time. The default of 1 GiB would use up a `ulimit -v`.
const RESERVE_KIB: c_long = 32 << 10;

/// This section runs before the C++ library's own start, which already allocates.
#[used]
#[unsafe(link_section = ".preinit_array")]
static SET_UP: extern "C" fn() = set_up;

extern "C" fn set_up() {
    // SAFETY: both calls only store their arguments, and no other thread exists yet.
    unsafe {
        sys::mi_option_set(sys::mi_option_arena_reserve, RESERVE_KIB);
        sys::mi_register_error(Some(on_error), std::ptr::null_mut());
    }
}

/// Left to itself, it aborts when a solver's `new` is refused.
extern "C" fn on_error(code: c_int, _: *mut c_void) {
    if code == libc::ENOMEM {
        destrier::CommandLineAllocator::give_up();
    }
}
