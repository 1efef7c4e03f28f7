//! Cuts a line at its words into runs, and counts what each run holds.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::lexer::{Spanned, Token};

pub const MAX_DEPTH: usize = 64;
const MAX_WORDS: usize = 10_000;

/// A stretch of a line with no word in it.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub span: Range<usize>,
    /// The word before it.
    pub label: Range<usize>,
    pub numbers: usize,
    pub squares: usize,
    pub holes: usize,
    pub opens: usize,
    pub closes: usize,
    /// Whether a colon or an equals sign leads to it.
    pub is_announced: bool,
}

impl Run {
    pub const fn items(&self) -> usize {
        self.numbers + self.squares
    }

    pub const fn is_empty(&self) -> bool {
        self.items() + self.holes + self.opens + self.closes == 0
    }

    /// Whether it is too long for a phrase, or opens a list that later lines go on with.
    pub fn is_list(&self, line: &str) -> bool {
        (self.numbers >= 3 && self.numbers + self.holes >= 5)
            || self.squares >= 4
            || (self.opens > self.closes
                && self.span.end == line.len()
                && line[self.span.clone()].contains(['[', '{']))
    }

    /// Whether the rest of the line is a comment.
    pub fn starts_comment(&self, line: &str) -> bool {
        let text = line[self.span.clone()].trim_end();
        ["#", "%", "//", "/*", "(*"].iter().any(|mark| text.ends_with(mark))
    }
}

/// The runs of a line: one more than it has words.
pub fn cut(text: &str, lexer: impl Iterator<Item = Spanned>) -> Result<Vec<Run>> {
    let (mut runs, mut run) = (Vec::new(), Run::default());
    for (token, span) in lexer {
        match token {
            Token::Number(_) => run.numbers += 1,
            Token::Square(_) => run.squares += 1,
            Token::Hole => run.holes += 1,
            Token::Open => {
                run.opens += 1;
                let depth = run.opens.saturating_sub(run.closes);
                ensure!(depth <= MAX_DEPTH, "brackets nest past the limit of {MAX_DEPTH}");
            }
            Token::Close => run.closes += 1,
            // What stands between a word and a colon, as in `Tour 1:`, is part of the label.
            Token::Colon
                if !runs.is_empty()
                    && !run.is_announced
                    && run.numbers <= 2
                    && run.squares == 0 =>
            {
                run = Run {
                    span: span.end..0,
                    label: run.label,
                    is_announced: true,
                    ..Run::default()
                };
            }
            Token::Colon | Token::Delimiter(_) => {}
            Token::Word => {
                ensure!(runs.len() < MAX_WORDS, "it has over {MAX_WORDS} words, and is no tour");
                run.span.end = span.start;
                runs.push(std::mem::replace(
                    &mut run,
                    Run { span: span.end..0, label: span, ..Run::default() },
                ));
            }
        }
    }
    run.span.end = text.len();
    runs.push(run);
    Ok(runs)
}

/// Whether a word stands amid a row's values, so that the row cannot be trusted.
pub fn has_slip(text: &str, runs: &[Run]) -> bool {
    let last_colon = runs.iter().rposition(|run| run.is_announced).unwrap_or(0);
    let mut uncommented =
        runs[last_colon..].windows(2).take_while(|pair| !pair[0].starts_comment(text));
    runs.iter().map(Run::items).sum::<usize>() + 3 >= 3 * runs.len()
        && uncommented.any(|pair| {
            let (before, after) = (&pair[0], &pair[1]);
            let word = &text[after.label.clone()];
            let is_name = word.len() > 2 && word.chars().all(char::is_alphabetic);
            let ends_list = before.closes > 0 && before.closes >= before.opens;
            before.items().min(after.items()) > usize::from(is_name) && !ends_list
        })
}

/// The start of a text, safe to quote.
pub fn excerpt(text: &str) -> String {
    let start: String = text.trim().chars().take(40).collect();
    let is_cut = start.len() < text.trim().len();
    format!("{start:?}{}", if is_cut { "..." } else { "" })
}

/// Why these words, which stand where values should, could not be read.
pub fn describe_slips<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let words: Vec<&str> = words.take(4).collect();
    let quoted = words.iter().map(|word| excerpt(word)).collect::<Vec<_>>().join(" and ");
    match words[..] {
        [""] => "a field is empty".into(),
        [word] if word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("the number {quoted} is too large for a board of up to 10^8 cells")
        }
        [_] => format!("{quoted} is neither a whole number nor a square"),
        _ => format!("{quoted} are neither whole numbers nor squares"),
    }
}
