//! The atoms and sites of a heel, and its one rule, `path`.

use std::collections::BTreeMap;

use crate::checker::cover::Objective;
use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{each_code, is_turn, opposite};
use crate::checker::heel::Heel;
use crate::checker::problem::OwnRules;
use crate::checker::rules::Supposed;
use crate::checker::structure::{Atom, State, Structure};
use crate::checker::watch::Watch;
use crate::checker::words::{self, Words};

pub(super) struct PathRule<'a> {
    heel: &'a Heel,
    /// By the pattern's index and the code, the atom of each move that stays in the strip.
    moves: Vec<[Option<Atom>; 8]>,
}

pub(super) fn build<'a>(heel: &'a Heel, watch: &Watch) -> Result<(Structure, PathRule<'a>)> {
    let mut structure = Structure::default();
    let mut moves = vec![[None; 8]; heel.pattern.area()];
    let mut names = Vec::new();
    for (cell, code) in heel.moves() {
        let name = format!("{},{},{code}", cell.0, cell.1);
        let atom = structure.add_atom(format!("move:{name}"))?;
        names.push(name);
        moves[heel.index(cell)][code] = Some(atom);
        moves[heel.index(cell + heel.knight.step(code))][opposite(code)] = Some(atom);
    }
    for cell in heel.pattern.cells() {
        watch.spend(1)?;
        let scope: Vec<Atom> = moves[heel.index(cell)].into_iter().flatten().collect();
        let state = |codes| State {
            truths: (0..)
                .zip(each_code(heel.inner_codes(cell)))
                .map(|(place, code)| u64::from(codes >> code & 1) << place)
                .sum(),
            cost: (heel.objective == Objective::Turns && is_turn(codes)).into(),
        };
        let allowed = (0..=u8::MAX).filter(|&codes| heel.objection(cell, codes).is_none());
        let states: Vec<State> = allowed.map(state).collect();
        structure.add_site(format!("cell:{},{}", cell.0, cell.1), &scope, &states)?;
    }
    for (first, step) in heel.moves().enumerate().filter(|_| heel.objective == Objective::Crossings)
    {
        watch.spend(1)?;
        // Under a short period, a move can cross several copies of another.
        let mut crossings = BTreeMap::new();
        for second in heel.crossed_by(step).filter_map(|(cell, code)| moves[heel.index(cell)][code])
        {
            *crossings.entry(second).or_insert(0) += 1;
        }
        for (second, cost) in crossings {
            let states = [0, 1, 2, 3]
                .map(|truths| State { truths, cost: if truths == 3 { cost } else { 0 } });
            let name = format!("product:{}:{}", names[first], names[second]);
            structure.add_site(name, &[first, second], &states)?;
        }
    }
    Ok((structure, PathRule { heel, moves }))
}

impl OwnRules for PathRule<'_> {
    /// `path X,Y CODES`. Taken modulo the period a heel is a set of paths, whose ends are the top
    /// row. So a walk that never turns straight back cannot close, and if it goes from the top row
    /// to the top row it is one of those paths.
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        let heel = self.heel;
        require!(rule == "path", "there is no such rule for a heel");
        let start = words::cell(arguments.word()?)?;
        require!(heel.pattern.contains(start), "square {start} is not in the pattern");
        let (mut cell, mut back) = (start, None);
        for digit in arguments.word()?.chars() {
            let code =
                digit.to_digit(8).ok_or_else(|| Fault::rejected("expected move codes"))? as usize;
            require!(back != Some(code), "the walk turns straight back at square {cell}");
            require!(
                self.moves[heel.index(cell)][code].is_some_and(|atom| supposed.is(atom, true)),
                "move {code} from square {cell} is not supposed used"
            );
            (cell, back) = (cell + heel.knight.step(code), Some(opposite(code)));
        }
        let closes = heel.index(cell) == heel.index(start);
        require!(
            closes || (heel.is_top(start) && heel.is_top(cell) && !heel.may_join(start, cell)),
            "the walk neither closes nor joins two lines that the rule keeps apart"
        );
        Ok(())
    }
}
