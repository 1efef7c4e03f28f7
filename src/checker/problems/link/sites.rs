//! The atoms, sites and counts that a linking has beyond those of its cover.

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Cell, FORWARD, each_code};
use crate::checker::kernel::structure::{State, Structure};
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::cover::sites::{Moves, move_name};
use crate::checker::problems::cover::{Cover, cut};
use crate::checker::problems::link::definition::{Figure, Link};
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::words::Words;
use crate::checker::watch::Watch;

pub(super) fn build<'a>(
    link: &'a Link,
    watch: &Watch,
) -> Result<(Structure, Box<dyn OwnRules + 'a>)> {
    let (mut structure, moves) = link.cover.base_structure(watch)?;
    let rules = LinkRules { cover: &link.cover, moves };
    add_circuits(link, &rules, &mut structure, watch)?;
    if let Some(figure) = link.polygon {
        add_polygons(link, figure, &rules, &mut structure)?;
    }
    Ok((structure, Box::new(rules)))
}

/// The atom `opened:M` says that M is the first deleted move of a circuit that has to lose one.
fn add_circuits(
    link: &Link,
    rules: &LinkRules,
    structure: &mut Structure,
    watch: &Watch,
) -> Result<()> {
    let (board, cost) = (&link.cover.board, i32::from(link.costs_deleted));
    let [kept, first, later] =
        [(0b01, 0), (0b10, cost), (0b00, cost)].map(|(truths, cost)| State { truths, cost });
    let states: &[State] = if link.simple { &[kept, first] } else { &[kept, first, later] };
    let mut openings = vec![Vec::new(); link.starts.len()];
    let mut moves = Vec::new();
    for cell in board.cells() {
        watch.spend(1)?;
        for code in each_code(link.factor[board.index(cell)] & FORWARD) {
            let name = move_name(cell, code);
            let used = rules.atom(cell, code);
            let opened = structure.add_atom(format!("opened:{name}"))?;
            structure.add_site(format!("deleted:{name}"), &[used, opened], states)?;
            openings[link.circuit_of[board.index(cell)]].push(opened);
            moves.push(used);
        }
    }
    for (atoms, Cell(x, y)) in openings.into_iter().zip(&link.starts) {
        structure.add_count(format!("circuit:{x},{y}"), atoms, link.least_per_circuit())?;
    }
    if let Some(deleted) = link.deleted {
        let kept = (moves.len() - deleted) as u32;
        structure.add_count("kept".to_owned(), moves, kept)?;
    }
    Ok(())
}

/// The atom `polygon:X,Y` says that the polygon is the figure shifted by (X, Y).
fn add_polygons(
    link: &Link,
    figure: Figure,
    rules: &LinkRules,
    structure: &mut Structure,
) -> Result<()> {
    // If the first atom is true, so are the four inserted moves. Otherwise anything goes.
    let truths = (0..32).step_by(2).chain([31]);
    let states: Vec<State> = truths.map(|truths| State { truths, cost: 0 }).collect();
    let mut choices = Vec::new();
    for placement in figure.placements(link) {
        let name = format!("polygon:{},{}", placement.shift.0, placement.shift.1);
        let mut scope = vec![structure.add_atom(name.clone())?];
        scope.extend(placement.inserted.iter().map(|&(cell, code)| rules.atom(cell, code)));
        structure.add_site(name, &scope, &states)?;
        choices.push(scope[0]);
    }
    structure.add_count("polygons".to_owned(), choices, 1)
}

struct LinkRules<'a> {
    cover: &'a Cover,
    moves: Moves,
}

impl LinkRules<'_> {
    fn atom(&self, cell: Cell, code: usize) -> usize {
        self.moves.atoms[self.cover.board.index(cell)][code].expect("the move is on the board")
    }
}

impl OwnRules for LinkRules<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        require!(rule == "cut", "there is no such rule for a linking");
        cut::justify(self.cover, &self.moves, &arguments.cells()?, supposed)
    }
}
