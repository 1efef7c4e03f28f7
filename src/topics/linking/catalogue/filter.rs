//! Conditions on the entries of a catalogue. An entry must meet all that are given.

use std::ops::ControlFlow;

use super::{Contact, Entry, Formula, Name};
use crate::topics::linking::{NamedPolygon, each_simple};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub name: Option<Name>,
    pub formula: Option<Formula>,
    pub circuits: Option<usize>,
    /// How often a circuit crosses itself.
    pub self_crossings: Option<usize>,
    pub connected: Option<Contact>,
    pub both_groups: bool,
    /// A polygon that must be one of the entry's linkings.
    pub polygon: Option<NamedPolygon>,
    pub unlinkable: bool,
}

impl Filter {
    pub fn admits(&self, entry: &Entry) -> bool {
        let has_polygon = |named: NamedPolygon| {
            entry.circuit_count() == 4 && named.linkings(&entry.pseudotour()).next().is_some()
        };
        let has_linking =
            || each_simple(&entry.pseudotour(), &|| false, |_| ControlFlow::Break(())).is_break();
        self.circuits.is_none_or(|count| entry.circuit_count() == count)
            && self.name.is_none_or(|name| Name::of(entry) == Some(name))
            && self.formula.as_ref().is_none_or(|formula| entry.formula() == *formula)
            && (!self.both_groups || entry.suits_both_groups())
            && self.connected.is_none_or(|contact| entry.is_connected_quarter(contact))
            && self.self_crossings.is_none_or(|count| entry.self_crossings() == count)
            && self.polygon.is_none_or(has_polygon)
            && (!self.unlinkable || entry.circuit_count() > 1 && !has_linking())
    }
}
