//! Why a certificate was not accepted, and where. A fault is made with its cause, and each reader
//! that it passes on the way out adds its place. Text from the input goes through `quote::shown`.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use crate::checker::quote::shown;

/// Messages quote their input, which may be any length.
const LONGEST_TEXT: usize = 600;

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Refusal {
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
    kind: Refusal,
    place: Vec<String>,
    cause: String,
    /// If the first place is a path, how a line of text shows it.
    #[serde(skip)]
    path: Option<String>,
}

impl Fault {
    fn new(kind: Refusal, cause: impl Display) -> Self {
        Self(Box::new(Details { kind, place: Vec::new(), cause: shortened(&cause), path: None }))
    }

    /// The claim was understood, and its evidence does not prove it.
    #[cold]
    pub(crate) fn rejected(cause: impl Display) -> Self {
        Self::new(Refusal::Rejected, cause)
    }

    /// The input is missing, is no certificate, or is past a limit.
    #[cold]
    pub(crate) fn unreadable(cause: impl Display) -> Self {
        Self::new(Refusal::Unreadable, cause)
    }

    #[cold]
    pub(crate) fn interrupted() -> Self {
        Self::new(Refusal::Interrupted, "the check was interrupted")
    }

    /// Adds a place that encloses those already named.
    #[cold]
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.0.place.insert(0, shortened(&place));
        self
    }

    /// Adds the outermost place: a file or folder.
    pub(crate) fn at_path(mut self, path: &Path) -> Self {
        self.0.path = Some(shown(&path.to_string_lossy()));
        self.at(path.display())
    }

    /// Whether a claim was read and found unproved.
    #[must_use]
    pub fn is_rejected(&self) -> bool {
        self.0.kind == Refusal::Rejected
    }

    /// Whether the input could not be read, so that nothing was judged.
    #[must_use]
    pub fn is_unreadable(&self) -> bool {
        self.0.kind == Refusal::Unreadable
    }

    /// Whether the check was stopped before it reached a verdict.
    #[must_use]
    pub fn is_interrupted(&self) -> bool {
        self.0.kind == Refusal::Interrupted
    }

    /// 1 if rejected, 2 if unreadable, 3 if interrupted.
    #[must_use]
    pub fn exit_code(&self) -> u8 {
        match self.0.kind {
            Refusal::Rejected => 1,
            Refusal::Unreadable => 2,
            Refusal::Interrupted => 3,
        }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { place, path, .. } = &*self.0;
        for place in path.iter().chain(&place[usize::from(path.is_some())..]) {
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

/// The start of a text, on one line and with no terminal controls.
fn shortened(text: &dyn Display) -> String {
    let mut line = String::new();
    for (count, letter) in text.to_string().chars().enumerate() {
        if count == LONGEST_TEXT {
            return line + "...";
        } else if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}') {
            line.extend(letter.escape_default());
        } else {
            line.push(letter);
        }
    }
    line
}
