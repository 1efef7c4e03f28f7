//! The `destrier` program.

#[global_allocator]
static ALLOCATOR: destrier::CommandLineAllocator = destrier::CommandLineAllocator;

fn main() -> std::process::ExitCode {
    destrier::run_command_line().into()
}
