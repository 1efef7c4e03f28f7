//! What a line of prose says about a tour, as `Closed tour of 8x8, 45 turns` does. Whatever looks
//! like a claim and is not taken as one is handed back too, so that it can be reported.

use super::Reading;
use super::reading::Axes;
use crate::board::{Cell, Leaper};
use crate::checker::audit::{Assertion, Moves, Square};

const MAX_TITLE: usize = 200;
/// Just before a count, these make it inexact: `at least 40 turns`.
const COMPARISONS: &str = "least most than under over below above about around nearly < > ≤ ≥ ~ ≈";
/// Earlier in its clause, these make a count a limit or a goal, and no statement about this tour.
const GOALS: &str =
    "bound bounds max maximum limit target goal known previous far trying searching looking not";
/// A count that is spelt out ends in one of these.
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty \
    seventy eighty ninety hundred thousand";
const DENIALS: &str = "no not non false t or ? nor never almost";
const STARTS: &str = "start starts starting started begin begins beginning";
const ENDS: &str = "end ends ending ended finish finishes finishing finished";
const SIZES: &str = "n size width height rows cols columns";
const PLACES: &str = "square position cell point pos field corner";
const FILLERS: &str = "at on from in is the with row col column x y : = ( [ {";

#[derive(Clone, Copy, Debug)]
pub enum Said {
    Claim(Assertion),
    /// The start or the end, by its name or as a pair of numbers.
    End {
        is_first: bool,
        square: Square,
        is_named: bool,
    },
    /// A number called `n` or `size`, which may be a side, an area or something else.
    Size(i64),
    /// It looks like a claim, and is none that can be checked.
    Unclear,
}

/// Whether a word is one of a list that has spaces between its words.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Lower-case words, numbers and marks, without spaces or quotes.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    let marks: Vec<char> = text.chars().take(1000).flat_map(char::to_lowercase).collect();
    for (at, &mark) in marks.iter().enumerate() {
        let digits_after = || marks[at + 1..].iter().take_while(|m| m.is_ascii_digit()).count();
        if mark == ',' && before.is_ascii_digit() && digits_after() == 3 {
            continue;
        }
        let mark = if mark == '×' { 'x' } else { mark };
        // The 3 of c3, but not that of 3x3.
        let starts_square = before.is_ascii_alphabetic()
            && !(at > 1 && marks[at - 2].is_alphanumeric())
            && before != 'x';
        let is_same = (mark.is_alphabetic() && before.is_alphabetic())
            || (mark.is_ascii_digit() && (before.is_ascii_digit() || starts_square));
        match words.last_mut() {
            Some(word) if is_same => word.push(mark),
            _ if mark.is_whitespace() || "\"'“”’*`_".contains(mark) => {}
            _ => words.push(mark.into()),
        }
        before = mark;
    }
    words
}

struct Line(Vec<String>);

impl Line {
    /// The word so many places on from another, or nothing past either end.
    fn word(&self, at: usize, offset: isize) -> &str {
        at.checked_add_signed(offset).and_then(|at| self.0.get(at)).map_or("", String::as_str)
    }

