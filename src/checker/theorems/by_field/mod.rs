//! The claim `by-field`: every knight's tour, or 2-factor, of one large rectangle has at least
//! `bound` turns. A rival follows a field in its interior, and each field's ring is refuted. The
//! steps are numbered as in `models/search-by-field.md`.

pub(super) mod forcing;
pub(super) mod growth;
mod ring;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::checker::claims::parallel::in_parallel;
use crate::checker::claims::{potential, refutation};
use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Board, Symmetry};
use crate::checker::kernel::potential::Potential;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::sites::site_name;
use crate::checker::problems::cover::{self, Cover, Objective, Shape};
use crate::checker::syntax::json::{self, Object};
use crate::checker::theorems::all_sizes::fields::Field;
use crate::checker::theorems::by_field::forcing::Forcing;
use crate::checker::theorems::by_field::growth::{Growth, ISLAND_TURNS, LEAST_SIDE};
use crate::checker::theorems::by_field::ring::{Cross, Ring};
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

const LONGEST_SIDE: usize = 2000;

pub(crate) fn verify(claim: &Value, folder: Option<&Path>, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "bound", "forcing", "cases"])?;
    let cover = claim.read("problem", |value| read_plain(value, watch))?;
    let (board, bound) = (&cover.board, claim.get::<i64>("bound")?);
    limit("cells along a side", board.width().max(board.height()).cast_unsigned(), LONGEST_SIDE)?;
    let constant = 4 * (board.width() + board.height()) as i128 - i128::from(bound) + 1;
    let forcing = claim.read("forcing", |value| Forcing::read(value, constant))?;
    forcing.expect_fits(board)?;

    let listed = claim.read("cases", json::list)?;
    limit("cases", listed.len(), forcing.fields.all.len())?;
    let read = |(number, value)| {
        Case::read(value, &forcing, board).map_err(|it| it.at(format_args!("case {number}")))
    };
    let cases: Vec<Case> = (0_usize..).zip(listed).map(read).collect::<Result<_>>()?;
    expect_all_fields(&cases, &forcing, board)?;
    forcing.expect_holds(watch)?;
    let narrowings = cases.iter().filter_map(|case| Some(case.narrowing?.growth));
    for growth in narrowings.collect::<BTreeSet<_>>() {
        growth.expect_holds(&forcing.fields, watch)?;
    }
    in_parallel(cases.len(), watch.stop, |number, watch| {
        let checked = cases[number].check(&cover, bound, &forcing, folder, watch);
        checked.map_err(|fault| fault.at(format_args!("case {number}")))
    })?;
    Ok(Statement::new(cover.describe(), Known::every_cost_at_least(bound)))
}

/// A cover with no other key than these has every symmetry of its rectangle.
pub(super) fn read_plain(value: &Value, watch: &Watch) -> Result<Cover> {
    Object::new(value, &["type", "board", "leaper", "shape", "objective"])?;
    let cover = cover::read(value, watch)?;
    let Cover { board, leaper, shape, objective, .. } = &cover;
    require!(leaper.leap() == (1, 2), "fields are about the knight");
    require!(*objective == Objective::Turns, "fields are about turns");
    require!(*shape != Shape::Open, "fields are about closed tours and 2-factors");
    require!(board.holes().is_empty(), "fields are about boards without holes");
    Ok(cover)
}

/// Step 4. A symmetry maps rivals to rivals, so a case serves for each image of its field.
fn expect_all_fields(cases: &[Case], forcing: &Forcing, board: &Board) -> Result<()> {
    let symmetries = Symmetry::ALL.into_iter().filter(|it| it.expect_keeps(board).is_ok());
    let served = cases.iter().map(|case| forcing.place_of(&case.field));
    let served = served.collect::<Result<BTreeSet<usize>>>()?;
    for (place, field) in forcing.fields.all.iter().enumerate() {
        let images = symmetries.clone().map(|symmetry| forcing.preimage(field, symmetry, board));
        let images = images.collect::<Result<Vec<usize>>>()?;
        require!(
            images.iter().chain([&place]).any(|image| served.contains(image)),
            "field {} has no case",
            place + 1
        );
    }
    Ok(())
}

