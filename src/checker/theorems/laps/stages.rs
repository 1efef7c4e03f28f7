//! All the ways to give pairs to a list of cells, layer by layer, within an allowance of slack.

use crate::checker::fault::{Result, limit};
use crate::checker::geometry::{Cell, each_code};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::laps::layer::{Cut, Layer, MOST_MOVES, Pairs, Site, State};
use crate::checker::watch::Watch;

/// Above every allowance, and far from overflow.
pub(super) const FAR: i64 = 1 << 50;
const MOST_STATES: usize = 4_000_000;

/// A way through a layer, from a state of the cut before it to a state of the cut after it.
pub(super) struct Step {
    pub from: usize,
    pub to: usize,
    pub slack: i64,
    pub pairs: Pairs,
}

#[derive(Default)]
pub(super) struct Stage {
    pub cells: Vec<Cell>,
    /// The states of the cut before it, by number.
    pub states: Vec<State>,
    pub steps: Vec<Step>,
}

/// The states of one cut, each with the least strain with which it is reached.
#[derive(Default)]
struct Reached {
    numbers: QuickMap<State, usize>,
    states: Vec<State>,
    strains: Vec<i64>,
    /// The strain from which each state was last followed.
    followed: Vec<i64>,
}

impl Reached {
    fn add(&mut self, state: State, strain: i64) -> usize {
        let number = *self.numbers.entry(state).or_insert(self.states.len());
        if number == self.states.len() {
            self.states.push(state);
            self.strains.push(strain);
            self.followed.push(FAR);
        }
        self.strains[number] = self.strains[number].min(strain);
        number
    }
}

/// The moves of the cut before a site. They are ordered by how they lie to the nearest side, so that
/// a cut across a side has the same order at every place and on every side.
fn cut(sites: &[Site], number: usize) -> Result<Cut> {
    let arrivals =
        |end: usize| each_code(sites[end].codes_before(number)).map(move |code| (end, code));
    let mut cut: Cut = (number..sites.len()).flat_map(arrivals).collect();
    limit("moves in a cut", cut.len(), MOST_MOVES)?;
    // A quarter-turn lays the left side along the bottom, and takes code c to code c - 2.
    cut.sort_by_key(|&(end, code)| match sites[end].cell {
        Cell(x, y) if x < y => (-y, x, (code + 6) % 8),
        Cell(x, y) => (x, y, code),
    });
    Ok(cut)
}

/// One stage for each of the `layers`, whose cells are the first of the `sites`, in order. The last
/// layer leads back to the one numbered `repeated`, whose cut must have the same shape.
pub(super) fn explore(
    sites: &[Site],
    layers: Vec<Vec<Cell>>,
    repeated: usize,
    allowance: i64,
    watch: &Watch,
) -> Result<Vec<Stage>> {
    let mut stages: Vec<Stage> =
        layers.into_iter().map(|cells| Stage { cells, ..Stage::default() }).collect();
    let (mut layers, mut first) = (Vec::new(), 0);
    for stage in &stages {
        let last = first + stage.cells.len();
        layers.push(Layer::new(sites, first, last, [&cut(sites, first)?, &cut(sites, last)?]));
        first = last;
    }
    let mut reached: Vec<Reached> = stages.iter().map(|_| Reached::default()).collect();
    reached[0].add(State::default(), 0);
    let (mut index, mut ways) = (0, Vec::new());
    while reached[index.min(repeated)..].iter().any(|it| it.strains != it.followed) {
        let next = if index + 1 == stages.len() { repeated } else { index + 1 };
        let mut list_ways = layers[index].ways();
        for from in 0..reached[index].states.len() {
            let here = &mut reached[index];
            let strain = here.strains[from];
            let earlier = std::mem::replace(&mut here.followed[from], strain);
            if strain < earlier {
                list_ways(&here.states[from], allowance - strain, &mut ways);
            }
            watch.spend(1 + ways.len())?;
            for way in ways.drain(..) {
                let to = reached[next].add(way.state, strain + way.strain);
                // The others were listed when the state was last followed.
                if earlier + way.strain > allowance {
                    stages[index].steps.push(Step { from, to, slack: way.slack, pairs: way.pairs });
                }
            }
            limit("states in a cut", reached[next].states.len(), MOST_STATES)?;
        }
        if index < repeated {
            reached[index].numbers = QuickMap::default();
        }
        index = next;
    }
    for (stage, reached) in stages.iter_mut().zip(reached) {
        stage.states = reached.states;
    }
    Ok(stages)
}

/// Keeps only the steps of the walks that go from the first stage to the last within the allowance.
/// The last stage is left as it is.
pub(super) fn drop_dead_ends(stages: &mut [Stage], allowance: i64) {
    let mut since = vec![vec![0; stages[0].states.len()]];
    for pair in stages.windows(2) {
        let (before, mut after) = (&since[since.len() - 1], vec![FAR; pair[1].states.len()]);
        for step in &pair[0].steps {
            after[step.to] = after[step.to].min(before[step.from] + step.slack);
        }
        since.push(after);
    }
    let Some((last, stages)) = stages.split_last_mut() else { return };
    let mut until = vec![0; last.states.len()];
    for (stage, since) in stages.iter_mut().zip(since).rev() {
        stage.steps.retain(|step| since[step.from] + step.slack + until[step.to] <= allowance);
        stage.steps.shrink_to_fit();
        let after = std::mem::replace(&mut until, vec![FAR; since.len()]);
        for step in &stage.steps {
            until[step.from] = until[step.from].min(step.slack + after[step.to]);
        }
    }
}
