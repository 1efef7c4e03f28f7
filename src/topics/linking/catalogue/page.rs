//! The illustrated catalogue: one HTML file that needs nothing else.

use std::io::Write;

use anyhow::Result;

use super::{Contact, Entry, Listing, Totals};
use crate::board::Board;
use crate::render::{BoardPicture, escape};
use crate::topics::linking::{Class, Polygon};

const PAGE: &str = include_str!("../../../../web/pseudotours/page.html");
const STYLE: &str = include_str!("../../../../web/pseudotours/page.css");
const SCRIPT: &str = include_str!("../../../../web/pseudotours/page.js");

/// Entries gathered for a page, which lists them in the order of Marlow's tables.
#[derive(Default)]
pub(crate) struct Page(Vec<(Listing, String)>);

impl Page {
    /// Beyond about this many cells in all its diagrams, a browser struggles.
    const MAX_CELLS: usize = 1_000_000;

    pub fn add(&mut self, entry: &Entry, listing: Listing) -> Result<()> {
        let most = Self::MAX_CELLS / entry.board.area();
        anyhow::ensure!(
            self.0.len() < most,
            "a page holds at most {most} entries of {}; choose some with a filter or --limit",
            entry.board
        );
        self.0.push((listing, BoardPicture::of(entry.pseudotour().cover())?.thumbnail()));
        Ok(())
    }

    /// `scope` says which entries these are.
    pub fn write(
        mut self,
        out: &mut dyn Write,
        board: &Board,
        scope: &str,
        totals: &Totals,
    ) -> Result<()> {
        self.0.sort_by_cached_key(|(entry, _)| {
            let (formula, fewer) = (entry.formula.clone(), 4 - entry.circuits.len());
            (entry.symmetry, fewer, formula.heading(), formula, entry.path.clone())
        });
        // Odd pieces are the names of the template's slots.
        for (place, piece) in PAGE.split('@').enumerate() {
            match piece {
                _ if place % 2 == 0 => write!(out, "{piece}")?,
                "style" => write!(out, "{STYLE}")?,
                "script" => write!(out, "{SCRIPT}")?,
                "board" => write!(out, "{board}")?,
                "scope" => write!(out, "{}", escape(scope))?,
                "linkings" => {
                    write!(
                        out,
                        "{}",
                        totals.linkings().to_string().trim_end().replace('\n', "<br>")
                    )?;
                }
                "table" => write_table(out, &totals.table())?,
                "blank" => write!(out, "{}", BoardPicture::new(board)?.thumbnail())?,
                _ => {
                    for (number, (listing, diagram)) in (1..).zip(&self.0) {
                        write_entry(out, number, listing, diagram)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn write_table(out: &mut dyn Write, rows: &[Vec<String>]) -> Result<()> {
    for (place, row) in rows.iter().enumerate() {
        let tag = if place == 0 { "th" } else { "td" };
        let rest = row[1..].join(&format!("<{tag}>"));
        writeln!(out, "<tr><th>{}<{tag}>{rest}", row[0])?;
    }
    Ok(())
}

/// The words that the page's filters look for, each with its label.
fn tags(entry: &Listing, classes: &[Class]) -> Vec<(&'static str, &'static str)> {
    let has = |name| classes.iter().any(|class| class.named.is_some_and(|it| it.name() == name));
    let all = [
        (entry.name.is_some(), ("named", "")),
        (entry.self_crossings == 0, ("uncrossed", "does not cross itself")),
        (entry.connected == Some(Contact::Edges), ("connected", "connected quarter")),
        (entry.connected == Some(Contact::Corners), ("cornered", "connected at a corner")),
        (entry.both_groups, ("both", "suits both groups")),
        (has("star"), ("star", "star linking")),
        (has("circle"), ("circle", "circle linking")),
        (classes.iter().any(|class| !class.symmetries.is_empty()), ("symmetric", "")),
        (classes.is_empty() && entry.circuits.len() > 1, ("unlinkable", "no simple linking")),
    ];
    all.into_iter().filter_map(|(holds, tag)| holds.then_some(tag)).collect()
}

/// A diagram with a polygon laid over it.
fn with_polygon(diagram: &str, polygon: &Polygon) -> String {
    let points: Vec<String> = polygon.cells().iter().map(|c| format!("{},{}", c.x, -c.y)).collect();
    diagram.replace("</svg>", &format!(r#"<polygon points="{}"/></svg>"#, points.join(" ")))
}

fn write_entry(out: &mut dyn Write, number: usize, entry: &Listing, diagram: &str) -> Result<()> {
    let classes = entry.classes.as_deref().unwrap_or_default();
    let (words, mut labels): (Vec<_>, Vec<_>) = tags(entry, classes).into_iter().unzip();
    labels.retain(|label| !label.is_empty());
    let diagram = entry.shown_polygon().map_or(diagram.into(), |it| with_polygon(diagram, it));
    let Listing { formula, path, .. } = entry;
    let (group, count, kind) = (entry.symmetry.name(), entry.circuits.len(), entry.kind());
    write!(
        out,
        "<article id=\"entry-{number}\" data-tags=\"{group} circuits-{count} {}\" \
         data-circuits=\"{}\">\n<div class=\"summary\"><figure role=\"img\" \
         aria-label=\"Diagram of entry {number}\">{diagram}</figure>\n\
         <h2><a href=\"#entry-{number}\">{number}</a> <code class=\"formula\">{formula}</code></h2>\
         <p class=\"name\">{}</p><p>{kind}</p><p><code class=\"path\">{path}</code></p>\
         <p class=\"tags\">{}</p></div>",
        words.join(" "),
        entry.circuits.join(","),
        entry.name.map_or("", |name| name.title()),
        labels.join(" · "),
    )?;
    if let Some(tally) = entry.tally.filter(|tally| tally.raw > 0) {
        write!(out, "<details><summary>Linkings: {tally}</summary><ol>")?;
        for class in classes {
            write!(out, "<li><code>{}</code> {}", class.polygons[0], class.remarks)?;
        }
        write!(out, "</ol></details>")?;
    }
    Ok(writeln!(out, "</article>")?)
}
