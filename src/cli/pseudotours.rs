//! `destrier pseudotours`: counts, lists and illustrates the quaternary catalogue.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::figure::FigureFlags;
use super::paths::OutputFile;
use super::solve::showing_progress;
use super::{Call, Exit};
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::notation::{self, Notation};
use crate::render::Format;
use crate::topics::linking::NamedPolygon;
use crate::topics::linking::catalogue::{
    Contact, Diagrams, End, Entry, Filter, Formula, Group, Listing, Name, Page, Selection,
};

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
    /// Write the illustrated catalogue, with all linkings, as one offline page (.html); or draw
    /// the entries as one figure (.pdf, .tex, .svg, .png), with a linking of each after --link
    #[arg(long, short, alias = "html", value_name = "FILE")]
    output: Option<OutputFile>,
    /// Stop after this many entries
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    figure: FigureFlags,
}

impl Args {
    /// The file of `-o`, unless it is the page.
    fn figure_file(&self) -> Result<Option<&Path>> {
        let is_page = |path: &Path| {
            let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
            files::is_stdout(path) || ending == "html" || ending == "htm"
        };
        let file = self.output.as_deref().filter(|path| !is_page(path));
        file.map(Format::of).transpose().context("a page's name must end in .html")?;
        Ok(file)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct FilterFlags {
    /// Only this named case of 8 x 8
    #[arg(long, value_enum, ignore_case = true)]
    name: Option<Name>,
    /// Only entries with these centrifugal codes, read either way, as in 94783102656138749
    #[arg(long, value_name = "CODES")]
    formula: Option<Formula>,
    /// Only entries with this many circuits: 1, 2 or 4
    #[arg(long, value_name = "N", value_parser = circuit_count)]
    circuits: Option<usize>,
    /// Only circuits that do not cross themselves
    #[arg(long, conflicts_with = "self_crossings")]
    uncrossed: bool,
    /// Only circuits that cross themselves exactly N times
    #[arg(long, value_name = "N")]
    self_crossings: Option<usize>,
    /// Only circuits that cover a connected quarter of the board [default: by edges]
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "edges")]
    connected: Option<Contact>,
    /// Only paths that make an entry under both groups
    #[arg(long)]
    both_groups: bool,
    /// Only entries that have a linking with this polygon
    #[arg(long, value_enum)]
    polygon: Option<NamedPolygon>,
    /// Only pseudotours that have no simple linking
    #[arg(long)]
    unlinkable: bool,
}

fn circuit_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|count| [1, 2, 4].contains(count));
    count.ok_or("an entry has 1, 2 or 4 circuits")
}

impl FilterFlags {
    fn filter(&self) -> Filter {
        let Self { name, circuits, connected, both_groups, polygon, unlinkable, .. } = *self;
        let formula = self.formula.clone();
        let self_crossings = if self.uncrossed { Some(0) } else { self.self_crossings };
        Filter {
            name,
            formula,
            circuits,
            self_crossings,
            connected,
            both_groups,
            polygon,
            unlinkable,
        }
    }
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let board = notation::read_board(&args.board, call.budget)?;
    let figure_file = args.figure_file()?;
    let look = args.figure.look(figure_file)?;
    let link = args.link || args.output.is_some() && figure_file.is_none();
    let filter = args.filter.filter();
    let selection = Selection::new(&board, args.symmetry, &filter, link, args.limit)?;
    let page_is_printed = args.output.as_ref().is_some_and(|path| files::is_stdout(path));
    ensure!(
        !page_is_printed || !(output.json || args.list || args.to.is_some()),
        "standard output cannot take the page and something else"
    );
    let is_picked = args.filter.name.is_some() || args.filter.formula.is_some();
    let lists = args.list || is_picked && args.to.is_none() && !page_is_printed;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut page, mut diagrams, mut is_first) = (Page::default(), Diagrams::default(), true);
    if lists && output.json {
        write!(out, "{{\"list\":[")?;
    }
    let mut show = |entry: &Entry, listing: &mut dyn FnMut() -> Listing| -> Result<()> {
        let is_later = !std::mem::take(&mut is_first);
        if let Some(to) = args.to {
            write!(out, "{}", if is_later { "\n" } else { "" })?;
            notation::write(entry.pseudotour().cover(), to, &mut out)?;
        }
        if lists || args.output.is_some() {
            let listing = listing();
            if lists && output.json {
                write!(
                    out,
                    "{}{}",
                    if is_later { "," } else { "" },
                    serde_json::to_string(&listing)?
                )?;
            } else if lists {
                writeln!(out, "{listing}")?;
            }
            if figure_file.is_some() {
                diagrams.add(entry, &listing)?;
            } else if args.output.is_some() {
                page.add(entry, listing)?;
            }
        }
        Ok(out.flush()?)
    };

    let (totals, end) =
        showing_progress(call.options, output, |it| selection.run(it, call.budget, &mut show))?;
    let headline = selection.headline(&totals, end);
    if let Some(path) = &args.output {
        if end == End::Stopped && !page_is_printed && path.exists() {
            output.note(&format!(
                "the search stopped early, so {} is left as it was",
                path.display()
            ));
        } else if figure_file.is_some() {
            diagrams.save(&headline, path, &look, &Budget::unlimited())?;
        } else {
            files::write_whole(path, &Budget::unlimited(), |file| {
                page.write(file, &board, &headline, &totals)
            })?;
        }
    }
    let counts = totals.counts(end, args.table, link);
    if args.to.is_some() || page_is_printed {
        output.note(&headline);
    } else if output.json {
        // The list has opened the object already.
        let text = serde_json::to_string(&counts)?;
        writeln!(out, "{}{}", if lists { "]," } else { "{" }, &text[1..])?;
    } else {
        write!(out, "{headline}\n{counts}")?;
    }
    out.flush()?;
    Ok(if end == End::Stopped { Exit::Undecided } else { Exit::Answered })
}
