//! Which pattern each seam is to have.
//!
//! The choice settles all but the junctions. It is sound if the moves that it lays fit together, if each
//! junction lacks as many moves at its light cells as at its dark ones, and if no path closes outside the
//! junctions. A random descent finds such choices.

use anyhow::Result;
use fastrand::Rng;

use super::layout::{Layout, Seam};
use super::strip::patterns;
use crate::board::{Board, Cell, Leaper, codes_in, opposite};
use crate::checker::family::folds::{Folding, Place};
use crate::engine::budget::Budget;
use crate::topics::tours::worms::Wiring;

/// By seam, the number of its pattern.
pub type Choice = Vec<usize>;

pub struct Plan<'a> {
    layout: &'a Layout,
    size: usize,
    pub board: Board,
    /// By seam.
    patterns: Vec<Vec<Seam>>,
    /// By cell of the base, the point whose junction it is in.
    pub junctions: Vec<usize>,
    /// The members that a base must suit, each as its t and its places. The first is the base.
    members: Vec<(isize, Vec<Place>)>,
}

/// The index of the cell that a move leads to on a square board, unless it leaves the board.
fn neighbour(size: usize, index: usize, code: u8) -> Option<usize> {
    let cell = Cell::new((index % size) as i32, (index / size) as i32);
    let Cell { x, y } = cell.shifted(Leaper::KNIGHT.step(code));
    let is_on = [x, y].iter().all(|at| (0..size as i32).contains(at));
    is_on.then(|| y as usize * size + x as usize)
}

/// As [`neighbour`], for a move that the other cell has too.
fn partner(words: &[u8], size: usize, index: usize, code: u8) -> Option<usize> {
    neighbour(size, index, code).filter(|&next| words[next] >> opposite(code) & 1 == 1)
}

impl<'a> Plan<'a> {
    pub fn new(layout: &'a Layout, size: usize, budget: &Budget) -> Result<Self> {
        let patterns = layout.wanted()?.into_iter().map(|it| patterns(layout, it, size, budget));
        let patterns = patterns.collect::<Result<_>>()?;
        let mut plan = Self {
            layout,
            size,
            board: Board::rectangle(size, size)?,
            patterns,
            junctions: Vec::new(),
            members: Vec::new(),
        };
        plan.add_member(0)?;
        plan.junctions = plan.members[0].1.iter().filter_map(Place::junction).collect();
        Ok(plan)
    }

    /// Returns whether the member is new.
    pub fn add_member(&mut self, t: usize) -> Result<bool> {
        let (t, folding) =
            (t.cast_signed(), self.layout.with_seams(Vec::new()).folding(self.size)?);
        let is_new = self.members.iter().all(|member| member.0 != t);
        if is_new {
            self.members.push((t, folding.places(t).collect()));
        }
        Ok(is_new)
    }

    pub fn laid_out(&self, choice: &Choice) -> Layout<Seam> {
        let seams = self.patterns.iter().zip(choice).map(|(all, &number)| all[number].clone());
        self.layout.with_seams(seams.filter(|seam| !seam.cells.is_empty()).collect())
    }

    /// The base with the seams running on through the junctions, less the moves that only one end has.
    pub fn plain_base(&self, choice: &Choice) -> Result<Vec<u8>> {
        Ok(self.lay(&self.laid_out(choice).folding(self.size)?))
    }

    fn lay(&self, folding: &Folding) -> Vec<u8> {
        let words: Vec<u8> = self.members[0].1.iter().map(|it| folding.plain_word(it)).collect();
        let mutual = |index: usize| {
            let is_mutual = |&code: &u8| partner(&words, self.size, index, code).is_some();
            codes_in(words[index]).filter(is_mutual).map(|code| 1 << code).sum()
        };
        (0..words.len()).map(mutual).collect()
    }

    /// How far the choice is from sound, and if it is sound, how each member joins the junctions.
    pub fn judge(&self, choice: &Choice) -> Result<(usize, Vec<Wiring>)> {
        let folding = self.laid_out(choice).folding(self.size)?;
        let base = self.lay(&folding);
        let mut lacks = [0_i32; 256];
        for (index, word) in base.iter().enumerate() {
            let colour =
                if (index % self.size + index / self.size).is_multiple_of(2) { 1 } else { -1 };
            lacks[self.junctions[index]] += colour * (2 - word.count_ones() as i32);
        }
        let mut faults = lacks.iter().map(|lack| lack.unsigned_abs() as usize).sum();
        let mut wirings = Vec::new();
        // The last member shows the most, so the others are looked at only if all is well with it.
        for (t, places) in self.members.iter().rev() {
            let (more, wiring) = wire(&folding, *t, places, &base);
            faults += more;
            wirings.push(wiring);
            if faults > 0 {
                break;
            }
        }
        Ok((faults, wirings))
    }

    /// The same choice, with one or two seams drawn afresh.
    pub fn varied(&self, choice: &Choice, random: &mut Rng) -> Choice {
        let open: Vec<usize> =
            (0..choice.len()).filter(|&at| self.patterns[at].len() > 1).collect();
        let (mut varied, count) = (choice.clone(), random.usize(1..=2));
        for seam in random.choose_multiple(open, count) {
            varied[seam] = random.usize(..self.patterns[seam].len());
        }
        varied
    }

    /// A sound choice, if one is found in so many tries.
    pub fn choose(
        &self,
        tries: usize,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Choice>> {
        let mut choice: Choice =
            self.patterns.iter().map(|all| random.usize(..all.len())).collect();
        let mut least = usize::MAX;
        for _ in 0..tries {
            budget.check()?;
            let varied = self.varied(&choice, random);
            match self.judge(&varied)?.0 {
                0 => return Ok(Some(varied)),
                // Now and then a step uphill leads out of a choice that no small change mends.
                faults if faults <= least || random.u8(..50) == 0 => {
                    (choice, least) = (varied, faults);
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Follows each path of member t that leaves a junction to the next junction. Also gives about how many
/// paths break off or reach no junction.
fn wire(folding: &Folding, t: isize, places: &[Place], base: &[u8]) -> (usize, Wiring) {
    let words: Vec<u8> = places.iter().map(|place| folding.word(place, t, base)).collect();
    let size = words.len().isqrt();
    let (mut wiring, mut broken, mut passed) = (Wiring::default(), 0, 0);
    for (start, place) in places.iter().enumerate().filter(|it| it.1.junction().is_some()) {
        for first in codes_in(words[start]) {
            let (mut at, mut code) = (partner(&words, size, start, first), first);
            if at.is_some_and(|next| places[next].junction() == place.junction()) {
                continue;
            }
            while let Some(index) = at.filter(|&index| places[index].junction().is_none()) {
                code = (words[index] & !(1 << opposite(code))).trailing_zeros() as u8;
                at = partner(&words, size, index, code);
                passed += 1;
            }
            if let Some(end) = at {
                let ends = [place, &places[end]].map(|place| folding.source(place, t));
                wiring.insert((ends[0], first), (ends[1], opposite(code)));
            } else {
                broken += 1;
            }
        }
    }
    // Each path was followed from both its ends.
    let missed = words.len() - base.len() - passed / 2;
    (broken + missed.div_ceil(size), wiring)
}
