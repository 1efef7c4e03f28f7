//! The `destrier` program.

use std::io::Write;

fn main() {
    let code = destrier::run_command_line();
    let _ = std::io::stdout().flush();
    // An abandoned HiGHS thread may still be running, and C++ destructors would pull its data away.
    // SAFETY: `_exit` ends the process at once, and all output is flushed.
    #[allow(unsafe_code)]
    unsafe {
        libc::_exit(code.into())
    }
}
