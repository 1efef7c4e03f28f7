//! A game in PGN. The tour is the moves of the knight, from its square in the `FEN` tag. The other
//! side's moves, variations and comments are no part of it.

use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::notation::text::{Gap, Role, Scan, Table, Token};

/// The name and the value of a line such as `[Event "Tour"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.chars().all(char::is_alphabetic).then_some((name, value))
}

/// The squares of the knights of a position.
fn knights(fen: &str) -> Vec<Cell> {
    let ranks = fen.split(' ').next().unwrap_or_default().rsplit('/');
    let mut knights = Vec::new();
    for (rank, y) in ranks.zip(0..) {
        let (mut x, mut empty) = (0_i32, 0);
        for mark in rank.chars().take(1000) {
            if let Some(digit) = mark.to_digit(10) {
                empty = (10 * empty + digit as i32).min(1000);
            } else {
                x += std::mem::take(&mut empty) + 1;
                knights.extend(mark.eq_ignore_ascii_case(&'n').then_some(Cell::new(x - 1, y)));
            }
        }
    }
    knights
}

/// The squares of a knight's move such as `12.Nxb3+` or `Na1-b3`: where it lands comes first.
fn squares(word: &str) -> impl Iterator<Item = Cell> {
    let name = word.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
    let name = name.strip_prefix(['N', 'S', '♘', '♞']).unwrap_or_default().as_bytes();
    name.windows(2).rev().filter_map(|pair| Cell::from_algebraic(str::from_utf8(pair).ok()?))
}

pub fn read(scan: &mut Scan, text: &str, line: u32, budget: &Budget) -> Option<usize> {
    text.strip_prefix('[')
        .filter(|rest| rest.starts_with(char::is_uppercase))
        .and(tag(text.lines().next()?))?;
    let (mut length, mut table, mut starts) = (0, Table::default(), Vec::new());
    let (mut in_comment, mut variations, mut is_over) = (false, 0, false);
    table.part(Gap::Text);
    for (text, line) in text.split_inclusive('\n').zip(line..).take_while(|_| !budget.is_spent()) {
        let (has_moves, is_movetext) = (
            !table.values.is_empty(),
            in_comment
                || text.trim().is_empty()
                || text.contains(['{', ';'])
                || text.split_whitespace().any(|word| squares(word).next().is_some()),
        );
        match tag(text) {
            Some(_) if has_moves => break,
            Some(("FEN", fen)) => starts = knights(fen),
            Some((_, value)) => scan.set_aside(line, value, Role::Alone),
            None if is_over || !is_movetext => break,
            None => {
                for piece in text.split_inclusive(['{', '}', '(', ')']) {
                    let (moves, remark) = if in_comment {
                        ("", piece)
                    } else {
                        piece.split_once(';').unwrap_or((piece, ""))
                    };
                    if remark.contains(char::is_alphanumeric) {
                        scan.set_aside(line, remark.trim_end_matches('}'), Role::Beside);
                    }
                    for word in moves.split_whitespace().filter(|_| variations == 0) {
                        is_over |= ["*", "1-0", "0-1", "1/2-1/2"].contains(&word);
                        let mut squares = squares(word);
                        let Some(to) = squares.next() else { continue };
                        let leads =
                            |from: &Cell| from.x.abs_diff(to.x) * from.y.abs_diff(to.y) == 2;
                        let start = squares.next().or_else(|| {
                            starts.iter().copied().find(leads).or(starts.first().copied())
                        });
                        let start = start.filter(|_| table.values.is_empty());
                        start
                            .into_iter()
                            .chain([to])
                            .for_each(|cell| table.push_token(Token::Square(cell), line));
                    }
                    match piece.chars().next_back() {
                        Some(brace @ ('{' | '}')) => in_comment = brace == '{',
                        Some('(') if !in_comment => variations += 1,
                        Some(')') if !in_comment => variations -= 1,
                        _ => {}
                    }
                }
            }
        }
        length += text.len();
    }
    table.end_row();
    scan.tables.push(table);
    Some(length)
}
