//! The one place that decides what a table holds.
//!
//! Every notation offers its readings, and the one with the most legal moves less faults wins. If
//! that does not use each square exactly once, the table is cut in each way that `cuts` proposes,
//! and the pieces are read in turn; the cut stands if together they score more than the whole. A
//! winner counts as an attempt at a tour only if most of its steps are legal.

use anyhow::{Result, ensure};

use super::cuts::{CUTS, Cut};
use super::fit::Fit;
use super::forms::{Input, PARSERS, layers, steps};
use super::reading::Clues;
use super::text::{Gap, HOLE, Lines, Table};
use super::{Form, MAX_TOURS, Reading};
use crate::board::Leaper;
use crate::checker::audit::{Moves, UNNUMBERED};

/// With this many more pieces than tours, a cut has only shredded the table.
const MAX_MISSES: usize = 10_000;
pub const EMPTY_BOARD: &str = "it looks like an empty board";
/// The fewest steps that chance does not make legal.
const PLAIN_STEPS: usize = 7;

/// How plainly a reading is an attempt at a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    None,
    /// Short, or of a piece that is not assumed. It is judged only if the file has nothing better.
    Faint,
    Plain,
}

/// A piece of a table, and its best reading or the reason that it has none.
pub struct Block {
    pub reading: Result<Reading, String>,
    pub grade: Grade,
    pub fit: Fit,
    pub lines: Lines,
    pub values: usize,
    pub is_worded: bool,
    /// Whether it is one row that counts up, as the labels of columns do, or a size such as `8 x 8`.
    pub is_caption: bool,
    /// Whether nothing parts it from the row above.
    pub touches: bool,
}

impl Block {
    pub fn unread(lines: Lines, cause: String) -> Self {
        let (grade, fit) = (Grade::None, Fit::default());
        Self {
            reading: Err(cause),
            grade,
            fit,
            lines,
            values: usize::MAX,
            is_worded: false,
            is_caption: false,
            touches: false,
        }
    }

    /// A reading whose notation the file declares, so that it is a tour or a broken one.
    pub fn declared(reading: Reading) -> Self {
        let unread = Self::unread(Lines::single(reading.span[0]), String::new());
        Self { reading: Ok(reading), grade: Grade::Plain, ..unread }
    }

    /// Whether it uses no square twice and no row not at all, so that there is nothing to cut off.
    fn is_complete(&self) -> bool {
        let Fit { repeats, absent, empty, .. } = self.fit;
        self.reading
            .as_ref()
            .is_ok_and(|it| repeats + absent == 0 && empty < it.board.width() as usize)
    }

    pub const fn is_faultless(&self) -> bool {
        self.reading.is_ok()
            && self.fit.legal > 0
            && self.fit.illegal + self.fit.repeats + self.fit.absent == 0
    }

    /// Legal moves less faults. Each tour costs a little, so that a cut must explain something.
    const fn score(&self) -> i64 {
        let Fit { legal, illegal, repeats, .. } = self.fit;
        legal as i64 - (illegal + repeats) as i64 + if self.is_faultless() { 0 } else { -3 }
    }

    fn rank(&self) -> (bool, Grade, i64, i64) {
        (self.reading.is_ok(), self.grade, self.score(), -(self.fit.empty as i64))
    }
}

fn grade(reading: &Reading, fit: Fit, is_worded: bool, clues: &Clues) -> Grade {
    let (steps, cells) = (fit.legal + fit.illegal, reading.board.cell_count());
    let (is_grid, is_named) =
        (reading.form == Form::Grid, clues.hints.leaper.or(clues.leaper) == Some(reading.leaper));
    // Numbers that wrap round at 100 repeat, and the checker has a word for that.
    let may_wrap = match &reading.moves {
        Moves::Numbers { numbers, .. } if fit.repeats > 0 => {
            let highest =
                numbers.iter().filter(|&&number| number != UNNUMBERED).max().map_or(0, |it| it + 1);
            highest >= 100 && highest - 10_u32.pow(highest.ilog10()) <= 1
        }
        _ => false,
    };
    let is_one_walk =
        (3 * fit.repeats <= steps || may_wrap) && (!is_grid || 4 * fit.absent <= steps + 4);
    // The points of a drawing are the sparse moves of some long leaper.
    let is_of_piece = reading.leaper == Leaper::KNIGHT || is_named || 3 * steps >= cells;
    if 2 * fit.legal > steps && is_one_walk && is_of_piece {
        let is_long = steps >= 3 * PLAIN_STEPS
            || (steps >= PLAIN_STEPS
                && 4 * fit.legal >= 3 * steps
                && (2 * steps >= cells || is_grid));
        // Among so many widths and numberings, chance makes one fit fairly well.
        let is_guessed =
            matches!(reading.form, Form::CellNumbers | Form::Successors | Form::Directions);
        let is_long = is_long
            && !(is_guessed && (6 * (fit.illegal + fit.repeats) > steps || 2 * steps < cells));
        let is_whole = is_named && fit.illegal + fit.repeats + fit.absent == 0 && !is_worded;
        if is_long || is_whole {
            Grade::Plain
        } else if is_worded && fit.illegal > 0 {
            Grade::None
        } else {
            Grade::Faint
        }
    } else if clues.insists()
        || (reading.unassumed.is_some() && fit.repeats + fit.absent == 0 && !is_worded)
    {
        Grade::Faint
    } else {
        Grade::None
    }
}

