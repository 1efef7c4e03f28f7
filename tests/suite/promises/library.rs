//! Every documented item of release 0.1.0 of the library, used with its exact type, so that this
//! file stops compiling if one is removed or changed. Add to it; never edit it to follow a change.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::ValueEnum;
use destrier::{
    Audit, Board, Cell, Cover, Error, Fault, Instance, Kind, Leaper, Options, Outcome, Problem,
    Report, Rotation, Shape, Solver, Statement, Status, Tours, audit, check,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::project;

/// Compiles only if each of the types has the traits.
macro_rules! implement {
    ($($name:ty),+ => $($traits:tt)+) => {
        const _: () = {
            const fn require<T: $($traits)+>() {}
            $(require::<$name>();)+
        };
    };
}

implement!(Options => Clone + Default + Send + Sync + Unpin + 'static);
implement!(
    Audit, Board, Cell, Cover, Error, Fault, Instance, Kind, Leaper, Outcome, Problem, Report,
    Rotation, Shape, Solver, Statement, Status, Tours
    => Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!(
    Audit, Board, Cell, Fault, Instance, Kind, Leaper, Outcome, Problem, Report, Rotation, Shape,
    Statement, Status, Tours
    => Clone + Serialize
);
implement!(Board, Cell, Instance, Leaper, Rotation, Shape, Tours => DeserializeOwned);
implement!(Audit, Board, Cell, Error, Fault, Leaper, Problem, Report, Status => Display);
implement!(Cell, Kind, Leaper, Rotation, Shape, Solver, Status => Copy + Eq);
implement!(Board, Cell, Cover, Leaper => Clone + Eq + Hash);
implement!(Tours => Eq);
implement!(Leaper, Shape, Solver => Default);
implement!(Rotation, Shape, Solver => ValueEnum);
implement!(Error, Fault => std::error::Error);
implement!(Board, Cell, Leaper => FromStr<Err = Error>);
implement!(Cell => Ord + From<[i32; 2]>);
implement!([i32; 2] => From<Cell>);
implement!(Leaper => TryFrom<[u32; 2], Error = Error>);
implement!([u32; 2] => From<Leaper>);

/// Compiles only if the type has these public fields.
macro_rules! fields {
    ($name:ty { $($field:ident: $type:ty),+ $(,)? }) => {
        $(const _: fn($name) -> $type = |value| value.$field;)+
    };
}

fields!(Audit {
    valid: bool,
    kind: Kind,
    width: i32,
    height: i32,
    leaper: Leaper,
    cycles: Option<u64>,
    turns: Option<u64>,
    crossings: Option<u64>,
    hash: Option<String>,
    problems: Vec<Problem>,
});
fields!(Cell { x: i32, y: i32 });
fields!(Options {
    solver: Solver,
    time_limit: Option<Duration>,
    threads: usize,
    seed: u32,
    proof: bool,
    output: Option<PathBuf>,
    stop: Arc<AtomicBool>,
});
fields!(Outcome {
    status: Status,
    value: Option<i64>,
    bound: Option<i64>,
    certified: bool,
    restricted: bool,
    statements: Vec<Statement>,
});
fields!(Problem {
    kind: &'static str,
    text: String,
    step: Option<u64>,
    squares: Vec<Cell>,
    line: Option<u32>,
});
fields!(Report {
    verified: bool,
    statements: Vec<Statement>,
    recipes: Vec<String>,
    faults: Vec<Fault>,
});
fields!(Statement {
    text: String,
    lower: Option<i64>,
    upper: Option<i64>,
    feasible: bool,
    infeasible: bool,
    restricted: bool,
    problem: Value,
    certificate: Option<String>,
});
fields!(Tours {
    board: Board,
    leaper: Leaper,
    shape: Shape,
    symmetry: Option<Rotation>,
    straight_depth: Option<u32>,
    start: Option<Cell>,
});

const _: fn(&str) -> Result<Vec<Audit>, Error> = audit;
const _: fn(&[PathBuf]) -> Report = check;
const _: fn(usize, usize) -> Result<Board, Error> = Board::rectangle;
const _: fn(Board, Vec<Cell>) -> Result<Board, Error> = Board::with_holes;
const _: fn(&Board, Cell) -> bool = Board::contains;
const _: fn(&Cover) -> Vec<Vec<Cell>> = Cover::circuits;
const _: [fn(&Fault) -> bool; 3] =
    [Fault::is_rejected, Fault::is_unreadable, Fault::is_interrupted];
const _: fn(&Fault) -> u8 = Fault::exit_code;
const _: [fn(Tours) -> Instance; 2] = [Instance::turns, Instance::crossings];
const _: fn(PathBuf) -> Result<Instance, Error> = Instance::read;
const _: fn(&'static str) -> Result<Instance, Error> = Instance::read;
const _: fn(&Instance, &Options) -> Result<Outcome, Error> = Instance::solve;
const _: fn(u32, u32) -> Result<Leaper, Error> = Leaper::new;
const _: fn(&Outcome) -> Option<Cover> = Outcome::cover;
const _: fn(&Report) -> u8 = Report::exit_code;

/// These functions were released as `const`.
const _: () = {
    const fn of_board(board: Board) -> (i32, i32, Tours) {
        (board.width(), board.height(), Tours::on(board))
    }
    const fn of_cover(cover: &Cover) -> (&Board, Leaper) {
        (cover.board(), cover.leaper())
    }
    let _ = (of_board, of_cover, Cell::new(0_i32, 0_i32), Leaper::KNIGHT);
};

#[test]
fn variants_keep_their_names() {
    let kinds = [Kind::Closed, Kind::Open, Kind::TwoFactor, Kind::Broken];
    assert_eq!(json!(kinds), json!(["closed", "open", "two-factor", "broken"]));
    let shapes = [Shape::Closed, Shape::Open, Shape::TwoFactor];
    assert_eq!(json!(shapes), json!(["closed", "open", "two-factor"]));
    let rotations = [Rotation::HalfTurn, Rotation::QuarterTurn];
    assert_eq!(json!(rotations), json!(["half-turn", "quarter-turn"]));
    for (status, name) in [
        (Status::Optimal, "optimal"),
        (Status::Feasible, "feasible"),
        (Status::Infeasible, "infeasible"),
        (Status::Proved, "proved"),
        (Status::Computed, "computed"),
        (Status::Unknown, "unknown"),
    ] {
        assert_eq!((json!(status), status.to_string()), (json!(name), name.into()));
    }
    for (solver, name) in
        [(Solver::Cadical, "cadical"), (Solver::Varisat, "varisat"), (Solver::Highs, "highs")]
    {
        assert_eq!(<Solver as ValueEnum>::from_str(name, false), Ok(solver));
    }
}

#[test]
fn boards_cells_and_leapers_keep_their_text_and_json() {
    let cell = Cell { x: 1, y: 2 };
    assert_eq!("b3".parse::<Cell>().unwrap(), cell);
    assert_eq!((cell.to_string(), json!(cell)), ("b3".into(), json!([1, 2])));

    let zebra: Leaper = "3,2".parse().unwrap();
    assert_eq!((zebra.to_string(), json!(zebra)), ("2,3".into(), json!([2, 3])));
    assert_eq!(Leaper::default(), Leaper::KNIGHT);
    assert!(Leaper::new(0, 0).is_err());

    let board = "3x4".parse::<Board>().unwrap().with_holes(std::iter::once(cell)).unwrap();
    let cells = board.cells();
    assert_eq!((cells.clone().count(), cells.last()), (11, Some(Cell::new(2, 3))));
    assert!(!board.contains(cell));
    let saved = json!({"width": 3, "height": 4, "holes": [[1, 2]]});
    assert_eq!(json!(board), saved);
    let tours: Tours = serde_json::from_value(json!({"board": saved})).unwrap();
    assert_eq!(tours, Tours::on(board));
}

#[test]
fn audit_and_check_give_the_released_answers() {
    let ring = audit("1 4 7\n6 . 2\n3 8 5\n").unwrap().remove(0);
    assert_eq!((ring.valid, ring.kind), (true, Kind::Closed));
    assert_eq!((ring.cycles, ring.turns, ring.crossings), (Some(1), Some(8), Some(16)));
    let boast = audit("7 turns\n1 4 7\n6 . 2\n3 8 5\n").unwrap().remove(0);
    assert_eq!((boast.valid, boast.problems[0].kind), (false, "false-claim"));

    let report = check(&[project("tests/samples/released/0.1.0/saved/certificates/turns")]);
    assert_eq!((report.verified, report.exit_code()), (true, 0));
    assert_eq!((report.statements[0].lower, report.statements[0].upper), (Some(28), Some(28)));
    let fault = check(&[project("no-such-folder")]).faults.remove(0);
    assert_eq!((fault.is_unreadable(), fault.is_rejected(), fault.exit_code()), (true, false, 2));
}

#[test]
#[cfg(feature = "solvers")]
fn a_saved_instance_is_solved_with_the_released_options() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::default();
    assert_eq!((options.proof, options.seed, options.time_limit), (true, 0, None));
    options.threads = 1;
    options.output = Some(folder.path().join("out"));
    let saved = project("tests/samples/released/0.1.0/saved/instances/turns.json");
    let instance = Instance::read(saved).unwrap();
    let outcome = instance.solve(&options).unwrap();
    assert_eq!(
        (outcome.status, outcome.value, outcome.certified),
        (Status::Optimal, Some(28), true)
    );
    assert_eq!(outcome.cover().unwrap().circuits()[0].len(), 30);
    assert!(check(&[folder.path().join("out")]).verified);

    options.output = None;
    options.stop = Arc::new(AtomicBool::new(true));
    let large = Instance::crossings(Tours::on(Board::rectangle(12, 12).unwrap()));
    assert_ne!(large.solve(&options).unwrap().status, Status::Optimal);
}
