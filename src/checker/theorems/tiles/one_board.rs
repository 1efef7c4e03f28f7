//! The claim `tiles`: every solution of a knight's cover has at least `bound` crossings.
//!
//! By Lemma 2, twice the crossings are a constant plus the **waste** of each square. So the squares
//! are sites, and a potential on them leaves a rival little slack. If it leaves any, a sweep shows
//! that no solution has so little. Restrictions only take solutions away, and are ignored.

use std::collections::HashMap;

use serde_json::Value;

use crate::checker::claims::potential;
use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, Leaper};
use crate::checker::kernel::structure::{State, Structure};
use crate::checker::problems::Problem;
use crate::checker::problems::cover::sites::{Moves, site_name};
use crate::checker::problems::cover::{self, Cover, Objective, Shape};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::tiles::sweep::{Square, Sweep};
use crate::checker::theorems::tiles::tile::{self, Tile, square_of};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::{Known, Statement};

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let (statement, rival) = search(claim, &|(), _, _| (), watch)?;
    require!(rival.is_none(), "the sweep finds moves of the right shape with fewer crossings");
    Ok(statement)
}

/// The moves with the fewest crossings, if they have fewer than a `tiles` claim says. They are
/// gathered from the default `T` by `extend`, which is given each cell and the codes of its new moves.
pub fn cheapest_rival<T: Default>(
    claim: &Value,
    extend: impl Fn(&T, (isize, isize), Codes) -> T,
    stop: Stop,
) -> Result<Option<T>> {
    let extend = |trail: &T, Cell(x, y), codes| extend(trail, (x, y), codes);
    Ok(search(claim, &extend, &Watch::new(stop))?.1)
}

/// What the claim says, and the rival that shows it false, if there is one.
fn search<T: Default>(
    claim: &Value,
    extend: &impl Fn(&T, Cell, Codes) -> T,
    watch: &Watch,
) -> Result<(Statement, Option<T>)> {
    let claim = Object::new(claim, &["kind", "problem", "bound", "potential"])?;
    let cover = claim.read("problem", |it| cover::read_with_conditions(it, watch))?;
    let bound = i64::from(claim.get::<i32>("bound")?);
    let Cover { board, leaper, shape, objective, .. } = &cover;
    require!(
        leaper.leap() == (1, 2) && *objective == Objective::Crossings,
        "tiles are for the knight, with the objective `crossings`"
    );
    tile::check_lemma(leaper)?;
    let structure = structure(&cover, watch)?;
    let potential = claim.read("potential", |it| potential::read(it, &structure, watch))?;
    let statement = Statement::new(cover.describe(), Known::every_cost_at_least(bound));
    // The costs are doubled, so a rival's is at most 2 × `bound` - 2.
    let allowance = potential.room_below(2 * bound - 1);
    if allowance < 0 {
        return Ok((statement, None));
    }
    require!(
        board.holes().is_empty() && *shape != Shape::Open,
        "the potential proves only {}, and a sweep is for a closed tour or 2-factor of a rectangle",
        (potential.bound() + 1).div_euclid(2)
    );

    // A solution and its half-turn have the same total slack. The sweep counts both together, so
    // that a square is worth to the one what the opposite square is to the other.
    let slacks = |square: Cell| -> Result<[i128; 256]> {
        let site = structure.site_named(&square_name(square))?;
        let codes: Vec<usize> = tiles_in(board, leaper, square).map(|it| it.0).collect();
        let mut by_codes = [0; 256];
        for (state, slack) in site.states.iter().zip(potential.slacks(&site, 1)) {
            let bits = codes.iter().enumerate().map(|(at, code)| (state.truths >> at & 1) << code);
            by_codes[bits.sum::<u64>() as usize] = slack;
        }
        Ok(by_codes)
    };
    let both_ways = |square: Cell| {
        watch.spend(256)?;
        let opposite = Cell(board.width() - 2, board.height() - 2) - square;
        let (own, turned) = (slacks(square)?, slacks(opposite)?);
        let both = |codes: usize| own[codes] + turned[usize::from((codes as Codes).rotate_left(4))];
        Ok(Square {
            place: square,
            moves: tiles_in(board, leaper, square).map(|(code, tile)| (code, tile.ends)).collect(),
            slacks: std::array::from_fn(|codes| u32::try_from(both(codes)).unwrap_or(u32::MAX)),
        })
    };
    let allowance = i32::try_from(2 * allowance)
        .map_err(|_| Fault::unreadable("too much slack for a sweep: the limit is 2^30"))?;
    let sweep = Sweep::new(board, leaper, *shape == Shape::Closed)?;
    let squares = squares(board).map(both_ways).collect::<Result<_>>()?;
    Ok((statement, sweep.cheapest(squares, allowance.cast_unsigned(), extend, watch)?))
}