    fn number(&self, at: usize, offset: isize) -> Option<i64> {
        self.word(at, offset).parse().ok()
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    /// Whether one of these words is in a word's clause: before it (-1), or after it (1).
    fn clause_has(&self, at: usize, way: isize, list: &str) -> bool {
        let words = (1..).map(|steps| self.word(at, way * steps));
        words
            .take_while(|word| !word.is_empty() && !is_in(", ; . ( ) | but this", word))
            .any(|word| is_in(list, word))
    }

    /// The first word after this one that is none of these.
    fn after(&self, at: usize, lists: &[&str]) -> usize {
        (at + 1..self.0.len())
            .find(|&at| !lists.iter().any(|list| is_in(list, &self.0[at])))
            .unwrap_or(self.0.len())
    }

    /// `45 turns` or `turns: 45`, unless the number was `taken` by the noun before.
    fn count(&self, at: usize, claim: fn(i64) -> Assertion, taken: &mut usize) -> Option<Said> {
        let is_field = at == 0 && is_in(", ;", self.word(0, 1));
        let after = if is_field { 2 } else { self.after(at, &[": = ( is count number total"]) };
        let is_plain = !is_in("n . x / %", self.word(after, 1))
            || self.number(after, 2).is_none() && self.word(after, 1) == ".";
        let is_free = *taken + 1 != at && !is_in(". - + x / tour solution #", self.word(at, -2));
        // In `a tour with 45 turns:` the colon leads to the tour, and not to a count.
        let is_announced = is_in(": =", self.word(at, 1)) && after < self.0.len();
        let (place, claim) = match (
            self.number(at, -1).filter(|_| is_free),
            self.number(after, 0).filter(|_| is_plain),
        ) {
            (Some(count), _) if !is_announced => (at - 1, claim(count)),
            (_, Some(count)) => (after, claim(count)),
            _ if self.word(at, -1) == "no" && self.word(at, 0) == "crossings" => (at - 1, claim(0)),
            _ if [-4, -3].map(|back| self.word(at, back)) == ["8", "n"]
                && self.word(at, 0) == "turns" =>
            {
                let excess = [self.word(at, -2), self.word(at, -1)].concat().parse();
                return Some(excess.map_or(Said::Unclear, |excess| {
                    self.unless_hedged(at - 4, at, Assertion::TurnsMinus8n(excess))
                }));
            }
            _ => {
                let has_number = (0..self.0.len()).any(|at| self.number(at, 0).is_some());
                return (has_number || is_in(NUMBER_WORDS, self.word(at, -1)))
                    .then_some(Said::Unclear);
            }
        };
        *taken = place;
        Some(self.unless_hedged(place.min(at), place.max(at), claim))
    }

    fn unless_hedged(&self, first: usize, last: usize, claim: Assertion) -> Said {
        let before = self.word(first, if self.word(first, -1) == "=" { -2 } else { -1 });
        // `least turns: 45` says what the tour has; `at least 45 turns` does not.
        let is_compared = self.number(first, 0).is_some()
            && (is_in(COMPARISONS, before) || self.word(first, -2) == "up");
        let is_record =
            self.clause_has(first, -1, "record") && !self.clause_has(first, -1, "new tour");
        let is_loose = is_in("or at", self.word(last, 1))
            && is_in("more fewer less least most", self.word(last, 2));
        let is_goal = self.clause_has(first, -1, GOALS)
            || (self.word(last, 1) == "is" && self.clause_has(last, 1, "bound record limit"));
        if is_compared || is_record || is_loose || is_goal {
            Said::Unclear
        } else {
            Said::Claim(claim)
        }
    }

    /// `starts at c3`, `last square: (2, 4)`.
    fn end(&self, at: usize, is_first: bool) -> Option<Said> {
        let place = self.after(at, &[PLACES, FILLERS]);
        let pair = || {
            let second = self.after(place, &[",", FILLERS]);
            let numbers = [place, second].map(|at| self.word(at, 0).parse().ok());
            numbers[0]
                .zip(numbers[1])
                .filter(|_| self.word(place, 1) != ":" && self.word(second, 1) != ":")
        };
        let (square, is_named) = match (Cell::from_algebraic(self.word(place, 0)), pair()) {
            (Some(cell), _) => (cell.into(), true),
            (_, Some(pair)) => (pair.into(), false),
            _ => {
                return (self.number(place, 0).is_some() && place + 1 == self.0.len())
                    .then_some(Said::Unclear);
            }
        };
        Some(if self.clause_has(at, -1, GOALS) {
            Said::Unclear
        } else {
            Said::End { is_first, square, is_named }
        })
    }

    /// A word such as `closed` or `magic`, if the line is about a tour and does not deny it.
    fn quality(&self, at: usize, claim: Assertion) -> Option<Said> {
        let is_about_tour = self.has("tour path type kind shape square cycle circuit solution sum")
            || self.0.len() <= 5;
        let value = self.word(self.after(at, &["tour path : = -"]), 0);
        let is_denied = (1..4).any(|back| is_in(DENIALS, self.word(at, -back)))
            || is_in(DENIALS, value)
            || value == "0";
        (is_about_tour && !is_denied && !self.clause_has(at, -1, GOALS))
            .then_some(Said::Claim(claim))
    }
}

pub fn in_line(text: &str) -> Vec<Said> {
    let (line, mut taken) = (Line(words(text)), usize::MAX - 1);
    let mut said: Vec<Said> = leaper_in(&line.0)
        .map(|it| Said::Claim(Assertion::Leaper(it.into())))
        .into_iter()
        .collect();
    let is_route = line.has("tour path") && line.has("from");
    for (at, word) in line.0.iter().enumerate() {
        let [before, next] = [-1, 1].map(|offset| line.word(at, offset));
        let is_count = is_in("count number", next);

        let found = match word.as_str() {
            "turns" => line.count(at, Assertion::Turns, &mut taken),
            "turn" if is_count => line.count(at, Assertion::Turns, &mut taken),
            "crossings" | "intersections" => line.count(at, Assertion::Crossings, &mut taken),
            "crossing" if is_count => line.count(at, Assertion::Crossings, &mut taken),
            "turn" | "crossing" if before == "-" => line.number(at, -2).map(|count| {
                line.unless_hedged(
                    at - 2,
                    at,
                    if word == "turn" {
                        Assertion::Turns(count)
                    } else {
                        Assertion::Crossings(count)
                    },
                )
            }),
            "cycles" | "circuits" => line.count(at, Assertion::Cycles, &mut taken),
            "dimension" if at == 0 && text.contains("DIMENSION") => {
                line.count(at, Assertion::Cells, &mut taken)
            }
            // A second size on a line is that of a part.
            "x" | "by" if !said.iter().any(|it| matches!(it, Said::Claim(Assertion::Sides(_)))) => {
                let sides =
                    line.number(at, -1).zip(line.number(at, 1)).filter(|&(a, b)| a > 0 && b > 0);
                sides.map(|sides| Said::Claim(Assertion::Sides(sides.into())))
            }
            _ if is_in(SIZES, word) && is_in(": =", next) => {
                let is_alone = !is_in("x by", line.word(at, 3)) && before.parse::<u32>().is_err();
                line.number(at, 2).filter(|_| is_alone).map(Said::Size)
            }
            "closed" | "reentrant" | "entrant" if !line.has("open") || line.has("not") => {
                line.quality(at, Assertion::Closed)
            }
            "open" if line.has("tour path") && (!line.has("closed") || line.has("not")) => {
                line.quality(at, Assertion::Open)
            }
            "magic"
                if before != "semi"
                    && line.word(at, -2) != "semi"
                    && !is_in("sum constant total", next) =>
            {
                line.quality(at, Assertion::Magic)
            }
            "semimagic" | "semi" if line.has("magic semimagic") => {
                line.quality(at, Assertion::SemiMagic)
            }
            "sum" | "sums" | "constant" | "total" | "add" | "adds" | "summing"
                if (line.has("magic semimagic")
                    || (line.has("row rows column columns") && line.has("every each all and")))
                    && !line.clause_has(at, -1, "diagonal diagonals") =>
            {
                let place = line.after(at, &["to of is up are all = : ("]);
                line.number(place, 0).map(|sum| line.unless_hedged(at, place, Assertion::Sum(sum)))
            }
            "from" | "to" if is_route && !is_in(STARTS, before) => {
                line.end(at, word == "from").filter(|it| matches!(it, Said::End { .. }))
            }
            "first" | "initial" | "last" | "final" if is_in(PLACES, next) => {
                line.end(at, is_in("first initial", word))
            }
            _ if is_in(STARTS, word) || (is_in(ENDS, word) && before != "dead") => {
                line.end(at, is_in(STARTS, word))
            }
            _ => None,
        };
        said.extend(found);
    }
    said
}

/// Whether a line says anything that could be false of a tour.
pub fn has_claim(text: &str) -> bool {
    in_line(text).iter().any(|said| !matches!(said, Said::Size(_)))
}

/// The claim that a tour starts or ends on a square. Where the file does not show how it names its
/// squares, the claim is true if it is so in any usual way.
pub fn of_end(reading: &Reading, is_first: bool, square: Square, is_named: bool) -> Assertion {
    let height = reading.board.height();
    let axes = |origin: i32, rows_first| Axes { origin: [origin; 2], rows_first };
    let flipped = |[x, y]: Square| [x, (height - 1).saturating_sub(y)];
    let meanings = match (is_named, reading.axes) {
        (true, _) if reading.is_upright => vec![square],
        (true, _) => vec![square, flipped(square), axes(0, true).square(square, height)],
        (false, Some(axes)) => vec![axes.square(square, height)],
        (false, None) => (0..2)
            .flat_map(|origin| {
                let [row_column, xy] =
                    [true, false].map(|rows_first| axes(origin, rows_first).square(square, height));
                [row_column, xy, flipped(xy)]
            })
            .collect(),
    };
    let end = match &reading.moves {
        Moves::Walks { squares, .. } => {
            if is_first { squares.first() } else { squares.last() }.copied()
        }
        Moves::Numbers { numbers, first } => {
            let number =
                if is_first { *first } else { first + reading.board.cell_count() as u32 - 1 };
            numbers
                .iter()
                .position(|&other| other == number)
                .map(|at| reading.board.cell(at).into())
        }
        Moves::Edges { edges, .. } => meanings
            .iter()
            .copied()
            .find(|it| edges.as_flattened().iter().filter(|&end| end == it).count() == 1),
        Moves::Codes(codes) => meanings.iter().copied().find(|&it| {
            reading.board.contains(it.into())
                && codes[reading.board.index(it.into())].is_power_of_two()
        }),
    };
    let square = end.filter(|end| meanings.contains(end)).unwrap_or(meanings[0]);
    if is_first { Assertion::Start(square) } else { Assertion::End(square) }
}

/// Reads `leaper 2,3` and `(2,3)-leaper`.
fn leaper_in(words: &[String]) -> Option<Leaper> {
    let words: Vec<&str> =
        words.iter().map(String::as_str).filter(|w| !"()[]-:=".contains(w)).collect();
    words.windows(4).find_map(|four| match four {
        ["leaper", a, ",", b] | [a, ",", b, "leaper"] => {
            Leaper::new(a.parse().ok()?, b.parse().ok()?).ok()
        }
        _ => None,
    })
}

/// A line as a title: without its comment marks and empty fields.
pub fn title(text: &str) -> Option<String> {
    let text = text.trim_start_matches(|mark: char| mark.is_whitespace() || "#%/,;".contains(mark));
    let text = text.trim_end_matches(|mark: char| mark.is_whitespace() || ",;:=".contains(mark));
    let text = text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text);
    // Letters that stand alone label the columns.
    let has_word = words(text).iter().any(|word| word.len() > 2);
    clean_title(text).filter(|_| has_word)
}

/// Text that is safe to print on one line of a terminal.
pub fn clean_title(text: &str) -> Option<String> {
    let visible = text.trim().chars().take(MAX_TITLE).map(|m| if m.is_control() { ' ' } else { m });
    Some(visible.collect::<String>()).filter(|title| !title.is_empty())
}
