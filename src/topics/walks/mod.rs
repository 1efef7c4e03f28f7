//! Pieces that walk on a numbered board: the trapped knight, and the piece of the game So-Soo-Yoo,
//! of which one can ask where it can reach and how many rings it can collect.

use std::fmt::Display;

pub mod reach;
pub mod rings;
pub mod trapped;

/// The first `most` numbers of a list.
fn abridged(numbers: &[impl Display], most: usize) -> String {
    let mut words: Vec<String> = numbers.iter().take(most).map(ToString::to_string).collect();
    words.extend((numbers.len() > most).then(|| "... (--json lists all)".into()));
    words.join(" ")
}
