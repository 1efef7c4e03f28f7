use std::ops::ControlFlow;

use super::{Contact, Entry, Formula, Name};
use crate::topics::linking::simple::{Figure, each_simple};

/// Conditions on entries. An entry must meet all that are given.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Filters")]
pub(crate) struct Filter {
    /// Only this named case of 8 x 8
    #[arg(long, value_enum, ignore_case = true)]
    pub name: Option<Name>,
    /// Only entries with these centrifugal codes, read either way, as in 94783102656138749
    #[arg(long, value_name = "CODES")]
    pub formula: Option<Formula>,
    /// Only entries with this many circuits: 1, 2 or 4
    #[arg(long, value_name = "N", value_parser = circuit_count)]
    pub circuits: Option<usize>,
    /// Only circuits that do not cross themselves
    #[arg(long, conflicts_with = "self_crossings")]
    pub uncrossed: bool,
    /// Only circuits that cross themselves exactly N times
    #[arg(long, value_name = "N")]
    pub self_crossings: Option<usize>,
    /// Only circuits that cover a connected quarter of the board [default: by edges]
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "edges")]
    pub connected: Option<Contact>,
    /// Only paths that make an entry under both groups
    #[arg(long)]
    pub both_groups: bool,
    /// Only entries that have a linking with this polygon
    #[arg(long, value_enum)]
    pub polygon: Option<Figure>,
    /// Only pseudotours that have no simple linking
    #[arg(long)]
    pub unlinkable: bool,
}

fn circuit_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| [1, 2, 4].contains(count));
    count.ok_or("an entry has 1, 2 or 4 circuits")
}

impl Filter {
    /// How often a circuit must cross itself.
    pub(super) const fn crossings(&self) -> Option<usize> {
        if self.uncrossed { Some(0) } else { self.self_crossings }
    }

    pub fn admits(&self, entry: &Entry) -> bool {
        let has_figure = |figure: Figure| {
            entry.circuit_count() == 4 && figure.linkings(&entry.pseudotour()).next().is_some()
        };
        let has_linking =
            || each_simple(&entry.pseudotour(), &|| false, |_| ControlFlow::Break(())).is_break();
        self.circuits.is_none_or(|count| entry.circuit_count() == count)
            && self.name.is_none_or(|name| Name::of(entry) == Some(name))
            && self.formula.as_ref().is_none_or(|formula| entry.formula() == *formula)
            && (!self.both_groups || entry.suits_both_groups())
            && self.connected.is_none_or(|contact| entry.is_connected_quarter(contact))
            && self.crossings().is_none_or(|count| entry.self_crossings() == count)
            && self.polygon.is_none_or(has_figure)
            && (!self.unlinkable || entry.circuit_count() > 1 && !has_linking())
    }
}
