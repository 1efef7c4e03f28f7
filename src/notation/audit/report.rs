//! An audit's result, as JSON and as lines.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::mistake::{against_8n, piece_name, some_of};
use super::{Examined, Mistake};
use crate::board::{Cell, Leaper};
use crate::checker::audit::{Assertion, Kind, Stretch, Sums};
use crate::notation::Form;
use crate::notation::ledger::lines_in_words;

/// What an audit found of one tour. It prints, and serializes, as `destrier audit` shows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// Whether it is a tour and every claim about it is true.
    pub valid: bool,
    /// What the moves are.
    pub kind: Kind,
    /// The board's width.
    pub width: i32,
    /// The board's height.
    pub height: i32,
    holes: usize,
    /// The piece that makes the moves.
    pub leaper: Leaper,
    /// The number of cycles: 0 for an open tour. No count is given for broken moves.
    pub cycles: Option<u64>,
    cycle_lengths: Option<Vec<u64>>,
    /// The number of turns.
    pub turns: Option<u64>,
    pub(crate) turns_minus_8n: Option<i64>,
    /// Filled in by `run::audit`, which knows the records.
    pub(crate) best_known_turns: Option<i64>,
    /// The number of crossings.
    pub crossings: Option<u64>,
    pub(crate) best_known_crossings: Option<i64>,
    angles: Option<BTreeMap<u8, u64>>,
    start: Option<String>,
    end: Option<String>,
    magic: Option<Magic>,
    symmetries: Option<Vec<&'static str>>,
    /// The same for two tours exactly if one is the other turned, reflected or started elsewhere.
    pub hash: Option<String>,
    /// The first faults of the moves, and every false claim.
    pub problems: Vec<Mistake>,
    problem_count: u64,
    /// Of broken moves, the runs that are good.
    paths: Vec<Stretch>,
    claims_confirmed: usize,
    title: Option<String>,
    notation: Form,
    understood: String,
    lines: [u32; 2],
    claim_lines: Vec<u32>,
    skipped_lines: Vec<[u32; 2]>,
    notes: Vec<String>,
    warnings: Vec<String>,
    #[serde(skip)]
    caution: String,
}

/// The sums of a tour whose rows all agree, and whose columns do too.
#[derive(Clone, Debug, Serialize)]
struct Magic {
    kind: &'static str,
    row_sum: u64,
    column_sum: u64,
    diagonal_sums: Option<[u64; 2]>,
}

impl From<Sums> for Magic {
    fn from(sums: Sums) -> Self {
        let kind = if sums.is_magic() { "magic" } else { "semi-magic" };
        Self { kind, row_sum: sums.row, column_sum: sums.column, diagonal_sums: sums.diagonals }
    }
}

impl fmt::Display for Magic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: rows {}, columns {}", self.kind, self.row_sum, self.column_sum)?;
        self.diagonal_sums
            .iter()
            .try_for_each(|[one, other]| write!(out, ", diagonals {one} and {other}"))
    }
}

fn against_record(best: Option<i64>, count: Option<u64>, noun: &str) -> Option<String> {
    let best = best?;
    Some(match count? as i64 - best {
        0 => format!("{best} {noun}, which this tour equals"),
        more @ 1.. => format!("{best} {noun}; this tour has {more} more"),
        fewer => format!("{best} {noun} in `destrier records`; this tour has {} fewer", -fewer),
    })
}

impl Audit {
    pub(crate) fn of(Examined { reading, verdict, mistakes, looks_like }: &Examined) -> Self {
        let (board, counts) = (&reading.board, verdict.counts.as_ref());
        let unlisted = verdict.flaw_count - verdict.flaws.len() as u64;
        // The piece that a file names is how it is read, and no finding.
        let claims =
            reading.assertions.iter().filter(|it| !matches!(it.assertion, Assertion::Leaper(_)));
        let confirmed = claims.filter(|it| verdict.holds(it.assertion) == Some(true));
        let mut claim_lines: Vec<u32> =
            reading.assertions.iter().filter_map(|it| it.line).collect();
        claim_lines.sort_unstable();
        claim_lines.dedup();
        let [start, end] =
            [0, 1].map(|at| verdict.ends.map(|ends| Cell::from(ends[at]).to_string()));
        Self {
            valid: counts.is_some() && mistakes.is_empty(),
            kind: verdict.kind,
            width: board.width(),
            height: board.height(),
            holes: board.area() - board.cell_count(),
            leaper: reading.leaper,
            cycles: counts.map(|counts| counts.cycles),
            cycle_lengths: counts.map(|c| c.first_cycles.iter().map(|cycle| cycle.1).collect()),
            turns: counts.map(|counts| counts.turns),
            turns_minus_8n: counts.and_then(|counts| counts.turns_minus_8n),
            best_known_turns: None,
            crossings: counts.map(|counts| counts.crossings),
            symmetries: counts.map(|counts| counts.symmetries.clone()),
            hash: counts.map(|counts| counts.hash.clone()),
            problems: mistakes.clone(),
            problem_count: mistakes.len() as u64 + unlisted,
            paths: if counts.is_none() { verdict.stretches.clone() } else { Vec::new() },
            claims_confirmed: confirmed.count(),
            title: reading.title.clone(),
            notation: reading.form,
            understood: reading.understood.clone(),
            lines: reading.span,
            best_known_crossings: None,
            angles: counts.map(|counts| counts.angles.clone()),
            start,
            end,
            magic: verdict.sums.map(Magic::from),
            claim_lines,
            skipped_lines: reading.skipped.clone(),
            warnings: reading.warnings.clone(),
            caution: match looks_like {
                Some(path) => format!(", but only if the marks are holes: it looks like {path}"),
                None if reading.has_unread_block => "; other rows of the file were not read".into(),
                None => String::new(),
            },
            notes: reading.notes.clone(),
        }
    }

