//! The direct search against a SAT model that shares none of its reasoning.

use std::collections::BTreeSet;

use super::{Entries, Filter, Group};
use crate::board::{Board, Cover, Leaper, Move, Pseudotour, Shape};
use crate::engine::encoding::Encoding;
use crate::engine::model::Site;
use crate::topics::linking::encoding::tests::all_assignments;
use crate::topics::linking::{Classifier, NamedPolygon};
use crate::topics::tours::{CoverEncoding, Objective, Tours};

/// Every 2-factor that the group leaves unchanged.
fn invariant_factors(board: &Board, group: Group) -> Vec<Cover> {
    let tours = Tours { shape: Shape::TwoFactor, ..Tours::on(board.clone()) };
    let problem = CoverEncoding::new(tours, Objective::None).unwrap();
    let mut model = problem.model().clone();
    for step in board.moves(Leaper::KNIGHT) {
        for symmetry in &group.symmetries()[1..] {
            let [from, to] = [step.from, step.to].map(|cell| symmetry.cell(board, cell));
            let image = problem.atom(Move::between(Leaper::KNIGHT, from, to).unwrap());
            model.sites.push(Site::equality(String::new(), from, problem.atom(step), image));
        }
    }
    all_assignments(&model).iter().map(|assignment| problem.decode(assignment)).collect()
}

/// The classes of the entries, and those of the other factors that have four equal circuits.
fn by_sat(board: &Board, group: Group) -> [BTreeSet<u128>; 2] {
    let classifier = Classifier::new(board, Leaper::KNIGHT);
    let [mut entries, mut lookalikes] = [BTreeSet::new(), BTreeSet::new()];
    for factor in invariant_factors(board, group) {
        let key = classifier.identify(&factor).0;
        let factor = Pseudotour::new(factor).unwrap();
        let images = group.symmetries().map(|it| factor.circuit_of(it.cell(board, board.cell(0))));
        let lengths: Vec<usize> = factor.starts().iter().map(|&(_, length)| length).collect();
        if BTreeSet::from(images).len() == factor.circuit_count() {
            entries.insert(key);
        } else if lengths == [board.area() / 4; 4] {
            lookalikes.insert(key);
        }
    }
    [entries, lookalikes]
}

fn by_search(board: &Board, group: Group) -> BTreeSet<u128> {
    let classifier = Classifier::new(board, Leaper::KNIGHT);
    let filter = Filter::default();
    let (mut entries, mut keys) = (Entries::new(board, group, &filter), BTreeSet::new());
    while !entries.is_finished() {
        if let Some(entry) = entries.advance() {
            let pseudotour = entry.pseudotour();
            assert_eq!(pseudotour.circuit_count(), entry.circuit_count());
            assert!(keys.insert(classifier.identify(pseudotour.cover()).0), "a repeated entry");
        }
    }
    keys
}

#[test]
fn the_search_agrees_with_sat_on_small_boards() {
    let mut found = 0;
    for size in ["2", "4", "6", "2x8", "4x6", "8x4", "6x8", "4x10"] {
        let board: Board = size.parse().unwrap();
        for group in Group::BOTH.into_iter().filter(|group| group.admit(&board).is_ok()) {
            let [entries, _] = by_sat(&board, group);
            assert_eq!(by_search(&board, group), entries, "{size} {group:?}");
            found += entries.len();
        }
    }
    assert!(found > 10);
}

#[test]
fn the_search_agrees_with_sat_on_8_x_8_where_four_circuits_of_16_admit_19_more() {
    let board: Board = "8".parse().unwrap();
    let mut more = BTreeSet::new();
    for (group, count) in [(Group::Direct, 746), (Group::Oblique, 290)] {
        let [entries, lookalikes] = by_sat(&board, group);
        assert_eq!(entries.len(), count);
        assert_eq!(by_search(&board, group), entries);
        more.extend(lookalikes);
    }
    assert_eq!(more.len(), 19);
}

#[test]
fn giving_up_early_loses_no_entry() {
    let passing = |board: &Board, guide: &Filter, filter: &Filter| {
        let mut paths = Vec::new();
        for group in Group::BOTH.into_iter().filter(|group| group.admit(board).is_ok()) {
            let mut entries = Entries::new(board, group, guide);
            while !entries.is_finished() {
                paths.extend(entries.advance().filter(|it| filter.admits(it)).map(|it| it.path));
            }
        }
        paths.sort();
        paths
    };
    let all = Filter::default();
    let polygons = [NamedPolygon::Star, NamedPolygon::Circle]
        .map(|it| Filter { polygon: Some(it), ..all.clone() });
    let crossings = [0, 1, 5].map(|count| Filter { self_crossings: Some(count), ..all.clone() });
    let mut found = 0;
    for board in ["8", "10x8"].map(|size| size.parse::<Board>().unwrap()) {
        for filter in polygons.iter().chain(&crossings) {
            let guided = passing(&board, filter, filter);
            assert_eq!(guided, passing(&board, &all, filter), "{board} {filter:?}");
            found += guided.len();
        }
    }
    assert!(found > 50);
}
