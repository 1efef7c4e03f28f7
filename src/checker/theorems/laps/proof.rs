//! From the sizes that a claim speaks of to finitely many searches: steps 1 and 2, and the list of
//! boards of step 6.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use serde_json::Value;

use crate::checker::claims::parallel::in_parallel;
use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Symmetry};
use crate::checker::problems::cover::Shape;
use crate::checker::syntax::json::Object;
use crate::checker::theorems::all_sizes::corners::Corners;
use crate::checker::theorems::all_sizes::tables::Tables;
use crate::checker::theorems::by_field::forcing::Forcing;
use crate::checker::theorems::by_field::growth::ISLAND_TURNS;
use crate::checker::theorems::laps::course::{Course, FOLLOWED};
use crate::checker::theorems::laps::graph::Graph;
use crate::checker::theorems::laps::layer::MOST_CELLS;
use crate::checker::theorems::laps::scan::{LEAD_IN, LOOK_AHEAD, Scan};
use crate::checker::theorems::laps::walkers;
use crate::checker::watch::Watch;

const MOST_BAND: isize = 120;

/// n = `from`, `from` + `step`, and so on. The step may be 0. A **rival** on one of these boards
/// has fewer than 8n - `constant` turns.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub from: isize,
    pub step: isize,
    pub constant: i64,
    /// The width of the bands is a multiple of this. Any choice is sound.
    pub band: isize,
}

/// The boards that have one graph, because their corners see the same fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    /// Anticlockwise from the bottom left.
    views: [usize; 4],
    /// n modulo the field's period.
    residue: isize,
    allowance: i64,
}

/// A least size, and the width of the bands, which is 0 if that size stands alone.
type Boards = (isize, isize);

pub(super) struct Proof {
    shape: Shape,
    forcing: Forcing,
    tables: Tables,
    cases: Vec<(Case, BTreeSet<Boards>)>,
}

impl Proof {
    pub(super) fn read(value: &Value, shape: Shape, all: &[Sizes], watch: &Watch) -> Result<Self> {
        let object = Object::new(value, &["potential", "margin", "scale", "cases"])?;
        let (potential, margin) = (object.read("potential", Corners::read)?, object.get("margin")?);
        // The least constant has the most rivals, and the others' rivals are among them.
        let constant = all.iter().map(|it| it.constant).min().unwrap_or_default();
        let depth = Forcing::depth(&potential, margin)?;
        limit("cells in a column outside the field", depth.cast_unsigned(), MOST_CELLS)?;
        let tables = Tables::read(&object, depth)?;
        let forcing =
            Forcing::new(&potential, margin, tables.fields.clone(), (constant + 1).into())?;
        // Step 1. Straightening an island would leave a 2-factor that beats the tables.
        let deficits = tables.expect_bound(constant + ISLAND_TURNS as i64, watch)?;
        let mut proof = Self { shape, forcing, tables, cases: Vec::new() };
        let mut cases = BTreeMap::new();
        for &sizes in all {
            watch.ask()?;
            proof.add_cases(sizes, &deficits, &mut cases)?;
        }
        proof.cases = cases.into_iter().collect();
        Ok(proof)
    }

    fn add_cases(
        &self,
        Sizes { from, step, constant, band }: Sizes,
        deficits: &[i64],
        cases: &mut BTreeMap<Case, BTreeSet<Boards>>,
    ) -> Result<()> {
        let Self { forcing, tables, .. } = self;
        require!(from % 2 == 0 && step % 2 == 0, "laps are about boards of even size");
        require!((1..=MOST_BAND).contains(&band), "`band` must be from 1 to {MOST_BAND}");
        let least = 2 * tables.size + LOOK_AHEAD + LEAD_IN;
        require!(from >= least, "a scan needs a board of size {least} or more");
        // Smaller boards leave no room for the bands.
        let least_with_bands = 4 * tables.size;
        forcing.expect_fits(&square(from.min(least_with_bands))?)?;
        for (field, pattern) in tables.fields.all.iter().enumerate() {
            let period = pattern.period();
            let band = least_common_multiple(band, 2 * period);
            let reduced = |n: isize| match n - least_with_bands {
                past if past < 0 || (step == 0 && past < band) => (n, 0),
                past => (least_with_bands + past % band, band),
            };
            // So many steps reach the sizes with bands, and then all their residues.
            let sizes = (0..least_with_bands + band).map(|t| from + step * t);
            for (n, band) in sizes.map(reduced).collect::<BTreeSet<Boards>>() {
                let clockwise = tables.views(self.best_image(field, n)?, n);
                let views = [0, 3, 2, 1].map(|corner| clockwise[corner]);
                // Step 2. A rival has at most 8n - constant - 1 turns.
                let deficit: i64 = views.iter().map(|&view| deficits[view]).sum();
                let allowance = deficit - (constant + 1) * tables.scale;
                if allowance >= 0 {
                    let case = Case { views, residue: n % period, allowance };
                    cases.entry(case).or_default().insert((n, band));
                }
            }
        }
        Ok(())
    }