    fn headline(&self) -> String {
        let what = match self.kind {
            Kind::Closed => "a closed tour",
            Kind::Open => "an open tour",
            Kind::TwoFactor => "a 2-factor",
            Kind::Broken => "broken moves",
        };
        let holes = match self.holes {
            0 => String::new(),
            1 => " with 1 hole".into(),
            count => format!(" with {count} holes"),
        };
        let (verdict, piece) =
            (if self.valid { "valid" } else { "rejected" }, piece_name(self.leaper));
        let caution = &self.caution;
        format!(
            "{verdict}: {what} of the {piece} on {} x {}{holes}{caution}",
            self.width, self.height
        )
    }

    /// Each line after the first, as a label and its text.
    fn details(&self) -> Vec<(&'static str, String)> {
        let mut details = Vec::new();
        let mut add = |label, text: Option<String>| details.extend(text.map(|text| (label, text)));
        self.warnings.iter().for_each(|warning| add("warning", Some(warning.clone())));
        add("title", self.title.clone());
        add("read as", Some(format!("{} ({})", self.understood, lines_in_words(self.lines))));
        let runs = self.skipped_lines.iter().map(|&run| lines_in_words(run));
        add("skipped", (runs.len() > 0).then(|| some_of(runs.clone(), runs.len() as u64)));
        add(
            "ends",
            self.start
                .as_ref()
                .zip(self.end.as_ref())
                .map(|(start, end)| format!("{start} and {end}")),
        );
        let cycles = self.cycles.zip(self.cycle_lengths.as_ref());
        add(
            "cycles",
            cycles.map(|(count, lengths)| match count {
                0 | 1 => count.to_string(),
                _ => format!("{count}, of lengths {}", some_of(lengths.iter(), count)),
            }),
        );
        let excess = self
            .turns_minus_8n
            .map(|excess| format!(" ({})", against_8n(excess)))
            .unwrap_or_default();
        add("turns", self.turns.map(|turns| format!("{turns}{excess}")));
        add("best known", against_record(self.best_known_turns, self.turns, "turns"));
        add("crossings", self.crossings.map(|crossings| crossings.to_string()));
        add("best known", against_record(self.best_known_crossings, self.crossings, "crossings"));
        let angles =
            self.angles.iter().flatten().map(|(angle, cells)| format!("{cells} of {angle}°"));
        add("angles", Some(angles.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()));
        add("sums", self.magic.as_ref().map(Magic::to_string));
        let names = |all: &Vec<&str>| if all.is_empty() { "none".into() } else { all.join(", ") };
        add("symmetry", self.symmetries.as_ref().map(names));
        add("hash", self.hash.clone());
        let confirmed = self.claims_confirmed;
        add("claims", (confirmed > 0).then(|| format!("{confirmed} confirmed")));
        let lines = self.claim_lines.iter().map(|&line| lines_in_words([line; 2]));
        add("claimed on", (lines.len() > 0).then(|| some_of(lines.clone(), lines.len() as u64)));
        self.notes.iter().for_each(|note| add("note", Some(note.clone())));
        self.problems.iter().for_each(|problem| add("problem", Some(problem.to_string())));
        let unlisted = self.problem_count - self.problems.len() as u64;
        add("problem", (unlisted > 0).then(|| format!("and {unlisted} more")));
        // A few good paths show where the break is; many show nothing.
        for path in self.paths.iter().filter(|_| self.paths.len() <= 4) {
            let [from, to] = path.ends.map(Cell::from);
            let (first, last) = (path.first_step, path.last_step);
            add(
                "good path",
                (first < last).then(|| format!("steps {first} to {last}, from {from} to {to}")),
            );
        }
        details
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.headline())?;
        self.details().iter().try_for_each(|(label, text)| write!(out, "\n{label}: {text}"))
    }
}
