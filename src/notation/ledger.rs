//! Accounts for every line of a text: it is a row of a tour, or a claim about one, or is skipped.
//! Whatever is skipped and looks as if it mattered gives a warning.

use std::mem::discriminant;

use anyhow::{Result, anyhow, ensure};
use rustc_hash::FxHashSet;

use super::choose::{self, Block, Grade};
use super::claims::{self, Said};
use super::reading::Clues;
use super::text::{Prose, Role, Scan, Snag, describe_slips, excerpt};
use super::{Form, MAX_TOURS, Reading, Stated};
use crate::board::Leaper;
use crate::checker::audit::Assertion;

/// A report lists no more warnings than this, and no more runs of skipped lines.
const MOST_LISTED: usize = 100;

/// Whether the start of a text has `row` before `col`, or `r` before `c` as keys.
pub fn names_rows_first(text: &str) -> bool {
    text.lines().take(100).map(claims::words).any(|words| {
        let place = |names: &[&str]| {
            words
                .windows(2)
                .position(|it| names.contains(&it[0].as_str()) && (it[0].len() > 1 || it[1] == ":"))
        };
        place(&["row", "r"]).is_some_and(|row| {
            words[row..].iter().any(|word| ["col", "column", "c"].contains(&word.as_str()))
                && place(&["col", "column", "c"]).is_none_or(|column| row < column)
        })
    }) || text
        .trim_start_matches(|mark: char| mark.is_whitespace() || "[{\"'".contains(mark))
        .starts_with("row")
}

/// Spares the lines of a long log from being taken apart twice.
fn may_give_clue(text: &str) -> bool {
    let text = text.to_lowercase();
    ["x", "×", "by", "leaper", "start", "begin", "first", "initial"]
        .iter()
        .any(|word| text.contains(word))
}

/// The last thing of a kind that is said up to a line, or else the first.
fn said_at<T: Copy>(said: &[(u32, T)], line: u32) -> Option<T> {
    said.get(said.partition_point(|it| it.0 <= line).saturating_sub(1)).map(|it| it.1)
}

