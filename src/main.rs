//! The `destrier` program.

fn main() -> std::process::ExitCode {
    destrier::run_command_line().into()
}
