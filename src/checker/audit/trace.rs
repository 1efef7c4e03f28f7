//! Puts written moves on the board, keeping the legal ones and noting every flaw.

use crate::checker::audit::flaw::{Flaw, FlawKind, Flaws, MOST_LISTED, Stretch, cell, square};
use crate::checker::audit::input::{Moves, Square, UNNUMBERED};
use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper, each_code, opposite};
use crate::checker::watch::Watch;

/// In a table of places by number, a number that no square has.
const NOWHERE: u32 = u32::MAX;

pub(super) struct Trace<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
    watch: &'a Watch<'a>,
    pub codes: Vec<Codes>,
    pub flaws: Flaws,
    pub stretches: Vec<Stretch>,
    pub closed_by_inference: bool,
}

impl<'a> Trace<'a> {
    pub fn of(
        board: &'a Board,
        leaper: &'a Leaper,
        moves: &Moves,
        open: bool,
        watch: &'a Watch,
    ) -> Result<Self> {
        let mut trace = Self {
            board,
            leaper,
            watch,
            codes: vec![0; board.area()],
            flaws: Flaws::default(),
            stretches: Vec::new(),
            closed_by_inference: false,
        };
        match moves {
            Moves::Numbers { numbers, first } => {
                require!(numbers.len() == board.area(), "the numbers do not fill the board");
                trace.numbers(numbers, *first, open)?;
            }
            Moves::Walks { squares, cuts } => {
                let bounds: Vec<usize> = [&[0], &cuts[..], &[squares.len()]].concat();
                require!(bounds.is_sorted_by(|a, b| a < b), "a walk is empty");
                require!(squares.len() < NOWHERE as usize, "there are too many squares");
                trace.walks(squares, &bounds, open)?;
            }
            Moves::Codes(codes) => {
                require!(codes.len() == board.area(), "the codes do not fill the board");
                trace.listed_codes(codes)?;
            }
            Moves::Edges { edges, is_directed } => trace.edges(edges, *is_directed)?,
        }
        Ok(trace)
    }

    fn place(&self, index: u32) -> Cell {
        let width = self.board.width() as u32;
        Cell((index % width) as isize, (index / width) as isize)
    }

    /// Adds the move between two cells of the board, if there is one.
    #[inline]
    fn join(&mut self, from: Cell, to: Cell) -> bool {
        let Some(code) = self.leaper.code_of(to - from) else { return false };
        self.codes[self.board.index(from)] |= 1 << code;
        self.codes[self.board.index(to)] |= 1 << opposite(code);
        true
    }

    /// Joins each cell to the next. `None` is a step whose flaw is already noted.
    fn follow(&mut self, cells: impl Iterator<Item = Option<Cell>>, first_step: u64) -> Result<()> {
        let mut start = (first_step, Cell(0, 0));
        let mut before: Option<Cell> = None;
        for (here, step) in cells.chain([None]).zip(first_step..) {
            self.watch.spend(1)?;
            let is_joined = before.zip(here).is_some_and(|(from, to)| {
                self.join(from, to) || {
                    self.flaws.add(|| Flaw::at(FlawKind::Jump, [from, to]).step(step - 1));
                    false
                }
            });
            if !is_joined {
                if let Some(last) = before.filter(|_| self.stretches.len() < MOST_LISTED) {
                    let ends = [start.1, last].map(square);
                    self.stretches.push(Stretch { first_step: start.0, last_step: step - 1, ends });
                }
                start = (step, here.unwrap_or(start.1));
            }
            before = here;
        }
        Ok(())
    }

    fn close_if_possible(&mut self, last: Cell, first: Cell) {
        self.closed_by_inference =
            self.flaws.count == 0 && self.board.cell_count() > 2 && self.join(last, first);
    }

    fn note_unvisited(&mut self, is_unvisited: impl Fn(usize) -> bool) {
        let board = self.board;
        let cells = || board.cells().filter(|&cell| is_unvisited(board.index(cell)));
        let count = cells().count() as u64;
        if count > 0 {
            self.flaws.add(|| Flaw::at(FlawKind::Unvisited { count }, cells().take(MOST_LISTED)));
        }
    }

