//! What the program says of itself. `completions` and `man` are made from the commands' own
//! definitions, and `notices` is a file that `scripts/notices.py` writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Command, CommandFactory};

use super::Call;
use super::{Arguments, Exit};
use crate::engine::files;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write for
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write a page for every command into this folder, in place of printing the main one
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, call: &Call) -> Result<Exit> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Arguments::command(), "destrier", &mut script);
    files::write_whole(Path::new("-"), call.budget, |out| Ok(out.write_all(&script)?))?;
    Ok(Exit::Answered)
}

pub fn man(args: &ManArgs, call: &Call) -> Result<Exit> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    match &args.output {
        Some(folder) => write_pages(&command, folder, call)?,
        None => write_page(&command, |_| "-".into(), call)?,
    }
    Ok(Exit::Answered)
}

pub fn notices(call: &Call) -> Result<Exit> {
    let notices = include_bytes!("../../THIRD-PARTY-NOTICES.md");
    files::write_whole(Path::new("-"), call.budget, |out| Ok(out.write_all(notices)?))?;
    Ok(Exit::Answered)
}

fn write_page(command: &Command, place: impl Fn(String) -> PathBuf, call: &Call) -> Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    files::write_whole(&place(page.get_filename()), call.budget, |out| Ok(page.render(out)?))
}

fn write_pages(command: &Command, folder: &Path, call: &Call) -> Result<()> {
    write_page(command, |name| folder.join(name), call)?;
    command.get_subcommands().try_for_each(|inner| write_pages(inner, folder, call))
}