fn squares(board: &Board) -> impl Iterator<Item = Cell> {
    (0..board.height() - 1).flat_map(|y| (0..board.width() - 1).map(move |x| Cell(x, y)))
}

fn square_name(Cell(x, y): Cell) -> String {
    format!("square:{x},{y}")
}

/// The moves whose tiles reach into a square. Each starts at one of its corners, with its own code.
fn tiles_in(board: &Board, knight: &Leaper, square: Cell) -> impl Iterator<Item = (usize, Tile)> {
    let tile = move |code: usize| {
        let step = knight.step(code);
        (code, Tile::new(square + Cell((step.0 < 0).into(), (step.1 < 0).into()), step))
    };
    (0..8).map(tile).filter(|(_, tile)| tile.ends.iter().all(|&end| board.contains(end)))
}

/// A site for each square, and a count for each cell that must have two moves. Its cost is 2X.
fn structure(cover: &Cover, watch: &Watch) -> Result<Structure> {
    let Cover { board, leaper, shape, .. } = cover;
    let mut structure = Structure::default();
    let moves = Moves::add(cover, &mut structure, watch)?;

    let mut tables = HashMap::new();
    for square in squares(board) {
        watch.spend(256)?;
        let (codes, tiles): (Vec<usize>, Vec<Tile>) = tiles_in(board, leaper, square).unzip();
        let atom = |(&code, tile): (&usize, &Tile)| moves.atoms[board.index(tile.ends[0])][code];
        let scope: Vec<_> = codes.iter().zip(&tiles).filter_map(atom).collect();
        let states: &Vec<State> = tables.entry(codes).or_insert_with(|| {
            let state = |truths| State { truths, cost: waste(square, &tiles, truths) };
            (0..1 << tiles.len()).map(state).collect()
        });
        structure.add_site(square_name(square), &scope, states)?;
    }
    let is_open = *shape == Shape::Open;
    for cell in board.cells().filter(|_| !is_open) {
        watch.spend(8)?;
        let atoms = moves.atoms[board.index(cell)].into_iter().flatten().collect();
        structure.add_count(site_name(cell), atoms, 2)?;
    }
    let used = board.cell_count() - usize::from(is_open);
    structure.least_cost += 4 * (used as i128 - squares(board).count() as i128);
    Ok(structure)
}

/// The waste of a square, if the tiles with these bits are used.
fn waste(square: Cell, tiles: &[Tile], truths: u64) -> i32 {
    let used: Vec<&Tile> =
        tiles.iter().enumerate().filter(|(at, _)| truths >> at & 1 == 1).map(|it| it.1).collect();
    let mut waste = 0;
    for (x, y) in [(2, 1), (3, 2), (2, 3), (1, 2)] {
        let quarter = Cell(4 * square.0 + x, 4 * square.1 + y);
        let layers = used.iter().filter(|tile| tile.quarters.contains(&quarter)).count() as i32;
        waste += (layers - 1) * (layers - 2) / 2;
    }
    for (place, tile) in used.iter().enumerate() {
        for shared in used[..place].iter().map(|other| tile.shared(other)) {
            waste += i32::from(matches!(shared[..], [only] if square_of(only) == square));
        }
    }
    waste
}
