//! The picture of a board with moves on it: squares, lines, visit numbers, and marks for turns,
//! crossings and faults. It draws what it is given, and judges nothing.

use anyhow::{Result, ensure};

use super::colour::Colour;
use super::figure::{Axis, Figure, Layer, Viewport};
use super::legend::{self, Key, Symbol};
use super::svg::{self, Anchor, Outline, Point, centre};
use super::{Picture, Shading, Trail, crossings};
use crate::board::{Board, Cell, Cover, Leaper, Move};
use crate::engine::budget::Budget;

const LIGHT_SQUARE: Colour = Colour(0xfc_fbf8);
const DARK_SQUARE: Colour = Colour(0xec_e9e1);
const HOLE: Colour = Colour(0x80_8080);
/// The longest side on which every square is labelled and can hold a number.
const SMALL_SIDE: i32 = 26;

/// Make one with [`Self::of`] or [`Self::new`], set what it should show, and then
/// [`save`](Picture::save) it or take its [`thumbnail`](Self::thumbnail).
pub(crate) struct BoardPicture<'a> {
    board: &'a Board,
    pub title: String,
    pub caption: String,
    pub trails: Vec<Trail>,
    /// Whether the trails are pieces of a broken tour, which share one colour.
    pub is_broken: bool,
    /// Empty, or by the board's index the number to write on each cell of the trails.
    pub numbers: Vec<Option<u32>>,
    pub marks_turns: bool,
    crossings: Vec<Point>,
    /// Drawn under the trails, with these words in the legend.
    pub grey_moves: (String, Vec<[Cell; 2]>),
    pub shading: Option<Shading>,
    pub faulty_cells: Vec<Cell>,
    pub faulty_moves: Vec<[Cell; 2]>,
}

impl<'a> BoardPicture<'a> {
    const MAX_AREA: usize = 1_000_000;

    /// The bare board.
    pub fn new(board: &'a Board) -> Result<Self> {
        ensure!(
            board.area() <= Self::MAX_AREA,
            "the {board} board is past the limit of 10^6 cells for a picture"
        );
        Ok(Self {
            board,
            title: String::new(),
            caption: String::new(),
            trails: Vec::new(),
            is_broken: false,
            numbers: Vec::new(),
            marks_turns: false,
            crossings: Vec::new(),
            grey_moves: Default::default(),
            shading: None,
            faulty_cells: Vec::new(),
            faulty_moves: Vec::new(),
        })
    }

    /// The paths and cycles of a cover in which no cell has more than two moves.
    pub fn of(cover: &'a Cover) -> Result<Self> {
        let mut picture = Self::new(cover.board())?;
        let trail = |cells: Vec<Cell>| {
            let is_closed = cover.partners(cells[0]).count() == 2;
            Trail { cells, is_closed }
        };
        picture.trails = cover.circuits().into_iter().map(trail).collect();
        Ok(picture)
    }

    /// Marks the points where the leaper's moves in the trails cross.
    pub fn mark_crossings(&mut self, leaper: Leaper, budget: &Budget) -> Result<()> {
        let steps = self.trails.iter().flat_map(Trail::steps);
        let moves = steps.filter_map(|[from, to]| Move::between(leaper, from, to));
        self.crossings = crossings::points(leaper, &moves.collect::<Vec<_>>(), budget)?;
        Ok(())
    }

