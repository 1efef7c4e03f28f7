//! The atoms and sites of a heel, and its one rule, `path`.

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{FORWARD, each_code, is_turn, opposite};
use crate::checker::kernel::structure::{Atom, State, Structure};
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::cover::Objective;
use crate::checker::problems::cover::sites::{move_name, site_name};
use crate::checker::problems::heel::definition::Heel;
use crate::checker::problems::products;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::words::{self, Words};
use crate::checker::watch::Watch;

pub(super) struct PathRule<'a> {
    heel: &'a Heel,
    /// By the pattern's index and the code, the atom of each move that stays in the strip.
    moves: Vec<[Option<Atom>; 8]>,
}

pub(super) fn build<'a>(heel: &'a Heel, watch: &Watch) -> Result<(Structure, PathRule<'a>)> {
    let mut structure = Structure::default();
    let mut moves = vec![[None; 8]; heel.pattern.area()];
    for (cell, code) in heel.moves() {
        let atom = structure.add_atom(format!("move:{}", move_name(cell, code)))?;
        moves[heel.index(cell)][code] = Some(atom);
        moves[heel.index(cell + heel.leaper.step(code))][opposite(code)] = Some(atom);
    }
    for cell in heel.pattern.cells() {
        watch.spend(16)?;
        let mut exits_crossed = [0; 8];
        if heel.objective == Objective::Crossings {
            watch.spend(4 * heel.neighbourhood())?;
            for code in each_code(heel.inner_codes(cell) & FORWARD) {
                exits_crossed[code] = heel.exits_crossed((cell, code)) as i32;
            }
        }
        let scope: Vec<Atom> = moves[heel.index(cell)].into_iter().flatten().collect();
        let state = |codes| State {
            truths: (0..)
                .zip(each_code(heel.inner_codes(cell)))
                .map(|(place, code)| u64::from(codes >> code & 1) << place)
                .sum(),
            cost: if heel.objective == Objective::Turns {
                is_turn(codes).into()
            } else {
                each_code(codes).map(|code| exits_crossed[code]).sum()
            },
        };
        let pairs = (0..=u8::MAX).filter(|codes| codes.count_ones() == 2);
        let allowed = pairs.filter(|&codes| heel.objection(cell, codes).is_none());
        let states: Vec<State> = allowed.map(state).collect();
        structure.add_site(site_name(cell), &scope, &states)?;
    }
    if heel.objective == Objective::Crossings {
        let by_atom: Vec<_> = heel.moves().collect();
        let (heel, atoms) = (heel.clone(), moves.clone());
        // Under a short period, a move can cross several copies of another.
        products::add(&mut structure, move |first, second| {
            let crossed = heel.crossed_by(by_atom[first]);
            crossed.filter(|&(cell, code)| atoms[heel.index(cell)][code] == Some(second)).count()
                as i32
        });
    }
    Ok((structure, PathRule { heel, moves }))
}

impl OwnRules for PathRule<'_> {
    /// `path X,Y CODES`. Taken modulo the period a heel is a set of paths, whose ends are the
    /// entries. So a walk that never turns straight back cannot close, and if it goes from an entry
    /// to an entry it is one of those paths.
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
            (cell, back) = (cell + heel.leaper.step(code), Some(opposite(code)));
        }
        let closes = heel.index(cell) == heel.index(start);
        require!(
            closes || (heel.is_entry(start) && heel.is_entry(cell) && !heel.may_join(start, cell)),
            "the walk neither closes nor joins two lines that the rule keeps apart"
        );
        Ok(())
    }
}