/// The tours of a scanned text, with any blocks that its sections gave. There is at least one.
pub fn tours(mut scan: Scan, mut blocks: Vec<Block>, clues: &Clues) -> Result<Vec<Reading>> {
    scan.prose.sort_by_key(|prose| prose.line);
    let (mut sides, mut leapers, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for Prose { line, text, .. } in scan.prose.iter().filter(|it| may_give_clue(&it.text)) {
        clues.budget.check()?;
        for said in claims::in_line(text) {
            match said {
                Said::Claim(Assertion::Sides(both)) => {
                    sides.push((*line, both.map(|side| side as usize)));
                }
                Said::Claim(Assertion::Leaper(steps)) => {
                    leapers.extend(Leaper::try_from(steps).map(|it| (*line, it)));
                }
                Said::End { is_first: true, square, is_named: true } => {
                    starts.push((*line, square.into()));
                }
                _ => {}
            }
        }
    }
    let clues_at = |line| Clues {
        sides: said_at(&sides, line).or(clues.sides),
        leaper: said_at(&leapers, line),
        start: said_at(&starts, line),
        ..*clues
    };
    for table in std::mem::take(&mut scan.tables).into_iter().filter(|table| table.height() > 0) {
        blocks.extend(choose::blocks(&table, &clues_at)?);
    }
    blocks.sort_by_cached_key(|block| block.lines.span()[0]);
    let in_tours = blocks
        .iter()
        .filter(|block| block.is_worded && block.grade > Grade::None && block.fit.legal > 0);
    let rows: FxHashSet<u32> = in_tours.flat_map(|block| block.lines.numbers()).collect();
    scan.snags.retain(|snag| !rows.contains(&snag.line));
    for block in &mut blocks {
        blame(block, &scan.snags);
    }

    // A faint attempt is judged only if the text has nothing plainer, and nothing larger unread.
    let unread =
        blocks.iter().filter(|it| it.reading.is_err() && !it.is_worded).map(|it| it.values).max();
    let has_plain = blocks.iter().any(|block| block.grade == Grade::Plain);
    let is_tour = |it: &Block| {
        it.grade == Grade::Plain
            || (it.grade == Grade::Faint && !has_plain && Some(it.values) >= unread)
    };
    let (tours, others): (Vec<Block>, Vec<Block>) = blocks.into_iter().partition(is_tour);
    ensure!(!tours.is_empty(), why_no_tour(&others, &scan));
    ensure!(tours.len() <= MAX_TOURS, "it is past the limit of {MAX_TOURS} tours in a file");
    let is_row = |block: &&Block| {
        block.is_worded || block.reading.as_ref().is_ok_and(|it| it.board.width() <= 3)
    };
    let rows: FxHashSet<u32> =
        tours.iter().filter(is_row).flat_map(|block| block.lines.numbers()).collect();
    scan.prose.retain(|prose| prose.role != Role::Row || !rows.contains(&prose.line));
    let mut readings: Vec<Reading> =
        tours.into_iter().filter_map(|block| block.reading.ok()).collect();
    account(&scan, &others, &mut readings, clues)?;
    Ok(readings)
}

/// A block that lacks something is not judged if a row in it or beside it could not be read.
fn blame(block: &mut Block, snags: &[Snag]) {
    // Less one of its edges, a closed tour would pass for an open one.
    let lacks_edge = block
        .reading
        .as_ref()
        .is_ok_and(|it| it.form == Form::Edges && block.fit.legal < it.board.cell_count());
    if snags.is_empty()
        || block.values == usize::MAX
        || (block.is_faultless() && block.fit.empty == 0 && !lacks_edge)
    {
        return;
    }
    let [first, last] = block.lines.span();
    let near = snags[snags.partition_point(|snag| snag.line + 2 < first)..]
        .iter()
        .take_while(|snag| snag.line <= last + 2);
    let near: Vec<&Snag> = near
        .filter(|snag| snag.is_whole_row || (first..=last).contains(&snag.line))
        .take(3)
        .collect();
    let causes = near.iter().map(|snag| format!("line {}: {}", snag.line, snag.cause));
    let has_lost_row = near.iter().any(|snag| snag.is_whole_row);
    match &mut block.reading {
        _ if near.is_empty() => {}
        Ok(_) if has_lost_row && block.fit.absent + block.fit.illegal == 0 && !lacks_edge => {}
        Ok(reading) if !has_lost_row && reading.form != Form::Grid => {
            reading.warnings.extend(causes);
        }
        _ => {
            (block.reading, block.grade) =
                (Err(causes.collect::<Vec<_>>().join("; ")), Grade::None);
        }
    }
}

pub fn lines_in_words([first, last]: [u32; 2]) -> String {
    if first == last { format!("line {first}") } else { format!("lines {first} to {last}") }
}

fn why_no_tour(blocks: &[Block], scan: &Scan) -> anyhow::Error {
    let largest = blocks
        .iter()
        .rev()
        .filter(|it| it.reading.is_err())
        .max_by_key(|it| (!it.is_worded, it.values));
    let snag =
        scan.snags.first().filter(|_| largest.is_none_or(|it| it.is_worded || it.values < 4));
    let first = scan.prose.iter().filter(|prose| !prose.text.is_empty()).take(100);
    let long = first.clone().find_map(|it| {
        Some((
            it.line,
            it.text.split(|mark: char| !mark.is_ascii_digit()).find(|digits| digits.len() > 9)?,
        ))
    });
    match (snag, largest.and_then(|it| Some((it.lines.span(), it.reading.as_ref().err()?))), long) {
        (Some(snag), ..) => anyhow!("line {}: {}", snag.line, snag.cause),
        (_, Some((_, cause)), _) if cause.starts_with("line ") => anyhow!("{cause}"),
        (_, Some((lines, cause)), _) => anyhow!("{}: {cause}", lines_in_words(lines)),
        (.., Some((line, number))) => {
            anyhow!("line {line}: {}", describe_slips([number].into_iter()))
        }
        _ => {
            let seen = first
                .clone()
                .next()
                .map(|it| format!(" (line {} reads {})", it.line, excerpt(&it.text)))
                .unwrap_or_default();
            anyhow!("it has no grid of numbers and no list of squares{seen}")
        }
    }
}

/// For each tour, the last line that is about it. A line between two tours goes with the one whose
/// paragraph it is in, unless it starts as a line above the first tour does, or below the last.
fn territories(
    prose: &[&Prose],
    readings: &[Reading],
    paragraph: impl Fn(u32) -> usize,
) -> Vec<u32> {
    let until = |line: u32| prose.partition_point(|other| other.line <= line);
    let first_word = |line: &&Prose| {
        claims::words(&line.text).into_iter().find(|it| it.starts_with(char::is_alphabetic))
    };
    let headings: FxHashSet<_> =
        prose[..until(readings[0].span[0])].iter().map(first_word).collect();
    let footings: FxHashSet<_> =
        prose[until(readings[readings.len() - 1].span[1])..].iter().map(first_word).collect();
    let last_line = |pair: &[Reading]| {
        let (end, next) = (pair[0].span[1], pair[1].span[0]);
        let stays = |line: &&&Prose| {
            let word = first_word(line);
            let [above, below] = [end, next].map(|other| paragraph(other) == paragraph(line.line));
            match (headings.contains(&word), footings.contains(&word)) {
                (is_heading, is_footing) if is_heading != is_footing => is_footing,
                _ if above == below => headings.is_empty() && !footings.is_empty(),
                _ => above,
            }
        };
        let between = &prose[until(end)..until(next - 1).max(until(end))];
        between.iter().take_while(stays).last().map_or(end, |last| last.line)
    };
    let mut lasts: Vec<u32> = readings.windows(2).map(last_line).chain([u32::MAX]).collect();
    // Tours that share lines share their prose too.
    (1..lasts.len()).for_each(|at| lasts[at] = lasts[at].max(lasts[at - 1]));
    lasts
}

/// Gives each tour its title, its claims, its warnings and its skipped lines.
fn account(scan: &Scan, others: &[Block], readings: &mut [Reading], clues: &Clues) -> Result<()> {
    let paragraph = |line: u32| scan.empty_lines.partition_point(|&empty| empty < line);
    let prose: Vec<&Prose> =
        scan.prose.iter().filter(|it| it.text.contains(char::is_alphanumeric)).collect();
    let lasts = territories(&prose, readings, paragraph);
    let owner = |line: u32| lasts.partition_point(|&last| last < line);
    let mut skipped: Vec<Vec<u32>> = vec![Vec::new(); readings.len()];
    // The lines that head a block that was not read, and so say nothing of any tour.
    let mut headed: Vec<[u32; 2]> = Vec::new();
    for block in others.iter().filter(|block| {
        !block.is_worded || (block.fit.legal > 3 && block.fit.legal > block.fit.illegal)
    }) {
        let [first, last] = block.lines.span();
        let at = owner(first);
        skipped[at].extend(block.lines.numbers());
        let reading = &readings[at];
        let is_above = last < reading.span[0];
        let cause = block.reading.as_ref().map_or_else(
            String::as_str,
            |_| "it is too short, or too far from a tour, to be judged beside one",
        );
        let is_large = block.values >= 12 && !block.is_caption && cause != choose::EMPTY_BOARD;
        if is_large && !(is_above && paragraph(last) == paragraph(reading.span[0])) {
            let top = scan.empty_lines[..paragraph(first)].last().map_or(0, |empty| empty + 1);
            let follows_tour = !is_above && top <= reading.span[1];
            let has_heading = prose.first().is_some_and(|it| it.line < readings[0].span[0]);
            headed.extend((!follows_tour || has_heading).then_some([
                if follows_tour { reading.span[1] + 1 } else { top },
                if paragraph(last) == paragraph(first) { last } else { first },
            ]));
        }
        // A size or a count is no row, but one more square after a list is.
        if (block.values > 2 && !block.is_caption)
            || (block.touches && !is_above && reading.form != Form::Grid)
            || reading.form == Form::Algebraic && !is_above
        {
            let warning = format!("{}: not read as a tour: {cause}", lines_in_words([first, last]));
            readings[at].warnings.push(warning);
            readings[at].has_unread_block |= is_large;
        }
    }
    for snag in scan.snags.iter().filter(|snag| snag.is_whole_row) {
        let text = prose
            .get(prose.partition_point(|it| it.line < snag.line))
            .filter(|it| it.line == snag.line);
        if text.is_none_or(|it| !claims::has_claim(&it.text)) {
            readings[owner(snag.line)]
                .warnings
                .push(format!("line {} looks like part of a tour, but {}", snag.line, snag.cause));
        }
    }
    scan.prose.iter().for_each(|prose| {
        let [first, last] = readings[owner(prose.line)].span;
        skipped[owner(prose.line)].extend(
            (prose.role != Role::Beside || !(first..=last).contains(&prose.line))
                .then_some(prose.line),
        );
    });
    let mut rest = &prose[..];
    for (at, mut skipped) in skipped.into_iter().enumerate() {
        clues.budget.check()?;
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|it| it.line <= lasts[at]));
        let held = readings[at].span;
        let is_shared = held[0] < held[1]
            && [at.wrapping_sub(1), at + 1]
                .iter()
                .any(|&other| readings.get(other).is_some_and(|it| it.span == held));
        let is_headed = |line: u32| {
            headed.get(headed.partition_point(|it| it[1] < line)).is_some_and(|it| it[0] <= line)
        };
        let (foreign, own): (Vec<&Prose>, Vec<&Prose>) =
            own.iter().partition(|it| is_shared || is_headed(it.line));
        let reading = &mut readings[at];
        reading.warnings.extend(
            foreign
                .iter()
                .filter(|it| claims::has_claim(&it.text))
                .map(|it| unchecked(it, "it may be about another block")),
        );
        let title = own.iter().take_while(|it| it.line < held[0]).find_map(|it| {
            claims::title(
                it.text
                    .strip_prefix("NAME")
                    .map_or(&it.text, |name| name.trim_start_matches([' ', ':'])),
            )
        });
        reading.title = reading.title.take().or(title);
        take_claims(&own, held[0], reading);
        let claimed: FxHashSet<u32> =
            reading.assertions.iter().filter_map(|stated| stated.line).collect();
        skipped.retain(|line| !claimed.contains(line));
        skipped.sort_unstable();
        reading.skipped = skipped
            .chunk_by(|a, b| *b <= a + 1)
            .map(|run| [run[0], run[run.len() - 1]])
            .take(MOST_LISTED)
            .collect();
        let more = reading.warnings.len().saturating_sub(MOST_LISTED);
        reading.warnings.truncate(MOST_LISTED);
        reading.warnings.extend((more > 0).then(|| format!("and {more} more")));
    }
    Ok(())
}

