//! The lines that have words as well as values: labelled lists, rows with a prefix or a remark,
//! steps that are spelled out, and facts.

use anyhow::Result;

use super::{Role, Scanner, mark_gap};
use crate::notation::text::runs::{self, Run};
use crate::notation::text::{Gap, Table, Token, facts};

/// Words that label one piece of a tour, as in `Step 5: b3`.
const STEP_WORDS: [&str; 6] = ["step", "move", "row", "rank", "visit", "position"];
/// The names of two lists that hold the coordinates of one tour between them.
const FIRST_LISTS: [&str; 6] = ["r", "row", "rows", "i", "x", "xs"];
const SECOND_LISTS: [&str; 8] = ["c", "col", "cols", "column", "columns", "j", "y", "ys"];

impl Scanner {
    fn worded_row(&mut self, key: (String, bool), tokens: impl Iterator<Item = Token>) {
        let table = self.worded.entry(key).or_default();
        table.is_worded = true;
        mark_gap(table, self.last_gap, self.line);
        tokens.for_each(|token| table.push_token(token, self.line));
        table.end_row();
    }

    /// Reads a line of facts, each into the table of its name.
    pub(super) fn facts(&mut self, text: &str) {
        let (budget, mut count) = (self.budget.clone(), 0);
        for fact in facts::items(text).flatten().take_while(|_| !budget.is_spent()) {
            let key = (format!("{}/{}", fact.name, fact.arguments.len()), fact.value.is_some());
            // A fact that is the first of its name may be a claim, such as `turns(45)`.
            let height = self.worded.get(&key).map_or(0, Table::height);
            if fact.arguments.len() <= 2 && height < 1000 && !text.trim().starts_with(fact.text) {
                self.scan.set_aside(self.line, fact.text, Role::Beside);
            }
            self.worded_row(key, fact.arguments.into_iter().chain(fact.value.map(Token::Number)));
            count += 1;
        }
        let first =
            facts::items(text).flatten().next().filter(|_| count > 1).map_or(text, |it| it.text);
        self.scan.set_aside(self.line, first, if count > 1 { Role::Beside } else { Role::Row });
        self.last_gap[Gap::Rule as usize] = self.line;
    }

    /// Reads a line with words that follows a row of this width, and says whether it had values.
    pub(super) fn worded_line(&mut self, text: &str, runs: &[Run], width: usize) -> Result<bool> {
        let (first, words) = (&runs[0], runs[1..].iter().map(|run| &text[run.label.clone()]));
        let wording: String = words
            .clone()
            .flat_map(str::chars)
            .filter(|mark| !mark.is_numeric())
            .chain(['.'])
            .collect();
        let items: usize = runs.iter().map(Run::items).sum();
        let follows_row =
            self.plain[self.current].lines.of(usize::MAX) + 1 == self.line && width > 0;
        let (is_continued, has_slip) =
            (follows_row && wording == self.wording, runs::has_slip(text, runs));
        let is_commented = first.starts_comment(text);
        let (mut prose_from, mut has_data) = (0, false);
        for (index, run) in runs.iter().enumerate() {
            let leads = !self.open.is_empty()
                || (run.items() > 0 && is_commented)
                || (follows_row && width > 1 && run.numbers == width);
            let is_data = run.is_list(text)
                || (index == 0 && leads)
                || (index + 1 == runs.len() && is_continued && run.items() > 0);
            if is_data && !has_slip && !run.is_empty() {
                self.beside(&text[prose_from..run.span.start]);
                let comment =
                    if run.starts_comment(text) { text[run.span.clone()].rfind('#') } else { None };
                let end = comment.map_or(run.span.end, |at| run.span.start + at);
                self.labelled(
                    text,
                    &Run { span: run.span.start..end, ..run.clone() },
                    is_continued,
                )?;
                (prose_from, has_data) = (end, true);
            } else {
                self.open
                    .truncate(self.open.len().saturating_sub(run.closes.saturating_sub(run.opens)));
            }
        }
        let is_labelled = is_commented
            || runs.iter().any(|run| run.is_announced || text[run.label.clone()].ends_with('('));
        let fills_row = follows_row && items > words.len() && items + words.len() == width;
        let looks_like_row = has_slip
            || (!is_labelled
                && (fills_row || (items >= 3 && items > words.len() && words.len() < 3)));
        if looks_like_row && !is_continued {
            self.snag(self.line, runs::describe_slips(words.clone()), !has_data);
        }
        if has_data {
            self.beside(&text[prose_from..]);
            self.wording = wording;
            return Ok(true);
        }
        Ok(self.short_line(text, runs, wording))
    }

    /// Keeps a line with no list in it as prose, and also as a row if it has values enough.
    fn short_line(&mut self, text: &str, runs: &[Run], wording: String) -> bool {
        let (first, items) = (&runs[0], runs.iter().map(Run::items).sum::<usize>());
        let words = runs[1..].iter().map(|run| &text[run.label.clone()]);
        let step_word = words
            .clone()
            .next()
            .map(str::to_lowercase)
            .filter(|word| STEP_WORDS.contains(&word.as_str()));
        let from = if step_word.is_some() && first.items() == 0 { runs[1].span.start } else { 0 };
        let tokens: Vec<Token> =
            self.lexer(&text[from..]).map(|(token, _)| token).take(64).collect();
        let is_row = tokens.len() < 64
            && tokens
                .iter()
                .map(|it| match it {
                    Token::Square(_) => 2,
                    Token::Number(_) => 1,
                    _ => 0,
                })
                .sum::<usize>()
                > usize::from(from == 0);
        // A bare `Step 5: b3` claims nothing, and a large tour has millions of them.
        let height =
            |word: &String| self.worded.get(&(word.clone(), false)).map_or(0, Table::height);
        if !is_row || runs.len() > 2 || step_word.as_ref().map_or(0, height) < 1000 {
            self.scan.set_aside(self.line, text, if is_row { Role::Row } else { Role::Alone });
        }
        if is_row && first.items() > 1 && items == first.items() {
            // Whatever the remarks say, rows of as many values before them belong together.
            let values = self.lexer(&text[first.span.clone()]).map(|(token, _)| token);
            self.worded_row((items.to_string(), false), values);
        } else if is_row {
            self.worded_row((step_word.unwrap_or(wording), false), tokens.into_iter());
        }
        is_row
    }

    fn beside(&mut self, text: &str) {
        if text.chars().any(char::is_alphanumeric) {
            self.scan.set_aside(self.line, text, Role::Beside);
        }
    }

    /// Reads a run of a line with words, and marks the gap that its label makes.
    fn labelled(&mut self, line: &str, run: &Run, is_continued: bool) -> Result<()> {
        let name = line[run.label.clone()].to_lowercase();
        let table = &mut self.plain[usize::from(run.squares > 0)];
        if !name.is_empty() && self.open.is_empty() {
            table.end_row();
            let first = FIRST_LISTS.iter().position(|&it| it == name);
            if !(std::mem::replace(&mut self.has_first_list, first.is_some())
                && SECOND_LISTS.contains(&name.as_str()))
            {
                table.part(if is_continued && run.opens == 0 { Gap::Space } else { Gap::Text });
            }
            table.heading.rows_first =
                first.filter(|_| run.opens > 0).map(|at| at < 4).or(table.heading.rows_first);
        }
        self.run(line, run)
    }
}