    /// A symmetry maps rivals to rivals, so any one of a field's images can be searched for all.
    /// An even number of cosets in the followed direction, and then more of them, ends it soonest.
    fn best_image(&self, field: usize, n: isize) -> Result<usize> {
        let (board, fields) = (square(n)?, &self.tables.fields.all);
        let rank = |&image: &usize| {
            let period = fields[image].period();
            let followed = |&it: &u8| usize::from(it) == FOLLOWED;
            let cells = fields[image].block(period).into_iter().filter(followed).count();
            let cosets = cells.cast_signed() / period;
            (cosets == 0, cosets % 2, -cosets, image)
        };
        let images = Symmetry::ALL.map(|it| self.forcing.preimage(&fields[field], it, &board));
        let images: Vec<usize> = images.into_iter().collect::<Result<_>>()?;
        Ok(images.into_iter().chain([field]).min_by_key(rank).unwrap_or(field))
    }

    pub(super) fn check(&self, watch: &Watch) -> Result<()> {
        self.forcing.expect_holds(watch)?;
        let scans = self.scans(watch)?;
        in_parallel(self.cases.len(), watch.stop, |number, watch| {
            let (case, boards) = &self.cases[number];
            let mut left = self.left_over(case, boards.iter().copied(), &scans, watch)?;
            if !left.is_empty() {
                // After a quarter-turn of the board, the chords of another direction are followed.
                let mut turned = *case;
                turned.views.rotate_left(1);
                left = self.left_over(&turned, left.into_iter(), &scans, watch)?;
            }
            let Some((n, band)) = left.first() else { return Ok(()) };
            let more = if *band > 0 { format!(" + {band}t") } else { String::new() };
            let fault = Fault::rejected(format_args!("a lap is left for n = {n}{more}"));
            Err(fault.at(format_args!("case {}", case.views[0] + 1)))
        })
    }

    /// Step 3, once for each field that a corner sees, with the greatest allowance that it needs.
    fn scans(&self, watch: &Watch) -> Result<BTreeMap<usize, Scan>> {
        let mut allowances: BTreeMap<usize, i64> = BTreeMap::new();
        for (case, _) in &self.cases {
            for view in case.views {
                let most = allowances.entry(view).or_default();
                *most = case.allowance.max(*most);
            }
        }
        let jobs: Vec<_> = allowances.into_iter().map(|job| (job, OnceLock::new())).collect();
        in_parallel(jobs.len(), watch.stop, |number, watch| {
            let ((view, allowance), place) = &jobs[number];
            let scan = Scan::new(&self.tables, *view, *allowance, watch);
            let scan = scan.map_err(|fault| fault.at(format_args!("case {}", view + 1)))?;
            place.get_or_init(|| scan);
            Ok(())
        })?;
        Ok(jobs
            .into_iter()
            .filter_map(|((view, _), scan)| Some((view, scan.into_inner()?)))
            .collect())
    }

    /// Steps 4 to 6. Returns the boards on which a rival may be left.
    fn left_over(
        &self,
        case: &Case,
        boards: impl Iterator<Item = Boards>,
        scans: &BTreeMap<usize, Scan>,
        watch: &Watch,
    ) -> Result<Vec<Boards>> {
        let fields = case.views.map(|view| &self.tables.fields.all[view]);
        let columns = |n: isize| n - 2 * self.tables.size - LOOK_AHEAD;
        let residue = columns(case.residue).rem_euclid(fields[0].period()).cast_unsigned();
        let graph =
            Graph::new(case.views.map(|view| &scans[&view]), residue, case.allowance, watch)?;
        let depth = graph.quiet_depth(|corner, cell| fields[corner].at(cell));
        let mut left = Vec::new();
        for (n, band) in boards.filter(|_| !graph.arcs.is_empty()) {
            let (side, is_tour) = (n + band, self.shape == Shape::Closed);
            let course = Course::new(&graph, side, columns(side), depth, band, is_tour)?;
            if walkers::has_lap(&graph, course, watch)? {
                left.push((n, band));
            }
        }
        Ok(left)
    }
}

fn square(side: isize) -> Result<Board> {
    Board::new(side.cast_unsigned(), side.cast_unsigned(), Vec::new())
}

fn least_common_multiple(one: isize, other: isize) -> isize {
    (1..other).map(|it| it * one).find(|it| it % other == 0).unwrap_or(one * other)
}
