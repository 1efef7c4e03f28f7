//! The moves of So-Soo-Yoo that land on the most rings. The model has a copy of the board for each
//! move; `models/rings.md` has the mathematics.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reach::{self, MoveGraph};
use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::engine::encoding::{Complete, Encoding};
use crate::engine::model::export::PathDemand;
use crate::engine::model::linear::{LinearModel, Relation};
use crate::engine::model::{Atom, Constraint, Count, Model, Potential, Site, State};
use crate::engine::store::{Problem, Witness};
use crate::engine::{Options, Outcome, search};

const MAX_SIZE: u64 = 10_000;
/// The most squares times moves.
const MAX_PLACES: u64 = 200_000;
/// Past this many edges times moves, a flow would cost a MILP more than it saves.
const MAX_FLOWS: usize = 250_000;

/// The question, as a user states it. The board is the numbers 1 to `size`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RingHunt {
    pub size: u64,
    pub start: i64,
    pub moves: u64,
    pub rings: Vec<i64>,
}

/// What `solve rings` adds to its outcome: the squares landed on, with the start first.
#[derive(Clone, Debug, Serialize)]
pub struct Route {
    walk: Option<Vec<u32>>,
}

impl Route {
    pub fn added_to(outcome: Outcome) -> Outcome<Self> {
        let walk = outcome.witness.as_ref().and_then(Witness::answer);
        outcome.map(|()| Self { walk })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(walk) = &self.walk else { return Ok(()) };
        writeln!(out, "walk: {}", walk.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl RingHunt {
    pub fn validated(self) -> Result<Self> {
        self.squares().map(|_| self)
    }

    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<Route>> {
        search::solve(&RingsEncoding::new(self)?, options, budget).map(Route::added_to)
    }

    /// The start and the different rings, if all is in order.
    fn squares(&self) -> Result<(u32, BTreeSet<u32>)> {
        let Self { size, moves, .. } = *self;
        ensure!(size >= 2, "a board of size {size} has no moves");
        ensure!(size <= MAX_SIZE, "the size {size} is past the limit of {MAX_SIZE}");
        reach::check_moves(moves)?;
        ensure!(
            size * moves <= MAX_PLACES,
            "{moves} moves on {size} squares are past the limit of {MAX_PLACES} for their product"
        );
        let rings = self.rings.iter().map(|&ring| reach::square(ring, size, "ring"));
        Ok((reach::square(self.start, size, "start")?, rings.collect::<Result<_>>()?))
    }
}

pub struct RingsEncoding {
    graph: MoveGraph,
    start: u32,
    rings: BTreeSet<u32>,
    /// By time, the atom of each square on which the piece can then be.
    places: Vec<BTreeMap<u32, Atom>>,
    /// For each ring in reach, the atom that says it was collected by its last chance.
    collected: BTreeMap<u32, Atom>,
    model: Model,
    /// By site, the weights of the potential that counts wasted moves.
    weights: Vec<Vec<i64>>,
}

fn states(bits_and_costs: &[(u16, i32)]) -> Arc<[State]> {
    bits_and_costs.iter().map(|&(bits, cost)| State { bits, cost }).collect()
}

impl RingsEncoding {
    pub fn new(hunt: &RingHunt) -> Result<Self> {
        let (start, rings) = hunt.squares()?;
        let graph = MoveGraph::new(hunt.size, &Budget::unlimited())?;
        let later: Vec<Vec<u32>> = graph.sets(start, false).take(hunt.moves as usize).collect();
        let mut encoding = Self {
            graph,
            start,
            rings,
            places: Vec::new(),
            collected: BTreeMap::new(),
            model: Model::default(),
            weights: Vec::new(),
        };
        encoding.add_time(&[start]);
        for squares in &later {
            encoding.add_time(squares);
        }
        encoding.add_rings();
        for time in 1..=later.len() {
            encoding.add_steps(time - 1, time);
            encoding.add_steps(time, time - 1);
        }
        Ok(encoding)
    }

    fn add_time(&mut self, squares: &[u32]) {
        let time = self.places.len();
        let by_width = [
            states(&[(0, 0), (1, 0)]),
            states(&[(0b00, 0), (0b11, 0)]),
            states(&[(0b000, 0), (0b011, 0), (0b110, 0), (0b111, 0)]),
        ];
        let mut now = BTreeMap::new();
        for &square in squares {
            let mut scope = vec![self.model.add_atom(format!("at:{time},{square}"))];
            now.insert(square, scope[0]);
            if time > 0 && self.rings.contains(&square) {
                let had = self.model.add_atom(format!("had:{time},{square}"));
                scope.push(had);
                scope.extend(self.collected.insert(square, had));
            }
            self.weights.push([i64::from(time > 0), -1, 1][..scope.len()].to_vec());
            self.model.sites.push(Site {
                name: format!("square:{time},{square}"),
                // Far apart in time, so that the counters add up one move before the next.
                place: Cell::new(time as i32 * MAX_SIZE as i32, square as i32),
                states: Arc::clone(&by_width[scope.len() - 1]),
                scope,
            });
        }
        let atoms = now.values().copied().collect();
        self.model.counts.push(Count { name: format!("time:{time}"), atoms, number: 1 });
        self.places.push(now);
    }

    fn add_rings(&mut self) {
        for &ring in &self.rings {
            let scope = Vec::from_iter(self.collected.get(&ring).copied());
            self.weights.push(vec![1; scope.len()]);
            self.model.sites.push(Site {
                name: format!("ring:{ring}"),
                place: Cell::new(0, ring as i32),
                states: states(&[(0, 1), (1, 0)][..=scope.len()]),
                scope,
            });
        }
    }

    /// Wherever the piece is at `time`, it is a move away at the `other`.
    fn add_steps(&mut self, time: usize, other: usize) {
        for (&square, &atom) in &self.places[time] {
            let near = self.graph.neighbours(square).iter();
            let near = near.filter_map(|square| Some((*self.places[other].get(square)?, true)));
            self.model.constraints.push(Constraint {
                literals: near.chain([(atom, false)]).collect(),
                rule: format!("step {time} {square} {other}"),
            });
        }
    }

    fn moves(&self) -> usize {
        self.places.len() - 1
    }
}

/// The model needs no cuts, so an export adds nothing to it.
impl Complete for RingsEncoding {
    fn path_demands(&self) -> Result<Vec<PathDemand>> {
        Ok(Vec::new())
    }
}

impl Encoding for RingsEncoding {
    fn problem(&self) -> Problem {
        #[derive(Serialize)]
        #[serde(tag = "type", rename = "rings")]
        struct Stated<'a> {
            size: u32,
            start: u32,
            moves: usize,
            rings: &'a BTreeSet<u32>,
        }
        let Self { start, ref rings, .. } = *self;
        Problem::new(&Stated { size: self.graph.size(), start, moves: self.moves(), rings })
    }

    fn model(&self) -> &Model {
        &self.model
    }

    /// The model is whole, so it needs no cuts.
    fn cuts(&self, _assignment: &[bool]) -> Vec<Constraint> {
        Vec::new()
    }

    fn cut_named(&self, _rule: &str) -> Option<Constraint> {
        None
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        let taken = self.places.iter().flatten().filter(|&(_, &atom)| assignment[atom]);
        taken.map(|(&square, _)| square).collect()
    }

    fn orient(&self, cost: i64) -> i64 {
        self.rings.len() as i64 - cost
    }

    /// A greedy walk, so that an early stop has something to show.
    fn suggestion(&self, _seed: u32, _budget: &Budget) -> Option<Vec<bool>> {
        let mut assignment = vec![false; self.model.atoms.len()];
        let (mut here, mut left) = (self.start, self.rings.clone());
        for places in &self.places {
            assignment[places[&here]] = true;
            let promise = |square: &u32| {
                let onward = self.graph.neighbours(*square).iter();
                (left.contains(square), onward.filter(|next| left.contains(next)).count())
            };
            here = self.graph.neighbours(here).iter().copied().max_by_key(promise)?;
            left.remove(&here);
        }
        for site in &self.model.sites {
            if let [at, had, ref before @ ..] = site.scope[..] {
                assignment[had] = assignment[at] || before.iter().any(|&atom| assignment[atom]);
            }
        }
        Some(assignment)
    }

    /// The step clauses let a fraction of the piece go to all its neighbours at once. A flow along
    /// the moves makes every fractional answer a mixture of whole walks.
    fn tighten(&self, linear: &mut LinearModel) {
        if self.graph.edge_count() * self.moves() > MAX_FLOWS {
            return;
        }
        // HiGHS spends many seconds probing the flow, and under one solving it.
        linear.skips_presolve = true;
        for pair in self.places.windows(2) {
            let mut balances: BTreeMap<Atom, Vec<(usize, f64)>> = BTreeMap::new();
            for (&square, &from) in &pair[0] {
                for next in self.graph.neighbours(square) {
                    let flow = linear.add_column(0.0, 1.0, false, 0.0);
                    for atom in [from, pair[1][next]] {
                        balances
                            .entry(atom)
                            .or_insert_with(|| vec![(atom, -1.0)])
                            .push((flow, 1.0));
                    }
                }
            }
            for terms in balances.into_values() {
                linear.add_row(terms, Relation::Equal, 0.0);
            }
        }
    }

    /// That k moves collect at most k rings is a pigeonhole argument, which a SAT solver would
    /// labour over. With fewer rings than moves the plain costs are the sharper count.
    fn potential(&self) -> Option<Potential> {
        let prices = (0..=self.moves()).map(|time| i64::from(time > 0)).collect();
        Some(if self.collected.len() > self.moves() {
            Potential { scale: 1, weights: self.weights.clone(), prices, caps: Vec::new() }
        } else {
            Potential::zero()
        })
    }
}