    /// An `svg` element for a page of HTML: the board alone, with no text, no ids and no size.
    pub fn thumbnail(&self) -> String {
        let (width, height) = (self.board.width(), self.board.height());
        let mut parts = vec![self.ground()];
        for (index, trail) in self.trails.iter().enumerate() {
            parts.push(Self::lines(trail, 0..trail.cells.len(), self.colour(index), 0.13));
            parts.push(self.turn_dots(trail, 0..trail.cells.len()));
        }
        parts.extend([self.faulty_lines(), self.last_marks()]);
        let view = format!("-.5 {} {width} {height}", 0.5 - f64::from(height));
        format!(r#"<svg viewBox="{view}" {}>{}</svg>"#, svg::DEFAULTS, parts.concat())
    }

    fn colour(&self, trail: usize) -> Colour {
        Colour::series(if self.is_broken { 0 } else { trail })
    }

    fn longest_side(&self) -> i32 {
        self.board.width().max(self.board.height())
    }

    /// Lines are thicker in proportion where cells are small.
    fn line_width(&self) -> f64 {
        (0.04 + 0.003 * (self.board.area() as f64).sqrt()).min(0.16)
    }

    fn ground(&self) -> String {
        let (width, height) = (f64::from(self.board.width()), f64::from(self.board.height()));
        let mut whole = Outline::default();
        whole.rectangle((-0.5, 0.5 - height), width, height);
        let mut parts = vec![whole.filled(LIGHT_SQUARE)];
        if let Some(shading) = &self.shading {
            parts.push(shading.elements());
        } else if self.board.area() <= 64 * 64 {
            // Each row's dark squares are the dashes of one thick line.
            let rows = Outline::of(0..self.board.height(), |rows, y| {
                let (start, y) = (f64::from(y % 2) - 0.5, -f64::from(y));
                rows.line([(start, y), (width - 0.5, y)]);
            });
            let dashes = r#"stroke-linecap="butt" stroke-dasharray="1""#;
            parts.push(rows.with(&format!(r#"stroke="{DARK_SQUARE}" {dashes}"#)));
        }
        parts.push(Symbol::Patch.at(self.board.holes().map(centre), 1.0, HOLE));
        parts.push(segments(&self.grey_moves.1).stroked(Colour::GREY, 0.7 * self.line_width()));
        parts.concat()
    }

    /// The moves that leave these visits of a trail.
    fn lines(trail: &Trail, visits: Visits, colour: Colour, width: f64) -> String {
        let next = visits.end.checked_sub(1).and_then(|last| trail.after(last));
        let cells = trail.cells[visits].iter().copied().chain(next);
        Outline::of([cells.map(centre)], Outline::line).stroked(colour, width)
    }

    fn turn_dots(&self, trail: &Trail, visits: Visits) -> String {
        let turns = visits.filter(|&index| self.marks_turns && trail.turns_at(index));
        let size = 0.1 + 2.5 * self.line_width();
        Symbol::Dot.at(turns.map(|index| centre(trail.cells[index])), size, Colour::INK)
    }

    /// Each visit's number on a disc, which is dark at a marked turn.
    fn numbers(&self, trail: &Trail, visits: Visits, colour: Colour, view: Viewport) -> String {
        let digits = self.board.cell_count().to_string().len();
        let radius = if digits > 2 { 0.28 } else { 0.23 } * view.cell_size;
        let number = |index: usize| {
            let label = self.numbers[self.board.index(trail.cells[index])]?.to_string();
            let size = radius * 2.45 / (label.len().max(digits) as f64).max(2.3);
            let is_dark = self.marks_turns && trail.turns_at(index);
            let (paper, ink) =
                if is_dark { (Colour::INK, Colour::WHITE) } else { (Colour::WHITE, Colour::INK) };
            let at = view.place(centre(trail.cells[index]));
            let mut disc = Outline::default();
            disc.disc(at, radius);
            let label = svg::text(&label, at, size, Anchor::Middle, ink);
            Some(disc.bordered(paper, colour, radius / 10.0) + &label)
        };
        visits.filter_map(number).collect()
    }

    fn ends(&self) -> impl Iterator<Item = Cell> + '_ {
        let open = self.trails.iter().filter(|trail| !trail.is_closed && trail.cells.len() > 1);
        open.filter(|_| !self.is_broken)
            .flat_map(|trail| [trail.cells[0], trail.cells[trail.cells.len() - 1]])
    }

    /// One fault among 40,000 cells must still catch the eye.
    fn emphasis(&self) -> f64 {
        (f64::from(self.longest_side()) / 60.0).clamp(1.0, 20.0)
    }

    /// These go under the numbers, which are what a reader needs most at a fault.
    fn faulty_lines(&self) -> String {
        segments(&self.faulty_moves)
            .dashed(Colour::FAULT, 1.2 * self.line_width() * self.emphasis())
    }

    /// What goes on top of the finished trails.
    fn last_marks(&self) -> String {
        let width = self.line_width();
        let faulty_cells = self.faulty_cells.iter().copied().map(centre);
        [
            Symbol::Diamond.at(self.crossings.iter().copied(), 0.08 + 1.3 * width, Colour::INK),
            Outline::of(self.ends(), |ring, end| ring.disc(centre(end), 0.34))
                .stroked(Colour::INK, 0.7 * width),
            Symbol::Box.at(faulty_cells, 0.82 * self.emphasis(), Colour::FAULT),
        ]
        .concat()
    }

    fn layers(&self, most: usize, view: Viewport) -> Vec<Layer> {
        let total: usize = self.trails.iter().map(|trail| trail.cells.len()).sum();
        let per_layer = total.div_ceil(most).max(1);
        let mut layers: Vec<Layer> = Vec::new();
        layers.resize_with(total.div_ceil(per_layer).max(1), Layer::default);
        let mut drawn = 0;
        for (index, trail) in self.trails.iter().enumerate() {
            let colour = self.colour(index);
            let mut visits = 0..0;
            while visits.end < trail.cells.len() {
                let room = per_layer - drawn % per_layer;
                visits = visits.end..trail.cells.len().min(visits.end + room);
                let layer = &mut layers[drawn / per_layer];
                drawn += visits.len();
                let lines = Self::lines(trail, visits.clone(), colour, self.line_width());
                layer.lines += &view.group(&lines);
                layer.marks += &if self.numbers.is_empty() {
                    view.group(&self.turn_dots(trail, visits.clone()))
                } else {
                    self.numbers(trail, visits.clone(), colour, view)
                };
                let piece = trail.after(visits.end - 1).map(|cell| view.place(centre(cell)));
                layer.head = Symbol::Dot.at(piece, (0.4 * view.cell_size).max(8.0), Colour::INK);
            }
        }
        if let Some(last) = layers.last_mut() {
            last.lines += &view.group(&self.faulty_lines());
            last.marks += &view.group(&self.last_marks());
        }
        layers
    }

    fn legend(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        if self.trails.len() > 1 && !self.is_broken {
            keys = legend::series(self.trails.len(), |index| {
                let trail = &self.trails[index];
                let kind = if trail.is_closed { "cycle" } else { "path" };
                format!("{kind} of {}", trail.cells.len())
            });
        }
        let (grey_label, grey_moves) = &self.grey_moves;
        let optional = [
            (self.marks_turns, Symbol::Dot, Colour::INK, "turn"),
            (!self.crossings.is_empty(), Symbol::Diamond, Colour::INK, "crossing"),
            (self.ends().next().is_some(), Symbol::Ring, Colour::INK, "end"),
            (self.board.has_holes(), Symbol::Patch, HOLE, "hole"),
            (!grey_moves.is_empty(), Symbol::Line, Colour::GREY, grey_label.as_str()),
            (!self.faulty_cells.is_empty(), Symbol::Box, Colour::FAULT, "faulty square"),
            (!self.faulty_moves.is_empty(), Symbol::Dashes, Colour::FAULT, "faulty move"),
        ];
        let shown = optional.into_iter().filter(|key| key.0);
        keys.extend(shown.map(|(_, symbol, colour, label)| Key::new(symbol, colour, label)));
        keys.extend(self.shading.iter().flat_map(Shading::keys));
        keys
    }

    fn axes(&self, view: Viewport) -> (Axis, Axis) {
        let (width, height) = (self.board.width(), self.board.height());
        if self.longest_side() > SMALL_SIDE {
            return view.axes((0, 0), ((width - 1).into(), (height - 1).into()));
        }
        let place = |x, y| view.place(centre(Cell::new(x, y)));
        let files = (0..width).map(|x| (place(x, 0).0, Cell::file_name(x)));
        let ranks = (0..height).map(|y| (place(0, y).1, (y + 1).to_string()));
        (Axis { name: "", ticks: files.collect() }, Axis { name: "", ticks: ranks.collect() })
    }
}

type Visits = std::ops::Range<usize>;

fn segments(moves: &[[Cell; 2]]) -> Outline {
    Outline::of(moves.iter().map(|ends| ends.map(centre)), Outline::line)
}

impl Picture for BoardPicture<'_> {
    fn figure(&self, layers: usize) -> Figure {
        let (width, height) = (f64::from(self.board.width()), f64::from(self.board.height()));
        let cell_size = (760.0 / (width * height).sqrt()).min(2000.0 / width.max(height)).min(60.0);
        let view = Viewport { corner: (-0.5, 0.5 - height), cell_size };
        let (x_axis, y_axis) = self.axes(view);
        let pixels_per_cell = if self.numbers.is_empty() { 12.0 } else { 36.0 };
        Figure {
            title: self.title.clone(),
            caption: self.caption.clone(),
            plot_size: (width * cell_size, height * cell_size),
            detail: (pixels_per_cell / cell_size).min(16.0),
            x_axis,
            y_axis,
            legend: self.legend(),
            ground: view.group(&self.ground()),
            layers: self.layers(layers, view),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring() -> Cover {
        let board = "###\n#.#\n###".parse().unwrap();
        Cover::from_rows(board, Leaper::KNIGHT, &["23 34 45", "12 . 56", "01 07 67"]).unwrap()
    }

    #[test]
    fn a_thumbnail_is_small_and_has_nothing_that_could_clash_in_a_page() {
        let cover = ring();
        let thumbnail = BoardPicture::of(&cover).unwrap().thumbnail();
        assert!(thumbnail.len() < 500, "{thumbnail}");
        assert!(thumbnail.contains("M0 0l1-2 1 2-2-1 2-1-1 2-1-2 2 1-2 1"), "{thumbnail}");
        assert!(!thumbnail.contains("id=") && !thumbnail.contains("<text"));
    }

    #[test]
    fn a_board_past_the_limit_is_refused() {
        assert!(BoardPicture::new(&Board::rectangle(1000, 1000).unwrap()).is_ok());
        let error = BoardPicture::new(&Board::rectangle(1001, 1000).unwrap()).err().unwrap();
        assert!(error.to_string().contains("limit of 10^6 cells"));
    }

    #[test]
    fn grey_moves_and_shades_are_drawn_and_named_in_the_legend() {
        let cover = ring();
        let mut picture = BoardPicture::of(&cover).unwrap();
        picture.grey_moves = ("deleted".into(), vec![[Cell::new(0, 1), Cell::new(2, 2)]]);
        picture.shading = Some(Shading::new("slack", [(Cell::new(2, 0), 3)], |v| format!("{v}/2")));
        let svg = picture.figure(1).svg();
        for part in [">deleted<", "\"M0-1l2-1\"", ">slack 3/2<", "\"M1.5-0.5h1v1h-1z\""] {
            assert!(svg.contains(part), "{part} is missing from {svg}");
        }
        assert!(crate::render::raster::png(&picture.figure(1)).unwrap().starts_with(b"\x89PNG"));
    }
}
