//! What is known about one board of a table. Only a decided row has a value.

use serde::Serialize;
use serde_json::Value;

use super::layout::on_one_line;
use crate::board::Board;
use crate::checker::Statement;
use crate::engine::budget::Limit;
use crate::engine::{Outcome, Status};

#[derive(Serialize)]
pub struct Row {
    /// A size such as `3x10`, or a mask's file name.
    pub board: String,
    pub width: i32,
    pub height: i32,
    pub status: Status,
    /// The answer: a number, or the digits of one that may be too large for JSON.
    pub value: Option<Value>,
    /// The answer, if there is one, is at least this.
    pub lower: Option<i64>,
    /// The answer, if there is one, is at most this.
    pub upper: Option<i64>,
    /// Whether the checker accepted everything above.
    pub certified: bool,
    pub restricted: bool,
    pub statements: Vec<Statement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What kept the board from being worked on, if not a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
}

impl Row {
    /// A row about which nothing is known yet.
    pub fn unknown(name: &str, board: &Board, restricted: bool) -> Self {
        Self {
            board: name.into(),
            width: board.width(),
            height: board.height(),
            status: Status::Unknown,
            value: None,
            lower: None,
            upper: None,
            certified: false,
            restricted,
            statements: Vec::new(),
            stopped: None,
            reason: None,
            error: None,
            certificate: None,
        }
    }

    /// With what a search for the least value, or the `most`, came to.
    pub(super) fn searched<D>(self, outcome: Outcome<D>, most: bool) -> Self {
        let Outcome { mut status, value, mut bound, certified, stopped, is_decided, .. } = outcome;
        // That no cost is negative says nothing about this board.
        bound = bound.filter(|_| value.is_some() || outcome.least_cost > 0);
        // A solver's word whose proof was cut short is no answer, so it must not close the range.
        if !is_decided && !certified {
            status = if value.is_some() { Status::Feasible } else { Status::Unknown };
            bound = bound.filter(|&bound| Some(bound) != value);
        }
        let (lower, upper) = if most { (value, bound) } else { (bound, value) };
        let value = value.filter(|_| status == Status::Optimal).map(Value::from);
        let (statements, reason) = (outcome.statements, outcome.reason);
        Self { status, value, lower, upper, certified, statements, stopped, reason, ..self }
    }

    pub const fn is_decided(&self) -> bool {
        self.value.is_some() || matches!(self.status, Status::Infeasible)
    }

    /// A line on why the board is undecided, if no limit is the cause.
    pub fn trouble(&self) -> Option<String> {
        let reason = self.reason.as_ref().filter(|_| !self.is_decided()).map(|it| ("warning", it));
        let (label, cause) = self.error.as_ref().map(|it| ("error", it)).or(reason)?;
        Some(format!("{label}: for {}: {cause}", on_one_line(&self.board)))
    }

    pub(super) fn digits(&self) -> Option<String> {
        let value = self.value.as_ref()?;
        Some(value.as_str().map_or_else(|| value.to_string(), String::from))
    }

    /// The value, or else what is known of it, in words that cannot be taken for a number.
    pub(super) fn entry(&self) -> String {
        self.digits().unwrap_or_else(|| match (self.lower, self.upper) {
            _ if self.status == Status::Infeasible => "none".into(),
            (Some(lower), Some(upper)) => format!("{lower} to {upper}"),
            (Some(lower), None) => format!("at least {lower}"),
            (None, Some(upper)) => format!("at most {upper}"),
            (None, None) => "?".into(),
        })
    }

    /// How far the entry can be relied on, such as "optimal (restricted), verified".
    pub(super) fn standing(&self) -> String {
        let has_figures = self.is_decided() || self.lower.or(self.upper).is_some();
        let status = match self.status {
            _ if self.error.is_some() => "failed".into(),
            Status::Unknown if has_figures => "undecided, no solution found".into(),
            Status::Feasible | Status::Unknown => "undecided".into(),
            decided => decided.to_string(),
        };
        let restricted = if self.restricted { " (restricted)" } else { "" };
        let trust = match (self.certified, self.is_decided()) {
            (true, true) => ", verified",
            (true, false) => ", range verified",
            (false, _) if has_figures => ", not certified",
            (false, _) => "",
        };
        format!("{status}{restricted}{trust}")
    }
}
