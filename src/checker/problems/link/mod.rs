//! The problem `link`: tours made from the circuits of a given 2-factor.
//!
//! It is a cover with further conditions on which moves of the circuits the tour lacks.

mod definition;
mod polygon;
mod sites;

use serde_json::{Value, json};

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Cell, Codes, FORWARD, Grid};
use crate::checker::kernel::structure::Structure;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::{self, Cover, Shape};
use crate::checker::problems::link::definition::Link;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::json::{self, Object};
use crate::checker::syntax::rows::{read_rows, write_rows};
use crate::checker::watch::Watch;
use crate::checker::wording::{Wording, fingerprint};

const COVER_KEYS: [&str; 5] = ["board", "leaper", "shape", "objective", "symmetry"];
const OWN_KEYS: [&str; 5] = ["type", "circuits", "simple", "deleted", "polygon"];

pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Link> {
    let object = Object::new(value, &[COVER_KEYS, OWN_KEYS].concat())?;
    let mut plain = json!({"type": "cover"});
    for key in COVER_KEYS.into_iter().filter(|&key| value.get(key).is_some()) {
        plain[key] = value[key].clone();
    }
    let costs_deleted = object.get::<&str>("objective")? == "deleted";
    if costs_deleted {
        plain["objective"] = json!("none");
    }
    let cover = cover::read(&plain, watch)?;
    require!(cover.shape != Shape::TwoFactor, "a linking is `closed` or `open`");
    let factor = object.read("circuits", |rows| read_factor(&cover, rows, watch))?;
    let mut link = Link {
        circuit_of: vec![usize::MAX; factor.len()],
        starts: Vec::new(),
        simple: object.get("simple")?,
        deleted: object.optional("deleted")?,
        polygon: object.read_optional("polygon", json::choice)?,
        cover,
        factor,
        costs_deleted,
    };
    require!(
        link.deleted.is_none_or(|deleted| deleted <= link.cover.board.cell_count()),
        "`deleted` is more than the circuits have moves"
    );
    require!(
        link.polygon.is_none() || link.simple && link.cover.shape == Shape::Closed,
        "only a closed simple linking has a `polygon`"
    );
    link.number_circuits(watch)?;
    Ok(link)
}

fn read_factor(cover: &Cover, rows: &Value, watch: &Watch) -> Result<Vec<Codes>> {
    let codes = read_rows(&cover.board, rows, None, watch)?;
    let grid = Grid::new(&cover.board, &cover.leaper, codes, watch)?;
    for cell in cover.board.cells() {
        require!(grid.at(cell).count_ones() == 2, "square {cell} does not have two moves");
    }
    Ok(grid.codes().to_vec())
}

impl Problem for Link {
    fn describe(&self) -> (Value, Wording) {
        // Naming every field makes a new restriction a compile error until it is worded.
        let Self { cover, factor, circuit_of: _, starts, costs_deleted, simple, deleted, polygon } =
            self;
        let circuits = json!(write_rows(&cover.board, factor));
        let (mut problem, mut wording) = cover.describe();
        wording.solution = format!(
            "{}linking of the given {} ({}) into one {}",
            if *simple { "simple " } else { "" },
            if starts.len() == 1 { "circuit".into() } else { format!("{} circuits", starts.len()) },
            fingerprint(&circuits),
            wording.solution
        );
        problem["type"] = json!("link");
        problem["circuits"] = circuits;
        problem["simple"] = json!(simple);
        if *costs_deleted {
            problem["objective"] = json!("deleted");
            wording.measure = Some("deleted moves".to_owned());
        }
        if let Some(deleted) = deleted {
            problem["deleted"] = json!(deleted);
            wording.restrictions.push(format!("the number of deleted moves is {deleted}"));
        }
        if let Some(figure) = polygon {
            problem["polygon"] = json!(figure);
            wording.restrictions.push(format!("the polygon is a {}", figure.name()));
        }
        (problem, wording)
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        let tour = self.cover.solution(answer, watch)?;
        let mut lost = vec![0; self.starts.len()];
        for cell in self.cover.board.cells() {
            let index = self.cover.board.index(cell);
            let deleted = self.factor[index] & !tour.at(cell) & FORWARD;
            lost[self.circuit_of[index]] += deleted.count_ones();
        }
        for (&lost, start) in lost.iter().zip(&self.starts) {
            require!(
                !self.simple || lost == self.least_per_circuit(),
                "the linking is not simple: the circuit through {start} loses {lost} moves"
            );
        }
        let total: u32 = lost.iter().sum();
        if let Some(deleted) = self.deleted {
            require!(total as usize == deleted, "{total} moves are deleted, not {deleted}");
        }
        if let Some(figure) = self.polygon {
            let is_used = |&(cell, code): &(Cell, usize)| tour.at(cell) >> code & 1 == 1;
            require!(
                figure.placements(self).any(|placement| placement.inserted.iter().all(is_used)),
                "the polygon is not a {}",
                figure.name()
            );
        }
        if self.costs_deleted { Ok(total.into()) } else { self.cover.objective.cost(&tour, watch) }
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        sites::build(self, watch)
    }
}
