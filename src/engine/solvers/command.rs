//! Any program that reads DIMACS and prints as the SAT competition asks, run afresh for each call.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::printed::{Printed, Said, Values};
use super::{Sat, SatAnswer, SatSetup};
use crate::engine::budget::{Budget, descendants};
use crate::engine::files;
use crate::engine::model::export::{truth_of, write_clause, write_dimacs_header};

/// Solvers have no common flag for a limit on conflicts, so it becomes one on time.
const TIME_PER_CONFLICT: Duration = Duration::from_micros(200);
const TIME_TO_START: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);
/// Waits for its input to close, as it does however this program ends, even by SIGKILL. Then it
/// ends the processes that it was told of, and its own process group, which is the solver's.
const GUARD: &str = r#"read -r strays; rm -rf -- "$1"; kill -s KILL $strays 0"#;

pub struct Outside {
    command: &'static str,
    variables: usize,
    clauses: Vec<Vec<i32>>,
    budget: Budget,
}

/// A running solver. Dropping it ends all that the command started.
struct Run {
    guard: Child,
    solver: Option<Child>,
}

impl Run {
    fn start(command: &str, folder: &Path) -> Result<Self> {
        let mut guard = shell(GUARD, folder, 0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut run = Self { guard: guard.spawn().context("cannot start sh")?, solver: None };
        let script = if command.contains("{}") {
            command.replace("{}", "\"$1\"")
        } else {
            format!("{} \"$1\"", command.trim_end())
        };
        // Files, where a pipe that filled up would stall the solver.
        let mut solver = shell(&script, &folder.join("formula.cnf"), run.guard.id());
        solver.stdin(Stdio::null()).stdout(File::create(folder.join("stdout"))?);
        run.solver = Some(solver.stderr(File::create(folder.join("stderr"))?).spawn()?);
        Ok(run)
    }

    /// `None` if it was told to give up first.
    fn wait(&mut self, gives_up: impl Fn() -> bool) -> Result<Option<ExitStatus>> {
        let started = Instant::now();
        while let Some(solver) = self.solver.as_mut().filter(|_| !gives_up()) {
            if let Some(status) = solver.try_wait()? {
                self.solver = None;
                return Ok(Some(status));
            }
            std::thread::sleep((started.elapsed() / 8).min(LONGEST_PAUSE));
        }
        Ok(None)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let (Some(input), Some(solver)) = (&mut self.guard.stdin, &self.solver) {
            // A wrapper such as `timeout` moves to a process group of its own.
            let ids: Vec<String> =
                descendants(solver.id()).iter().map(ToString::to_string).collect();
            let _ = writeln!(input, "{}", ids.join(" "));
        }
        // Waiting closes the guard's input.
        let _ = self.guard.wait();
        if let Some(solver) = &mut self.solver {
            let _ = solver.kill().and_then(|()| solver.wait());
        }
    }
}

/// A shell in the process group `group`, or in a new one if that is 0.
fn shell(script: &str, argument: &Path, group: u32) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh"]).arg(argument);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, group as i32);
    command
}

impl Outside {
    pub fn new(command: &'static str, setup: SatSetup) -> Self {
        let variables = setup.variables as usize;
        Self { command, variables, clauses: Vec::new(), budget: setup.budget }
    }

    fn write(&self, path: &Path) -> Result<()> {
        let mut out = BufWriter::new(File::create(path)?);
        write_dimacs_header(&mut out, self.variables, self.clauses.len())?;
        self.clauses
            .iter()
            .try_for_each(|clause| write_clause(&mut out, clause.iter().copied()))?;
        Ok(out.flush()?)
    }

    fn ask(&self, conflicts: Option<u32>) -> Result<SatAnswer> {
        let folder = TempDir::with_prefix("destrier-").context("cannot make a temporary folder")?;
        let _disk = self.budget.meter_folder(folder.path());
        self.write(&folder.path().join("formula.cnf")).context("cannot write its formula")?;
        let deadline = conflicts.map(|n| Instant::now() + TIME_TO_START + TIME_PER_CONFLICT * n);
        let mut run = Run::start(self.command, folder.path())?;
        let _memory = run.solver.as_ref().map(|solver| self.budget.meter_program(solver.id()));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let Some(status) = run.wait(|| self.budget.is_spent() || is_late())? else {
            return Ok(SatAnswer::Unknown);
        };
        let text = |name| files::decode(fs::read(folder.path().join(name))?);
        let output = text("stdout").context("cannot read its output")?;
        let Some(printed) = Printed::competition(&output).context("cannot read its output")? else {
            let complaints = text("stderr").unwrap_or_default();
            let last = complaints.lines().rfind(|line| !line.trim().is_empty());
            let said = last.map(|line| format!(": {line:.300}")).unwrap_or_default();
            bail!("it printed no `s` line, and ended with {status}{said}");
        };
        Ok(match (printed.said, printed.values) {
            (Said::Infeasible, _) => SatAnswer::Unsatisfiable,
            (Said::Unknown, _) | (_, Values::Named(_)) => SatAnswer::Unknown,
            (_, Values::Literals(literals)) => SatAnswer::Satisfied(self.model(&literals)?),
        })
    }

    fn model(&self, literals: &[i32]) -> Result<Vec<bool>> {
        let values = truth_of(literals, self.variables)?;
        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
        for (number, clause) in (1_usize..).zip(&self.clauses) {
            ensure!(clause.iter().any(holds), "its values do not satisfy clause {number}");
        }
        Ok(values)
    }
}

impl Sat for Outside {
    fn add(&mut self, clause: &[i32]) {
        let variables = clause.iter().map(|literal| literal.unsigned_abs() as usize);
        self.variables = variables.fold(self.variables, usize::max);
        self.clauses.push(clause.to_vec());
    }

    fn solve(&mut self, assumptions: &[i32], conflicts: Option<u32>) -> Result<SatAnswer> {
        let kept = self.clauses.len();
        for &literal in assumptions {
            self.add(&[literal]);
        }
        let answer = self.ask(conflicts);
        self.clauses.truncate(kept);
        answer.with_context(|| format!("the solver command `{}` failed", self.command))
    }
}