    fn numbers(&mut self, numbers: &[u32], first: u32, keep_open: bool) -> Result<()> {
        if let Some(modulus) = modulus(numbers, first) {
            self.flaws.add(|| Flaw::at(FlawKind::Wrapped { modulus }, []));
            return Ok(());
        }
        let (places, unnumbered) = self.places(numbers, first)?;
        let mut at = 0_usize;
        for run in places.chunk_by(|&a, &b| a == NOWHERE && b == NOWHERE) {
            if run[0] == NOWHERE {
                let step = u64::from(first) + at as u64;
                let kind = FlawKind::MissingNumbers { to: step + run.len() as u64 - 1 };
                let beside = [at.wrapping_sub(1), at + run.len()].map(|at| places.get(at));
                let cells = beside.map(|place| place.map(|&index| self.place(index)));
                self.flaws.add(|| Flaw::at(kind, cells.into_iter().flatten()).step(step));
            }
            at += run.len();
        }
        let width = self.board.width() as u32;
        let cell = |&index: &u32| {
            (index != NOWHERE).then(|| Cell((index % width) as isize, (index / width) as isize))
        };
        self.follow(places.iter().map(cell), first.into())?;
        if unnumbered {
            self.note_unvisited(|index| numbers[index] == UNNUMBERED);
        }
        let ends = places.last().and_then(cell).zip(places.first().and_then(cell));
        if let Some((last, start)) = ends.filter(|_| !keep_open) {
            self.close_if_possible(last, start);
        }
        Ok(())
    }

    /// The index that holds each number, up to the last that is due, and whether a cell has none.
    fn places(&mut self, numbers: &[u32], first: u32) -> Result<(Vec<u32>, bool)> {
        let mut places = vec![NOWHERE; self.board.cell_count()];
        let (mut unnumbered, mut repeats) = (0, Vec::new());
        let rows = numbers.chunks(self.board.width() as usize).zip(0..);
        for (row, y) in rows {
            self.watch.spend(row.len())?;
            for (&number, x) in row.iter().zip(0..) {
                let here = Cell(x, y);
                let slot = number.checked_sub(first).and_then(|at| places.get_mut(at as usize));
                let flaw =
                    |kind, cells: &[Cell]| Flaw::at(kind, cells.to_vec()).step(number.into());
                match slot {
                    _ if number == UNNUMBERED => {
                        unnumbered += usize::from(self.board.contains(here));
                    }
                    _ if !self.board.contains(here) => {
                        self.flaws.add(|| flaw(FlawKind::OffBoard, &[here]));
                    }
                    None => self.flaws.add(|| flaw(FlawKind::StrayNumber, &[here])),
                    Some(slot @ &mut NOWHERE) => *slot = self.board.index(here) as u32,
                    Some(_) => repeats.push(here),
                }
            }
        }
        for here in repeats {
            self.watch.spend(1)?;
            // Keep the square that fits, or two false jumps would be reported.
            let number = numbers[self.board.index(here)];
            let slot = (number - first) as usize;
            let mut both = [here, self.place(places[slot])];
            let is_missing =
                |number: u32| places.get(number.wrapping_sub(first) as usize) == Some(&NOWHERE);
            both.sort_by_key(|&cell| self.fit_of_number(numbers, cell, is_missing));
            places[slot] = self.board.index(both[1]) as u32;
            self.flaws.add(|| Flaw::at(FlawKind::RepeatedNumber, both).step(number.into()));
        }
        let used = places.iter().rposition(|&place| place != NOWHERE).map_or(0, |last| last + 1);
        places.truncate(used.max(places.len() - unnumbered));
        Ok((places, unnumbered > 0))
    }

    /// How many neighbours of a cell go with its number, less those that go with a missing one.
    fn fit_of_number(
        &self,
        numbers: &[u32],
        cell: Cell,
        is_missing: impl Fn(u32) -> bool,
    ) -> isize {
        let others =
            self.board.moves(self.leaper, cell).map(|(_, at)| numbers[self.board.index(at)]);
        let wanted = others
            .filter(|&other| other != UNNUMBERED)
            .flat_map(|other| [other.wrapping_sub(1), other + 1]);
        let own = numbers[self.board.index(cell)];
        wanted.map(|number| isize::from(number == own) - isize::from(is_missing(number))).sum()
    }

