//! A grid in which each square holds the number of its visit.

use anyhow::{Result, ensure};

use super::fit::{Fit, SAMPLE};
use super::text::{Table, plain};
use super::{Form, Hints, Reading, margins};
use crate::board::{Cell, Leaper};
use crate::checker::audit::{Moves, UNNUMBERED};

/// Where the lowest numbers of a table stand, whatever its width turns out to be.
pub struct Lowest(Vec<Option<usize>>);

impl Lowest {
    pub fn of(values: &[i32]) -> Self {
        let mut places = vec![None; SAMPLE.min(values.len() + 1)];
        for (at, &value) in values.iter().enumerate() {
            if let Some(place) = plain(value).and_then(|number| places.get_mut(number as usize)) {
                *place = Some(at);
            }
        }
        Self(places)
    }

    fn steps(&self, width: usize) -> impl Iterator<Item = Option<[Cell; 2]>> + Clone + '_ {
        let cell = move |at: usize| Cell::new((at % width) as i32, (at / width) as i32);
        self.0.windows(2).map(move |pair| Some([cell(pair[0]?), cell(pair[1]?)]))
    }

    /// The step from 0 is left out, since 0 may mark a square as unvisited.
    pub fn fit(&self, width: usize, given: Option<Leaper>) -> Fit {
        let steps: Vec<[Cell; 2]> = self.steps(width).skip(1).flatten().collect();
        Fit::of(steps.iter().copied(), given)
    }

    fn zero_leads_to_one(&self, width: usize, leaper: Leaper) -> bool {
        self.steps(width).next().flatten().is_some_and(|[a, b]| leaper.code_between(a, b).is_some())
    }
}

/// A table read as the grid that it is laid out as.
pub struct LaidOut {
    table: Table,
    lowest: Lowest,
    notes: Vec<String>,
    /// The share of its first steps that are legal.
    pub score: f64,
}

impl LaidOut {
    pub fn strip(mut table: Table, hints: &Hints) -> Result<Self> {
        let notes = margins::strip(&mut table)?;
        hints.budget.check()?;
        let lowest = Lowest::of(&table.values);
        let score = lowest.fit(table.usual_width(), hints.leaper).score;
        Ok(Self { table, lowest, notes, score })
    }

    pub fn read(self, hints: &Hints) -> Result<Reading> {
        let width = self.table.usual_width();
        let mut reading = read(self.table, width, &self.lowest, hints)?;
        reading.notes.extend(self.notes);
        Ok(reading)
    }
}

/// Reads the values as rows of this width, top row first.
pub fn read(mut table: Table, width: usize, lowest: &Lowest, hints: &Hints) -> Result<Reading> {
    let fit = lowest.fit(width, hints.leaper);
    let (mut count, mut zeros, mut negatives, mut too_high, mut highest) = (0, 0, 0, 0, 0);
    let area = table.values.len();
    for number in table.numbers() {
        count += 1;
        zeros += usize::from(number == 0);
        negatives += usize::from(number < 0);
        too_high += usize::from(number < -1 || number > area as i32);
        highest = highest.max(number);
    }
    ensure!(
        area >= 4 && 4 * too_high <= 3 * count,
        "line {}: these {count} numbers are not the visit numbers of a grid, nor the cells or \
         coordinates of a walk",
        table.first_line()
    );
    let from_zero = match zeros {
        1 => negatives > 0 || lowest.zero_leads_to_one(width, fit.leaper),
        // One slip in a full grid that counts from 0.
        2 => highest as usize + 1 == count,
        _ => false,
    };
    let first = i32::from(!from_zero);
    hints.budget.check()?;
    let board = margins::board(&mut table.values, width, hints.board.as_ref())?;
    let number = |value| plain(value).filter(|&n| n >= first).map_or(UNNUMBERED, |n| n as u32);
    let numbers = table.values.into_iter().map(number).collect();
    let moves = Moves::Numbers { numbers, first: first as u32 };
    let mut reading = Reading::new(Form::Grid, board, fit.leaper, moves, table.lines);
    reading.understood = format!("a grid of visit numbers from {first}, top row first");
    if zeros > 0 && !from_zero {
        let next = highest as usize + 1;
        let may_wrap = (100..=count).contains(&next) && 10_usize.pow(next.ilog10()) == next;
        reading.notes.push(if may_wrap {
            format!("0 is read as not visited, but it may be {next} wrapped round")
        } else {
            "0 is read as a square that is not visited".into()
        });
    }
    reading.notes.extend(fit.note());
    Ok(reading)
}
