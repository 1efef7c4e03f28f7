//! Tours and 2-factors of one board, with the fewest turns or crossings. See `models/turns.md`.

mod anneal;
pub mod any;
mod build;
mod caps;
mod complete;
pub mod conditions;
pub mod construct;
mod forced;
mod goal;
mod join;
mod obstruction;
mod spec;
mod ties;
pub mod worms;

use std::fmt::Write;
use std::sync::OnceLock;

use anyhow::Result;
use fixedbitset::FixedBitSet;
use serde::Serialize;
use serde_json::Value;

pub use goal::{BestTour, Goal, Objective};
pub use obstruction::explain;
pub use spec::{MAX_AREA, Tours};

use crate::board::{Cell, Cover, Leaper, Move, Shape, Symmetry};
use crate::engine::budget::Budget;
use crate::engine::encoding::{Encoding, Layout, Unknowns, WindowSolver};
use crate::engine::model::{Atom, Constraint, Model};
use crate::engine::search::Search;
use crate::engine::store::{Claim, Obstruction, Problem, Witness};
use crate::topics::tiles::TiledBoard;
use conditions::{Conditions, Sum};
use worms::{Sheet, Wiring, Worms};

const QUICK_FLOW_AREA: usize = 10_000;
/// With more sites of crossings than this, a potential for them takes more memory than it is worth.
const MAX_WEIGHED_SITES: usize = 1_000_000;

/// The covers of one board as a model: an atom for each move, and a site for each cell.
pub struct CoverEncoding {
    tours: Tours,
    goal: Goal,
    /// What the goal makes least.
    sum: Sum,
    /// The sum less the model's cost, which is never negative.
    floor: i64,
    conditions: Conditions,
    /// Those that keep the conditions and the goal, the identity first.
    symmetries: Vec<Symmetry>,

    /// The first atoms are these moves; an open tour's `end` atoms follow, in the order of cells.
    moves: Vec<Move>,
    /// By the board's index of a move's first cell, then by its code.
    atoms: Vec<[Atom; 4]>,
    /// Built on first use, since an obstruction makes it needless.
    model: OnceLock<Model>,
}

impl CoverEncoding {
    pub fn new(tours: Tours, goal: impl Into<Goal>) -> Result<Self> {
        tours.validate()?;
        let (goal, conditions) = (goal.into(), tours.conditions()?);
        let (sum, mut symmetries) = (goal.sum(&tours)?, tours.symmetries());
        symmetries.retain(|&symmetry| sum.is_kept_by(symmetry, &tours.board, tours.leaper));
        let moves: Vec<Move> = tours.board.moves(tours.leaper).collect();
        let floor = caps::floor(&sum, &tours, &moves)?;
        let mut atoms = vec![[Atom::MAX; 4]; tours.board.area()];
        for (atom, step) in moves.iter().enumerate() {
            atoms[tours.board.index(step.from)][usize::from(step.code)] = atom;
        }
        Ok(Self {
            tours,
            goal,
            sum,
            floor,
            conditions,
            symmetries,
            moves,
            atoms,
            model: OnceLock::new(),
        })
    }

    /// The atom of a move that lies on the board.
    pub fn atom(&self, step: Move) -> Atom {
        self.atoms[self.tours.board.index(step.from)][usize::from(step.code)]
    }

    pub fn decode(&self, assignment: &[bool]) -> Cover {
        let mut cover = Cover::empty(self.tours.board.clone(), self.tours.leaper);
        for (&step, _) in self.moves.iter().zip(assignment).filter(|(_, used)| **used) {
            cover.toggle(step);
        }
        cover
    }

    pub fn encode(&self, cover: &Cover) -> Vec<bool> {
        let mut assignment: Vec<bool> = self.moves.iter().map(|&step| cover.has(step)).collect();
        if self.tours.shape == Shape::Open {
            assignment.extend(cover.board().cells().map(|cell| cover.bits(cell).count_ones() < 2));
        }
        assignment
    }

