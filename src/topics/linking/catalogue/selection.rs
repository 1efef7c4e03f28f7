//! One pass over a catalogue: its entries are filtered, linked and counted as they are found.

use anyhow::{Result, ensure};

use super::{Entries, Entry, Filter, Group, Listing, Name, Totals};
use crate::board::{Board, Leaper};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::topics::linking::list::List;
use crate::topics::linking::{Classifier, Linking};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Complete,
    /// As many entries were found as were asked for.
    Enough,
    /// By a limit of the budget.
    Stopped,
}

/// The entries of a board that a user asks for.
pub struct Selection<'a> {
    board: &'a Board,
    groups: Vec<Group>,
    filter: &'a Filter,
    /// Present if the entries are to be linked.
    classifier: Option<Classifier>,
    limit: Option<u64>,
}

/// Is handed each entry, and a way to describe it in full, which takes time.
type Show<'a> = &'a mut dyn FnMut(&Entry, &mut dyn FnMut() -> Listing) -> Result<()>;

impl<'a> Selection<'a> {
    pub fn new(
        board: &'a Board,
        group: Option<Group>,
        filter: &'a Filter,
        link: bool,
        limit: Option<u64>,
    ) -> Result<Self> {
        group.unwrap_or(Group::Direct).admit(board)?;
        let is_wanted =
            |it: &Group| group.is_none_or(|given| given == *it) && it.admit(board).is_ok();
        let mut groups: Vec<Group> = Group::BOTH.into_iter().filter(is_wanted).collect();
        if let Some(name) = filter.name {
            groups.retain(|&group| name.entry(board, group).is_some());
            let kind = if name.is_direct_too() { "an" } else { "an oblique" };
            ensure!(!groups.is_empty(), "{} is {kind} entry of 8 x 8", name.title());
        }
        filter.formula.iter().try_for_each(|formula| formula.admit(board))?;
        let classifier = link.then(|| Classifier::new(board, Leaper::KNIGHT));
        Ok(Self { board, groups, filter, classifier, limit })
    }

    /// Counts the entries, and hands each to `show` with its linkings.
    pub fn run(&self, options: &Options, budget: &Budget, show: Show) -> Result<(Totals, End)> {
        let mut totals = Totals::default();
        for &group in &self.groups {
            let mut entries = Entries::new(self.board, group, self.filter);
            while !entries.is_finished() {
                if self.limit == Some(totals.entries) {
                    return Ok((totals, End::Enough));
                }
                if budget.is_spent() {
                    return Ok((totals, End::Stopped));
                }
                match entries.advance() {
                    Some(entry) => {
                        if budget.absorb(self.take(entry, &mut totals, budget, show))?.is_none() {
                            return Ok((totals, End::Stopped));
                        }
                    }
                    None => options.announce(progress(group, &entries, &totals)),
                }
            }
        }
        Ok((totals, End::Complete))
    }

    fn take(&self, entry: Entry, totals: &mut Totals, budget: &Budget, show: Show) -> Result<()> {
        if !self.filter.admits(&entry) {
            return Ok(());
        }
        // The published polygons of a named case fit it only the way round that it is printed.
        let named = Name::of(&entry).and_then(|name| name.entry(self.board, entry.group));
        let entry = named.unwrap_or(entry);
        let link = |classifier: &Classifier| -> Result<Vec<_>> {
            if entry.circuit_count() == 1 {
                return Ok(Vec::new());
            }
            let pseudotour = entry.pseudotour();
            let linking = Linking::of(&pseudotour);
            let list =
                List::search(&linking, &pseudotour, classifier, None, &|_| budget.is_spent())?;
            budget.check()?;
            ensure!(list.complete, "an entry of {} has too many linkings to list", self.board);
            Ok(list.classes)
        };
        let mut classes = self.classifier.as_ref().map(link).transpose()?;
        totals.add(&entry, classes.as_deref());
        show(&entry, &mut || Listing::new(&entry, classes.take()))
    }

    /// One line that says which entries were counted.
    pub fn headline(&self, totals: &Totals, end: End) -> String {
        let groups: Vec<&str> = self.groups.iter().map(|group| group.name()).collect();
        format!(
            "{}{} {} of {} with {} symmetry{}",
            match end {
                End::Complete => "",
                End::Enough => "as far as --limit: ",
                End::Stopped => "stopped before the end: at least ",
            },
            totals.entries,
            if totals.entries == 1 { "entry" } else { "entries" },
            self.board,
            groups.join(" or "),
            if *self.filter == Filter::default() { "" } else { ", after filtering" }
        )
    }
}

fn progress(group: Group, entries: &Entries, totals: &Totals) -> String {
    let (name, percent) = (group.name(), 100.0 * entries.share_done());
    format!("{} entries so far; {name} search roughly {percent:.0}% done", totals.entries)
}
