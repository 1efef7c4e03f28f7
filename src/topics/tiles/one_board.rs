//! The tile potential of one board, and the sweeps that raise its bound.
//!
//! Each unit square is a site whose cost is its waste, and an LP finds weights for those sites. The
//! sweep is the checker's own work, so a search only offers it higher and higher bounds. Each takes
//! several times as long as the last, and one that it rejects yields a best solution.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{overlaps, square_of};
use crate::board::{Board, Cell, Cover, Leaper, Move, Shape, codes_in};
use crate::checker::{self, Fault};
use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::{Count, Model, Potential, Site, State};
use crate::engine::search::Search;
use crate::engine::search::potential::Fractional;
use crate::engine::solvers::Solver;
use crate::engine::store::{Claim, NamedPotential, PotentialBound, Witness};

/// Up to this many cells SAT is about as quick, and its refutation can be exported.
const FEW_CELLS: usize = 36;
/// Past this, the first tour is seldom the best, and most of a time limit is left for bettering it.
const MANY_CELLS: usize = 120;
/// Past this, SAT gets nowhere near the tiles' bound, and the rest of a time limit goes to the windows.
const TOO_MANY_FOR_SAT: usize = 400;
/// On a larger board the squares get no weights.
const MOST_WEIGHED_AREA: usize = 1000;
/// The checker's limit.
const WIDEST_SWEEP: i32 = 13;
const SCALE: i64 = 1000;
/// In halves of a crossing.
const USUAL_WEIGHT: f64 = 3.0;
/// The LP takes this many steps for each cell, unless the steps times its size would pass the second.
const STEPS_PER_CELL: usize = 20;
const MOST_WORK: usize = 100_000_000;
/// A sweep is started only if this many times the last one's time is left.
const SLOWDOWN: u32 = 4;

/// A knight's cover whose crossings are to be few.
pub struct TiledBoard<'a> {
    pub board: &'a Board,
    pub shape: Shape,
    /// The claims ignore restrictions, so with any they are not worth much work.
    pub is_restricted: bool,
}

/// The moves that a sweep has given to the cells so far, the latest first.
#[derive(Clone, Default)]
struct Trail(Option<Rc<(Cell, u8, Self)>>);

