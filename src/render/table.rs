//! Rows of text as a table: in aligned columns for a terminal, or in Markdown.

/// How a table is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableStyle {
    /// Every column is flush left.
    Words,
    /// The first column, which names the rows, is flush left, and the others are flush right.
    Numbers,
    Markdown,
}

impl TableStyle {
    /// One line for each row. The first row holds the headings.
    pub fn table(self, rows: &[Vec<String>]) -> String {
        if self == Self::Markdown {
            let rule = rows.first().map(|headings| vec!["---".to_owned(); headings.len()]);
            let lines = rows.iter().take(1).chain(&rule).chain(rows.iter().skip(1));
            return lines.map(|row| ["| ", &row.join(" | "), " |\n"].concat()).collect();
        }
        let pad = |(column, cell): (usize, &String)| {
            let widths = rows.iter().filter_map(|row| Some(row.get(column)?.chars().count()));
            let width = widths.max().unwrap_or(0);
            if self == Self::Numbers && column > 0 {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        };
        let line = |row: &Vec<_>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
        rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_style_lays_out_the_same_rows() {
        let rows = [["n", "turns"], ["10", "6"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(TableStyle::Words.table(&rows), "n   turns\n10  6\n");
        assert_eq!(TableStyle::Numbers.table(&rows), "n   turns\n10      6\n");
        assert_eq!(TableStyle::Markdown.table(&rows), "| n | turns |\n| --- | --- |\n| 10 | 6 |\n");
    }
}