/// The best reading of a table as one block.
fn whole(table: &Table, clues: &Clues) -> Result<Block> {
    let block = |reading: Result<Reading, String>| {
        let fit = reading.as_ref().map(Fit::of).unwrap_or_default();
        let grade =
            reading.as_ref().map_or(Grade::None, |it| grade(it, fit, table.is_worded, clues));
        let (values, is_worded, touches) =
            (table.values.len(), table.is_worded, table.gap(0) == Gap::None);
        let counts = || table.numbers().zip(table.numbers().skip(1)).all(|(a, b)| a + 1 == b);
        let is_caption =
            table.height() == 1 && (matches!(table.values[..], [_, HOLE, _]) || counts());
        Block {
            reading,
            grade,
            fit,
            lines: Lines::default(),
            values,
            is_worded,
            is_caption,
            touches,
        }
    };
    let mut best = block(Err(String::new()));
    let mut cause = None;
    let form = table.heading.form.or(clues.hints.from);
    // Rows are read as they lie. A list is read in the order of its steps, if it numbers them.
    let ordered = std::cell::LazyCell::new(|| steps::ordered(table));
    let miscounted = steps::miscounted(table);
    for parser in PARSERS.iter().filter(|it| form.is_none_or(|form| it.forms.contains(&form))) {
        let is_of_kind = (parser.input == Input::Squares) == table.has_squares;
        if !is_of_kind || (parser.input == Input::Rows && table.heading.is_list) {
            continue;
        }
        let ordered = if parser.input == Input::Rows { &[][..] } else { &ordered[..] };
        let warning = if parser.input == Input::Rows { None } else { miscounted.as_ref() };
        let as_written = (table.heading.spare_columns == 0).then_some((table, warning));
        // Sound step numbers give the order, even if the list is a better tour as it is written.
        let mut is_numbered = false;
        for (view, warning) in
            ordered.iter().map(|(view, warning)| (view, warning.as_ref())).chain(as_written)
        {
            clues.budget.check()?;
            if is_numbered && std::ptr::eq(view, table) {
                break;
            }
            let offers = (parser.offer)(view, clues)
                .map_err(|error| cause.get_or_insert(format!("{error:#}")));
            for mut reading in offers.unwrap_or_default() {
                reading.warnings.extend(warning.cloned());
                let offer = block(Ok(reading));
                is_numbered |=
                    parser.input != Input::List && warning.is_none() && offer.grade == Grade::Plain;
                if offer.rank() > best.rank() {
                    best = offer;
                } else if parser.input == Input::List
                    && offer.is_faultless()
                    && offer.is_complete()
                    && best.is_complete()
                {
                    weigh_rival(&mut best, offer, clues);
                }
            }
            if best.is_faultless() && parser.input != Input::List {
                return Ok(Block { lines: table.lines.clone(), ..best });
            }
        }
    }
    if best.grade == Grade::None {
        let is_empty = !table.has_squares && table.numbers().all(|number| number <= 0);
        let cause = if is_empty {
            EMPTY_BOARD.into()
        } else {
            cause
                .filter(|_| !best.is_complete())
                .unwrap_or_else(|| why_no_attempt(&best, table, clues))
        };
        // A complete numbering stays a reading until the end, so that no piece of it passes for a tour.
        match (best.is_complete(), &mut best.reading) {
            (true, Ok(reading)) => reading.doubt = Some(cause),
            _ => best = block(Err(cause)),
        }
    }
    Ok(Block { lines: table.lines.clone(), ..best })
}

/// Two tours of boards of different widths leave a doubt, unless the file states the width.
fn weigh_rival(best: &mut Block, rival: Block, clues: &Clues) {
    let (Ok(one), Ok(other)) = (&mut best.reading, &rival.reading) else { return };
    let is_stated =
        |it: &Reading| clues.sides.is_some_and(|sides| sides[0] == it.board.width() as usize);
    let flags = |it: &Reading| {
        format!("--from {} --board {}x{}", it.form.name(), it.board.width(), it.board.height())
    };
    if is_stated(other) && !is_stated(one) {
        *best = rival;
    } else if one.board != other.board && !is_stated(one) {
        one.doubt = Some(format!("there are two readings; say {} or {}", flags(one), flags(other)));
    }
}

