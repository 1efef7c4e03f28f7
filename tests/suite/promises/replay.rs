//! Replays the transcripts of each release. A transcript is a list of shell commands, each with
//! the exit code and the output that the release gave. They run in order, in a fresh copy of the
//! files that the release saved.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use rayon::prelude::*;

use super::rule::Rule;
use crate::support::{Run, project};

/// Names the folder of a release's programs, which then answer the cases that have no answer yet.
const RECORD_FROM: &str = "DESTRIER_RECORD_FROM";

struct Case<'a> {
    command: &'a str,
    rule: Rule<'a>,
    code: Option<i32>,
    stdout: String,
}

impl<'a> Case<'a> {
    /// Reads one paragraph of a transcript. One that holds only comments is no case.
    fn parse(paragraph: &'a str) -> Option<Self> {
        let mut lines = paragraph.lines().filter(|line| !line.starts_with('#'));
        let command = lines.next()?.strip_prefix("$ ").expect(paragraph);
        let mut case = Self { command, rule: Rule::ExitCode, code: None, stdout: String::new() };
        for line in lines {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("?", rule) => case.rule = Rule::parse(rule),
                ("exit", code) => case.code = Some(code.parse().expect(line)),
                ("|", printed) => case.stdout.extend([printed, "\n"]),
                _ => panic!("cannot read `{line}` in:\n{paragraph}"),
            }
        }
        Some(case)
    }

    fn compare(&self, run: &Run) -> Result<(), String> {
        let code = self.code.ok_or("nothing is recorded")?;
        if run.code != code {
            return Err(format!("the exit code was {code}, and is now {}", run.code));
        }
        self.rule.compare(&with_chess_names(&self.stdout), &run.stdout)
    }

    /// The lines that record this run as the case's answer.
    fn answer(&self, run: &Run) -> Vec<String> {
        let printed = if self.rule.needs_recorded_output() { run.stdout.as_str() } else { "" };
        let quoted = printed
            .lines()
            .map(|line| if line.is_empty() { "|".into() } else { format!("| {line}") });
        [format!("exit {}", run.code)].into_iter().chain(quoted).collect()
    }
}

fn shell(command: &str, folder: &Path, programs: &Path) -> Run {
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).env("PATH", path).env_remove("DESTRIER");
    Run::of(shell.env("SAMPLES", project("tests/samples")))
}

/// Returns a description of each case that breaks a promise.
fn replay(transcript: &Path) -> Vec<String> {
    let release = env::var_os(RECORD_FROM).map(PathBuf::from);
    let built = Path::new(env!("CARGO_BIN_EXE_destrier")).parent().unwrap();
    let programs = release.as_deref().unwrap_or(built);
    assert!(programs.is_absolute() && programs.join("destrier").exists(), "{}", programs.display());
    let folder = tempfile::tempdir().unwrap();
    let saved = transcript.with_file_name("saved");
    Run::of(Command::new("cp").arg("-R").arg(saved).arg(folder.path())).exits(0);

    let text = fs::read_to_string(transcript).unwrap();
    let (mut paragraphs, mut breaks) = (Vec::new(), Vec::new());
    for paragraph in text.trim_end_matches('\n').split("\n\n") {
        let mut lines = vec![paragraph.to_owned()];
        if let Some(case) = Case::parse(paragraph) {
            let run = shell(case.command, folder.path(), programs);
            if release.is_some() && case.code.is_none() {
                lines.extend(case.answer(&run));
            } else if let Err(difference) = case.compare(&run) {
                let (file, command) = (transcript.display(), case.command);
                let printed = format!("{:.1500}{:.500}", run.stdout, run.stderr);
                breaks.push(format!("{file}\n$ {command}\n{difference}\nIt printed:\n{printed}"));
            }
        }
        paragraphs.push(lines.join("\n"));
    }
    if release.is_some() {
        fs::write(transcript, paragraphs.join("\n\n") + "\n").unwrap();
    }
    breaks
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn released_commands_and_saved_files_still_work() {
    let releases = entries(&project("tests/samples/released")).filter(|path| path.is_dir());
    let transcripts: Vec<PathBuf> = releases
        .flat_map(|release| entries(&release))
        .filter(|path| path.extension().is_some_and(|ending| ending == "txt"))
        .collect();
    assert!(!transcripts.is_empty());
    let breaks: Vec<String> = transcripts.par_iter().flat_map(|path| replay(path)).collect();
    assert!(breaks.is_empty(), "{} cases differ:\n\n{}", breaks.len(), breaks.join("\n\n"));
}

/// The checker of 0.1.0 named squares by their coordinates in its sentences. These are all that the
/// recordings hold.
fn with_chess_names(printed: &str) -> String {
    let names =
        [("through (0, 0)", "through a1"), ("cell (1, 1)", "cell b2"), ("at (2, 2)", "at c3")];
    names.iter().fold(printed.to_owned(), |text, (old, new)| text.replace(old, new))
}
