//! Which stretches of a line are part of a tour, and which are prose.

use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::lexer::{Spanned, Token};

pub const MAX_DEPTH: usize = 64;
const MAX_WORDS: usize = 10_000;
/// Words that label one piece of a tour, as in `Step 5: b3`.
const STEP_WORDS: [&str; 9] =
    ["step", "move", "row", "rank", "cycle", "circuit", "loop", "visit", "position"];

/// A stretch of a line with no word in it.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub span: Range<usize>,
    /// The last word before it.
    pub label: Range<usize>,
    pub numbers: usize,
    pub squares: usize,
    pub holes: usize,
    pub opens: usize,
    pub closes: usize,
    /// Whether a colon or an equals sign leads to it.
    announced: bool,
    pub is_data: bool,
}

impl Run {
    const fn items(&self) -> usize {
        self.numbers + self.squares
    }

    const fn is_empty(&self) -> bool {
        self.items() + self.holes + self.opens + self.closes == 0
    }
}

pub struct Line {
    pub runs: Vec<Run>,
    pub words: usize,
    /// Whether its words only number a piece of a tour.
    pub is_step: bool,
}

/// The start of a text, safe to quote.
pub fn excerpt(text: &str) -> String {
    let start: String = text.trim().chars().take(40).collect();
    let is_cut = start.len() < text.trim().len();
    format!("{start:?}{}", if is_cut { "..." } else { "" })
}

fn cut_at_words(text: &str, lexer: impl Iterator<Item = Spanned>) -> Result<Line> {
    let mut line = Line { runs: Vec::new(), words: 0, is_step: false };
    let mut run = Run::default();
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
            Token::Colon if line.words > 0 && run.numbers <= 2 && run.squares == 0 => {
                run =
                    Run { span: span.end..0, label: run.label, announced: true, ..Run::default() };
            }
            Token::Colon | Token::Delimiter(_) => {}
            Token::Word => {
                let is_step = |word: &&str| text[span.clone()].eq_ignore_ascii_case(word);
                line.is_step |= line.words == 0 && STEP_WORDS.iter().any(is_step);
                line.words += 1;
                ensure!(line.words <= MAX_WORDS, "it has over {MAX_WORDS} words, and is no tour");
                run.span.end = span.start;
                let next = Run { span: span.end..0, label: span, ..Run::default() };
                line.runs.push(std::mem::replace(&mut run, next));
            }
        }
    }
    run.span.end = text.len();
    line.runs.push(run);
    Ok(line)
}

/// A word amid a row's values is a slip, and the row must not pass for a line of a log.
fn refuse_slips(text: &str, line: &Line) -> Result<()> {
    let items: usize = line.runs.iter().map(Run::items).sum();
    if items < 3 * line.words {
        return Ok(());
    }
    let last_colon = line.runs.iter().rposition(|run| run.announced).unwrap_or(0);
    for pair in line.runs[last_colon..].windows(2) {
        let (before, after) = (&pair[0], &pair[1]);
        let word = &text[after.label.clone()];
        let is_name = word.len() > 2 && word.chars().all(char::is_alphabetic);
        let is_comment = text[before.span.clone()].contains(['#', '%']);
        let ends_list = before.closes > 0 && before.closes >= before.opens;
        let is_amid = before.items().min(after.items()) > usize::from(is_name);
        if is_amid && !is_comment && !ends_list {
            bail!(describe_slip(word));
        }
    }
    Ok(())
}

pub fn describe_slip(word: &str) -> String {
    if word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
        format!("the number {} is too large for a board of up to 10^8 cells", excerpt(word))
    } else {
        format!("{} is neither a whole number nor a square", excerpt(word))
    }
}

/// Cuts a line at its words and marks the runs that hold data. A line that starts with `width` numbers
/// is a row, whatever follows them.
pub fn classify(
    text: &str,
    lexer: impl Iterator<Item = Spanned>,
    in_list: bool,
    width: usize,
) -> Result<Line> {
    let mut line = cut_at_words(text, lexer)?;
    refuse_slips(text, &line)?;
    let last = line.runs.len() - 1;
    for (index, run) in line.runs.iter_mut().enumerate() {
        let opens_list = run.opens > run.closes && text[run.span.clone()].contains(['[', '{']);
        let is_step = line.is_step
            && (run.squares > 0 || run.numbers > 1 || (run.announced && line.words == 1));
        run.is_data = !run.is_empty()
            && (line.words == 0
                || run.numbers >= 5
                || run.squares >= 4
                || (index == 0 && in_list)
                || (index == last && (opens_list || is_step))
                || (index == 0 && width >= 2 && run.numbers == width));
    }
    Ok(line)
}
