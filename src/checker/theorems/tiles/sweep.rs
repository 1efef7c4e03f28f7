//! The least total slack of a closed tour or 2-factor of a rectangle, if it is within an allowance.
//!
//! The cells are taken line by line, along the shorter side, and each is given the moves to later
//! cells that it lacks. The squares are charged in the same order, each once its moves are chosen.
//! Two partial solutions with the same [`Frontier`] have the same futures, so the cheaper is enough.
//!
//! A half-turn reverses the order of the squares, and the slacks must not change under it. So some
//! cheapest solution spends at most half the allowance on the first half of the squares. And what
//! the first k squares are found to need, the last k need too: Lemma 6.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::watch::Watch;

const WIDEST: usize = 13;
/// A move reaches at most two lines and one cell ahead.
const WINDOW: usize = 2 * WIDEST + 2;
/// Of 40 bytes each, after any one cell.
const MOST_PARTIAL_SOLUTIONS: usize = 60_000_000;
/// Partial solutions are sorted into this many heaps by their hash, so that each is quick to sift.
const HEAPS: u64 = 1021;
const MOST_CELLS: usize = 10_000;
const FULL: i8 = i8::MAX;

pub(super) struct Square {
    pub place: Cell,
    /// The ends of each move that reaches into it, after that move's bit in a state.
    pub moves: Vec<(usize, [Cell; 2])>,
    /// By state.
    pub slacks: [u32; 256],
}

/// All that the rest of a sweep needs to know of the moves so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
struct Frontier {
    /// Four bits for each cell, the latest lowest: its moves into squares that are not yet charged.
    moves: u64,
    /// For the cells to come: 0 with no move, and [`FULL`] with two. With one, it is the distance in
    /// the order to the other end of the cell's path, or 1 in a 2-factor.
    mates: [i8; WINDOW],
}

fn degree(mate: i8) -> usize {
    usize::from(mate != 0) + usize::from(mate == FULL)
}

pub(super) struct Sweep<'a> {
    board: &'a Board,
    knight: &'a Leaper,
    is_closed: bool,
}

/// A move from the current cell to a later one.
struct Onward {
    code: usize,
    /// How much later its other end is.
    ahead: usize,
    /// The moves that this end could still get from cells after the current one.
    chances: usize,
}

/// Each bit of a square's state, with its place in [`Frontier::moves`].
type Bits = Vec<(usize, usize)>;

/// What happens at one cell.
struct Step {
    cells_left: usize,
    onward: Vec<Onward>,
    /// The squares that are charged now, each with its slacks.
    charged: Vec<(Bits, [u32; 256])>,
    /// The bits that later squares need.
    kept: u64,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(board: &'a Board, knight: &'a Leaper, is_closed: bool) -> Result<Self> {
        limit("cells across a sweep", board.width().min(board.height()).cast_unsigned(), WIDEST)?;
        limit("cells in a sweep", board.area(), MOST_CELLS)?;
        Ok(Self { board, knight, is_closed })
    }

    /// The place of a cell, or of a square, in the order.
    fn rank(&self, Cell(x, y): Cell) -> usize {
        let (width, height) = (self.board.width(), self.board.height());
        (if width <= height { y * width + x } else { x * height + y }).cast_unsigned()
    }

    /// The moves of a cell to those after the one of this rank.
    fn moves_after(&self, cell: Cell, rank: usize) -> impl Iterator<Item = (usize, Cell)> {
        self.board.moves(self.knight, cell).filter(move |&(_, end)| self.rank(end) > rank)
    }

    /// The rank of the cell that chooses a move, and the move's place among that cell's onward ones.
    fn chooser(&self, mut ends: [Cell; 2]) -> (usize, usize) {
        ends.sort_by_key(|&end| self.rank(end));
        let rank = self.rank(ends[0]);
        (rank, self.moves_after(ends[0], rank).take_while(|&(_, end)| end != ends[1]).count())
    }

    /// Takes the squares that the cell completes from the front of `waiting`.
    fn step(&self, cell: Cell, waiting: &mut &[Square]) -> Result<Step> {
        let now = self.rank(cell);
        let onward = self.moves_after(cell, now).map(|(code, end)| Onward {
            code,
            ahead: self.rank(end) - now,
            chances: self.moves_after(end, now).count(),
        });
        let cells_left = self.board.area() - now;
        let mut step = Step { cells_left, onward: onward.collect(), charged: Vec::new(), kept: 0 };
        // A move reaches into the line of squares after that of its first cell, and no further.
        let is_near = |square: &&Square| self.rank(square.place) <= now + WIDEST + 1;
        let mut is_charging = true;
        for Square { place, moves, slacks } in waiting.iter().take_while(is_near) {
            let mut bits = Vec::new();
            for &(bit, ends) in moves {
                let (rank, number) = self.chooser(ends);
                bits.extend(now.checked_sub(rank).map(|age| (bit, 4 * age + number)));
            }
            require!(bits.iter().all(|it| it.1 < 64), "the square {place} waits too long");
            is_charging &= bits.len() == moves.len();
            if is_charging {
                step.charged.push((bits, *slacks));
            } else {
                step.kept |= bits.iter().fold(0, |kept, it| kept | 1 << it.1);
            }
        }
        *waiting = &waiting[step.charged.len()..];
        Ok(step)
    }