fn unchecked(prose: &Prose, why: &str) -> String {
    format!(
        "line {}: {} looks like a claim, and was not checked: {why}",
        prose.line,
        excerpt(&prose.text)
    )
}

/// Adds the claims of these lines. A log counts down as it improves, so of those above the line
/// `first` only the last of each kind stands.
pub fn take_claims(lines: &[&Prose], first: u32, reading: &mut Reading) {
    let mut taken: Vec<(Assertion, &Prose)> = Vec::new();
    for &prose in lines {
        for said in claims::in_line(&prose.text) {
            let claim = match said {
                Said::Claim(claim) => claim,
                Said::End { is_first, square, is_named } => {
                    claims::of_end(reading, is_first, square, is_named)
                }
                Said::Size(size) => {
                    let board = &reading.board;
                    let sides = [board.width(), board.height()].map(i64::from);
                    if !sides.contains(&size) && size != board.cell_count() as i64 {
                        let why = format!("{size} is no size of the {board} board");
                        reading.warnings.push(unchecked(prose, &why));
                    }
                    continue;
                }
                Said::Unclear => {
                    reading
                        .warnings
                        .push(unchecked(prose, "it is a bound, a goal or no plain count"));
                    continue;
                }
            };
            let replaces = |(old, line): &(Assertion, &Prose)| {
                discriminant(old) == discriminant(&claim) && line.line < prose.line
            };
            if let Some((old, line)) = (prose.line <= first)
                .then(|| taken.iter().position(replaces))
                .flatten()
                .map(|at| taken.remove(at))
            {
                reading.warnings.extend(
                    (old != claim)
                        .then(|| unchecked(line, &format!("line {} replaces it", prose.line))),
                );
            }
            taken.push((claim, prose));
        }
    }
    reading.assertions.extend(
        taken.iter().map(|&(assertion, prose)| Stated { assertion, line: Some(prose.line) }),
    );
    let boast = lines.iter().find(|it| {
        it.text.to_lowercase().contains("optimal") && !it.text.starts_with("status: \"")
    });
    reading.notes.extend(
        boast.map(|it| format!("line {} says optimal, which an audit does not check", it.line)),
    );
}
