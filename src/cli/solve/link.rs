//! The arguments of `solve link`, its audit of a polygon, and its report.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::tour::{ToFlag, TourOnly};
use crate::board::{Pseudotour, Rotation, Shape};
use crate::cli::Exit;
use crate::cli::reading::ReadingFlags;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::search::direct;
use crate::engine::store::{self, Witness};
use crate::engine::{Options, Outcome, Status};
use crate::notation::audit;
use crate::topics::linking::encoding::{Exchange, Linking, Stage};
use crate::topics::linking::simple::{Claim, Figure};
use crate::topics::linking::steps::{BEST, FEWEST};
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// The circuits, in any notation (such as one to a line: a1 b3 ...), or - for standard input
    file: PathBuf,
    /// List every simple linking with its polygon, classed by symmetry
    #[arg(long, conflicts_with_all = ["open", "objective", "exchange", "to"])]
    all: bool,
    /// Choose the linking with the fewest of these
    #[arg(long, value_enum)]
    objective: Option<Objective>,
    /// How many moves may be exchanged
    #[arg(long, value_enum, default_value_t)]
    exchange: Exchange,
    /// Ask for an open tour, which takes one inserted move fewer
    #[arg(long)]
    open: bool,
    /// Restrict to tours that this rotation leaves unchanged
    #[arg(long)]
    symmetry: Option<Rotation>,
    /// Restrict to this polygon
    #[arg(long, value_enum, conflicts_with = "open")]
    polygon: Option<Figure>,
    /// Say whether this polygon is a simple linking, and if not, which move is wrong
    #[arg(long, value_name = "POLYGON")]
    #[arg(conflicts_with_all = ["all", "objective", "exchange", "open", "symmetry", "polygon"])]
    #[arg(conflicts_with = "save_instance")]
    pub audit: Option<Claim>,
    #[command(flatten)]
    to: ToFlag,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Args {
    fn pseudotour(&self, budget: &Budget) -> Result<Pseudotour> {
        let mut hints = self.reading.hints(budget)?;
        ensure!(
            hints.expect != Some(Shape::Open),
            "the circuits must be closed; to link them into an open tour, use --open"
        );
        hints.expect = hints.expect.or(Some(Shape::TwoFactor));
        let name = files::name(&self.file);
        let mut covers = audit::read_covers(&self.file, &hints, budget)?;
        if covers.len() > 1 {
            bail!("{name} holds {} pseudotours; give one at a time", covers.len());
        }
        Pseudotour::new(covers.swap_remove(0)).context(name)
    }

    pub fn tour_only(&self) -> Option<TourOnly> {
        self.to.starting_at(None)
    }

    pub fn linking(&self, budget: &Budget) -> Result<Linking> {
        let Self { all, objective, exchange, symmetry, polygon, .. } = *self;
        let shape = if self.open { Shape::Open } else { Shape::Closed };
        let plain = Linking::of(&self.pseudotour(budget)?);
        let linking = Linking { shape, exchange, objective, symmetry, polygon, all, ..plain };
        linking.pseudotour().map(|_| linking)
    }

    /// Judges a claimed polygon. A true one is confirmed by the checker.
    pub fn judge(&self, claim: &Claim, options: &Options, call: &crate::cli::Call) -> Result<Exit> {
        let output = call.output;
        let pseudotour = self.pseudotour(call.budget)?;
        let polygon = match claim.audit(&pseudotour) {
            Ok(polygon) => polygon,
            Err(problems) => {
                let repairs: Vec<String> = (claim.repairs(&pseudotour).iter())
                    .map(|(written, meant)| format!("it is one with {meant} in place of {written}"))
                    .collect();
                let report = json!({"valid": false, "problems": problems, "repairs": repairs});
                let lines = [problems, repairs].concat().join("\n");
                output.result(&report, || format!("not a simple linking\n{lines}"))?;
                return Ok(Exit::False);
            }
        };
        let tour = polygon.apply(pseudotour.cover());
        let problem = Linking::of(&pseudotour).problem(Stage::Simple);
        let witness = store::Claim::Witness(Witness::of_cover(&problem, 0, &tour));
        let statement = store::verify(&witness, None, call.budget)?;
        direct::attempt(problem, true, options, call.budget, |_| Some(witness))?;
        let mut outcome = Outcome::new(Status::Feasible);
        outcome.extra.extend([("valid".into(), true.into()), ("polygon".into(), json!(polygon))]);
        outcome.extra.extend(
            crate::topics::tours::any::spell_out(&tour, None).map(|it| ("tour".into(), it.into())),
        );
        (outcome.certified, outcome.statements) = (true, vec![statement]);
        let lines = format!("a simple linking, verified\n{}", details(&json!(outcome)));
        match self.tour_only() {
            Some(only) => only.print(Some(tour), &lines, output)?,
            None => output.result(&outcome, || lines)?,
        }
        Ok(Exit::Answered)
    }
}

/// Everything after the headline, for an outcome and the steps inside it.
pub fn details(outcome: &Value) -> String {
    let items = |key: &str| outcome[key].as_array().into_iter().flatten();
    let words = |list: &Value| -> String {
        let words = list.as_array().into_iter().flatten().filter_map(Value::as_str);
        list.as_str().map_or_else(|| words.collect::<Vec<_>>().join(" "), String::from)
    };
    let mut lines: Vec<String> = items("statements").map(|it| words(&it["text"])).collect();
    let is_listed = outcome["raw"].is_number();
    let keys = ["reason", "polygon", "deleted", "inserted", "tour"];
    for key in &keys[..if is_listed { 1 } else { keys.len() }] {
        let text = words(&outcome[key]);
        lines.extend((!text.is_empty()).then(|| format!("{key}: {text}")));
    }
    if is_listed {
        let [raw, distinct, symmetric] = ["raw", "distinct", "symmetric"].map(|key| &outcome[key]);
        let extent = if outcome["complete"] == true { "" } else { " found before a limit" };
        lines.push(format!(
            "simple linkings{extent}: {raw} raw, {distinct} distinct, {symmetric} symmetric"
        ));
        let class = |it: &Value| format!("  {}  {}", words(&it["polygons"]), words(&it["remarks"]));
        lines.extend(items("classes").map(class));
    }
    let mut text = lines.iter().fold(String::new(), |text, line| text + line + "\n");
    for (key, title) in [(FEWEST, "with the fewest exchanged moves"), (BEST, "the best of those")] {
        if let Some(step) = outcome.get(key) {
            let verdict = match (step["certified"] == true, step["status"] == "unknown") {
                (true, _) => ", verified",
                (false, true) => "",
                (false, false) => ", not certified: it rests on the solver's word",
            };
            let status = words(&step["status"]);
            let _ = write!(text, "\n{title}: {status}{verdict}\n{}", details(step));
        }
    }
    text
}
