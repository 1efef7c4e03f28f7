//! The help, the man pages and the docs stay true to the program.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::support::{destrier, project};

/// Every command, such as `solve turns`, found by following the help.
fn commands_under(prefix: &str) -> Vec<String> {
    let help = destrier(&project(""), &format!("{prefix} --help")).exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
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

/// Runs each line of the README's `sh` blocks that starts with one of the programs. A comment after
/// it is something that it must print.
#[test]
#[cfg(feature = "solvers")]
fn the_readme_examples_run() {
    let folder = tempdir().unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_destrier")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let readme =
        fs::read_to_string(project("README.md")).unwrap().replace("scripts/run", "destrier");
    let blocks = readme.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> =
        blocks.flat_map(str::lines).filter(|line| line.starts_with("destrier")).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(folder.path()).env("PATH", &path).args(["-c", example]);
        let printed = example.split_once("# ").map_or("", |(_, comment)| comment);
        crate::support::Run::of(&mut shell).exits(0).says(printed);
    }
}
