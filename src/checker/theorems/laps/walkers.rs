//! The search for a lap with no short loop, on a model board and on all that repeat its bands:
//! steps 5 and 6. Two walkers go from one corner to the opposite one, one each way round.

use crate::checker::fault::{Result, limit};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::laps::course::{Band, Course};
use crate::checker::theorems::laps::graph::Graph;
use crate::checker::theorems::laps::paths::{End, Paths};
use crate::checker::watch::Watch;

const MOST_POSITIONS: usize = 1_000_000;

/// The two walkers' nodes, and the paths behind them.
type Position = ([usize; 2], Paths);
/// Each with the least slack so far.
type Positions = QuickMap<Position, i64>;
/// For each visit and the nodes from which it was made, the least slack so far.
type Log = Vec<QuickMap<[usize; 2], i64>>;

/// Whether a lap of the right length is within the allowance, and has no short loop.
pub(super) fn has_lap(graph: &Graph, course: Course, watch: &Watch) -> Result<bool> {
    // Positions grow fast with the slack, so a first walk spends only half of it. The walk back
    // then knows, of all but a few nodes, that more than that half is still to come.
    let half = graph.allowance / 2;
    let mut out = Walkers::new(graph, &course, watch)?;
    out.walk(&|_, _| graph.allowance - half)?;
    let log = out.log;
    let to_come =
        |time: usize, nodes| log[log.len() - 1 - time].get(&nodes).map_or(half + 1, |&it| it);
    let finished = Walkers::new(graph, &course.reversed(), watch)?.walk(&to_come)?;
    Ok(finished.into_keys().any(|([one, other], _)| one == other))
}

/// Slack that must be left over after a visit, by the visit's number and the nodes after it.
type Reserve<'a> = &'a dyn Fn(usize, [usize; 2]) -> i64;

struct Walkers<'a> {
    graph: &'a Graph<'a>,
    course: &'a Course,
    /// For a node left by its arcs' first ends, and by their second: the least slack to the goal.
    ahead: [Vec<i64>; 2],
    log: Log,
    watch: &'a Watch<'a>,
}

impl<'a> Walkers<'a> {
    fn new(graph: &'a Graph, course: &'a Course, watch: &'a Watch) -> Result<Self> {
        let [since, until] = graph.distances(course.goal, watch)?;
        let log = vec![QuickMap::default(); course.visits.len()];
        Ok(Self { graph, course, ahead: [until, since], log, watch })
    }

    fn walk(&mut self, reserve: Reserve) -> Result<Positions> {
        let starts = self.graph.arcs_at(self.course.start).iter();
        let mut positions = starts.map(|arc| (([arc.nodes[0]; 2], Paths::default()), 0)).collect();
        let mut time = 0;
        for band in &self.course.bands {
            positions = self.advance(positions, time..band.visits.start, reserve)?;
            positions = self.repeat(positions, band, reserve)?;
            time = band.visits.end;
        }
        self.advance(positions, time..self.course.visits.len(), reserve)
    }

    fn advance(
        &mut self,
        mut positions: Positions,
        times: std::ops::Range<usize>,
        reserve: Reserve,
    ) -> Result<Positions> {
        for time in times {
            let visit = &self.course.visits[time];
            let (walker, near) = (visit.walker, self.course.near_end(visit.walker));
            let mut waiting: QuickMap<usize, Vec<_>> = QuickMap::default();
            for ((nodes, paths), &slack) in &positions {
                improve(&mut self.log[time], *nodes, slack);
                waiting.entry(nodes[walker]).or_default().push((*nodes, paths, slack));
            }
            let mut next = Positions::default();
            for arc in self.graph.arcs_at(visit.place) {
                let Some(waiting) = waiting.get(&arc.nodes[near]) else { continue };
                let cells = visit.sightings(&arc.step.pairs);
                self.watch.spend(waiting.len() * (cells.len() + 1))?;
                for &(mut nodes, paths, slack) in waiting {
                    nodes[walker] = arc.nodes[1 - near];
                    let (slack, ahead) = (slack + arc.step.slack, |it| {
                        self.ahead[self.course.near_end(it)][nodes[it]]
                    });
                    let room = self.graph.allowance - slack;
                    if ahead(0) + ahead(1) <= room
                        && reserve(time, nodes) <= room
                        && let Some(paths) = paths.with(&cells)
                    {
                        improve(&mut next, (nodes, paths), slack);
                    }
                }
                limit("positions of the two walkers", next.len(), MOST_POSITIONS)?;
            }
            positions = next;
        }
        Ok(positions)
    }

    /// The positions after a band is passed any number of times, or not at all.
    fn repeat(&mut self, mut fresh: Positions, band: &Band, reserve: Reserve) -> Result<Positions> {
        let back = band.back();
        let mut all = fresh.clone();
        while !fresh.is_empty() {
            fresh = renamed(self.advance(fresh, band.visits.clone(), reserve)?, &back);
            fresh.retain(|position, slack| improve(&mut all, position.clone(), *slack));
            limit("positions of the two walkers", all.len(), MOST_POSITIONS)?;
        }
        Ok(renamed(all, &band.onward))
    }
}

fn renamed(positions: Positions, names: &QuickMap<End, End>) -> Positions {
    let mut renamed = Positions::default();
    for ((nodes, paths), slack) in positions {
        improve(&mut renamed, (nodes, paths.renamed(names)), slack);
    }
    renamed
}

/// Whether the key is new, or had more slack.
fn improve<K: Eq + std::hash::Hash>(slacks: &mut QuickMap<K, i64>, key: K, slack: i64) -> bool {
    let least = slacks.entry(key).or_insert(i64::MAX);
    slack < std::mem::replace(least, slack.min(*least))
}
