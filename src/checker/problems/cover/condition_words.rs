//! How a statement names a user's conditions and cost. A few are spelt out, and many are named by a
//! fingerprint of their JSON.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::checker::geometry::{Cell, Codes, FORWARD, each_code};
use crate::checker::problems::cover::conditions::{Conditions, Inequality};
use crate::checker::problems::cover::definition::Cover;
use crate::checker::problems::cover::sums::Goal;
use crate::checker::problems::cover::terms::{Counted, Term};
use crate::checker::wording::{OwnCost, Wording, fingerprint};

const MOST_LISTED: usize = 16;

/// Hands each condition to `restrict`, as its key, its JSON and its words.
pub(super) fn conditions(cover: &Cover, mut restrict: impl FnMut(&str, Value, String)) {
    // Naming every field makes a new condition a compile error until it is worded.
    let Conditions { end, require, forbid, max_turns, max_crossings, rules } = &cover.conditions;
    if let Some(end) = end {
        let which =
            if cover.start.is_some_and(|start| start != *end) { "the other" } else { "one" };
        restrict("end", json!(end), format!("{which} end is at {end}"));
    }
    for (key, codes, state) in [("require", require, "used"), ("forbid", forbid, "unused")] {
        let moves = moves_of(cover, codes);
        let names = || moves.iter().map(|it| joined(it)).collect::<Vec<_>>().join(", ");
        let words = match moves.len() {
            0 => continue,
            1 => format!("the move {} is {state}", names()),
            2..=MOST_LISTED => format!("the moves {} are all {state}", names()),
            many => format!("{many} given moves ({}) are all {state}", fingerprint(&json!(moves))),
        };
        restrict(key, json!(moves), words);
    }
    for (key, maximum, what) in
        [("max_turns", max_turns, "turns"), ("max_crossings", max_crossings, "crossings")]
    {
        if let Some((_, most)) = maximum {
            restrict(key, json!(most), format!("the number of {what} is at most {most}"));
        }
    }
    let words = match rules.iter().map(|rule| rule.sum.len().max(1)).sum() {
        0 => return,
        1..=MOST_LISTED => rules.iter().map(rule).collect::<Vec<_>>().join(" and "),
        _ if rules.len() == 1 => format!("a given rule ({}) holds", fingerprint(&json!(rules))),
        _ => format!("{} given rules ({}) hold", rules.len(), fingerprint(&json!(rules))),
    };
    restrict("rules", json!(rules), words);
}

pub(super) fn goal(goal: &Goal, problem: &mut Value, wording: &mut Wording) {
    let Goal { counted, terms, most, offset } = goal;
    let measure = match counted {
        Some(Counted::Crossings) => "crossings",
        Some(_) => "turns",
        None => "cost",
    };
    problem["objective"] = json!(format!("{}{measure}", if *most { "most-" } else { "" }));
    (wording.measure, wording.ceiling) = (Some(measure.to_owned()), most.then_some(*offset));
    if counted.is_none() {
        problem["cost"] = json!(terms);
        let words = match terms.len() {
            ..=MOST_LISTED => sum(terms),
            many => format!("a given sum of {many} terms ({})", fingerprint(&json!(terms))),
        };
        wording.own_cost = Some(OwnCost { words, floor: -offset });
    }
}

fn moves_of(cover: &Cover, codes: &BTreeMap<usize, Codes>) -> Vec<[Cell; 2]> {
    let from = |(&index, &codes): (&usize, &Codes)| {
        let cell = cover.board.cell(index);
        each_code(codes & FORWARD).map(move |code| [cell, cell + cover.leaper.step(code)])
    };
    codes.iter().flat_map(from).collect()
}

fn joined(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join("-")
}

fn rule(Inequality { sum: terms, at_least, at_most }: &Inequality) -> String {
    let range = match (at_least, at_most) {
        (Some(least), Some(most)) if least == most => format!("exactly {most}"),
        (Some(least), Some(most)) => format!("from {least} to {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, most) => format!("at most {}", most.unwrap_or_default()),
    };
    format!("{} is {range}", sum(terms))
}

/// Square brackets stand for "the number of".
fn sum(terms: &[Term]) -> String {
    let signed = |term: &Term| {
        let sign = if term.weight < 0 { '-' } else { '+' };
        match term.weight.unsigned_abs() {
            1 => format!("{sign} [{}]", counted(term)),
            size => format!("{sign} {size} [{}]", counted(term)),
        }
    };
    let all = terms.iter().map(signed).collect::<Vec<_>>().join(" ");
    if all.is_empty() { "0".to_owned() } else { all.trim_start_matches("+ ").to_owned() }
}

fn counted(Term { of, cells, degrees, .. }: &Term) -> String {
    let what = match of {
        Counted::Move => return format!("uses of the move {}", joined(cells)),
        Counted::Path => return format!("uses of the path {}", joined(cells)),
        Counted::Turn => "turns".to_owned(),
        Counted::Straight => "straight cells".to_owned(),
        Counted::End => "ends".to_owned(),
        Counted::Angle => format!("angles of {} degrees", degrees.unwrap_or_default()),
        Counted::Crossings => "crossings".to_owned(),
    };
    match cells[..] {
        [cell] => format!("{what} at {cell}"),
        [one, other] => format!("{what} in the rectangle from {one} to {other}"),
        _ => what,
    }
}
