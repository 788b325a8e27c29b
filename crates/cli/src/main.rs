use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(mnet_cli::run(std::env::args_os()))
}
