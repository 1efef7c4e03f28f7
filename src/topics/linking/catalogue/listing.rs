//! One entry as it is shown to a user.

use std::fmt;

use serde::Serialize;

use super::totals::kind;
use super::{Contact, Entry, Formula, Group, Name};
use crate::board::squares;
use crate::topics::linking::{Class, Polygon, Tally};

#[derive(Serialize)]
pub(crate) struct Listing {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    pub symmetry: Group,
    pub formula: Formula,
    pub path: String,
    pub circuits: Vec<String>,
    pub self_crossings: usize,
    pub connected: Option<Contact>,
    pub both_groups: bool,
    #[serde(flatten)]
    pub tally: Option<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<Class>>,
}

impl Listing {
    pub fn new(entry: &Entry, classes: Option<Vec<Class>>) -> Self {
        let contacts = [Contact::Edges, Contact::Corners];
        Self {
            name: Name::of(entry),
            symmetry: entry.group,
            formula: entry.formula(),
            path: squares(&entry.path),
            circuits: entry.circuits().iter().map(|circuit| squares(circuit)).collect(),
            self_crossings: entry.self_crossings(),
            connected: contacts.into_iter().find(|&contact| entry.is_connected_quarter(contact)),
            both_groups: entry.suits_both_groups(),
            tally: classes.as_deref().map(Tally::of),
            classes,
        }
    }

    /// The linking that a diagram shows: one with a named polygon, if there is any.
    pub(super) fn shown_polygon(&self) -> Option<&Polygon> {
        let classes = self.classes.as_deref()?;
        classes.iter().find(|class| class.named.is_some()).or(classes.first())?.polygons.first()
    }

    pub fn kind(&self) -> String {
        kind(self.symmetry, self.circuits.len())
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}  {}  {}", self.formula, self.kind(), self.path)?;
        if let Some(name) = self.name {
            write!(out, "  ({})", name.title())?;
        }
        if let Some(tally) = &self.tally {
            write!(out, "\n  simple linkings: {tally}")?;
        }
        self.classes.iter().flatten().try_for_each(|class| write!(out, "\n    {class}"))
    }
}
