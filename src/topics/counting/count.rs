//! Exact counts: in all, by a measure, and up to symmetry, with the cross-checks that they passed.
//!
//! By Burnside's lemma, the number of classes is the mean number of tours that a symmetry leaves
//! unchanged. Each of those numbers takes a sweep of its own.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use num_bigint::BigUint;
use serde::Serialize;

use super::CONVENTION;
use super::sweep::{Demands, Direction, Sweep, TooWide, Totals, Work};
use crate::board::{Leaper, Shape, Symmetry};
use crate::checker;
use crate::engine::budget::{Budget, Limit};
use crate::engine::{Options, Status};
use crate::topics::tours::{Objective, Tours};

/// The checker's recount takes each tour in turn, so it is tried only on this many.
const RECOUNTED_TOURS: u32 = 20_000;
const BUG: &str = "a bug in the count, please report it";

/// What to count besides the total. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Counting {
    /// Also count the tours with each value of this measure.
    pub by: Objective,
    /// Also count the classes, under the symmetries that keep the board and the conditions.
    pub distinct: bool,
    /// Whether to sweep the other way too, and to apply Burnside's lemma as a test.
    pub cross_check: bool,
}

/// What was counted on one board. The numbers are decimal strings, as they outgrow those of JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(clippy::struct_field_names, reason = "each is named as its JSON key is")]
pub struct Count {
    /// `Computed`, or `Unknown` if a limit came first.
    pub status: Status,
    /// The number of tours. Direction and starting square do not count.
    pub count: Option<String>,
    /// The number of classes, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<String>,
    /// The number of tours with each value of the measure, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<BTreeMap<i64, String>>,
    /// The same, of classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_by: Option<BTreeMap<i64, String>>,
    /// For each symmetry that keeps the conditions, how many tours it leaves unchanged.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    unchanged: IndexMap<&'static str, String>,
    convention: &'static str,
    /// Always false: no certificate backs a count.
    certified: bool,
    restricted: bool,
    cross_checks: Vec<CrossCheck>,
    /// The limit that came before the answer, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
    /// Why the board was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip)]
    subject: String,
    #[serde(skip)]
    measure: Objective,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
enum CrossCheck {
    Recount,
    Symmetry,
    OtherWay,
}

/// The sweeps of one board that have finished.
#[derive(Default)]
struct Swept {
    group: Vec<Symmetry>,
    is_obstructed: bool,
    totals: Vec<((Symmetry, Direction), Totals)>,
}

impl Counting {
    /// Counts the tours of some boards, which are swept together for as long as they agree. A limit
    /// is no error: each count says whether one came first.
    pub(crate) fn run(
        self,
        boards: &[Tours],
        options: &Options,
        budget: &Budget,
    ) -> Result<Vec<Count>> {
        let mut swept: Vec<Swept> = boards.iter().map(|_| Swept::default()).collect();
        let error = self.sweep_all(boards, &mut swept, &Work::new(options, budget)).err();
        let stopped = error.as_ref().and_then(Limit::behind);
        let reason = match error {
            Some(error) if stopped.is_none() => return Err(error),
            error => error.and_then(|it| it.downcast::<TooWide>().ok()).map(|it| it.to_string()),
        };
        let conclude = |(tours, swept): (&Tours, &Swept)| {
            let count = self.conclude(tours, swept, budget)?;
            let is_cut_short = count.status == Status::Unknown;
            let (stopped, reason) =
                if is_cut_short { (stopped, reason.clone()) } else { (None, None) };
            Ok(Count { stopped, reason, ..count })
        };
        boards.iter().zip(&swept).map(conclude).collect()
    }

    /// The sweeps that a board with these symmetries needs.
    fn sweeps(self, group: &[Symmetry]) -> Vec<(Symmetry, Direction)> {
        let count = if self.distinct || self.cross_check { group.len() } else { 1 };
        let forwards = group.iter().take(count).map(|&symmetry| (symmetry, Direction::Forwards));
        forwards
            .chain(self.cross_check.then_some((Symmetry::Identity, Direction::Backwards)))
            .collect()
    }

    fn sweep_all(self, boards: &[Tours], swept: &mut [Swept], work: &Work) -> Result<()> {
        for (tours, swept) in boards.iter().zip(&mut *swept) {
            swept.is_obstructed = Demands::is_obstructed(tours, work.budget)?;
            swept.group = tours.symmetries();
        }
        for kind @ (symmetry, direction) in self.sweeps(&Symmetry::ALL) {
            let needs_it = |swept: &Swept| swept.group.contains(&symmetry) && !swept.is_obstructed;
            let due: Vec<usize> = (0..boards.len()).filter(|&it| needs_it(&swept[it])).collect();
            let demands = |&it: &usize| Demands::new(&boards[it], self.by, symmetry, work.budget);
            let sweep = Sweep::new(due.iter().map(demands), direction, work)?;
            sweep.each_total(None, work, &mut |number, mut totals| {
                if self.by == Objective::None {
                    totals = [(0, totals.values().sum())].into();
                }
                totals.retain(|_, count| *count != BigUint::ZERO);
                swept[due[number]].totals.push((kind, totals));
            })?;
        }
        Ok(())
    }

