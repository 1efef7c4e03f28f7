//! The problem `rings`: one play of the game So-Soo-Yoo, a walk that lands on as many different
//! rings as it can. Its cost is the number of rings missed, and its value the number collected.
//! `models/rings.md` defines its atoms, sites and rules.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::kernel::structure::{Atom, State, Structure};
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::Problem;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::words::Words;
use crate::checker::watch::Watch;
use crate::checker::wording::Wording;

const MOST_SQUARES: usize = 10_000;
const MOST_MOVES: usize = 100;

pub(crate) struct Rings {
    size: usize,
    start: usize,
    moves: usize,
    ringed: BTreeSet<usize>,
}

pub(crate) fn read(value: &Value) -> Result<Rings> {
    let object = Object::new(value, &["type", "size", "start", "moves", "rings"])?;
    let (size, start, moves) = (object.get("size")?, object.get("start")?, object.get("moves")?);
    limit("squares", size, MOST_SQUARES)?;
    limit("moves", moves, MOST_MOVES)?;
    require!(size >= 2 && moves >= 1, "a turn needs two squares and a move");
    require!((1..=size).contains(&start), "the start {start} is not on the board");
    let mut ringed = BTreeSet::new();
    for ring in object.get::<Vec<usize>>("rings")? {
        require!((1..=size).contains(&ring), "the ring {ring} is not on the board");
        require!(ringed.insert(ring), "the ring {ring} is listed twice");
    }
    Ok(Rings { size, start, moves, ringed })
}

impl Rings {
    /// The squares one move from a square of the board, some perhaps twice.
    fn moves_from(&self, square: usize) -> impl Iterator<Item = usize> {
        let small = (1..=square.isqrt()).filter(move |&divisor| square.is_multiple_of(divisor));
        let divisors = small.flat_map(move |divisor| [divisor, square / divisor]);
        let ends = divisors.flat_map(move |divisor| [square - divisor, square + divisor]);
        ends.filter(|end| (1..=self.size).contains(end))
    }
}

impl Problem for Rings {
    fn describe(&self) -> (Value, Wording) {
        let Self { size, start, moves, ringed } = self;
        let problem =
            json!({"type": "rings", "size": size, "start": start, "moves": moves, "rings": ringed});
        let rings: Vec<String> = ringed.iter().map(usize::to_string).collect();
        let wording = Wording {
            solution: format!(
                "So-Soo-Yoo turn of length {moves} from {start} on the board 1 to {size} \
                 (rings on {{{}}})",
                rings.join(", ")
            ),
            measure: Some("collected rings".into()),
            restrictions: Vec::new(),
            ceiling: Some(ringed.len() as i64),
            own_cost: None,
        };
        (problem, wording)
    }

    fn cost(&self, answer: &Value, _watch: &Watch) -> Result<i64> {
        let walk: Vec<usize> = json::convert(answer)?;
        require!(walk.first() == Some(&self.start), "the walk does not begin on the start");
        require!(walk.len() == self.moves + 1, "the walk does not have {} moves", self.moves);
        // Each move leaves from a square that the one before has shown to be on the board.
        for (number, pair) in (1..).zip(walk.windows(2)) {
            let (from, to) = (pair[0], pair[1]);
            let is_legal = self.moves_from(from).any(|end| end == to);
            require!(is_legal, "move {number}, from {from} to {to}, is not legal");
        }
        let missed = self.ringed.iter().filter(|ring| !walk[1..].contains(ring));
        Ok(missed.count() as i64)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let mut structure = Structure::default();
        let mut places = Vec::new();
        let mut had_before: BTreeMap<usize, Atom> = BTreeMap::new();
        let mut reachable = BTreeSet::from([self.start]);
        for time in 0..=self.moves {
            watch.ask()?;
            let mut now = BTreeMap::new();
            for &square in &reachable {
                let at = structure.add_atom(format!("at:{time},{square}"))?;
                now.insert(square, at);
                let mut scope = vec![at];
                if time > 0 && self.ringed.contains(&square) {
                    let had = structure.add_atom(format!("had:{time},{square}"))?;
                    scope.push(had);
                    scope.extend(had_before.insert(square, had));
                }
                structure.add_site(
                    format!("square:{time},{square}"),
                    &scope,
                    &states(scope.len()),
                )?;
            }
            structure.add_count(format!("time:{time}"), now.values().copied().collect(), 1)?;
            places.push(now);
            reachable = reachable.iter().flat_map(|&square| self.moves_from(square)).collect();
        }
        for ring in &self.ringed {
            let (missed, had) = (State { truths: 0, cost: 1 }, State { truths: 1, cost: 0 });
            let scope = Vec::from_iter(had_before.get(ring).copied());
            structure.add_site(format!("ring:{ring}"), &scope, &[missed, had][..=scope.len()])?;
        }
        Ok((structure, Box::new(StepRule { rings: self, places })))
    }
}

/// The states of a scope that is the first `width` of: here now, had by now, had before.
fn states(width: usize) -> Vec<State> {
    let truths: &[u64] = match width {
        1 => &[0, 1],
        2 => &[0b00, 0b11],
        _ => &[0b000, 0b011, 0b110, 0b111],
    };
    truths.iter().map(|&truths| State { truths, cost: 0 }).collect()
}

/// `step T S U`: the piece is on S at time T, and on no neighbour of S at the adjacent time U.
struct StepRule<'a> {
    rings: &'a Rings,
    /// By time, the atom of every square on which the piece can then be.
    places: Vec<BTreeMap<usize, Atom>>,
}

impl OwnRules for StepRule<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        require!(rule == "step", "there is no such rule for rings");
        let (time, square, other): (usize, usize, usize) =
            (arguments.number()?, arguments.number()?, arguments.number()?);
        let are_adjacent = time.abs_diff(other) == 1 && time.max(other) <= self.rings.moves;
        require!(are_adjacent, "{time} and {other} are not adjacent times of the turn");
        let here = self.places[time].get(&square);
        let here = here.ok_or_else(|| Fault::rejected("the piece cannot be there at that time"))?;
        require!(supposed.is(*here, true), "`at:{time},{square}` is not supposed true");
        // This serves backwards too: a divisor of S divides both its neighbours at that distance.
        for neighbour in self.rings.moves_from(square) {
            let atom = self.places[other].get(&neighbour);
            let is_excluded = atom.is_none_or(|&atom| supposed.is(atom, false));
            require!(is_excluded, "`at:{other},{neighbour}` is not supposed false");
        }
        Ok(())
    }
}
