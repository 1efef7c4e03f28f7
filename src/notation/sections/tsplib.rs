//! The `TOUR_SECTION` of a TSPLIB file: cell numbers, with -1 after each tour.

use crate::engine::budget::Budget;
use crate::notation::Form;
use crate::notation::text::{PADDED, Scan, Table};

const KEYWORD: &str = "TOUR_SECTION";

pub fn read(scan: &mut Scan, text: &str, line: u32, budget: &Budget) -> Option<usize> {
    let start = text.len() - text.trim_start_matches([' ', '\t']).len();
    text.get(start..start + KEYWORD.len()).filter(|word| word.eq_ignore_ascii_case(KEYWORD))?;
    let (mut length, mut table) = (start + KEYWORD.len(), Table::default());
    let mut finish = |table: &mut Table| {
        table.end_row();
        table.heading.form = Some(Form::Tsplib);
        scan.tables.push(std::mem::take(table));
    };
    for (text, line) in
        text[length..].split_inclusive('\n').zip(line..).take_while(|_| !budget.is_spent())
    {
        let words = text.split(|mark: char| mark.is_whitespace() || ",;:\"".contains(mark));
        let numbers = words
            .filter(|word| !word.is_empty() && *word != "EOF")
            .map(|word| word.parse().ok().filter(|it| (-1..PADDED).contains(it)));
        if numbers.clone().any(|number| number.is_none()) {
            break;
        }
        for number in numbers.flatten() {
            if number < 0 { finish(&mut table) } else { table.push(number, line) }
        }
        length += text.len();
        if text.contains("EOF") {
            break;
        }
    }
    finish(&mut table);
    Some(length)
}
