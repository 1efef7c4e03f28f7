//! The `destrier` program.

#[cfg(all(feature = "solvers", target_os = "linux", target_pointer_width = "64"))]
mod solver_memory;

#[global_allocator]
static ALLOCATOR: destrier::CommandLineAllocator = destrier::CommandLineAllocator;

fn main() -> std::process::ExitCode {
    destrier::run_command_line().into()
}
