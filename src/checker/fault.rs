//! Why a certificate was not accepted, and where.

use std::fmt::{self, Display};

use serde::Serialize;

/// Messages quote their input, which may be any length.
const LONGEST_TEXT: usize = 600;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Rejected,
    Unreadable,
    Interrupted,
}

/// The reason why something was not verified. It prints as one line: the place, then the cause.
///
/// As JSON it has `kind` (`rejected`, `unreadable` or `interrupted`), `place` (a list, from the
/// file inwards) and `cause`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, Serialize)]
struct Details {
    kind: Kind,
    place: Vec<String>,
    cause: String,
}

impl Fault {
    fn new(kind: Kind, cause: impl Display) -> Self {
        Self(Box::new(Details { kind, place: Vec::new(), cause: shortened(&cause) }))
    }

    /// The claim was understood, and its evidence does not prove it.
    #[cold]
    pub(crate) fn rejected(cause: impl Display) -> Self {
        Self::new(Kind::Rejected, cause)
    }

    /// The input is missing, is no certificate, or is past a limit.
    #[cold]
    pub(crate) fn unreadable(cause: impl Display) -> Self {
        Self::new(Kind::Unreadable, cause)
    }

    #[cold]
    pub(crate) fn interrupted() -> Self {
        Self::new(Kind::Interrupted, "the check was interrupted")
    }

    /// Adds a place that encloses those already named.
    #[cold]
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.0.place.insert(0, shortened(&place));
        self
    }

    /// Whether a claim was read and found unproved.
    #[must_use]
    pub fn is_rejected(&self) -> bool {
        self.0.kind == Kind::Rejected
    }

    /// Whether the input could not be read, so that nothing was judged.
    #[must_use]
    pub fn is_unreadable(&self) -> bool {
        self.0.kind == Kind::Unreadable
    }

    /// Whether the check was stopped before it reached a verdict.
    #[must_use]
    pub fn is_interrupted(&self) -> bool {
        self.0.kind == Kind::Interrupted
    }

    /// 1 if rejected, 2 if unreadable, 3 if interrupted.
    #[must_use]
    pub fn exit_code(&self) -> u8 {
        match self.0.kind {
            Kind::Rejected => 1,
            Kind::Unreadable => 2,
            Kind::Interrupted => 3,
        }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in &self.0.place {
            write!(out, "{place}: ")?;
        }
        out.write_str(&self.0.cause)
    }
}

impl std::error::Error for Fault {}

/// Rejects the claim, with a formatted cause, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::checker::fault::Fault::rejected(format_args!($($cause)+)));
        }
    };
}
pub(crate) use require;

/// Refuses a size that is past its limit. Call it before allocating.
pub(crate) fn limit(what: &str, size: usize, most: usize) -> Result<()> {
    if size > most {
        return Err(Fault::unreadable(format_args!("too many {what}: the limit is {most}")));
    }
    Ok(())
}

/// Escapes line breaks and terminal controls, with which a forged name could print a verdict.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}') {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}

fn shortened(text: &dyn Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => one_line(&text[..end]) + "...",
        None => one_line(&text),
    }
}