    /// The constraint that some move leaves these cells.
    fn cut(&self, cells: impl Iterator<Item = Cell>) -> Constraint {
        let Tours { board, leaper, .. } = &self.tours;
        let mut inside = FixedBitSet::with_capacity(board.area());
        inside.extend(cells.map(|cell| board.index(cell)));
        let mut cut = Constraint { literals: Vec::new(), rule: "cut".into() };
        for cell in inside.ones().map(|index| board.cell(index)) {
            let _ = write!(cut.rule, " {},{}", cell.x, cell.y);
            let leaving =
                board.neighbours(*leaper, cell).filter(|&(_, to)| !inside[board.index(to)]);
            let atoms = leaving.map(|(code, _)| self.atom(Move::new(*leaper, cell, code)));
            cut.literals.extend(atoms.map(|atom| (atom, true)));
        }
        cut
    }
}

impl Tours {
    /// The problem as the certificate format states it.
    pub(crate) fn problem(&self, goal: impl Into<Goal>) -> Problem {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "cover")]
        struct Stated<'a> {
            #[serde(flatten)]
            goal: Goal,
            #[serde(flatten)]
            tours: &'a Tours,
        }
        Problem::new(&Stated { goal: goal.into(), tours: self })
    }

    /// A claim, by counting, that the problem has no solution. It needs no model.
    pub(crate) fn obstruction(&self, problem: &Problem, budget: &Budget) -> Result<Option<Claim>> {
        let find = || {
            let (kind, cells) =
                obstruction::find(&self.board, self.leaper, self.shape, self.start)?;
            Some(kind(Obstruction { problem: problem.clone(), cells }))
        };
        // The maximum flow cannot be interrupted, which matters only on a large board.
        if self.board.area() <= QUICK_FLOW_AREA {
            return Ok(find());
        }
        Ok(budget.in_child_process(|| Ok(find()))?.flatten())
    }
}

