//! One step of a sweep: it decides the remaining moves of one cell.
//!
//! A state has two parts. Its **profile** is all that local conditions must remember: each frontier
//! cell's need, the running sums, and the moves that a later one may cross or must mirror. Its
//! **pairing** says which loose ends belong to one path. A step names fields and slots but no cell,
//! so the steps along a strip repeat.

use super::needs::{Charges, Effect};
use super::packed::{Field, Packed};

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where the need of the step's cell is.
    pub need: Field,
    pub choices: Vec<Choice>,
    pub moves: Vec<PendingMove>,
    /// The fields that no later step reads.
    pub freed: Vec<Field>,
    /// Charges name the measure as sum 0, and these as the sums from 1.
    pub sums: Vec<RunningSum>,
    pub measure_per_crossing: i64,
    /// The needs of the frontier, once every cell is in it or swept.
    pub last_needs: Option<Vec<Field>>,
}

/// One way for the step's cell to meet a need.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub need: u8,
    pub bits: u8,
    pub charges: Charges,
    /// The two slots that it joins, if it adds to a path. `None` stands for an end of the tour.
    pub joins: Option<[Option<u8>; 2]>,
    /// The flag of the cell's own slot, if it is a loose end.
    pub flags: u8,
}

/// A move from the step's cell to one that is not yet swept.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PendingMove {
    pub code: u8,
    /// Where the other cell's need is, before and after.
    pub need: [Field; 2],
    /// By that need, and by whether the move is used.
    pub effects: Vec<[Option<Effect>; 2]>,
    /// Where it is remembered whether the move was used.
    pub memory: Field,
    /// The memory of an earlier move whose image it is.
    pub twin: Option<Field>,
    /// The memories of the earlier moves that it crosses.
    pub crossed: Vec<Field>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RunningSum {
    /// Before and after.
    pub field: [Field; 2],
    pub added: i64,
    pub per_crossing: i64,
    pub most: i64,
}

/// One way from a profile to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The number of the profile before.
    pub source: u32,
    /// What it adds to the measure.
    pub cost: u16,
    pub choice: u8,
    /// Bit 0 or 1 is set if that one of the joined slots is a loose end already.
    pub flags: u8,
}

impl Edge {
    /// Every cell now has all its moves, so the tour must be complete.
    pub const FINISHES: u8 = 4;
}

impl Step {
    /// Gives `found` every profile that can follow this one. `totals` is room to work in, one
    /// longer than the sums.
    pub fn follow<const WORDS: usize>(
        &self,
        (source, profile): (u32, &Packed<WORDS>),
        totals: &mut [i64],
        mut found: impl FnMut(Packed<WORDS>, Edge),
    ) {
        let (need, mut cleared) = (profile.get(self.need) as u8, *profile);
        self.freed.iter().for_each(|&field| cleared.set(field, 0));
        for (number, choice) in self.choices.iter().enumerate().filter(|it| it.1.need == need) {
            let mut next = cleared;
            if let Some(flags) = self.choose(choice, profile, &mut next, totals) {
                found(next, Edge { source, cost: totals[0] as u16, choice: number as u8, flags });
            }
        }
    }

    /// Fills in the next profile and the totals, and returns the edge's flags.
    fn choose<const WORDS: usize>(
        &self,
        choice: &Choice,
        profile: &Packed<WORDS>,
        next: &mut Packed<WORDS>,
        totals: &mut [i64],
    ) -> Option<u8> {
        totals.fill(0);
        let mut charge = |charges: &Charges| charges.iter().for_each(|it| totals[it.0] += it.1);
        charge(&choice.charges);
        let (mut flags, mut joined, mut crossings) = (choice.flags, 0, 0);
        for pending in &self.moves {
            let used = u64::from(choice.bits >> pending.code & 1);
            if pending.twin.is_some_and(|twin| profile.get(twin) != used) {
                return None;
            }
            let effects = &pending.effects[profile.get(pending.need[0]) as usize];
            let effect = effects[used as usize].as_ref()?;
            next.set(pending.need[1], effect.need.into());
            charge(&effect.charges);
            if used == 1 {
                flags |= u8::from(effect.was_loose) << joined;
                joined += 1;
                crossings += pending.crossed.iter().map(|&it| profile.get(it) as i64).sum::<i64>();
                next.set(pending.memory, 1);
            }
        }
        totals[0] += self.measure_per_crossing * crossings;
        for (sum, charged) in self.sums.iter().zip(&totals[1..]) {
            let before = profile.get(sum.field[0]) as i64;
            let total = before + sum.added + charged + sum.per_crossing * crossings;
            if total > sum.most {
                return None;
            }
            next.set(sum.field[1], total as u64);
        }
        let are_met = |needs: &Vec<Field>| needs.iter().all(|&need| next.get(need) == 0);
        Some(flags | if self.last_needs.as_ref().is_some_and(are_met) { Edge::FINISHES } else { 0 })
    }
}
