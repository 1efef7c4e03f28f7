//! Stating a question: the board, the conditions on its tours, and what is asked of them.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Map, Value, json};

use crate::board::{Board, Cell, Cover, Error, Leaper, Pseudotour};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files::{self, Source};
use crate::notation::read_board;
use crate::run::improve::{Improved, improve};
use crate::run::instance::{Instance, Outcome, Task, describe};
use crate::topics::families::heel::{Heels, read_heel};
use crate::topics::families::{DEFAULT_CORNER, Sides};
use crate::topics::folds::{DEFAULT_LAYOUT, DEFAULT_ROUNDS, Layout};
use crate::topics::linking::Linking;
use crate::topics::tiles::WantedCrossingBound;
use crate::topics::tours::any::Request;
use crate::topics::tours::conditions::{NamedMove, expect_no_cost};
use crate::topics::tours::{BestTour, Tours};
use crate::topics::walks::reach::{GAME_MOVES, GAME_SIZE};
use crate::topics::walks::trapped::{Numbering, Walk};

impl Board {
    /// A board as the command line takes it: a size such as `12` or `6x8`, or a mask file's name.
    ///
    /// # Errors
    /// If it is neither.
    pub fn named(name: &str) -> Result<Self, Error> {
        Ok(read_board(name, &Budget::unlimited())?)
    }
}

/// Set the piece and the shape first, since rules and patterns are read for them.
impl Tours {
    /// Only those that use the move between these cells.
    #[must_use]
    pub fn requiring(mut self, one: Cell, other: Cell) -> Self {
        self.require.push(NamedMove(one, other));
        self
    }

    /// Only those that do not use the move between these cells.
    #[must_use]
    pub fn forbidding(mut self, one: Cell, other: Cell) -> Self {
        self.forbid.push(NamedMove(one, other));
        self
    }

    /// Only those that meet linear rules such as `turn(c3) + turn(d4) <= 1`, one to a line.
    /// `docs/conditions.md` gives their terms.
    ///
    /// # Errors
    /// If a rule cannot be read, does not fit these tours, or is a `cost` line.
    pub fn with_rules(mut self, rules: impl Into<Source>) -> Result<Self, Error> {
        expect_no_cost(&self.add_rules(&rules.into(), &Budget::unlimited())?)?;
        Ok(self)
    }

    /// Only those in which a pattern appears: a grid of move codes with `?` for a free cell, or
    /// part of a tour in any notation.
    ///
    /// # Errors
    /// If the pattern cannot be read or does not fit the board, or is a second grid of codes.
    pub fn with_pattern(mut self, pattern: impl Into<Source>) -> Result<Self, Error> {
        let (earlier, budget) = (self.fixed.take(), &Budget::unlimited());
        pattern.into().parse("pattern", budget, |text| self.add_pattern(text, budget))?;
        if earlier.is_some() && self.fixed.is_some() {
            return Err(anyhow!("there is a grid of codes already; write both as one").into());
        }
        Ok(Self { fixed: self.fixed.or(earlier), ..self })
    }
}

impl Instance {
    /// Asks for any one of these tours.
    #[must_use]
    pub fn tour(tours: Tours) -> Self {
        Self::new(Task::Tour(Request(tours)))
    }

    /// Asks for the least cost among these tours. The cost is the sum of the rules' `cost` lines,
    /// such as `cost angle(37) + 2*turn(a1:c3)`, and their other lines are conditions.
    ///
    /// # Errors
    /// If a rule cannot be read or does not fit these tours, or if there is no cost.
    pub fn cost(
        mut tours: Tours,
        rules: impl IntoIterator<Item: Into<Source>>,
    ) -> Result<Self, Error> {
        let mut terms = Vec::new();
        for source in rules {
            terms.extend(tours.add_rules(&source.into(), &Budget::unlimited())?);
        }
        let best = BestTour { cost: (!terms.is_empty()).then_some(terms), ..tours.into() };
        best.goal(None)?;
        Ok(Self::new(Task::Cost(best)))
    }

