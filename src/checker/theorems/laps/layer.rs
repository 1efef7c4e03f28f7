//! One layer of a scan: from the used moves that reach some cells, to every way in which these
//! cells can go on within an allowance of slack.
//!
//! The cells of a scan are numbered in the order in which they get their pairs. A **cut** is the
//! moves from the cells before some number to the others, and a **state** is those that are used.
//! The **outlook** of a waiting cell is the least slack among its pairs that agree with the cells
//! before the cut. The **strain** is the slack before the cut plus all outlooks: it never falls as
//! the scan goes on, and never exceeds the slack of all the scan's cells.

use crate::checker::geometry::{Cell, Codes, each_code, opposite};

pub(super) const MOST_CELLS: usize = 20;
const WORDS: usize = 6;
pub(super) const MOST_MOVES: usize = 64 * WORDS;
/// The outlook of a cell with no pair left. It is above every allowance, and far from overflow.
const HOPELESS: i64 = 1 << 50;

/// Bit i is set if move i of the cut is used.
pub(super) type State = [u64; WORDS];
/// A pair for each cell of a layer, and then zeros.
pub(super) type Pairs = [Codes; MOST_CELLS];
/// Each move as its later cell's number, and its code there.
pub(super) type Cut = Vec<(usize, usize)>;

pub(super) struct Site {
    pub cell: Cell,
    /// Each pair with its slack, least first.
    pub pairs: Vec<(Codes, i64)>,
    /// By code, the numbers of the neighbours that are in the scan. Any other move is left free.
    pub neighbours: [Option<usize>; 8],
}

impl Site {
    pub(super) fn codes_before(&self, number: usize) -> Codes {
        let is_before = |&code: &usize| self.neighbours[code].is_some_and(|it| it < number);
        (0..8).filter(is_before).map(|code| 1 << code).sum()
    }

    /// The outlook when the cells before `number` have their pairs, by the codes that they use.
    fn outlooks(&self, number: usize) -> [i64; 256] {
        let (known, mut outlooks) = (self.codes_before(number), [HOPELESS; 256]);
        for &(pair, slack) in self.pairs.iter().rev() {
            outlooks[usize::from(pair & known)] = slack;
        }
        outlooks
    }
}

/// A move to a later cell, and how that cell's outlook rises, by its used codes afterwards.
struct Link {
    code: usize,
    end: usize,
    rise: [i64; 256],
}

#[derive(Clone)]
struct Choice {
    pair: Codes,
    slack: i64,
    /// The moves of the next cut that the pair uses.
    uses: State,
}

struct Chooser {
    /// By the used codes from earlier cells, least slack first.
    choices: Vec<Vec<Choice>>,
    links: Vec<Link>,
}

/// One way through a layer.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub state: State,
    pub pairs: Pairs,
    pub slack: i64,
    /// How much it adds to the strain.
    pub strain: i64,
}

pub(super) struct Layer {
    first: usize,
    choosers: Vec<Chooser>,
    /// For each move of the cut before: its later cell, its code there, and its place in the next.
    arrivals: Vec<(usize, usize, Option<usize>)>,
    sites: usize,
}

impl Layer {
    /// The sites from `first` up to `last`, which is left out, between the cuts at these two.
    pub(super) fn new(sites: &[Site], first: usize, last: usize, cuts: [&Cut; 2]) -> Self {
        let place = |arrival: (usize, usize)| cuts[1].iter().position(|&it| it == arrival);
        let chooser = |number: usize| {
            let site = &sites[number];
            let later =
                |code: usize| Some((code, site.neighbours[code].filter(|&it| it > number)?));
            let link = |(code, end): (usize, usize)| {
                let (before, after) =
                    (sites[end].outlooks(number), sites[end].outlooks(number + 1));
                let rise = |used: usize| after[used] - before[used & !(1 << opposite(code))];
                Link { code, end, rise: std::array::from_fn(rise) }
            };
            let mut choices = vec![Vec::new(); 256];
            for &(pair, slack) in &site.pairs {
                let mut uses = State::default();
                for (code, end) in each_code(pair).filter_map(later) {
                    set(&mut uses, place((end, opposite(code))));
                }
                let earlier = usize::from(pair & site.codes_before(number));
                choices[earlier].push(Choice { pair, slack, uses });
            }
            Chooser { choices, links: (0..8).filter_map(later).map(link).collect() }
        };
        let arrivals = cuts[0].iter().map(|&(end, code)| (end, code, place((end, code)))).collect();
        Self { first, choosers: (first..last).map(chooser).collect(), arrivals, sites: sites.len() }
    }

    /// A function that lists the ways from a state that add at most so much to the strain.
    pub(super) fn ways(&self) -> impl FnMut(&State, i64, &mut Vec<Way>) {
        let mut used = vec![0; self.sites];
        move |state, room, ways| {
            let mut way =
                Way { state: State::default(), pairs: Pairs::default(), slack: 0, strain: 0 };
            for place in places(state) {
                let (end, code, next) = self.arrivals[place];
                used[end] |= 1 << code;
                set(&mut way.state, next);
            }
            self.choose(0, &mut way, &mut used, room, ways);
            places(state).for_each(|place| used[self.arrivals[place].0] = 0);
        }
    }

    fn choose(
        &self,
        index: usize,
        way: &mut Way,
        used: &mut [Codes],
        room: i64,
        ways: &mut Vec<Way>,
    ) {
        let Some(Chooser { choices, links }) = self.choosers.get(index) else {
            return ways.push(*way);
        };
        let choices = &choices[usize::from(used[self.first + index])];
        let before = way.strain;
        for Choice { pair, slack, uses } in choices {
            // The least slack here was this cell's outlook, and is counted already.
            let strain = before + slack - choices[0].slack;
            if strain > room {
                break;
            }
            let arrival = |link: &Link| (pair >> link.code & 1) << opposite(link.code);
            let rise = |link: &Link| link.rise[usize::from(used[link.end] | arrival(link))];
            way.strain = strain + links.iter().map(rise).sum::<i64>();
            if way.strain > room {
                continue;
            }
            let toggle = |way: &mut Way, used: &mut [Codes]| {
                for link in links {
                    used[link.end] ^= arrival(link);
                }
                way.state.iter_mut().zip(uses).for_each(|(word, uses)| *word ^= uses);
            };
            toggle(way, used);
            way.pairs[index] = *pair;
            way.slack += slack;
            self.choose(index + 1, way, used, room, ways);
            way.slack -= slack;
            toggle(way, used);
        }
    }
}

fn set(state: &mut State, place: Option<usize>) {
    if let Some(place) = place {
        state[place / 64] |= 1 << (place % 64);
    }
}

fn places(state: &State) -> impl Iterator<Item = usize> {
    state.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}
