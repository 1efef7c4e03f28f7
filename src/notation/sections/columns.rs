//! A table whose heading names its columns, as CSV, as Markdown or lined up with spaces. Only the
//! columns that give the squares, and those that may number the steps, are read.

use crate::notation::Form;
use crate::notation::claims::is_in;
use crate::notation::reading::Clues;
use crate::notation::text::{Gap, Heading, Lexer, Role, Scan, Snag, Table, Token, describe_slips};

/// A longer line is no heading.
const MAX_HEADING: usize = 500;
/// In each list, an earlier name is preferred.
const STEPS: &str =
    "step stepno stepnumber movenumber moveno move order visit visitorder seq sequence";
const SQUARES: &str = "square sq algebraic position pos cell field node coordinate coordinates";
/// The names of the two axes, and whether they are a row and a column.
const AXES: [(&str, &str, bool); 5] = [
    ("x", "y", false),
    ("row", "col", true),
    ("row", "column", true),
    ("r", "c", true),
    ("file", "rank", false),
];
/// What is put before or after a name for the two ends of a move.
const ENDS: [[&str; 2]; 7] = [
    ["from", "to"],
    ["1", "2"],
    ["0", "1"],
    ["source", "target"],
    ["src", "dst"],
    ["start", "end"],
    ["", "next"],
];

/// The columns that give a square, or the two squares of a move.
fn squares(names: &[String]) -> Option<(Vec<usize>, Heading)> {
    let find = |name: &str, end: &str| {
        names.iter().position(|it| {
            !it.is_empty() && [it.strip_prefix(name), it.strip_suffix(name)].contains(&Some(end))
        })
    };
    let all = |ends: &[&str]| {
        let of = |names: &[&str]| {
            ends.iter()
                .flat_map(|end| names.iter().map(|name| find(name, end)))
                .collect::<Option<Vec<usize>>>()
        };
        let pairs =
            AXES.iter().find_map(|&(a, b, rows_first)| Some((of(&[a, b])?, Some(rows_first))));
        let bare = (ends[0].len() > 1).then_some("");
        pairs.or_else(|| SQUARES.split(' ').chain(bare).find_map(|name| Some((of(&[name])?, None))))
    };
    let next = || {
        let column = |list: &str| names.iter().position(|name| is_in(list, name));
        Some((vec![column(SQUARES)?, column("next succ successor")?], None))
    };
    let moves = ENDS.iter().find_map(|ends| all(ends)).or_else(next);
    let form = moves.is_some().then_some(Form::Edges);
    let (columns, rows_first) = moves.or_else(|| all(&[""]))?;
    Some((columns, Heading { form, rows_first, is_list: true, ..Heading::default() }))
}

/// The number, the square or the pair that a field holds. A column of files may hold letters.
fn tokens(field: &str, name: &str) -> Option<Vec<Token>> {
    if let [letter @ b'a'..=b'z'] = field.as_bytes()
        && (name.contains("file") || name.contains("col"))
    {
        return Some(vec![Token::Number((letter - b'a' + 1).into())]);
    }
    let tokens = Lexer::new(field, false, None).map(|(token, _)| token);
    let tokens: Vec<Token> = tokens
        .filter(|it| !matches!(it, Token::Open | Token::Close | Token::Delimiter(_)))
        .take(3)
        .collect();
    matches!(
        tokens[..],
        [Token::Number(_) | Token::Square(_)] | [Token::Number(_), Token::Number(_)]
    )
    .then_some(tokens)
}