impl TiledBoard<'_> {
    pub fn raise_bound(&self, search: &Search) -> Result<()> {
        let board = self.board;
        let is_open = self.shape == Shape::Open;
        if board.cell_count() <= FEW_CELLS
            || board.area() > 2 * board.cell_count()
            || search.is_over()
        {
            return Ok(());
        }
        let (mut model, mut potential) = (Model::default(), Potential::zero());
        let is_weighed = !is_open && !self.is_restricted && board.area() <= MOST_WEIGHED_AREA;
        if is_weighed {
            search.announce("finding a potential on the tiles");
            model = self.squares();
            let steps = |size: usize| (STEPS_PER_CELL * board.area()).min(MOST_WORK / size.max(1));
            let unknowns = Unknowns { unit: Some(USUAL_WEIGHT), ..Unknowns::independent() };
            let solved = Fractional::new(&model, &unknowns, steps, search.budget)?;
            potential = solved.at_scale(SCALE);
        }
        let moves = (board.cell_count() - usize::from(is_open)) as i64;
        let squares = i64::from(board.width() - 1) * i64::from(board.height() - 1);
        let first = 2 * (moves - squares) + (potential.bound(&model) + 1).div_euclid(2);
        let claim = |bound| {
            let (problem, potential) =
                (search.store.problem().clone(), NamedPotential::new(&model, &potential));
            Claim::Tiles(PotentialBound { problem, bound, potential })
        };
        if first > search.certified_lower() {
            search.offer_bound(claim(first))?;
        }
        let is_sweepable = !board.has_holes() && board.width().min(board.height()) <= WIDEST_SWEEP;
        let is_wanted = search.options.solver == Solver::Cadical && !search.options.is_improving;
        if is_weighed && is_sweepable && is_wanted {
            self.climb(search, first, &claim)?;
        }
        if is_wanted
            && board.cell_count() > TOO_MANY_FOR_SAT
            && search.budget.deadline().is_some()
            && search.encoding.window_solver().is_some()
        {
            search.open_windows(Potential::zero());
            search.descend(f64::INFINITY)?;
        }
        Ok(())
    }

    /// The squares as sites, and the cells as counts. Twice the crossings are its cost plus a constant.
    fn squares(&self) -> Model {
        let (board, knight) = (self.board, Leaper::KNIGHT);
        let atoms: FxHashMap<Move, usize> = board.moves(knight).zip(0..).collect();
        let mut model = Model { atoms: vec![String::new(); atoms.len()], ..Model::default() };
        for place in (0..board.area()).map(|index| board.cell(index)) {
            if !board.encloses(place.shifted((1, 1))) {
                continue;
            }
            let from_corner = |code| {
                let (dx, dy) = knight.step(code);
                Move::new(knight, place.shifted(((dx < 0).into(), (dy < 0).into())), code)
            };
            let moves: Vec<Move> =
                knight.codes().map(from_corner).filter(|it| atoms.contains_key(it)).collect();
            let state = |bits: u16| {
                let own = overlaps(&moves, bits.into()).filter(|it| square_of(it.0) == place);
                // A square has room for two halves of tiles.
                let cost = own.map(|it| it.1).sum::<i32>() + 2 * (2 - bits.count_ones() as i32);
                State { bits, cost }
            };
            model.sites.push(Site {
                name: format!("square:{},{}", place.x, place.y),
                place,
                scope: moves.iter().map(|step| atoms[step]).collect(),
                states: (0..1 << moves.len()).map(state).collect(),
            });
        }
        for cell in board.cells() {
            let atoms = board
                .neighbours(knight, cell)
                .map(|(code, _)| atoms[&Move::new(knight, cell, code)]);
            let name = format!("cell:{},{}", cell.x, cell.y);
            model.counts.push(Count { name, atoms: atoms.collect(), number: 2 });
        }
        model
    }

    /// Offers rising bounds, from the potential's own, for as long as the checker can manage them.
    fn climb(&self, search: &Search, first: i64, claim: &dyn Fn(i64) -> Claim) -> Result<()> {
        let (now, mut took) = (Instant::now(), Duration::ZERO);
        let parts = if self.board.area() > MANY_CELLS { 3 } else { 1 };
        let end =
            search.budget.deadline().map(|end| now + end.saturating_duration_since(now) / parts);
        while !search.is_over()
            && let Some(upper) = search.upper()
            && end.is_none_or(|end| Instant::now() + SLOWDOWN * took < end)
        {
            let lower = search.lower();
            let next = lower + ((lower - first) / 6).max(2);
            // A recipe has the answer, and one crossing short of the best is not worth a sweep of its own.
            let next = next.max(search.options.head_start.bound.unwrap_or(0));
            let bound = if next >= upper - 1 { upper } else { next };
            search.announce(format!("sweeping for fewer than {bound} crossings"));
            let started = Instant::now();
            let Err(error) = search.store.offer(claim(bound), search.budget) else {
                took = started.elapsed();
                continue;
            };
            let rival = match error.downcast::<Fault>()? {
                fault if fault.is_rejected() => {
                    self.cheapest_rival(&claim(bound), search.budget)?
                }
                fault => {
                    search.announce(format!("giving up the sweep: {fault}"));
                    None
                }
            };
            let Some(cover) = rival else { break };
            let crossings = cover.crossings() as i64;
            search.offer_witness(Witness::of_cover(search.store.problem(), crossings, &cover))?;
        }
        Ok(())
    }

    fn cheapest_rival(&self, claim: &Claim, budget: &Budget) -> Result<Option<Cover>> {
        let extend = |trail: &Trail, (x, y), codes| match codes {
            0 => trail.clone(),
            _ => Trail(Some(Rc::new((Cell::new(x as i32, y as i32), codes, trail.clone())))),
        };
        let found =
            checker::cheapest_rival(&serde_json::to_value(claim)?, extend, &|| budget.is_spent());
        if found.as_ref().is_err_and(Fault::is_interrupted) {
            budget.check()?;
        }
        Ok(found?.map(|trail| {
            let mut cover = Cover::empty(self.board.clone(), Leaper::KNIGHT);
            for &(cell, codes, _) in
                std::iter::successors(trail.0.as_deref(), |it| it.2.0.as_deref())
            {
                codes_in(codes)
                    .for_each(|code| cover.toggle(Move::new(Leaper::KNIGHT, cell, code)));
            }
            cover
        }))
    }
}
