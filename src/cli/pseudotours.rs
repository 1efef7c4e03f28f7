//! `destrier pseudotours`: counts, lists and illustrates the quaternary catalogue.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Call;
use super::Exit;
use super::solve::showing_progress;

use crate::engine::budget::Budget;
use crate::engine::files;
use crate::notation::{self, Notation};
use crate::topics::linking::catalogue::survey::{End, Survey};
use crate::topics::linking::catalogue::{Entry, Filter, Group, Listing, Page, Totals};
use crate::topics::linking::simple::Class;

#[derive(clap::Args)]
pub struct Args {
    /// A size with even sides, such as 8 or 6x8
    board: String,
    /// The group of symmetries [default: each that the board has]
    #[arg(long, value_enum)]
    symmetry: Option<Group>,
    /// Find every simple linking of each entry
    #[arg(long)]
    link: bool,
    /// Print each entry, as it is found; implied by --name and --formula
    #[arg(long)]
    list: bool,
    /// Print Marlow's tables, which count the entries by the third code from each end
    #[arg(long, alias = "tables")]
    table: bool,
    /// Print only the entries' circuits, in this notation, as `solve link` and `draw` read them
    #[arg(long, value_name = "NOTATION", conflicts_with_all = ["json", "list", "table", "link"])]
    to: Option<Notation>,
    /// Write the illustrated catalogue, with all linkings, as one offline page
    #[arg(long, short, alias = "html", value_name = "OUT.html")]
    output: Option<PathBuf>,
    /// Stop after this many entries
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    filter: Filter,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let board = notation::read_board(&args.board, call.budget)?;
    let link = args.link || args.output.is_some();
    let survey = Survey::new(&board, args.symmetry, &args.filter, link, args.limit)?;
    let page_is_printed = args.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
    if let Some(path) = args.output.as_ref().filter(|_| !page_is_printed) {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(ending == "html" || ending == "htm", "{} must end in .html", path.display());
    }
    ensure!(
        !page_is_printed || !(output.json || args.list || args.to.is_some()),
        "standard output cannot take the page and something else"
    );
    let is_picked = args.filter.name.is_some() || args.filter.formula.is_some();
    let lists = args.list || is_picked && args.to.is_none() && !page_is_printed;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut page, mut is_first) = (Page::default(), true);
    if lists && output.json {
        write!(out, "{{\"list\":[")?;
    }
    let mut show = |entry: &Entry, classes: Option<Vec<Class>>| -> Result<()> {
        let is_later = !std::mem::take(&mut is_first);
        if let Some(to) = args.to {
            write!(out, "{}", if is_later { "\n" } else { "" })?;
            notation::write(entry.pseudotour().cover(), to, &mut out)?;
        }
        if lists || args.output.is_some() {
            let listing = Listing::new(entry, classes);
            if lists && output.json {
                write!(out, "{}{}", if is_later { "," } else { "" }, json!(listing))?;
            } else if lists {
                writeln!(out, "{listing}")?;
            }
            if args.output.is_some() {
                page.add(entry, listing)?;
            }
        }
        Ok(out.flush()?)
    };

    let (totals, end) =
        showing_progress(call.options, output, |it| survey.run(it, call.budget, &mut show))?;
    let headline = survey.headline(&totals, end);
    if let Some(path) = &args.output {
        if end == End::Stopped && !page_is_printed && path.exists() {
            output.note(&format!(
                "the search stopped early, so {} is left as it was",
                path.display()
            ));
        } else {
            files::write_whole(path, &Budget::unlimited(), |file| {
                page.write(file, &board, &headline, &totals)
            })?;
        }
    }
    if args.to.is_some() || page_is_printed {
        output.note(&headline);
    } else if output.json {
        let mut object = totals.json(args.table, link);
        object["complete"] = json!(end == End::Complete);
        let text = object.to_string();
        writeln!(out, "{}{}", if lists { "]," } else { "{" }, &text[1..])?;
    } else {
        write!(out, "{headline}\n{}", summary(&totals, args.table, link))?;
    }
    out.flush()?;
    Ok(if end == End::Stopped { Exit::Undecided } else { Exit::Answered })
}

fn summary(totals: &Totals, with_table: bool, with_linkings: bool) -> String {
    let mut text = totals.breakdown();
    if with_table {
        let rows = totals.table();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            let cells = (1..row.len()).map(|column| format!("{:>1$}", row[column], width(column)));
            format!("{:1$}  {2}\n", row[0], width(0), cells.collect::<Vec<_>>().join("  "))
        };
        text = rows.iter().map(line).collect();
    }
    if with_linkings {
        text += &totals.linkings();
    }
    text
}
