//! The problem `unlisted`: the solutions of a cover, less some that are listed and their images. To
//! refute it is to prove the list complete.
//!
//! The list is closed under a group of symmetries. The rule `symmetry` supposes that the image of a
//! rival is a rival, and so not listed. That holds only for a symmetry of the group, so no other may
//! be used.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Codes, FORWARD, Symmetry, each_code};
use crate::checker::kernel::structure::Structure;
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::sites::move_name;
use crate::checker::problems::cover::{self, Cover};
use crate::checker::quote::shown;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::write_rows;
use crate::checker::syntax::words::Words;
use crate::checker::watch::Watch;
use crate::checker::wording::{Catalogue, Statement, Wording, fingerprint};

/// Each listed tour is held with its images, at a byte a cell.
const MOST_CELLS: usize = 20_000_000;

pub(crate) struct Unlisted {
    cover: Cover,
    /// With the identity, which is left out, these are a group.
    symmetries: Vec<Symmetry>,
    /// Each listed tour, and then its image under each of the symmetries.
    classes: Vec<Vec<Vec<Codes>>>,
    /// The same tours, each once.
    tours: HashSet<Vec<Codes>>,
    /// The least and the greatest of their costs.
    costs: (i64, i64),
}

pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Unlisted> {
    let object = Object::new(value, &["type", "cover", "symmetries", "tours"])?;
    let cover = object.read("cover", |it| cover::read_with_conditions(it, watch))?;
    let symmetries = object.read("symmetries", |it| read_group(it, &cover))?;
    let listed = object.read("tours", json::list)?;
    require!(!listed.is_empty(), "no tour is listed");
    limit("cells in listed tours", listed.len().saturating_mul(cover.board.area()), MOST_CELLS)?;
    let (classes, tours, costs) = (Vec::new(), HashSet::new(), (i64::MAX, 0));
    let mut unlisted = Unlisted { cover, symmetries, classes, tours, costs };
    for (number, answer) in (1_usize..).zip(listed) {
        unlisted
            .add_class(answer, watch)
            .map_err(|fault| fault.at(format_args!("tour {number}")))?;
    }
    Ok(unlisted)
}

fn read_group(value: &Value, cover: &Cover) -> Result<Vec<Symmetry>> {
    let mut group = Vec::new();
    for name in json::convert::<Vec<&str>>(value)? {
        let unknown = || Fault::unreadable(format_args!("unknown symmetry `{}`", shown(name)));
        let symmetry = Symmetry::ALL.into_iter().find(|it| it.name == name).ok_or_else(unknown)?;
        require!(!group.contains(&symmetry), "`{name}` is repeated");
        symmetry.expect_keeps(&cover.board)?;
        group.push(symmetry);
    }
    for (first, second) in group.iter().flat_map(|&first| group.iter().map(move |&it| (first, it)))
    {
        require!(
            first.then(second).is_none_or(|product| group.contains(&product)),
            "they are no group: `{}` and then `{}` is not among them",
            first.name,
            second.name
        );
    }
    Ok(group)
}

impl Unlisted {
    /// Every image is verified as a solution, so nothing is assumed of the cover's own symmetry.
    fn add_class(&mut self, answer: &Value, watch: &Watch) -> Result<()> {
        let Cover { board, leaper, .. } = &self.cover;
        let cost = self.cover.cost(answer, watch)?;
        let mut class = vec![self.cover.solution(answer, watch)?.codes().to_vec()];
        require!(!self.tours.contains(&class[0]), "its class is listed already");
        for symmetry in &self.symmetries {
            let mut image = vec![0; board.area()];
            for cell in board.cells() {
                watch.spend(16)?;
                let codes = symmetry.codes(leaper, class[0][board.index(cell)]);
                image[board.index(symmetry.cell(board, cell))] = codes;
            }
            if image != class[0] {
                let place =
                    |fault: Fault| fault.at(format_args!("its image under `{}`", symmetry.name));
                let its_cost =
                    self.cover.cost(&json!(write_rows(board, &image)), watch).map_err(place)?;
                require!(its_cost == cost, "`{}` changes its cost", symmetry.name);
            }
            class.push(image);
        }
        self.tours.extend(class.iter().cloned());
        self.classes.push(class);
        self.costs = (self.costs.0.min(cost), self.costs.1.max(cost));
        Ok(())
    }

