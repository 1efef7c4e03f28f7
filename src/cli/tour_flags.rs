//! The flags that say which tours of a board are meant, for every command that searches or counts.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::board::{Board, Cell, Leaper, Rotation, Shape};
use crate::engine::budget::Budget;
use crate::engine::files::Source;
use crate::topics::tours::Tours;
use crate::topics::tours::conditions::{NamedMove, Term, expect_no_cost};

const HEADING: &str = "Conditions";

#[derive(Clone, clap::Args)]
pub struct TourFlags {
    /// Allow any number of cycles
    #[arg(long, conflicts_with = "open")]
    pub two_factor: bool,
    /// Ask for a path through every cell, which need not close
    #[arg(long)]
    pub open: bool,
    /// The piece
    #[arg(long, value_name = "A,B", default_value_t)]
    pub leaper: Leaper,
    /// Only tours that this rotation leaves unchanged
    #[arg(long, help_heading = HEADING)]
    symmetry: Option<Rotation>,
    /// Only tours that go straight through every cell of depth D or more
    #[arg(long, value_name = "D", help_heading = HEADING)]
    straight_depth: Option<u32>,
    /// One end of an open tour, as b3 or as 1,2
    #[arg(long, value_name = "SQUARE", help_heading = HEADING)]
    pub start: Option<Cell>,
    /// The other end of an open tour
    #[arg(long, value_name = "SQUARE", help_heading = HEADING)]
    end: Option<Cell>,
    /// Moves that must be used, such as a1-b3,c2-d4
    #[arg(long, value_name = "MOVES", value_parser = parse_moves, help_heading = HEADING)]
    require: Vec<Moves>,
    /// Moves that must not be used
    #[arg(long, value_name = "MOVES", value_parser = parse_moves, help_heading = HEADING)]
    forbid: Vec<Moves>,
    /// A grid of move codes with ? for a free cell, or part of a tour in any notation
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pattern: Option<PathBuf>,
    /// Only tours with at most N turns
    #[arg(long, value_name = "N", help_heading = HEADING)]
    max_turns: Option<u32>,
    /// Only tours with at most N crossings
    #[arg(long, value_name = "N", help_heading = HEADING)]
    max_crossings: Option<u32>,
    /// Your own linear constraints and costs, such as "turn(d4) + turn(e5) <= 1", one to a line
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    rules: Option<PathBuf>,
}

/// An alias, so that clap takes one argument for a whole list.
type Moves = Vec<NamedMove>;

/// Commas and spaces part the moves, except inside the brackets of a square.
fn parse_moves(text: &str) -> Result<Moves> {
    let mut is_inside = false;
    let parts = text.split(|mark: char| {
        is_inside = mark == '(' || is_inside && mark != ')';
        !is_inside && (mark == ',' || mark.is_whitespace())
    });
    parts.filter(|part| !part.is_empty()).map(str::parse).collect()
}

impl TourFlags {
    /// For a command that reads the files once for each board. A pipe would be empty the second time.
    pub fn expect_no_pipes(&self) -> Result<()> {
        for path in self.pattern.iter().chain(&self.rules) {
            let is_pipe =
                path.as_os_str() == "-" || path.exists() && !path.is_file() && !path.is_dir();
            ensure!(!is_pipe, "{} can be read only once; save it as a file", path.display());
        }
        Ok(())
    }

    /// The tours of a board that meet the conditions, for a command that has no use for costs.
    pub fn tours(&self, board: Board, budget: &Budget) -> Result<Tours> {
        let (tours, costs) = self.tours_and_costs(board, budget)?;
        expect_no_cost(&costs).map(|()| tours)
    }

    /// Also returns the terms of the `cost` lines of the rules.
    pub fn tours_and_costs(&self, board: Board, budget: &Budget) -> Result<(Tours, Vec<Term>)> {
        let shape = match (self.open, self.two_factor) {
            (true, _) => Shape::Open,
            (_, true) => Shape::TwoFactor,
            _ => Shape::Closed,
        };
        let Self { leaper, symmetry, straight_depth, start, end, max_turns, max_crossings, .. } =
            *self;
        let (require, forbid) = (self.require.concat(), self.forbid.concat());
        let mut tours = Tours {
            leaper,
            shape,
            symmetry,
            straight_depth,
            start,
            end,
            require,
            forbid,
            max_turns,
            max_crossings,
            ..Tours::on(board)
        };
        let mut cost = Vec::new();
        if let Some(path) = self.rules.as_deref() {
            cost = tours.add_rules(&path.into(), budget)?;
        }
        if let Some(path) = self.pattern.as_deref() {
            Source::from(path).parse("pattern", budget, |text| tours.add_pattern(text, budget))?;
        }
        tours.conditions()?;
        Ok((tours, cost))
    }
}