impl Encoding for CoverEncoding {
    fn problem(&self) -> Problem {
        self.tours.problem(self.goal.clone())
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| self.build(self.tours.straight_depth, &Budget::unlimited()))
    }

    fn prepare(&self, budget: &Budget) -> Result<()> {
        if self.model.get().is_none() {
            self.expect_checkable(budget)?;
            let model = self.build(self.tours.straight_depth, budget);
            budget.check()?;
            self.model.get_or_init(|| model);
        }
        Ok(())
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        if self.tours.shape == Shape::TwoFactor {
            return Vec::new();
        }
        let mut circuits = self.decode(assignment).circuits();
        // Leave out the longest circuit: its cut is the weakest, and a tour must get no cut at all.
        circuits.sort_by_key(Vec::len);
        circuits.pop();
        // A solver that is denied one cycle tends to offer its mirror image next.
        let (board, symmetries) = (&self.tours.board, &self.symmetries);
        let images = circuits.iter().flat_map(|circuit| {
            symmetries
                .iter()
                .map(|image| self.cut(circuit.iter().map(|&cell| image.cell(board, cell))))
        });
        images.collect()
    }

    fn cut_named(&self, rule: &str) -> Option<Constraint> {
        let board = &self.tours.board;
        let cell = |word: &str| word.parse().ok().filter(|&cell| board.contains(cell));
        let cells: Vec<Cell> =
            rule.strip_prefix("cut ")?.split(' ').map(cell).collect::<Option<_>>()?;
        let holds = self.tours.shape != Shape::TwoFactor && cells.len() < board.cell_count();
        holds.then(|| self.cut(cells.into_iter()))
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.decode(assignment).rows().into()
    }

    fn is_decision(&self) -> bool {
        self.goal.is(Objective::None)
    }

    fn is_restricted(&self) -> bool {
        self.tours.is_restricted()
    }

    fn orient(&self, cost: i64) -> i64 {
        i64::from(self.goal.sign()) * (cost + self.floor)
    }

    fn obstruction(&self, budget: &Budget) -> Result<Option<Claim>> {
        self.tours.obstruction(&self.problem(), budget)
    }

    fn suggestion(&self, seed: u32, budget: &Budget) -> Option<Vec<bool>> {
        let Tours { board, leaper, shape, start, end, .. } = &self.tours;
        let anneals = self.goal.is(Objective::Crossings) && !self.tours.is_restricted();
        let (start, stop) = (start.or(*end), || budget.is_spent());
        let find = |shape| construct::find_until(board, *leaper, shape, start, seed.into(), &stop);
        let found = match shape {
            _ if !anneals => find(*shape)?,
            // Only a tour can be annealed, and a board may have 2-factors but no tour.
            Shape::TwoFactor => match find(Shape::Closed) {
                Some(tour) => self.anneal(&tour, seed, budget)?,
                None => find(*shape)?,
            },
            _ => self.anneal(&find(*shape)?, seed, budget)?,
        };
        self.conditions.admits(&found).then(|| self.encode(&found))
    }

    fn raise_bound(&self, search: &Search) -> Result<()> {
        let Tours { board, leaper, shape, .. } = &self.tours;
        if !self.goal.is(Objective::Crossings) || *leaper != Leaper::KNIGHT {
            return Ok(());
        }
        TiledBoard { board, shape: *shape, is_restricted: self.is_restricted() }.raise_bound(search)
    }

    fn repair(&self, assignment: &[bool]) -> Option<Vec<bool>> {
        let allows = |cell, bits| self.allows(cell, bits, self.tours.straight_depth);
        Some(self.encode(&join::join_circuits(self.decode(assignment), allows)?))
    }

    fn unknowns(&self) -> Option<Unknowns> {
        let is_worth_it = !self.is_decision() && self.model().sites.len() <= MAX_WEIGHED_SITES;
        is_worth_it.then(|| self.tie_moves(&self.sum))
    }

    fn cap_unknowns(&self, cap: usize) -> Option<Unknowns> {
        let (sum, board) = (&self.conditions.caps[cap].sum, &self.tours.board);
        (sum.cells(board).len() == board.cell_count()).then(|| self.tie_moves(sum))
    }

    fn layout(&self) -> Option<Layout> {
        let Tours { board, shape, .. } = &self.tours;
        let places: Vec<Cell> = board.cells().collect();
        let node =
            |cell: Cell| places.partition_point(|&other| board.index(other) < board.index(cell));
        let links = self.moves.iter().map(|step| [node(step.from), node(step.to)]).collect();
        let size = (board.width(), board.height());
        Some(Layout { size, places, links, is_connected: *shape != Shape::TwoFactor })
    }

    fn window_solver(&self) -> Option<Box<dyn WindowSolver + '_>> {
        let Tours { board, shape, .. } = &self.tours;
        let is_plain = self.tours == Tours { shape: *shape, ..Tours::on(board.clone()) };
        let suits = is_plain && *shape != Shape::Open && !board.has_holes();
        (suits && self.goal.is(Objective::Crossings)).then(|| {
            let blank = Sheet::blank(board, &vec![0; board.area()]);
            let wirings = vec![Wiring::default(); usize::from(*shape == Shape::Closed)];
            let worms =
                Worms { encoding: self, blank, wirings, penalty: None, centres: Vec::new() };
            Box::new(worms) as _
        })
    }

    fn assignment(&self, witness: &Witness) -> Option<Vec<bool>> {
        Some(self.encode(&witness.cover()?))
    }

    /// The best tours turn near the sides, so the search starts with a straight interior.
    fn narrowed(&self) -> Option<Model> {
        let Tours { board, leaper, straight_depth, .. } = &self.tours;
        let depth = 2 * leaper.reach();
        let has_interior = board.width().min(board.height()) > 2 * depth;
        let narrows =
            straight_depth.is_none_or(|given| given > depth as u32) && self.tours.fixed.is_none();
        (self.goal.is(Objective::Turns) && has_interior && narrows && !board.has_holes())
            .then(|| self.build(Some(depth as u32), &Budget::unlimited()))
    }

    /// Cells that are far from every side and hole may not turn.
    fn sketch(&self) -> Option<Model> {
        let Tours { board, leaper, .. } = &self.tours;
        let is_full = |cell| board.neighbours(*leaper, cell).count() == leaper.codes().count();
        let is_inland =
            |cell| is_full(cell) && board.neighbours(*leaper, cell).all(|(_, next)| is_full(next));
        let mut model = self.goal.is(Objective::Turns).then(|| self.model().clone())?;
        for (site, _) in model.sites.iter_mut().zip(board.cells()).filter(|it| is_inland(it.1)) {
            if site.states.iter().any(|state| state.cost == 0) {
                site.states = site.states.iter().copied().filter(|state| state.cost == 0).collect();
            }
        }
        Some(model)
    }

    fn is_narrow(&self) -> bool {
        let Tours { board, leaper, straight_depth, .. } = &self.tours;
        let is_straight = straight_depth.is_some_and(|depth| depth <= 2 * leaper.reach() as u32);
        self.goal.is(Objective::Turns)
            && *leaper == Leaper::KNIGHT
            && is_straight
            && !board.has_holes()
    }
}
