//! The help, the man pages and the docs stay true to the program.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::support::{destrier, project};

/// Every command, such as `solve turns`, found by following the help.
fn commands_under(prefix: &str) -> Vec<String> {
    let help = destrier(&project(""), &format!("{prefix} --help")).exits(0).stdout;
    let is_list = |part: &&str| !["Arguments:", "Example"].iter().any(|it| part.starts_with(it));
    let commands = help.split("\nOptions:").next().unwrap();
    let listed = commands.split("\n\n").filter(is_list).flat_map(str::lines);
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let inner = names.filter(|name| !["", "help"].contains(name));
    inner
        .flat_map(|name| commands_under(format!("{prefix} {name}").trim()))
        .chain([prefix.to_owned()])
        .collect()
}

#[test]
fn every_command_has_an_example_a_man_page_and_a_line_in_the_docs() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "man -o man").exits(0);
    let index = fs::read_to_string(project("docs/commands.md")).unwrap();
    let commands = commands_under("");
    assert!(commands.iter().any(|command| command == "solve turns"));
    for command in commands {
        let help = destrier(folder.path(), &format!("{command} --help")).stdout;
        let example =
            help.split_once("Example").unwrap_or_else(|| panic!("{command} has no example")).1;
        assert!(example.contains(&format!("destrier {command}")), "{command}: {example}");
        let page = format!("destrier {command}").trim().replace(' ', "-");
        assert!(folder.path().join(format!("man/{page}.1")).exists(), "{page}");
        assert!(index.contains(&format!("`{command}")), "docs/commands.md lacks {command}");
    }
}

#[test]
fn the_help_puts_every_command_in_a_group() {
    let help = destrier(&project(""), "--help").exits(0).says("Look at a tour:\n  audit ").stdout;
    assert!(!help.contains("Commands:") && help.lines().all(|line| line.len() <= 100), "{help}");
    destrier(&project(""), "audti").exits(2).says("similar subcommand exists: 'audit'");
}

#[test]
fn a_construction_takes_its_board_with_or_without_a_flag() {
    for kind in ["corners", "family --period 8", "folds"] {
        let saved =
            |board| destrier(&project(""), &format!("solve {kind} {board} --save-instance -"));
        let with_flag = saved("--size 72").exits(0).stdout;
        assert_eq!(saved("72x72").exits(0).stdout, with_flag);
        saved("72x60").exits(2).says("square boards only");
        saved("72 --size 72").exits(2);
        saved("").exits(2);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        destrier(&project(""), &format!("completions {shell}")).exits(0).says("straight-depth");
    }
}

#[test]
fn the_program_carries_its_notices_and_its_citation_has_its_version() {
    destrier(&project(""), "notices").exits(0).says("HiGHS").says("CaDiCaL").says("DejaVu");
    let citation = fs::read_to_string(project("CITATION.cff")).unwrap();
    assert!(citation.contains(concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n")));
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

#[test]
fn links_between_pages_lead_somewhere() {
    for page in
        ["", "docs", "docs/formats", "models"].iter().flat_map(|folder| pages_in(&project(folder)))
    {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_elsewhere = link.contains("://");
            assert!(
                is_elsewhere || page.parent().unwrap().join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

/// Runs each command of a page's `console` blocks in one folder. It must print the lines that follow
/// it, in order; `...` stands for any others. It must exit 0, unless a comment gives its exit code.
#[cfg(feature = "solvers")]
fn run_the_examples(page: &str, least: usize) {
    let folder = tempdir().unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_destrier")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let text = fs::read_to_string(project(page)).unwrap();
    // A block such as ```text rules.txt is a file.
    for block in text.split("\n```text ").skip(1) {
        let (name, rest) = block.split_once('\n').unwrap();
        fs::write(folder.path().join(name), rest.split("```").next().unwrap()).unwrap();
    }
    let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= least, "{page}");
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let code = command.split_once("# exits ").map_or(0, |(_, it)| it.parse().unwrap());
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(folder.path()).env("PATH", &path).args(["-c", command]);
        let printed = crate::support::Run::of(&mut shell).exits(code).stdout;
        let mut lines = printed.lines();
        for line in shown.lines().filter(|line| *line != "...") {
            assert!(lines.any(|it| it == line), "$ {command}\n{printed}\nlacks: {line}");
        }
    }
}

#[test]
#[cfg(feature = "solvers")]
fn the_readme_examples_run() {
    run_the_examples("README.md", 4);
}

#[test]
#[cfg(feature = "solvers")]
fn the_guide_runs() {
    run_the_examples("docs/guide.md", 20);
}