    fn walks(&mut self, squares: &[Square], bounds: &[usize], keep_open: bool) -> Result<()> {
        let board = self.board;
        let on_board = |&square: &Square| Some(cell(square)).filter(|&cell| board.contains(cell));
        let mut visited_at = vec![0_u32; board.area()];
        for pair in bounds.windows(2) {
            let written = &squares[pair[0]..pair[1]];
            let returns = written.len() > 3 && written.first() == written.last();
            let walk = &written[..written.len() - usize::from(returns)];
            for (square, step) in walk.iter().zip(pair[0] as u32 + 1..) {
                self.watch.spend(1)?;
                let flaw = |kind| Flaw::at(kind, [cell(*square)]).step(step.into());
                match on_board(square).map(|cell| &mut visited_at[board.index(cell)]) {
                    None => self.flaws.add(|| flaw(FlawKind::OffBoard)),
                    Some(unvisited @ 0) => *unvisited = step,
                    Some(&mut at) => {
                        self.flaws.add(|| flaw(FlawKind::Revisit { earlier: at.into() }));
                    }
                }
            }
            self.follow(walk.iter().map(on_board), pair[0] as u64 + 1)?;
            let is_last = pair[1] == squares.len();
            let must_close = returns || bounds.len() > 2;
            let ends = walk.last().and_then(on_board).zip(walk.first().and_then(on_board));
            if let Some((last, first)) = ends.filter(|_| must_close)
                && (walk.len() < 3 || !self.join(last, first))
            {
                let step = (pair[0] + walk.len()) as u64;
                self.flaws.add(|| Flaw::at(FlawKind::NoReturn, [last, first]).step(step));
            }
            if is_last {
                self.note_unvisited(|index| visited_at[index] == 0);
            }
            if let Some((last, first)) = ends.filter(|_| !must_close && !keep_open) {
                self.close_if_possible(last, first);
            }
        }
        Ok(())
    }

    fn edges(&mut self, edges: &[[Square; 2]], is_directed: bool) -> Result<()> {
        let board = self.board;
        // For each cell, whether a move leaves it and whether one arrives.
        let mut is_used = vec![[false; 2]; board.area()];
        for (edge, step) in edges.iter().zip(1..) {
            self.watch.spend(1)?;
            let ends = edge.map(cell);
            for (side, end) in ends.into_iter().enumerate() {
                if !board.contains(end) {
                    self.flaws.add(|| Flaw::at(FlawKind::OffBoard, [end]).step(step));
                } else if std::mem::replace(&mut is_used[board.index(end)][side], true)
                    && is_directed
                {
                    self.flaws.add(|| Flaw::at(FlawKind::Fork, [end]).step(step));
                }
            }
            if ends.iter().all(|&end| board.contains(end)) && !self.join(ends[0], ends[1]) {
                self.flaws.add(|| Flaw::at(FlawKind::Jump, ends).step(step));
            }
        }
        for here in board.cells() {
            self.watch.spend(1)?;
            let moves = self.codes[board.index(here)].count_ones();
            if moves > 2 {
                self.flaws.add(|| Flaw::at(FlawKind::Branch { moves }, [here]));
            }
        }
        self.note_unvisited(|index| is_used[index] == [false; 2]);
        Ok(())
    }

    fn listed_codes(&mut self, codes: &[Codes]) -> Result<()> {
        let board = self.board;
        for &hole in board.holes().iter().filter(|&&hole| codes[board.index(hole)] != 0) {
            self.flaws.add(|| Flaw::at(FlawKind::OffBoard, [hole]));
        }
        for here in board.cells() {
            self.watch.spend(1)?;
            let listed = codes[board.index(here)];
            if listed.count_ones() > 2 {
                self.flaws
                    .add(|| Flaw::at(FlawKind::Branch { moves: listed.count_ones() }, [here]));
            }
            for code in each_code(listed) {
                let there = here + self.leaper.step(code);
                if self.leaper.codes() >> code & 1 == 0 || !board.contains(there) {
                    self.flaws.add(|| Flaw::at(FlawKind::BadCode { code }, [here]));
                } else if codes[board.index(there)] >> opposite(code) & 1 == 0 {
                    self.flaws.add(|| Flaw::at(FlawKind::OneWay, [here, there]));
                } else {
                    self.codes[board.index(here)] |= 1 << code;
                }
            }
        }
        self.note_unvisited(|index| codes[index] == 0);
        Ok(())
    }
}

/// The power of ten at which the numbers seem to start again, if they do.
fn modulus(numbers: &[u32], first: u32) -> Option<u64> {
    let numbered = || numbers.iter().filter(|&&number| number != UNNUMBERED);
    let highest = u64::from(*numbered().max()?);
    let modulus = 10_u64.pow(highest.max(2).saturating_sub(1).ilog10() + 1);
    let stops_there = modulus >= 100 && highest + 1 >= modulus;
    // The numbers from 0 to 1000 are enough for 1001 squares.
    let enough_for = modulus.max((highest + 1).saturating_sub(first.into()));
    (stops_there && numbered().count() as u64 > enough_for).then_some(modulus)
}