    /// Asks for a simple linking of the circuits of a 2-factor into one closed tour.
    ///
    /// # Errors
    /// If they are no 2-factor.
    pub fn link(circuits: &Cover) -> Result<Self, Error> {
        Ok(Self::new(Task::Link(Linking::of(&Pseudotour::new(circuits.clone())?))))
    }

    /// Asks any kind of question, by the name and the settings that an instance file gives it
    /// (`docs/formats/instance.md`). As on the command line, a setting with a default may be left
    /// out, and `sides`, `heel` and `layout` may be the names of files.
    ///
    /// ```
    /// # use destrier::Instance;
    /// let heel = Instance::of("heel", serde_json::json!({"rule": "lanes", "depth": 5}))?;
    /// # Ok::<(), destrier::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the kind or a setting is unknown, or a setting is missing or of the wrong type.
    pub fn of(kind: &str, settings: Value) -> Result<Self, Error> {
        let read = || {
            serde_json::from_value(json!({kind: completed(kind, settings)?}))
                .map_err(|it| anyhow!(it))
        };
        Ok(Self::new(read().with_context(|| format!("in the problem {kind:?}"))?))
    }

    /// Asks for the most turns, crossings or cost, in place of the least.
    ///
    /// # Errors
    /// If the question is of another kind.
    pub fn most(mut self) -> Result<Self, Error> {
        let (Task::Turns(best) | Task::Crossings(best) | Task::Cost(best)) = &mut self.task else {
            return Err(anyhow!("only turns, crossings or a cost can be made greatest").into());
        };
        best.most = true;
        Ok(self)
    }

    /// Searches from a tour that is already known, by solving windows of it again. With no time
    /// limit, it ends when they stop gaining.
    ///
    /// # Errors
    /// If the question is not of turns, crossings or a cost, or the tour does not meet its
    /// conditions; and as [`Self::solve`].
    pub fn improve(&self, start: &Cover, options: &Options) -> Result<Improved, Error> {
        Ok(options.with_budget(|budget| improve(start, &self.task, options, budget))?)
    }

    /// An outcome of this question, in the lines that the command line prints.
    #[must_use]
    pub fn describe(&self, outcome: &Outcome) -> String {
        describe(&self.task, outcome)
    }

    /// Writes the instance file, which `destrier run`, `export` and `split` take.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(files::write_json(path.as_ref(), self)?)
    }
}

/// The settings as a file has them: with the defaults, and with the contents of named files.
fn completed(kind: &str, settings: Value) -> Result<Map<String, Value>> {
    let Value::Object(given) = settings else { bail!("the settings must be a JSON object") };
    let mut all: Map<String, Value> = serde_json::from_value(match kind {
        "heel" => json!({
            "period": Heels::DEFAULT_PERIOD, "depth": Heels::DEFAULT_DEPTH, "objective": "turns"
        }),
        "crossing-bound" => json!({"slope": WantedCrossingBound::DEFAULT_SLOPE}),
        "corners" => json!({"corner": DEFAULT_CORNER}),
        "folded-tour" => json!({"rounds": DEFAULT_ROUNDS}),
        "folds" => json!({"rounds": DEFAULT_ROUNDS, "layout": DEFAULT_LAYOUT}),
        "rings" | "reach" => json!({"size": GAME_SIZE, "moves": GAME_MOVES}),
        "trapped" => json!(Walk {
            leaper: Leaper::KNIGHT,
            numbering: Numbering::default(),
            start: 1,
            traps: Some(1),
            steps: Walk::DEFAULT_STEPS,
        }),
        _ => json!({}),
    })?;
    all.extend(given);
    for (key, value) in &mut all {
        *value = match (key.as_str(), value.as_str().map(Path::new)) {
            ("sides", Some(path)) => json!(Sides::read(path, &Budget::unlimited())?),
            ("heel", Some(path)) => json!(read_heel(path)?),
            ("layout", Some(path)) => json!(Layout::read(path, &Budget::unlimited())?),
            _ => continue,
        };
    }
    Ok(all)
}
