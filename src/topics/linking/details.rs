//! What `solve link` adds to its outcome: the moves exchanged, the list, and the later results.

use std::fmt;

use serde::Serialize;

use super::Polygon;
use super::list::List;
use crate::board::{Cover, Pseudotour};
use crate::engine::{Outcome, Status};
use crate::topics::tours::any::spell_out;

/// The most deleted moves that an outcome lists.
const MAX_LISTED: usize = 1000;

#[derive(Clone, Debug, Default, Serialize)]
pub struct LinkDetails {
    /// Set by an audit of a polygon.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) valid: bool,
    #[serde(flatten)]
    pub(super) exchanged: Option<Exchanged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) polygon: Option<Polygon>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tour: Option<String>,
    #[serde(flatten)]
    pub(super) list: Option<List>,
    #[serde(flatten)]
    pub(super) next: Option<Box<Next>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) circuits: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Exchanged {
    deleted: Vec<String>,
    inserted: Vec<String>,
}

/// The result of the subproblem that this one's answer led to.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Next {
    Fewest(Outcome<LinkDetails>),
    Best(Outcome<LinkDetails>),
}

impl LinkDetails {
    /// How a tour differs from the pseudotour.
    pub(super) fn of(pseudotour: &Pseudotour, tour: &Cover) -> Self {
        let only_in = |one: &Cover, other: &Cover| -> Vec<String> {
            let moves = one.moves().filter(|&step| !other.has(step)).take(MAX_LISTED + 1);
            moves.map(|step| format!("{}-{}", step.from, step.to)).collect()
        };
        let mut details = Self { tour: spell_out(tour, None), ..Self::default() };
        let deleted = only_in(pseudotour.cover(), tour);
        if deleted.len() <= MAX_LISTED {
            let inserted = only_in(tour, pseudotour.cover());
            details.exchanged = Some(Exchanged { deleted, inserted });
            details.polygon = Polygon::between(pseudotour, tour);
        }
        details
    }
}

impl fmt::Display for LinkDetails {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(list) = &self.list {
            return list.fmt(out);
        }
        let lines = [
            ("polygon", self.polygon.as_ref().map(Polygon::to_string)),
            ("deleted", self.exchanged.as_ref().map(|moves| moves.deleted.join(" "))),
            ("inserted", self.exchanged.as_ref().map(|moves| moves.inserted.join(" "))),
            ("tour", self.tour.clone()),
        ];
        for (key, text) in lines {
            text.filter(|it| !it.is_empty()).map_or(Ok(()), |it| writeln!(out, "{key}: {it}"))?;
        }
        self.next.iter().try_for_each(|next| next.fmt(out))
    }
}

impl fmt::Display for Next {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, outcome) = match self {
            Self::Fewest(outcome) => ("with the fewest exchanged moves", outcome),
            Self::Best(outcome) => ("the best of those", outcome),
        };
        let standing = match outcome.status {
            _ if outcome.certified => ", verified",
            Status::Unknown => "",
            _ => ", not certified: it rests on the solver's word",
        };
        writeln!(out, "\n{title}: {}{standing}", outcome.status)?;
        outcome.statements.iter().try_for_each(|statement| writeln!(out, "{}", statement.text))?;
        outcome.reason.iter().try_for_each(|reason| writeln!(out, "reason: {reason}"))?;
        outcome.details.fmt(out)
    }
}
