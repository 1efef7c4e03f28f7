//! Reads a claimed walk: an OEIS b-file, a table of the same two columns, or a list of labels.

use anyhow::{Context, Result, bail, ensure};

/// The terms of a file. Whether they are right is for the checker to say.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    pub terms: Vec<u64>,
    /// The line of each term.
    pub lines: Vec<u32>,
    /// The index that the file gives its first term, if it has indices.
    pub first_index: Option<u64>,
    /// Where and why the terms stop early: the next index is out of order.
    pub misnumbered: Option<(u32, String)>,
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |mark: char| mark.is_whitespace() || ",;|\"'[]{}\u{feff}".contains(mark);
    let before_comment = line.split('#').next().unwrap_or(line);
    // A list is often closed by a full stop or by dots.
    let words = before_comment.split(is_separator).map(|word| word.trim_end_matches(['.', '…']));
    words.filter(|word| !word.is_empty())
}

fn number(word: &str, line: u32) -> Result<u64> {
    // A spreadsheet may write 10 as 10.0.
    let whole = word.split_once('.').filter(|(_, rest)| matches!(*rest, "0" | "00"));
    whole.map_or(word, |(digits, _)| digits).parse().ok().with_context(|| {
        let shown: String = word.chars().take(30).collect();
        format!("line {line}: {shown:?} is not a label, which is a whole number below 2^64")
    })
}

impl Claim {
    pub fn parse(text: &str) -> Result<Self> {
        let is_title = |line: &str| {
            let (all, numbers) = words(line).fold((0, 0), |(all, numbers), word| {
                (all + 1, numbers + usize::from(word.starts_with(|c: char| c.is_ascii_digit())))
            });
            2 * numbers <= all || (all < 12 && words(line).any(|w| w.contains(char::is_alphabetic)))
        };
        let rows = (1..).zip(text.lines()).filter(|(_, line)| words(line).next().is_some());
        let rows = rows.skip_while(|(_, line)| is_title(line));

        let index_of = |(line_number, line): (u32, &str)| {
            let first = words(line).next().filter(|_| words(line).count() == 2)?;
            number(first, line_number).ok()
        };
        let first_index = match rows.clone().take(2).map(index_of).collect::<Vec<_>>()[..] {
            [] => bail!("it has no terms: give a b-file, or labels such as 1, 10, 3, 6"),
            [Some(first), Some(second)] if first.checked_add(1) == Some(second) => Some(first),
            // One line of two numbers: a list would have a comma.
            [Some(first @ (0 | 1))] if !rows.clone().any(|row| row.1.contains(',')) => Some(first),
            _ => None,
        };
        if let Some(first) = first_index {
            ensure!(first <= 1, "its first index is {first}, but a walk is checked from its start");
        }

        let mut claim = Self { first_index, ..Self::default() };
        for (line_number, line) in rows {
            let mut words = words(line);
            if let Some(first) = first_index {
                ensure!(
                    words.clone().count() == 2,
                    "line {line_number}: a line of a b-file holds an index and a term"
                );
                let index = number(words.next().unwrap_or_default(), line_number)?;
                let due = first + claim.terms.len() as u64;
                if index != due {
                    let fault = format!("the index {index} should be {due}");
                    claim.misnumbered = Some((line_number, fault));
                    break;
                }
            }
            for word in words {
                claim.terms.push(number(word, line_number)?);
                claim.lines.push(line_number);
            }
        }
        Ok(claim)
    }
}
