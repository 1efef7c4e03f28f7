//! The last resort when the system refuses memory outright.
//!
//! The budget normally stops the work well before that. But one very large request can pass any
//! limit between two looks, and by default the program would then abort with a backtrace.

#![allow(unsafe_code, reason = "an allocator is unsafe by nature")]

use std::alloc::{GlobalAlloc, Layout, System};

use super::Exit;

/// The system's allocator, but a refusal ends the program with a message and exit code 3.
pub struct Allocator;

impl Allocator {
    /// Ends the program as a refusal does.
    pub extern "C" fn give_up() {
        let message = b"error: out of memory; a certificate folder keeps the best result so far\n";
        // SAFETY: neither call allocates, and the message outlives the first.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(Exit::Undecided as i32);
        }
    }
}

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        Allocator::give_up();
    }
    memory
}

/// Makes the solvers' C++ end likewise.
pub fn cover_solvers() {
    #[cfg(feature = "solvers")]
    {
        unsafe extern "C" {
            /// `std::set_new_handler`
            #[link_name = "_ZSt15set_new_handlerPFvvE"]
            safe fn set_new_handler(handler: extern "C" fn()) -> Option<extern "C" fn()>;
        }
        set_new_handler(Allocator::give_up);
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