    fn conclude(self, tours: &Tours, swept: &Swept, budget: &Budget) -> Result<Count> {
        let none = Totals::new();
        let found = |kind| {
            let known = swept.totals.iter().find(|it| it.0 == kind).map(|it| &it.1);
            known.or(swept.is_obstructed.then_some(&none))
        };
        let unchanged = |&symmetry: &Symmetry| found((symmetry, Direction::Forwards));
        let sum = |totals: &Totals| totals.values().sum::<BigUint>().to_string();
        let spread = |totals: &Totals| {
            let entries = totals.iter().map(|(&value, count)| (value, count.to_string()));
            (self.by != Objective::None).then(|| entries.collect())
        };
        let (all, mut cross_checks) = (unchanged(&Symmetry::Identity), Vec::new());
        if let Some(all) = all
            && !swept.is_obstructed
            && self.recount_agrees(tours, all, budget)?
        {
            cross_checks.push(CrossCheck::Recount);
        }
        let parts: Option<Vec<&Totals>> = swept.group.iter().map(unchanged).collect();
        let parts = parts.filter(|_| all.is_some() && (self.distinct || self.cross_check));
        let classes = parts.as_deref().map(classes).transpose()?;
        if classes.is_some() && swept.group.len() > 1 && !swept.is_obstructed {
            cross_checks.push(CrossCheck::Symmetry);
        }
        if let Some(other) = found((Symmetry::Identity, Direction::Backwards)) {
            ensure!(Some(other) == all, "{BUG}: sweeping the other way gives {}", sum(other));
            cross_checks.extend((!swept.is_obstructed).then_some(CrossCheck::OtherWay));
        }
        let is_done = self.sweeps(&swept.group).into_iter().all(|kind| found(kind).is_some());
        let names = swept.group.iter().map(|symmetry| symmetry.name());
        Ok(Count {
            status: if is_done && all.is_some() { Status::Computed } else { Status::Unknown },
            count: all.map(sum),
            distinct: classes.as_ref().map(sum),
            by: all.and_then(spread),
            distinct_by: classes.as_ref().and_then(spread),
            unchanged: names.zip(parts.into_iter().flatten().map(sum)).collect(),
            convention: CONVENTION,
            certified: false,
            restricted: tours.is_restricted(),
            cross_checks,
            stopped: None,
            reason: None,
            subject: subject(tours),
            measure: self.by,
        })
    }

    /// False if the checker's recount would take too long. A disagreement is an error.
    fn recount_agrees(self, tours: &Tours, totals: &Totals, budget: &Budget) -> Result<bool> {
        if totals.values().sum::<BigUint>() > RECOUNTED_TOURS.into() {
            return Ok(false);
        }
        let problem = serde_json::to_value(tours.problem(self.by))?;
        let recount = match checker::recount(&problem, &|| budget.is_spent()) {
            Err(fault) if fault.is_interrupted() => None,
            done => done?,
        };
        let Some(recount) = recount else { return Ok(false) };
        if recount.iter().map(|(&value, &count)| (value, count.into())).collect::<Totals>()
            != *totals
        {
            bail!("{BUG}: the sweep gives {totals:?}, and the checker {recount:?}");
        }
        Ok(true)
    }
}

/// The mean of the tours that each symmetry leaves unchanged, which must be whole.
fn classes(unchanged: &[&Totals]) -> Result<Totals> {
    let (mut sums, symmetries) = (Totals::new(), unchanged.len());
    for (&value, count) in unchanged.iter().copied().flatten() {
        *sums.entry(value).or_default() += count;
    }
    for sum in sums.values_mut() {
        ensure!(&*sum % symmetries == BigUint::ZERO, "{BUG}: {sum} is no multiple of {symmetries}");
        *sum /= symmetries;
    }
    Ok(sums)
}

/// Such as "closed knight's tours of the 6 x 6 board".
fn subject(tours: &Tours) -> String {
    let Tours { board, leaper, shape, .. } = tours;
    let piece =
        if *leaper == Leaper::KNIGHT { "knight".into() } else { format!("({leaper})-leaper") };
    let things = match shape {
        Shape::Closed => format!("closed {piece}'s tours"),
        Shape::Open => format!("open {piece}'s tours"),
        Shape::TwoFactor => format!("{piece}'s 2-factors"),
    };
    let holes = board.area() - board.cell_count();
    let holes = if holes > 0 { format!(" less {holes} of its cells") } else { String::new() };
    let restricted = if tours.is_restricted() { " that meet the conditions" } else { "" };
    format!("{things} of the {board} board{holes}{restricted}")
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(count) = &self.count else {
            return writeln!(out, "{}: not counted", self.subject);
        };
        writeln!(out, "{}: {count}", self.subject)?;
        if let Some(distinct) = &self.distinct {
            let names: Vec<&str> = self.unchanged.keys().copied().collect();
            writeln!(out, "up to symmetry: {distinct} (under {})", names.join(", "))?;
        }
        let measure = if self.measure == Objective::Turns { "turns" } else { "crossings" };
        for (value, tours) in self.by.iter().flatten() {
            let classes =
                self.distinct_by.as_ref().map(|it| format!(" ({} up to symmetry)", it[value]));
            writeln!(out, "  with {value} {measure}: {tours}{}", classes.unwrap_or_default())?;
        }
        writeln!(out, "{CONVENTION}")?;
        write!(out, "computed, not certified")?;
        self.cross_checks.iter().try_for_each(|check| {
            out.write_str(match check {
                CrossCheck::Recount => "; the checker's plain recount agrees",
                CrossCheck::Symmetry => "; the symmetric tours make the classes whole",
                CrossCheck::OtherWay => "; a sweep the other way agrees",
            })
        })
    }
}