    fn rows(&self) -> Value {
        self.classes.iter().map(|class| json!(write_rows(&self.cover.board, &class[0]))).collect()
    }

    /// What follows once no unlisted solution costs less than `bound`, or with `None` exists.
    pub(crate) fn completeness(&self, bound: Option<i64>) -> Result<Statement> {
        let (least_cost, greatest_cost) = self.costs;
        require!(
            bound.is_none_or(|bound| greatest_cost < bound),
            "a listed tour costs {greatest_cost}, which is not below the bound"
        );
        let catalogue = Catalogue {
            solutions: self.tours.len(),
            classes: self.classes.len(),
            symmetries: self.symmetries.iter().map(|it| it.name).collect(),
            fingerprint: fingerprint(&self.rows()),
            least_cost,
            bound,
        };
        Ok(catalogue.statement(self.cover.describe()))
    }
}

impl Problem for Unlisted {
    fn describe(&self) -> (Value, Wording) {
        let ((cover, mut wording), tours) = (self.cover.describe(), self.rows());
        let (count, name) = (self.tours.len(), fingerprint(&tours));
        let symmetries: Vec<&str> = self.symmetries.iter().map(|it| it.name).collect();
        let group = [&["identity"], &symmetries[..]].concat().join(", ");
        wording.restrictions.push(format!(
            "the moves are not among the {count} images of the listed sets ({name}) under {group}"
        ));
        (
            json!({"type": "unlisted", "cover": cover, "symmetries": symmetries, "tours": tours}),
            wording,
        )
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        require!(!self.tours.contains(self.cover.solution(answer, watch)?.codes()), "it is listed");
        self.cover.cost(answer, watch)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let (structure, of_cover) = self.cover.structure(watch)?;
        Ok((structure, Box::new(Rules { unlisted: self, of_cover })))
    }
}

struct Rules<'a> {
    unlisted: &'a Unlisted,
    of_cover: Box<dyn OwnRules + 'a>,
}

impl Rules<'_> {
    /// 0 for the identity, and otherwise from 1.
    fn place_in_group(&self, name: &str) -> Result<usize> {
        let names = self.unlisted.symmetries.iter().map(|it| it.name);
        std::iter::once("identity").chain(names).position(|it| it == name).ok_or_else(|| {
            Fault::rejected(format_args!("`{}` is not a symmetry of the list", shown(name)))
        })
    }

    /// `listed N NAME`: all solutions have the same number of moves, so one that has every move of
    /// a listed tour's image is that image.
    fn listed(&self, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        let (number, board) = (arguments.number::<usize>()?, &self.unlisted.cover.board);
        let Some(class) = number.checked_sub(1).and_then(|it| self.unlisted.classes.get(it)) else {
            return Err(Fault::rejected(format_args!("the list has no tour {number}")));
        };
        let tour = &class[self.place_in_group(arguments.word()?)?];
        for cell in board.cells() {
            supposed.watch.spend(4)?;
            for code in each_code(tour[board.index(cell)] & FORWARD) {
                let name = format!("move:{}", move_name(cell, code));
                let atom = supposed.declarations.structure.atom_named(&name)?;
                require!(supposed.is(atom, true), "the clause omits `{name}`, which the tour has");
            }
        }
        Ok(())
    }
}

impl OwnRules for Rules<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        match rule {
            "listed" => self.listed(arguments, supposed),
            "cut" => self.of_cover.justify(rule, arguments, supposed),
            "symmetry" => {
                let name = arguments.word()?;
                self.place_in_group(name)?;
                self.of_cover.justify(rule, &mut Words::new(name), supposed)
            }
            _ => Err(Fault::rejected("there is no such rule for a list")),
        }
    }
}