struct Case<'a> {
    object: Object<'a>,
    field: Field,
    narrowing: Option<Narrowing>,
}

/// Step 6: the field grows to a cross, since a rival has few turns within a margin of it.
#[derive(Clone, Copy)]
struct Narrowing {
    growth: Growth,
    cross: Cross,
}

impl<'a> Case<'a> {
    fn read(value: &'a Value, forcing: &Forcing, board: &Board) -> Result<Self> {
        let object = Object::new(value, &["field", "potential", "narrowing", "refutation"])?;
        let narrowing =
            object.read_optional("narrowing", |it| Narrowing::read(it, forcing, board))?;
        Ok(Self { field: Field::new(object.get("field")?)?, narrowing, object })
    }

    fn check(
        &self,
        cover: &Cover,
        bound: i64,
        forcing: &Forcing,
        folder: Option<&Path>,
        watch: &Watch,
    ) -> Result<()> {
        let mut interior = vec![Cross { depth: forcing.depth, corner: forcing.depth }];
        let ring = Ring::new(cover, &self.field, &interior, watch)?;
        let potential =
            self.object.read("potential", |it| potential::read(it, &ring.structure, watch))?;
        let least = potential.bound();
        // Step 5. Straightening an island would leave a 2-factor that beats this potential.
        require!(
            forcing.growth.turns < ISLAND_TURNS || least + ISLAND_TURNS as i128 >= bound.into(),
            "the potential proves only {least}, which leaves room for an island"
        );
        if let Some(narrowing) = self.narrowing {
            narrowing.expect_few_turns(&cover.board, &ring, &potential, bound)?;
            interior.push(narrowing.cross);
        }
        let refuted = self.object.read_optional("refutation", |value| {
            let object = Object::new(value, &["potentials", "formula", "cases", "finish"])?;
            let ring = Ring::new(cover, &self.field, &interior, watch)?;
            refutation::check(&object, Some(bound), &ring.structure, &ring, folder, watch)
        })?;
        require!(
            refuted.is_some() || least >= bound.into(),
            "the potential proves only {least}, and there is no refutation"
        );
        Ok(())
    }
}

impl Narrowing {
    fn read(value: &Value, forcing: &Forcing, board: &Board) -> Result<Self> {
        let object = Object::new(value, &["turns", "margin", "depth", "corner"])?;
        let growth = Growth::new(object.get("turns")?, object.get("margin")?)?;
        let (depth, corner) =
            (object.get::<u8>("depth")?.into(), object.get::<u8>("corner")?.into());
        // So islands arise here only if step 5 has ruled them out.
        require!(
            growth.turns <= forcing.growth.turns,
            "it allows more turns than the forcing does"
        );
        require!(depth >= growth.margin.max(2), "the depth must be at least the margin, and 2");
        require!(
            depth <= forcing.depth && forcing.depth <= corner,
            "the forced depth {} must lie between the depth and the corner",
            forcing.depth
        );
        require!(
            board.width().min(board.height()) - 2 * corner >= LEAST_SIDE,
            "the corners must leave {LEAST_SIDE} cells of each side"
        );
        Ok(Self { growth, cross: Cross { depth, corner } })
    }

    /// One turn too many near the cross must take more slack than a rival has.
    fn expect_few_turns(
        self,
        board: &Board,
        ring: &Ring,
        potential: &Potential,
        bound: i64,
    ) -> Result<()> {
        let Self { growth: Growth { turns, margin }, cross } = self;
        let widened = Cross { depth: cross.depth - margin, corner: cross.corner - margin };
        for &cell in ring.cells.iter().filter(|&&cell| widened.contains(board, cell)) {
            let site = ring.structure.site_named(&site_name(cell))?;
            for (state, slack) in site.states.iter().zip(potential.slacks(&site, 1)) {
                require!(
                    state.cost == 0 || slack * (turns as i128 + 1) > potential.room_below(bound),
                    "a turn at square {cell} has too little slack to allow only {turns} turns"
                );
            }
        }
        Ok(())
    }
}