/// The delimiter of a heading, and its names in lower case without marks.
fn names(heading: &str) -> Option<(u8, Vec<String>)> {
    let delimiter =
        b"\t|;,&".iter().copied().find(|mark| heading.as_bytes().contains(mark)).unwrap_or(b' ');
    let simple = |name: &str| {
        name.chars().filter(|mark| mark.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let heading = heading.strip_prefix("# ").filter(|_| delimiter == b' ').unwrap_or(heading);
    let fields = (heading.contains(char::is_alphabetic) && heading.contains(char::from(delimiter)))
        .then(|| heading.split(char::from(delimiter)))?;
    let names: Vec<String> =
        fields.filter(|it| delimiter != b' ' || !it.trim().is_empty()).map(simple).collect();
    let is_no_name = |name: &String| {
        name.starts_with(char::is_numeric)
            || (delimiter == b' ' && is_in("a the of at on in is and with tour", name))
    };
    let is_known = |name: &String| {
        is_in("x r x0 x1 r0 r1", name)
            || [
                "row", "file", "from", "sq", "pos", "cell", "node", "field", "coord", "alg",
                "source", "src", "start",
            ]
            .iter()
            .any(|it| name.contains(it))
    };
    (names.len() > 1 && names.iter().any(is_known) && !names.iter().any(is_no_name))
        .then_some((delimiter, names))
}

/// Puts first the column that is named as the steps, or else every other column of numbers.
fn add_steps(columns: &mut Vec<usize>, heading: &mut Heading, names: &[String], fields: &[&str]) {
    let is_number = |&at: &usize| {
        !columns.contains(&at)
            && matches!(tokens(fields[at], "").as_deref(), Some([Token::Number(_)]))
    };
    let numbers = (0..names.len().min(fields.len())).filter(is_number);
    // A column of moves may hold their numbers, or the moves themselves.
    let is_steps = |at: &usize| *at < fields.len() && (names[*at] != "move" || is_number(at));
    let steps =
        STEPS.split(' ').find_map(|name| names.iter().position(|it| it == name).filter(is_steps));
    let spare: Vec<usize> = steps.map_or_else(|| numbers.take(6).collect(), |at| vec![at]);
    (heading.has_steps, heading.spare_columns) = (steps.is_some(), spare.len());
    columns.splice(0..0, spare);
}

/// The tokens of each column that is read, or `None` for a field that cannot be.
fn row(
    columns: &[usize],
    heading: Heading,
    names: &[String],
    fields: &[&str],
) -> Vec<Option<Vec<Token>>> {
    let field = |at: usize| fields.get(columns[at]).copied().unwrap_or_default();
    let (spare, half) = (heading.spare_columns, (columns.len() - heading.spare_columns) / 2);
    let is_missing = |at: usize| is_in(" - — none null nan start end", &field(at).to_lowercase());
    let read = |at: usize| match tokens(field(at), &names[columns[at]]) {
        None if at < spare && !heading.has_steps => Some(vec![Token::Hole]),
        // The first or the last row of a table of moves may name only one square.
        None if at >= spare
            && heading.form.is_some()
            && (0..half).all(|part| is_missing(at - (at - spare) % half + part)) =>
        {
            let other = if at < spare + half { at + half } else { at - half };
            tokens(field(other), &names[columns[other]])
        }
        tokens => tokens,
    };
    (0..columns.len()).map(read).collect()
}

pub fn read(scan: &mut Scan, text: &str, mut line: u32, clues: &Clues) -> Option<usize> {
    let (heading, body) =
        text.split_at(1 + text.bytes().take(MAX_HEADING).position(|byte| byte == b'\n')?);
    let (delimiter, names) = names(heading)?;
    let (mut columns, mut table, body) = (Vec::new(), Table::default(), body.as_bytes());
    let squares = squares(&names)?;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(body);
    let (mut record, mut aside, mut length) = (csv::StringRecord::new(), Scan::default(), 0);
    let count_lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count() as u32;
    table.part(Gap::Text);
    line += 1;
    while reader.read_record(&mut record).unwrap_or(false) && !clues.budget.is_spent() {
        // The reader passes over empty lines, and stops between the \r and the \n of a line's end.
        let start =
            length + body[length..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let end = reader.position().byte() as usize;
        let end = end + usize::from(body[end - 1..].starts_with(b"\r\n"));
        line += count_lines(&body[length..start]);
        table.part(if start > length { Gap::Space } else { Gap::None });
        let mut fields: Vec<&str> =
            record.iter().map(str::trim).filter(|it| delimiter != b' ' || !it.is_empty()).collect();
        // A data frame prints an index that has no name.
        if delimiter == b' '
            && fields.len() == names.len() + 1
            && fields[0] == table.height().to_string()
        {
            fields.remove(0);
        }
        let is_remark = !record.as_slice().contains(char::is_alphanumeric)
            || (record[0].starts_with(['#', '%'])
                && (fields.len() != names.len() || record[0].contains(' ')));
        if table.height() == 0 {
            (columns, table.heading) = squares.clone();
            add_steps(&mut columns, &mut table.heading, &names, &fields);
        }
        let values = row(&columns, table.heading, &names, &fields);
        let is_wider =
            fields.len() > names.len() && !record.as_slice().contains(char::is_alphabetic);
        let is_other =
            fields.len() != names.len() && (start > length || is_wider || values.contains(&None));
        if is_remark {
            table.part(if record.as_slice().trim().is_empty() { Gap::Space } else { Gap::Rule });
            aside.set_aside(line, &fields.join(" "), Role::Beside);
        } else if is_other || values.iter().flatten().all(|tokens| tokens[..] == [Token::Hole]) {
            break;
        } else if values.contains(&None) {
            let slips = columns.iter().zip(&values).filter(|(_, value)| value.is_none());
            aside.snags.push(Snag {
                line,
                cause: describe_slips(slips.map(|(&at, _)| fields[at])),
                is_whole_row: true,
            });
            aside.set_aside(line, &fields.join(" "), Role::Alone);
        } else {
            values.into_iter().flatten().flatten().for_each(|token| table.push_token(token, line));
            table.end_row();
        }
        (line, length) = (line + count_lines(&body[start..end]), end);
    }
    (table.height() >= clues.least_rows()).then_some(())?;
    scan.prose.extend(aside.prose);
    scan.snags.extend(aside.snags);
    scan.tables.push(table);
    Some(heading.len() + length)
}
