//! Rigidity: in a 10 x 10 window with at most one turn, the central 4 x 4 cells follow a field.
//!
//! This is a complete search. Each cell holds the set of move pairs still open to it, and a pair
//! is struck out only when a neighbour in the window cannot agree with it.

use std::collections::HashSet;

use crate::checker::claims::parallel::in_parallel;
use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Cell, Codes, Leaper, is_straight, opposite};
use crate::checker::theorems::all_sizes::fields::{Fields, PATCH};
use crate::checker::watch::Watch;

/// The centre is this far from the window's edge.
pub(crate) const MARGIN: isize = 3;
/// The centres of neighbouring windows share a patch, and so a field.
const CENTRE: isize = PATCH + 1;
const SIDE: isize = CENTRE + 2 * MARGIN;
const AREA: usize = (SIDE * SIDE).cast_unsigned();

/// Bit i stands for the i-th pair of codes.
pub(crate) type PairSet = u32;
type Window = [PairSet; AREA];

/// The sets of pairs that the searches speak of.
pub(crate) struct Pairs {
    /// By code, the pairs that hold it.
    pub holding: [PairSet; 8],
    /// By direction.
    pub straight: [PairSet; 4],
    pub any_straight: PairSet,
    pub any: PairSet,
}

impl Pairs {
    pub(crate) fn new() -> Self {
        let those = |wanted: &dyn Fn(Codes) -> bool| -> PairSet {
            let pairs = (0..=Codes::MAX).filter(|codes| codes.count_ones() == 2);
            (0..).zip(pairs).map(|(bit, codes)| PairSet::from(wanted(codes)) << bit).sum()
        };
        Self {
            holding: std::array::from_fn(|code| those(&|codes| codes >> code & 1 == 1)),
            straight: std::array::from_fn(|code| those(&|codes| codes == 0x11 << code)),
            any_straight: those(&is_straight),
            any: those(&|_| true),
        }
    }
}

struct Search {
    knight: Leaper,
    holding: [PairSet; 8],
    centre: Vec<usize>,
    /// What the centre holds under each field.
    known: HashSet<Vec<PairSet>>,
}

pub(crate) fn expect_rigid(fields: &Fields, watch: &Watch) -> Result<()> {
    let pairs = Pairs::new();
    let straight = |direction: u8| pairs.straight[usize::from(direction)];
    let centre = (0..CENTRE * CENTRE).map(|at| Cell(MARGIN + at % CENTRE, MARGIN + at / CENTRE));
    let search = Search {
        knight: Leaper::new(1, 2)?,
        holding: pairs.holding,
        centre: centre.filter_map(place_of).collect(),
        known: (fields.all.iter())
            .map(|field| field.block(CENTRE).into_iter().map(straight).collect())
            .collect(),
    };
    in_parallel(AREA, watch.stop, |free, watch| {
        watch.ask()?;
        let mut window = [pairs.any_straight; AREA];
        window[free] = pairs.any;
        require!(
            !search.has_stranger(&window),
            "a window with at most one turn has a centre that follows none of the fields"
        );
        Ok(())
    })
}

fn place_of(Cell(x, y): Cell) -> Option<usize> {
    ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x).cast_unsigned())
}

impl Search {
    /// Whether the window can be completed with a centre that no field has.
    fn has_stranger(&self, window: &Window) -> bool {
        let centre: Vec<PairSet> = self.centre.iter().map(|&place| window[place]).collect();
        if self.known.contains(&centre) {
            return false;
        }
        let mut order = self.centre.iter().copied().chain(0..AREA);
        let Some(place) = order.find(|&place| window[place].count_ones() > 1) else {
            return true;
        };
        (0..PairSet::BITS).filter(|bit| window[place] >> bit & 1 == 1).any(|bit| {
            let mut chosen = *window;
            chosen[place] = 1 << bit;
            self.spread(&mut chosen, place) && self.has_stranger(&chosen)
        })
    }

    /// Draws the consequences of a change at one cell. False if some cell is left with no pair.
    fn spread(&self, window: &mut Window, changed: usize) -> bool {
        let mut pending = vec![changed];
        while let Some(place) = pending.pop() {
            let cell = Cell(place.cast_signed() % SIDE, place.cast_signed() / SIDE);
            for code in 0..8 {
                let Some(other) = place_of(cell + self.knight.step(code)) else { continue };
                let mut kept = window[other];
                if window[place] & self.holding[code] == 0 {
                    kept &= !self.holding[opposite(code)];
                } else if window[place] & !self.holding[code] == 0 {
                    kept &= self.holding[opposite(code)];
                }
                if kept == 0 {
                    return false;
                }
                if kept != window[other] {
                    window[other] = kept;
                    pending.push(other);
                }
            }
        }
        true
    }
}
