//! Families: the finite argument against walking many sizes.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use super::{cover, judge};
use crate::support::project;

pub const STEPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub fn family_in(folder: &str) -> Value {
    let text = fs::read_to_string(project(folder).join("certificate.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["claims"][1].take()
}

fn sample() -> Value {
    family_in("tests/samples/families/family-v1")
}

pub fn read_word(word: &str) -> u8 {
    word.bytes().map(|digit| 1 << (digit - b'0')).sum()
}

/// The rows of an answer, from words that start at the bottom.
pub fn spell_rows(words: &[Vec<u8>]) -> Vec<String> {
    let word = |bits: &u8| {
        (0..8).filter(|code| bits >> code & 1 == 1).map(|code| code.to_string()).collect()
    };
    let row = |row: &Vec<u8>| row.iter().map(word).collect::<Vec<String>>().join(" ");
    words.iter().rev().map(row).collect()
}

/// Swaps two sides of some rhombus of moves for the other two. `is_allowed` judges its corners.
pub fn swap_a_rhombus_where(
    words: &mut [Vec<u8>],
    random: &mut TestRng,
    is_allowed: impl Fn([(i32, i32); 4]) -> bool,
) {
    let size = words.len() as i32;
    loop {
        let [first, second] = [0; 2].map(|_| random.random_range(0..8));
        let mut cell = (random.random_range(0..size), random.random_range(0..size));
        let sides = [first, second, first ^ 4, second ^ 4].map(|code: usize| {
            let from = cell;
            cell = (cell.0 + STEPS[code].0, cell.1 + STEPS[code].1);
            (from, code, cell)
        });
        let used = sides
            .map(|((x, y), code, _)| Some(words.get(y as usize)?.get(x as usize)? >> code & 1));
        if used == [1, 0, 1, 0].map(Some) && is_allowed(sides.map(|side| side.0)) {
            for (from, code, to) in sides {
                words[from.1 as usize][from.0 as usize] ^= 1 << code;
                words[to.1 as usize][to.0 as usize] ^= 1 << (code ^ 4);
            }
            return;
        }
    }
}

/// A base and its bands, with no shortcuts: one bit per move code, by row and column.
#[derive(Clone)]
struct Naive {
    words: Vec<Vec<u8>>,
    bands: Vec<usize>,
    period: usize,
}

impl Naive {
    fn new<'a>(
        rows: impl DoubleEndedIterator<Item = &'a str>,
        bands: &[usize],
        period: usize,
    ) -> Self {
        Self {
            words: rows.rev().map(|row| row.split(' ').map(read_word).collect()).collect(),
            bands: bands.to_vec(),
            period,
        }
    }

    fn of(claim: &Value) -> Self {
        let rows = claim["answer"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        let bands = claim.get("bands").cloned().unwrap_or_else(|| json!([claim["band"]]));
        let bands: Vec<usize> = serde_json::from_value(bands).unwrap();
        Self::new(rows, &bands, claim["period"].as_u64().unwrap() as usize)
    }

    /// The turns of member t, if it is one tour.
    fn turns(&self, t: usize) -> Option<usize> {
        let size = self.words.len() + self.period * t;
        let width = self.period / self.bands.len();
        let mut sources: Vec<usize> = (0..self.words.len()).collect();
        for &band in self.bands.iter().rev() {
            sources.splice(band..band, (band..band + width).collect::<Vec<_>>().repeat(t));
        }
        let source = |at: i32| sources[at as usize];
        let (mut x, mut y, mut code, mut turns) = (0, 0, 0, 0);
        for step in 1.. {
            (x, y) = (x + STEPS[code].0, y + STEPS[code].1);
            let next =
                (self.words[source(y)][source(x)] ^ 1 << (code ^ 4)).trailing_zeros() as usize;
            turns += usize::from(next != code);
            code = next;
            if (x, y) == (0, 0) {
                return (step == size * size).then_some(turns);
            }
        }
        unreachable!()
    }

    fn claim(&self) -> Value {
        let size = self.words.len() as i64;
        let [value, next] = [0, 1].map(|t| self.turns(t).unwrap_or(0) as i64);
        json!({"kind": "family", "problem": cover(size, size, "closed", "turns"), "bands": self.bands,
               "period": self.period, "value": value, "growth": next - value,
               "answer": spell_rows(&self.words)})
    }

    /// The seams still match if the corners lie in one tile, and the tiles in the middle are left alone.
    fn swap_a_rhombus(&mut self, random: &mut TestRng) {
        let size = self.words.len() as i32;
        let width = self.period / self.bands.len();
        let edges: Vec<i32> =
            self.bands.iter().flat_map(|&at| [at as i32, (at + width) as i32]).collect();
        let zone = |at: i32| edges.iter().chain(&[0, size]).filter(|&&edge| at >= edge).count();
        let is_inner = |at: i32| (edges[0]..edges[edges.len() - 1]).contains(&at);
        let tile = |(x, y)| (zone(x), zone(y));
        swap_a_rhombus_where(&mut self.words, random, |corners @ [(x, y), ..]| {
            corners.iter().all(|&it| tile(it) == tile((x, y))) && !(is_inner(x) && is_inner(y))
        });
    }

    fn transposed(&self) -> Self {
        let mirror = |bits: u8| (0..8).map(|code| (bits >> code & 1) << ((9 - code) % 8)).sum();
        let column = |x: usize| self.words.iter().map(|row| mirror(row[x])).collect();
        Self { words: (0..self.words.len()).map(column).collect(), ..self.clone() }
    }
}

fn from_rows(name: &str, band: usize, period: usize) -> Naive {
    let text = fs::read_to_string(project("tests/samples/families").join(name)).unwrap();
    Naive::new(text.lines(), &[band], period)
}

#[test]
fn the_frozen_sample_is_proved_in_the_checkers_words() {
    let expected = "For every n = 20 + 8t with t >= 0, there is a closed knight's tour of the n x n \
                    board with exactly 8n - 18 turns.";
    assert_eq!(judge(&sample()).accepted(), expected);
    assert_eq!(judge(&Naive::of(&sample()).transposed().claim()).accepted(), expected);
}

#[test]
fn a_family_that_splits_late_is_rejected_at_that_size() {
    let family = from_rows("splits-late.txt", 6, 12);
    let first = (0..30).find(|&t| family.turns(t).is_none()).unwrap();
    assert!(first >= 5, "it must be a tour at several sizes first");
    let size = family.words.len() + family.period * first;
    judge(&family.claim()).rejected(&format!("fails at n = {size}:"));
}

#[test]
fn the_verdict_on_mutants_agrees_with_walking_many_sizes() {
    let stored =
        ["two-directions/20", "two-directions/26", "one-direction/26", "lanes/24", "formation/24"];
    let mut bases =
        stored.map(|name| Naive::of(&family_in(&format!("proofs/families/{name}")))).to_vec();
    bases.push(from_rows("splits-late.txt", 6, 12));
    compare_mutants_with_walking(&bases, 900);
}

#[test]
fn so_does_the_verdict_on_mutants_with_zones() {
    compare_mutants_with_walking(&[Naive::of(&family_in("tests/samples/families/zones-v1"))], 700);
}

#[test]
fn the_stored_families_with_zones_are_tours_far_beyond_their_bases() {
    for entry in fs::read_dir(project("proofs/families/zones")).unwrap() {
        let claim = family_in(entry.unwrap().path().to_str().unwrap());
        let value = claim["value"].as_u64().unwrap() as usize;
        for t in [1, 2, 3, 25] {
            assert_eq!(Naive::of(&claim).turns(t), Some(value + 8 * 60 * t));
        }
    }
}

fn compare_mutants_with_walking(bases: &[Naive], rounds: usize) {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut proved, mut split_later) = (0, 0);
    for round in 0..rounds {
        let mut family = bases[round % bases.len()].clone();
        (0..random.random_range(1..4)).for_each(|_| family.swap_a_rhombus(&mut random));
        if random.random() {
            family = family.transposed();
        }
        match (0..30).find(|&t| family.turns(t).is_none()) {
            Some(0) => {}
            Some(t) => {
                let size = family.words.len() + family.period * t;
                judge(&family.claim()).rejected(&format!("fails at n = {size}:"));
                split_later += 1;
            }
            None => {
                let claim = family.claim();
                judge(&claim).accepted();
                let [value, growth] = ["value", "growth"].map(|key| claim[key].as_i64().unwrap());
                assert_eq!(family.turns(29).unwrap() as i64, value + 29 * growth);
                proved += 1;
            }
        }
    }
    assert!(proved >= 20 && split_later >= 20, "{proved} proved, {split_later} split");
}
