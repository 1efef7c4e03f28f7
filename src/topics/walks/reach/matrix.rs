//! The matrices that can be drawn and measured.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::boxes::{self, Dimension};
use super::graph::MoveGraph;
use super::strip::{self, Row, Strip};
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};
use crate::render::{Dots, MatrixPicture};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrix {
    /// The pairs joined by exactly this many moves, or by 1 to this many.
    Order(usize),
    /// All orders, the lowest on top.
    Composite,
    /// Each number with its divisors.
    Divisors,
}

impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "composite" => Self::Composite,
            "divisors" | "divisor" => Self::Divisors,
            _ => {
                let order = text.parse().ok().context("give composite, divisors or an order")?;
                Self::Order(super::check_moves(order)?)
            }
        })
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order(order) => write!(out, "order {order}"),
            Self::Composite => out.write_str("composite"),
            Self::Divisors => out.write_str("divisors"),
        }
    }
}

/// One strip of the matrices of order 1, 2, ..., until the budget is spent.
fn orders(
    graph: &MoveGraph,
    first: usize,
    within: bool,
    budget: &Budget,
) -> impl Iterator<Item = Strip> {
    let next = move |last: &Strip| {
        let mut next = last.after_a_move(graph);
        if within {
            next.add(last);
        }
        budget.check().is_ok().then_some(next)
    };
    std::iter::successors(Some(Strip::identity(graph, first).after_a_move(graph)), next)
}

fn divisors(graph: &MoveGraph, first: usize) -> Strip {
    let mut strip = Strip::empty(graph, first);
    for divisor in strip.columns() {
        for multiple in (divisor..=graph.size() as usize).step_by(divisor) {
            strip.insert(multiple, divisor);
        }
    }
    strip
}

fn dots_of(strip: &Strip) -> Dots {
    let mut dots = Dots::new(strip.rows.len());
    let block = dots.block();
    for (row, band) in (1..).step_by(block).zip(strip.rows.chunks(block)) {
        let mut any = Row::default();
        for other in band {
            strip::unite(&mut any, other);
        }
        strip.ones(any).for_each(|column| dots.insert(row, column));
    }
    dots
}

/// Joins two lists item by item.
fn by_item<T>(add: impl Fn(&mut T, &T)) -> impl Fn(Vec<T>, Vec<T>) -> Vec<T> {
    move |mut totals, more| {
        totals.iter_mut().zip(&more).for_each(|(total, more)| add(total, more));
        totals
    }
}

impl Matrix {
    pub(super) fn picture(
        self,
        graph: &MoveGraph,
        moves: usize,
        within: bool,
        options: &Options,
        budget: &Budget,
    ) -> Result<MatrixPicture, Limit> {
        let of_strip = |first| match self {
            Self::Order(k) => {
                orders(graph, first, within, budget).nth(k - 1).iter().map(dots_of).collect()
            }
            Self::Composite => {
                orders(graph, first, false, budget).take(moves).map(|s| dots_of(&s)).collect()
            }
            Self::Divisors => vec![dots_of(&divisors(graph, first))],
        };
        let layers = Strip::over_all(graph, options, budget, of_strip, by_item(Dots::add))?;
        let in_moves = |k: usize| if k == 1 { "1 move".into() } else { format!("{k} moves") };
        let label = |index: usize| match self {
            Self::Order(k) if within => format!("reached within {}", in_moves(k)),
            Self::Order(k) => format!("reached in exactly {}", in_moves(k)),
            Self::Composite => in_moves(index + 1),
            Self::Divisors => "divides the number".into(),
        };
        let mut caption = Vec::new();
        if self == Self::Composite {
            caption
                .push(format!("The lowest order wins; white needs more than {}.", in_moves(moves)));
        }
        if let block @ 2.. = layers[0].block() {
            caption.push(format!("A dot is a block of {block} x {block} pairs, set if any is."));
        }
        let is_divisors = self == Self::Divisors;
        Ok(MatrixPicture {
            title: format!("So-Soo-Yoo on 1 to {}: {self}", graph.size()),
            caption: caption.join(" "),
            row_name: if is_divisors { "number" } else { "from" },
            column_name: if is_divisors { "divisor" } else { "to" },
            layers: layers.into_iter().enumerate().map(|(at, dots)| (label(at), dots)).collect(),
        })
    }

    /// Box counts of each order, of the composite and of the divisor matrix.
    pub(super) fn dimensions(
        graph: &MoveGraph,
        moves: usize,
        within: bool,
        options: &Options,
        budget: &Budget,
    ) -> Result<Vec<Dimension>, Limit> {
        let of_strip = |first| {
            let mut composite = Strip::empty(graph, first);
            let strips =
                orders(graph, first, within, budget).take(moves).inspect(|s| composite.add(s));
            let mut counts: Vec<Vec<u64>> = strips.map(|strip| boxes::count(&strip)).collect();
            counts.extend([composite, divisors(graph, first)].iter().map(boxes::count));
            counts
        };
        let add = by_item(|totals: &mut Vec<u64>, more| {
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
        });
        let counts = Strip::over_all(graph, options, budget, of_strip, add)?;
        let matrices = (1..=moves).map(Self::Order).chain([Self::Composite, Self::Divisors]);
        let size = graph.size() as usize;
        let fit = |(matrix, boxes): (Self, _)| Dimension::fit(matrix.to_string(), size, boxes);
        Ok(matrices.zip(counts).map(fit).collect())
    }
}
