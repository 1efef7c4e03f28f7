//! How much of a recorded output is promised. A later release may add keys and lines, reword a
//! message or find another optimal tour, so each case has a rule that says what must stay.

use std::mem::discriminant;

use serde_json::Value;

/// Keys that hold prose or timings. Only their type is promised, in every case.
const ALWAYS_FREE: [&str; 11] = [
    "caption",
    "cause",
    "longest_seconds",
    "notes",
    "place",
    "problems.text",
    "reason",
    "remarks",
    "seconds",
    "total_seconds",
    "understood",
];

pub enum Rule<'a> {
    /// Only the exit code is promised.
    ExitCode,
    /// The output holds these words.
    Holds(&'a str),
    /// The output is data, and stays byte for byte.
    Exact,
    /// This many of the first lines are still printed, in order, perhaps among new ones.
    Lines(usize),
    /// Every key is still there with its value. Of the keys listed, only the type stays.
    Json(Vec<&'a str>),
}

impl<'a> Rule<'a> {
    pub fn parse(text: &'a str) -> Self {
        match text.split_once(' ').unwrap_or((text, "")) {
            ("holds", words) if !words.is_empty() => Self::Holds(words),
            ("exact", "") => Self::Exact,
            ("lines", "") => Self::Lines(usize::MAX),
            ("lines", count) => Self::Lines(count.parse().expect(text)),
            ("json", keys) => Self::Json(keys.split_whitespace().chain(ALWAYS_FREE).collect()),
            _ => panic!("there is no rule `{text}`"),
        }
    }

    pub const fn needs_recorded_output(&self) -> bool {
        !matches!(self, Self::ExitCode | Self::Holds(_))
    }

    /// Says how the output `now` breaks the rule, if it does.
    pub fn compare(&self, released: &str, now: &str) -> Result<(), String> {
        match self {
            Self::Holds(words) if !now.contains(words) => Err(format!("`{words}` is missing")),
            Self::Exact if released != now => Err(format!("the release printed:\n{released}")),
            Self::ExitCode | Self::Holds(_) | Self::Exact => Ok(()),
            Self::Lines(count) => {
                let mut printed = now.lines();
                let mut promised = released.lines().take(*count);
                let lost = promised.find(|line| !printed.any(|other| other == *line));
                lost.map_or(Ok(()), |line| Err(format!("this line is missing: {line}")))
            }
            Self::Json(free) => {
                let read = |text| serde_json::from_str(text).map_err(|e| format!("not JSON: {e}"));
                compare_values(&read(released)?, &read(now)?, "", free)
            }
        }
    }
}

/// `path` is the keys that lead here, each after a full stop. Places in lists are left out.
fn compare_values(released: &Value, now: &Value, path: &str, free: &[&str]) -> Result<(), String> {
    let is_free = free.iter().any(|key| format!("{path}.").contains(&format!(".{key}.")));
    let compare_items = |(old, new)| compare_values(old, new, path, free);
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => old.iter().try_for_each(|(key, value)| {
            let path = format!("{path}.{key}");
            let kept = new.get(key).ok_or_else(|| format!("{path} is missing"))?;
            compare_values(value, kept, &path, free)
        }),
        // A free list may have any length and order, so long as each sort of item is still in it.
        (Value::Array(old), Value::Array(new)) if is_free => old.iter().try_for_each(|item| {
            let emptied = Err(format!("{path} is now empty"));
            new.iter().fold(emptied, |found, other| found.or_else(|_| compare_items((item, other))))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).try_for_each(compare_items)
        }
        // What was not known at the release may be known now.
        (Value::Null, _) if is_free => Ok(()),
        _ if is_free && discriminant(released) == discriminant(now) => Ok(()),
        _ if released == now => Ok(()),
        _ => Err(format!("{path} was {released}, and is now {now}")),
    }
}

#[test]
fn each_rule_allows_growth_and_notices_a_break() {
    // The rule, the released output, an output that keeps the promise, and one that breaks it.
    let examples = [
        ("holds <svg", "", "<?xml?><svg>", "<html>"),
        ("exact", "1 2\n", "1 2\n", "1 2\n3\n"),
        ("lines", "a\nb\n", "a\nnew\nb\n", "b\na\n"),
        ("lines 1", "a\nb\n", "a\nc\n", "a!\nb\n"),
        ("json", r#"{"a":1}"#, r#"{"b":2,"a":1}"#, r#"{"a":2}"#),
        ("json", r#"{"a":null}"#, r#"{"a":null}"#, "{}"),
        ("json", r#"[{"a":1}]"#, r#"[{"a":1,"b":2}]"#, r#"[{"a":1},{"a":1}]"#),
        ("json a", r#"{"a":1,"aa":1}"#, r#"{"a":2,"aa":1}"#, r#"{"a":1,"aa":2}"#),
        ("json a", r#"{"a":1}"#, r#"{"a":2}"#, r#"{"a":"1"}"#),
        ("json a", r#"{"a":[{"b":1}]}"#, r#"{"a":[{},{"b":2}]}"#, r#"{"a":[{"c":1}]}"#),
        ("json a", r#"{"a":[1]}"#, r#"{"a":[2,3]}"#, r#"{"a":[]}"#),
        (
            "json a.b",
            r#"{"a":{"b":null},"b":1}"#,
            r#"{"a":{"b":2},"b":1}"#,
            r#"{"a":{"b":1},"b":2}"#,
        ),
    ];
    for (text, released, kept, broken) in examples {
        let rule = Rule::parse(text);
        assert_eq!(rule.compare(released, kept), Ok(()), "{text}");
        assert!(rule.compare(released, broken).is_err(), "{text}: {broken}");
    }
}
