//! The conditions that a user adds to a cover. A second end, and moves that are required or
//! forbidden, take states away from cells. Each limit on a sum is a cap.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper, opposite};
use crate::checker::problems::cover::sums::Signed;
use crate::checker::problems::cover::terms::{Counted, Term, TermReader, forward};
use crate::checker::syntax::json::{self, Object};
use crate::checker::watch::Watch;

pub(super) const KEYS: [&str; 6] =
    ["end", "require", "forbid", "max_turns", "max_crossings", "rules"];
const MOST_RULES: usize = 100_000;

#[derive(Default)]
pub(crate) struct Conditions {
    /// An end of an open tour.
    pub(super) end: Option<Cell>,
    /// By the board's index, the codes of moves that must be used. Each is at both its ends.
    pub(super) require: BTreeMap<usize, Codes>,
    /// The same for moves that must not be used.
    pub(super) forbid: BTreeMap<usize, Codes>,
    pub(super) max_turns: Option<(Vec<Term>, u32)>,
    pub(super) max_crossings: Option<(Vec<Term>, u32)>,
    pub(super) rules: Vec<Inequality>,
}

#[derive(Serialize)]
pub(super) struct Inequality {
    pub sum: Vec<Term>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<i32>,
}

/// In every solution, the sum is at most `most`.
pub(super) struct Cap<'a> {
    pub name: String,
    pub sum: Signed<'a>,
    pub most: i64,
}

impl Conditions {
    pub(super) fn read(
        object: &Object,
        board: &Board,
        leaper: &Leaper,
        watch: &Watch,
    ) -> Result<Self> {
        let moves = |key| object.read_optional(key, |it| read_moves(it, board, leaper, watch));
        let reader = TermReader::new(board, leaper, watch);
        let maximum =
            |key, of| object.read_optional(key, |it| Ok((reader.all(of)?, json::convert(it)?)));
        Ok(Self {
            end: object.optional("end")?,
            require: moves("require")?.unwrap_or_default(),
            forbid: moves("forbid")?.unwrap_or_default(),
            max_turns: maximum("max_turns", Counted::Turn)?,
            max_crossings: maximum("max_crossings", Counted::Crossings)?,
            rules: object.read_optional("rules", |it| read_rules(it, &reader))?.unwrap_or_default(),
        })
    }

    /// What forbids a cell to have exactly these moves, if one of these conditions does.
    #[inline]
    pub(super) fn objection(
        &self,
        board: &Board,
        cell: Cell,
        codes: Codes,
    ) -> Option<&'static str> {
        let index = board.index(cell);
        if self.end == Some(cell) && codes.count_ones() > 1 {
            Some("is not an end, as `end` requires")
        } else if self.require.get(&index).is_some_and(|needed| needed & !codes != 0) {
            Some("lacks a move of `require`")
        } else if self.forbid.get(&index).is_some_and(|barred| barred & codes != 0) {
            Some("has a move of `forbid`")
        } else {
            None
        }
    }

    pub(super) fn caps(&self) -> Vec<Cap<'_>> {
        let cap = |name, terms, sign: i32, number: i64| Cap {
            name,
            sum: Signed { terms, sign },
            most: i64::from(sign) * number,
        };
        let mut caps = Vec::new();
        for (name, maximum) in
            [("max_turns", &self.max_turns), ("max_crossings", &self.max_crossings)]
        {
            caps.extend(
                maximum.iter().map(|(sum, most)| cap(name.to_owned(), sum, 1, (*most).into())),
            );
        }
        for (number, Inequality { sum, at_least, at_most }) in (1_usize..).zip(&self.rules) {
            caps.extend(at_least.map(|it| cap(format!("at_least:{number}"), sum, -1, it.into())));
            caps.extend(at_most.map(|it| cap(format!("at_most:{number}"), sum, 1, it.into())));
        }
        caps
    }

    /// Whether every rule counts on the whole board only, so that no symmetry can change its sum.
    pub(super) fn caps_are_symmetric(&self) -> bool {
        self.rules.iter().flat_map(|rule| &rule.sum).all(|term| term.cells.is_empty())
    }
}

fn read_moves(
    value: &Value,
    board: &Board,
    leaper: &Leaper,
    watch: &Watch,
) -> Result<BTreeMap<usize, Codes>> {
    let mut codes = BTreeMap::new();
    for pair in json::list(value)? {
        watch.spend(8)?;
        let (one, other) = json::convert(pair)?;
        let (cell, code) = forward(board, leaper, one, other)?;
        *codes.entry(board.index(cell)).or_default() |= 1 << code;
        *codes.entry(board.index(cell + leaper.step(code))).or_default() |= 1 << opposite(code);
    }
    Ok(codes)
}

fn read_rules(value: &Value, reader: &TermReader) -> Result<Vec<Inequality>> {
    let listed = json::list(value)?;
    limit("rules", listed.len(), MOST_RULES)?;
    let read = |value| {
        let object = Object::new(value, &["sum", "at_least", "at_most"])?;
        let (at_least, at_most) = (object.optional("at_least")?, object.optional("at_most")?);
        require!(at_least.or(at_most).is_some(), "it has neither `at_least` nor `at_most`");
        Ok(Inequality { sum: object.read("sum", |sum| reader.sum(sum))?, at_least, at_most })
    };
    let numbered = (1_usize..).zip(listed);
    numbered
        .map(|(number, it)| read(it).map_err(|fault| fault.at(format_args!("rule {number}"))))
        .collect()
}
