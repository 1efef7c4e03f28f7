//! The problem `link`: tours made from the circuits of a given 2-factor.
//!
//! It is a cover with further conditions on which moves of the circuits the tour lacks.

mod polygon;
mod sites;

use serde_json::{Value, json};

use crate::checker::cover::{Cover, Shape};
use crate::checker::crossings::FORWARD;
use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Cell, Codes, each_code};
use crate::checker::grid::{Grid, read_rows, write_rows};
use crate::checker::json::{self, Object};
use crate::checker::link::polygon::Figure;
use crate::checker::problem::{OwnRules, Problem};
use crate::checker::statement::{Finding, Statement, fingerprint};
use crate::checker::structure::Structure;
use crate::checker::watch::Watch;

const COVER_KEYS: [&str; 5] = ["board", "leaper", "shape", "objective", "symmetry"];
const OWN_KEYS: [&str; 5] = ["type", "circuits", "simple", "deleted", "polygon"];

pub(crate) struct Link {
    cover: Cover,
    /// The moves of the circuits, by index.
    factor: Vec<Codes>,
    /// The number of each cell's circuit, by index.
    circuit_of: Vec<usize>,
    /// The first cell of each circuit, by y and then x.
    starts: Vec<Cell>,
    /// The cost is the number of deleted moves, and the cover's objective is `none`.
    costs_deleted: bool,
    simple: bool,
    deleted: Option<usize>,
    polygon: Option<Figure>,
}

impl Link {
    pub(crate) fn read(value: &Value, watch: &Watch) -> Result<Self> {
        let object = Object::new(value, &[COVER_KEYS, OWN_KEYS].concat())?;
        let mut plain = json!({"type": "cover"});
        for (key, value) in json::entries(value)? {
            if COVER_KEYS.contains(&key.as_str()) {
                plain[key] = value.clone();
            }
        }
        let costs_deleted = object.get::<&str>("objective")? == "deleted";
        if costs_deleted {
            plain["objective"] = json!("none");
        }
        let cover = Cover::read(&plain, watch)?;
        require!(cover.shape != Shape::TwoFactor, "a linking is `closed` or `open`");
        let factor = object.read("circuits", |rows| read_factor(&cover, rows, watch))?;
        let mut link = Self {
            circuit_of: vec![usize::MAX; factor.len()],
            starts: Vec::new(),
            simple: object.get("simple")?,
            deleted: object.optional("deleted")?,
            polygon: object.optional("polygon")?,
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

    fn number_circuits(&mut self, watch: &Watch) -> Result<()> {
        let Cover { board, leaper, .. } = &self.cover;
        for start in board.cells() {
            if self.circuit_of[board.index(start)] != usize::MAX {
                continue;
            }
            let mut next = Some(start);
            while let Some(cell) = next {
                watch.spend(1)?;
                self.circuit_of[board.index(cell)] = self.starts.len();
                next = each_code(self.factor[board.index(cell)])
                    .map(|code| cell + leaper.step(code))
                    .find(|&end| self.circuit_of[board.index(end)] == usize::MAX);
            }
            self.starts.push(start);
        }
        Ok(())
    }

    /// The fewest moves that a solution deletes from each circuit. A tour contains no circuit,
    /// unless it is closed and is the only one.
    fn least_per_circuit(&self) -> u32 {
        u32::from(self.starts.len() > 1 || self.cover.shape == Shape::Open)
    }

    fn to_json(&self, circuits: Value) -> Value {
        let mut problem = self.cover.to_json();
        problem["type"] = json!("link");
        if self.costs_deleted {
            problem["objective"] = json!("deleted");
        }
        problem["circuits"] = circuits;
        problem["simple"] = json!(self.simple);
        for (key, value) in [("deleted", json!(self.deleted)), ("polygon", json!(self.polygon))] {
            if !value.is_null() {
                problem[key] = value;
            }
        }
        problem
    }
}

fn read_factor(cover: &Cover, rows: &Value, watch: &Watch) -> Result<Vec<Codes>> {
    let codes = read_rows(&cover.board, &json::convert::<Vec<&str>>(rows)?, None, watch)?;
    let grid = Grid::new(&cover.board, &cover.leaper, codes, watch)?;
    for cell in cover.board.cells() {
        require!(grid.at(cell).count_ones() == 2, "square {cell} does not have two moves");
    }
    Ok(grid.codes().to_vec())
}

impl Problem for Link {
    fn statement(&self, finding: Finding) -> Statement {
        // Naming every field makes a new restriction a compile error until it is worded.
        let Self { cover, factor, circuit_of: _, starts, costs_deleted, simple, deleted, polygon } =
            self;
        let circuits = json!(write_rows(&cover.board, factor));
        let mut wording = cover.wording();
        wording.solution = format!(
            "{}linking of the given {} ({}) into one {}",
            if *simple { "simple " } else { "" },
            if starts.len() == 1 { "circuit".into() } else { format!("{} circuits", starts.len()) },
            fingerprint(&circuits),
            wording.solution
        );
        if *costs_deleted {
            wording.measure = Some("deleted moves".to_owned());
        }
        wording
            .restrictions
            .extend(deleted.map(|it| format!("the number of deleted moves is {it}")));
        wording.restrictions.extend(polygon.map(|it| format!("the polygon is a {}", it.name())));
        Statement::new(self.to_json(circuits), wording, finding)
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
        if self.costs_deleted { Ok(total.into()) } else { self.cover.cost_of(&tour, watch) }
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        sites::build(self, watch)
    }
}
