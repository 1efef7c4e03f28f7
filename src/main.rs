//! The `destrier` program.

#[cfg(all(feature = "solvers", target_os = "linux", target_env = "gnu"))]
mod malloc;

#[global_allocator]
static ALLOCATOR: destrier::CommandLineAllocator = destrier::CommandLineAllocator;

fn main() -> std::process::ExitCode {
    destrier::run_command_line().into()
}
