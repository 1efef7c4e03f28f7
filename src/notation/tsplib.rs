//! The `.tour` files of TSPLIB, whose nodes are cell numbers and whose tours are closed.

use anyhow::{Context, Result, ensure};

use super::text::{self, Prose};
use super::{Form, Hints, Reading, Stated, cell_numbers, prose};
use crate::checker::audit::Assertion;

/// Reads every tour section, or returns `None` if there is none.
pub fn read(text: &str, hints: &Hints) -> Result<Option<Vec<Reading>>> {
    let has = |keyword: &str| memchr::memmem::find(text.as_bytes(), keyword.as_bytes()).is_some();
    if !has("TOUR_SECTION") && !has("tour_section") {
        return Ok(None);
    }
    let (tables, lines) = text::scan(text, 1, &hints.budget)?;
    let mut readings = Vec::new();
    let mut header: &[Prose] = &[];
    let mut used = 0;
    for table in tables {
        hints.budget.check()?;
        let is_last = |&row: &usize| table.row(row - 1).last() == Some(&-1);
        let cuts: Vec<usize> = (1..table.height()).filter(is_last).collect();
        // A second -1 ends the section.
        for tour in table.cut(&cuts).into_iter().filter(|tour| tour.values != [-1]) {
            hints.budget.check()?;
            let line = tour.first_line();
            let before = lines.partition_point(|other| other.line <= line);
            if before > used {
                (header, used) = (&lines[used..before], before);
            }
            let hints = Hints { from: Some(Form::Tsplib), ..prose::strengthen(header, hints) };
            let mut reading = cell_numbers::grid_or_list(tour, &hints)?;
            reading.form = Form::Tsplib;
            reading.understood.insert_str(0, "a TSPLIB tour: ");
            reading.title = field(header, "NAME").and_then(|(_, name)| prose::title(name));
            prose::describe(header, &mut reading);
            reading.assertions.push(Stated { assertion: Assertion::Closed, line: Some(line) });
            if let Some((line, dimension)) = field(header, "DIMENSION") {
                let cells = dimension.trim().parse().ok();
                let cells =
                    cells.with_context(|| format!("line {line}: DIMENSION is no number"))?;
                reading
                    .assertions
                    .push(Stated { assertion: Assertion::Cells(cells), line: Some(line) });
            }
            readings.push(reading);
        }
    }
    ensure!(!readings.is_empty(), "its TOUR_SECTION is empty");
    Ok(Some(readings))
}

fn field<'a>(header: &[Prose<'a>], name: &str) -> Option<(u32, &'a str)> {
    header.iter().find_map(|line| {
        let (key, value) = line.text.split_once(':')?;
        key.trim().eq_ignore_ascii_case(name).then_some((line.line, value))
    })
}