    /// What `extend` makes of the moves of a cheapest solution, if one is within the allowance.
    pub(super) fn cheapest<T: Default>(
        &self,
        mut squares: Vec<Square>,
        allowance: u32,
        extend: &impl Fn(&T, Cell, Codes) -> T,
        watch: &Watch,
    ) -> Result<Option<T>> {
        let mut cells: Vec<Cell> = self.board.cells().collect();
        cells.sort_by_key(|&cell| self.rank(cell));
        squares.sort_by_key(|square| self.rank(square.place));
        let mut waiting = &squares[..];
        // By k, through the first half: no solution has less slack in its first k squares.
        let mut needs = vec![0];
        let mut heaps = vec![vec![(Frontier::default(), 0_u32, T::default())]];
        let mut sifted = QuickMap::default();
        for cell in cells {
            watch.ask()?;
            let step = self.step(cell, &mut waiting)?;
            let (done, left) = (squares.len() - waiting.len(), waiting.len());
            let most = if done <= left {
                allowance / 2
            } else {
                allowance - needs[left.min(needs.len() - 1)]
            };

            let (mut count, mut least) = (0, u32::MAX);
            for heap in std::mem::replace(&mut heaps, (0..HEAPS).map(|_| Vec::new()).collect()) {
                watch.spend(heap.len())?;
                sift(heap, &mut sifted);
                let hasher = sifted.hasher().clone();
                for (frontier, (slack, trail)) in sifted.drain() {
                    step.each_choice(
                        frontier,
                        slack,
                        most,
                        self.is_closed,
                        |next, slack, codes| {
                            let heap = &mut heaps[(hasher.hash_one(next) % HEAPS) as usize];
                            heap.push((next, slack, extend(&trail, cell, codes)));
                            (count, least) = (count + 1, least.min(slack));
                        },
                    );
                    limit("partial solutions in a sweep", count, MOST_PARTIAL_SOLUTIONS)?;
                }
            }
            if count == 0 {
                return Ok(None);
            } else if done <= left && done >= needs.len() {
                needs.resize(done, needs[needs.len() - 1]);
                needs.push(least);
            }
        }
        Ok(heaps.into_iter().flatten().min_by_key(|it| it.1).map(|it| it.2))
    }
}

/// Keeps the cheapest partial solution of each frontier.
fn sift<T>(heap: Vec<(Frontier, u32, T)>, sifted: &mut QuickMap<Frontier, (u32, T)>) {
    for (frontier, slack, trail) in heap {
        match sifted.entry(frontier) {
            Entry::Occupied(old) if old.get().0 <= slack => {}
            entry => drop(entry.insert_entry((slack, trail))),
        }
    }
}

impl Step {
    /// Gives the cell its missing moves in every way that keeps the slack at `most` or below.
    fn each_choice(
        &self,
        frontier: Frontier,
        slack: u32,
        most: u32,
        is_closed: bool,
        mut found: impl FnMut(Frontier, u32, Codes),
    ) {
        let missing = 2 - degree(frontier.mates[0]) as u32;
        'choices: for choice in 0..1_u64 << self.onward.len() {
            if choice.count_ones() != missing {
                continue;
            }
            let moves = frontier.moves << 4 | choice;
            let slack = self.charged.iter().fold(slack, |sum, (bits, slacks)| {
                let state: u64 = bits.iter().map(|(bit, at)| (moves >> at & 1) << bit).sum();
                sum.saturating_add(slacks[state as usize])
            });
            if slack > most {
                continue;
            }
            let (mut mates, mut codes) = (frontier.mates, 0);
            for (number, &Onward { code, ahead, chances }) in self.onward.iter().enumerate() {
                let is_used = choice >> number & 1 == 1;
                codes |= Codes::from(is_used) << code;
                if is_used && !self.join(&mut mates, ahead, is_closed)
                    || degree(mates[ahead]) + chances < 2
                {
                    continue 'choices;
                }
            }
            mates.copy_within(1.., 0);
            mates[WINDOW - 1] = 0;
            found(Frontier { moves: moves & self.kept, mates }, slack, codes);
        }
    }

    /// Adds the move to the cell that is `ahead`. False if that cell is full, or a tour closes early.
    fn join(&self, mates: &mut [i8; WINDOW], ahead: usize, is_closed: bool) -> bool {
        if mates[ahead] == FULL {
            return false;
        }
        // The far ends of the two paths. A cell with no move is its own.
        let (one, other) = (mates[0], ahead as i8 + mates[ahead]);
        for place in [0, ahead] {
            mates[place] = if mates[place] == 0 { 1 } else { FULL };
        }
        if is_closed && other == 0 {
            return mates.get(..self.cells_left).is_some_and(|it| it.iter().all(|&it| it == FULL));
        } else if is_closed {
            (mates[one as usize], mates[other as usize]) = (other - one, one - other);
        }
        true
    }
}