/// What a table looks like, and the flag that would have it judged.
fn why_no_attempt(best: &Block, table: &Table, clues: &Clues) -> String {
    let (Fit { legal, illegal, .. }, count) = (best.fit, table.numbers().count());
    match (&best.reading, clues.hints.from) {
        (_, Some(form)) => format!("it is not written as --from {} requires", form.name()),
        (Ok(it), _)
            if 2 * legal > legal + illegal
                && it.leaper != Leaper::KNIGHT
                && 3 * legal < it.board.cell_count() =>
        {
            format!(
                "it looks like the points of a picture; if it is a walk, say --leaper {}",
                it.leaper
            )
        }
        (Ok(it), _) if 2 * best.fit.absent < legal + illegal || it.form != Form::Grid => format!(
            "it looks like {}, but {}; to have it judged so, say --from {}",
            it.understood,
            if 2 * legal > legal + illegal {
                "too much of it is repeated or missing".into()
            } else {
                format!("only {legal} of its {} steps are moves", legal + illegal)
            },
            it.form.name()
        ),
        _ => format!(
            "these {count} numbers are not the visit numbers of a grid, nor the cells or coordinates \
             of a walk; if they are, say which with --from, and give --board"
        ),
    }
}

/// The blocks of a table, in order. `clues_at` gives what is known at a line.
pub fn blocks<'a>(table: &Table, clues_at: &dyn Fn(u32) -> Clues<'a>) -> Result<Vec<Block>> {
    let mut blocks = settle(table, &CUTS, clues_at)?;
    for block in &mut blocks {
        if let Some(doubt) = block.reading.as_mut().ok().and_then(|reading| reading.doubt.take()) {
            (block.reading, block.grade) = (Err(doubt), Grade::None);
        }
    }
    Ok(blocks)
}

fn settle<'a>(
    table: &Table,
    cuts: &[Cut],
    clues_at: &dyn Fn(u32) -> Clues<'a>,
) -> Result<Vec<Block>> {
    let clues = clues_at(table.line(0));
    let mut best = vec![whole(table, &clues)?];
    if !best[0].is_faultless() && clues.hints.from.is_none() && layers::are_layers(table) {
        let cause = "it looks like the layers of a tour in three dimensions, which are not read; to \
                     have it judged as one flat board, say --from grid";
        return Ok(vec![Block::unread(table.lines.clone(), cause.into())]);
    }
    let worth = |blocks: &[Block]| {
        let attempts =
            blocks.iter().filter(|block| block.grade == Grade::Plain || block.is_faultless());
        attempts.fold((0, 0), |(score, empty), it| {
            (score + it.score().max(1), empty - it.fit.empty as i64)
        })
    };
    for (index, &cut) in cuts.iter().enumerate() {
        if best
            .iter()
            .all(|block| block.is_complete() || (best.len() > 1 && block.values < PLAIN_STEPS))
        {
            break;
        }
        if let (Cut::Repeats { .. }, [only]) = (cut, &best[..])
            && only.grade == Grade::Plain
            && only.fit.repeats < 3
        {
            // Only an empty board could still stand beside it.
            if only.fit.empty == 0 {
                break;
            }
            continue;
        }
        // Pieces that repeats have made would only be cut again at the same places.
        let later =
            &cuts[if matches!(cut, Cut::Repeats { .. }) { cuts.len() - 1 } else { index + 1 }..];
        // Any table of small numbers repeats every few rows, so that cut must pay off early.
        let misses = if matches!(cut, Cut::Repeats { .. }) { 64 } else { MAX_MISSES };
        let (mut pieces, mut tours) = (Vec::new(), 0);
        for piece in cut.pieces(table, &clues) {
            let found = settle(&piece, later, clues_at)?;
            tours += found.iter().filter(|block| block.grade > Grade::None).count();
            pieces.extend(found);
            ensure!(tours <= MAX_TOURS, "it is past the limit of {MAX_TOURS} tours in a file");
            if pieces.len() > misses + 4 * tours {
                pieces.clear();
                break;
            }
        }
        // What lacks more than a slip or two, beside rows that were left out, is a torn tour.
        let is_torn = |pair: &[Block]| {
            pair[1].touches
                && [[0, 1], [1, 0]].into_iter().any(|[one, other]| {
                    pair[one].grade == Grade::Plain
                        && pair[one].fit.absent > 2
                        && pair[other].grade < Grade::Plain
                })
        };
        let has_tour = pieces.iter().any(|it| it.grade == Grade::Plain)
            || pieces.iter().all(Block::is_faultless);
        // Repeats are found in any list, so only a sound tour bears them out.
        let is_borne_out =
            !matches!(cut, Cut::Repeats { .. }) || pieces.iter().any(Block::is_faultless);
        if has_tour
            && is_borne_out
            && !pieces.windows(2).any(is_torn)
            && worth(&pieces) > worth(&best)
        {
            best = pieces;
        }
    }
    Ok(best)
}
