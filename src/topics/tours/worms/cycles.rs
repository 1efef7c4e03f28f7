//! Counts the cycles of a tour while a few of its cells change, or those of several members of a folded
//! family while a few cells of their base do. A single board is a family with one member.
//!
//! A fixed move from one of those cells is a **port**. The rest of a member only pairs the ports, so a
//! count takes one walk over the cells and one over the ports of each member.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::sheet::Sheet;
use crate::board::{codes_in, opposite};

/// How one member joins the parts of a sheet: from a cell's index and a code that leaves its part, to the
/// same for the other end of that path.
pub type Wiring = FxHashMap<(usize, u8), (usize, u8)>;

/// A cycle too many in any one member costs this part of one too many in the worst.
const SHARE_OF_EACH: f64 = 0.1;

pub struct Cycles {
    /// The cells that may change.
    pub spots: Vec<usize>,
    /// By spot: the codes of the moves that may change.
    pub free: Vec<u8>,
    ports: Vec<(usize, u8)>,
    /// By spot: the number of its first port.
    first_port: Vec<usize>,
    /// Each way in which a member pairs the ports, with the most cycles that such a member has elsewhere.
    pairings: BTreeMap<Vec<usize>, usize>,
    /// By spot: the last count that reached it.
    reached: Vec<u32>,
    counts: u32,
}

#[inline]
fn onward(word: u8, arrived_by: u8) -> u8 {
    (word & !(1 << arrived_by)).trailing_zeros() as u8
}

impl Cycles {
    /// Every cell of the sheet must have two moves.
    pub fn new(sheet: &Sheet, spots: Vec<usize>, wirings: &[Wiring]) -> Self {
        let area = sheet.words.len();
        let (mut inside, mut free) = (vec![false; area], vec![0; area]);
        for &spot in &spots {
            inside[spot] = true;
        }
        let (mut ports, mut first_port) = (Vec::new(), vec![0; area]);
        for &spot in &spots {
            let stays = codes_in(sheet.open[spot]).filter(|&code| inside[sheet.next(spot, code)]);
            free[spot] = stays.map(|code| 1 << code).sum();
            first_port[spot] = ports.len();
            ports.extend(codes_in(sheet.words[spot] & !free[spot]).map(|code| (spot, code)));
        }
        let (pairings, reached) = (BTreeMap::new(), vec![0; area]);
        let mut cycles = Self { spots, free, ports, first_port, pairings, reached, counts: 0 };
        for wiring in wirings {
            let mut seen = inside.clone();
            // Walks on to a cell that has been seen, and gives it with the code that leads back.
            let walk = |seen: &mut [bool], (mut spot, mut code): (usize, u8)| loop {
                (spot, code) = if sheet.open[spot] >> code & 1 == 1 {
                    (sheet.next(spot, code), opposite(code))
                } else {
                    let (index, back) = wiring[&(sheet.index(spot), code)];
                    (sheet.spot(index), back)
                };
                if std::mem::replace(&mut seen[spot], true) {
                    return (spot, code);
                }
                code = onward(sheet.words[spot], code);
            };
            let mut pairing = vec![usize::MAX; cycles.ports.len()];
            for (one, &port) in cycles.ports.iter().enumerate() {
                if pairing[one] == usize::MAX {
                    let other = cycles.port(walk(&mut seen, port));
                    (pairing[one], pairing[other]) = (other, one);
                }
            }
            let mut elsewhere = 0;
            for spot in sheet.spots() {
                if !std::mem::replace(&mut seen[spot], true) {
                    walk(&mut seen, (spot, sheet.words[spot].trailing_zeros() as u8));
                    elsewhere += 1;
                }
            }
            let most = cycles.pairings.entry(pairing).or_default();
            *most = elsewhere.max(*most);
        }
        cycles
    }

    #[inline]
    fn port(&self, port: (usize, u8)) -> usize {
        let first = self.first_port[port.0];
        first + usize::from(self.ports[first] != port)
    }

    /// Walks among the changing cells from one that has just been entered by a code, to a port or round
    /// to the start.
    #[inline]
    fn walk(&mut self, sheet: &Sheet, (mut spot, mut code): (usize, u8)) -> (usize, u8) {
        while std::mem::replace(&mut self.reached[spot], self.counts) != self.counts {
            code = onward(sheet.words[spot], code);
            if self.free[spot] >> code & 1 == 0 {
                break;
            }
            (spot, code) = (sheet.next(spot, code), opposite(code));
        }
        (spot, code)
    }

    /// About how many cycles too many the worst member has; 0 just when every member is a tour.
    pub fn excess(&mut self, sheet: &Sheet) -> f64 {
        self.counts += 1;
        let mut through = vec![0; self.ports.len()];
        for one in 0..self.ports.len() {
            if self.reached[self.ports[one].0] != self.counts {
                let end = self.walk(sheet, self.ports[one]);
                let other = self.port(end);
                (through[one], through[other]) = (other, one);
            }
        }
        let mut within = 0;
        for at in 0..self.spots.len() {
            let spot = self.spots[at];
            if self.reached[spot] != self.counts {
                self.walk(sheet, (spot, sheet.words[spot].trailing_zeros() as u8));
                within += 1;
            }
        }
        let (mut worst, mut total, mut seen) = (0, 0, vec![false; through.len()]);
        for (pairing, elsewhere) in &self.pairings {
            let mut cycles = within + elsewhere;
            seen.fill(false);
            for mut port in 0..through.len() {
                cycles += usize::from(!seen[port]);
                while !seen[port] {
                    (seen[port], seen[through[port]]) = (true, true);
                    port = pairing[through[port]];
                }
            }
            (worst, total) = (worst.max(cycles - 1), total + cycles - 1);
        }
        worst as f64 + SHARE_OF_EACH * total as f64
    }
}
