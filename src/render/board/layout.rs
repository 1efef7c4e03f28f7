//! Lays out the part of a board's picture that is in view, in one look.

use super::BoardPicture;
use crate::board::Cell;
use crate::render::colour::Colour;
use crate::render::crop::Window;
use crate::render::figure::{Axis, Figure, Layer, Viewport};
use crate::render::legend::{self, Key, Symbol};
use crate::render::pen::{Dash, Pen};
use crate::render::svg::{self, Anchor, Outline, Point, centre};
use crate::render::{Look, Shading, Trail};

const LIGHT_SQUARE: Colour = Colour(0xfc_fbf8);
const DARK_SQUARE: Colour = Colour(0xec_e9e1);
const GRID: Colour = Colour(0xcc_cccc);
const HOLE: Colour = Colour(0x80_8080);
const DELETED: Pen = Pen(Dash::Dashed, Colour::INK);
const INSERTED: Pen = Pen(Dash::Thick, Colour::INK);
const FAULTY: Pen = Pen(Dash::Dashed, Colour::FAULT);
/// The longest side on which every square is labelled and can hold a number.
const SMALL_SIDE: i32 = 26;

type Visits = std::ops::Range<usize>;

pub(in crate::render) struct Layout<'a> {
    picture: &'a BoardPicture<'a>,
    look: &'a Look,
    window: Window,
}

impl<'a> Layout<'a> {
    pub fn new(picture: &'a BoardPicture, look: &'a Look) -> Self {
        Self { picture, look, window: picture.window(look) }
    }

    pub fn figure(&self, layers: usize) -> Figure {
        let (width, height) = self.window.size();
        let cell_size = (760.0 / (width * height).sqrt()).min(2000.0 / width.max(height)).min(60.0);
        let view = Viewport { corner: self.window.corner(), cell_size };
        let (x_axis, y_axis) = self.axes(view);
        let pixels_per_cell = if self.picture.numbers.is_empty() { 12.0 } else { 36.0 };
        Figure {
            title: self.picture.title.clone(),
            caption: self.picture.caption.clone(),
            plot_size: (width * cell_size, height * cell_size),
            detail: (pixels_per_cell / cell_size).min(16.0),
            x_axis,
            y_axis,
            unframed_sides: self.window.cut_sides,
            legend: self.legend(),
            ground: view.group(&self.ground()),
            layers: self.layers(layers, view),
            ..Figure::default()
        }
    }

    /// The board with its lines and marks but no text, in units of cells.
    pub fn diagram(&self, line_width: f64) -> String {
        let mut parts = vec![self.ground()];
        for (index, trail) in self.picture.trails.iter().enumerate() {
            parts.push(self.lines(index, 0..trail.cells.len(), line_width));
            parts.push(self.turn_dots(trail, 0..trail.cells.len()));
        }
        parts.extend([self.last_lines(line_width), self.last_marks()]);
        parts.concat()
    }

    fn pen(&self, trail: usize) -> Pen {
        Pen::series(if self.picture.is_broken { 0 } else { trail }, self.look)
    }

    /// The pen of the moves that a linking keeps of a circuit. Dashes and black are taken.
    fn kept_pen(&self, circuit: usize) -> Pen {
        let is_grey = self.look.is_black_and_white;
        Pen(Dash::Solid, if is_grey { Colour::GREY } else { Colour::series(circuit) })
    }

    /// Lines and marks are larger in proportion where cells are small.
    fn weight(&self) -> f64 {
        let (width, height) = self.window.size();
        (0.04 + 0.003 * (width * height).sqrt()).min(0.16)
    }

    fn line_width(&self) -> f64 {
        self.weight() * self.look.line_width
    }

    fn in_view(&self, cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Point> {
        cells.into_iter().map(centre).filter(|&point| self.window.shows(point))
    }

    fn segments(&self, moves: &[[Cell; 2]]) -> Outline {
        Outline::of(
            moves.iter().flat_map(|ends| self.window.pieces(ends.map(centre))),
            Outline::line,
        )
    }

    fn ground(&self) -> String {
        let ((left, top), (width, height)) = (self.window.corner(), self.window.size());
        let (shading, is_grey) = (&self.picture.shading, self.look.is_black_and_white);
        let mut whole = Outline::default();
        whole.rectangle((left, top), width, height);
        let mut parts = vec![whole.filled(if is_grey { Colour::WHITE } else { LIGHT_SQUARE })];
        parts.extend(shading.iter().map(|shading| shading.elements(self.window)));
        let shows_squares = width * height <= 64.0 * 64.0;
        if shows_squares && is_grey {
            let offsets = |cells: f64| (1..cells as i32).map(f64::from);
            let files = offsets(width).map(|x| [(left + x, top), (left + x, top + height)]);
            let ranks = offsets(height).map(|y| [(left, top + y), (left + width, top + y)]);
            let grid = Outline::of(files.chain(ranks), Outline::line);
            parts.push(grid.stroked(GRID, 0.25 * self.weight()));
        } else if shows_squares && shading.is_none() {
            // Each row's dark squares are the dashes of one thick line.
            let Window { least, most, .. } = self.window;
            let rows = Outline::of(least.1..=most.1, |rows, y| {
                let (start, y) = (left + ((least.0 + y) % 2) as f64, -y as f64);
                rows.line([(start, y), (left + width, y)]);
            });
            let dashes = r#"stroke-linecap="butt" stroke-dasharray="1""#;
            parts.push(rows.with(&format!(r#"stroke="{DARK_SQUARE}" {dashes}"#)));
        }
        parts.push(Symbol::Patch.at(self.in_view(self.picture.board.holes()), 1.0, HOLE));
        let grey_moves = self.segments(&self.picture.grey_moves.1);
        parts.push(grey_moves.stroked(Colour::GREY, 0.7 * self.line_width()));
        parts.concat()
    }

    /// The moves that leave these visits of a trail.
    fn lines(&self, index: usize, visits: Visits, width: f64) -> String {
        let trail = &self.picture.trails[index];
        let pen_from = |visit: usize| {
            let step = [trail.cells[visit], trail.after(visit)?];
            Some(self.picture.exchanged.as_ref().map_or(self.pen(index), |exchanged| {
                exchanged.circuit_with(step).map_or(INSERTED, |circuit| self.kept_pen(circuit))
            }))
        };
        let moves: Vec<(usize, Pen)> = visits.filter_map(|at| Some((at, pen_from(at)?))).collect();
        let draw = |run: &[(usize, Pen)]| {
            let (first, pen) = run[0];
            let arrivals = run.iter().filter_map(|&(visit, _)| trail.after(visit));
            let points = [trail.cells[first]].into_iter().chain(arrivals).map(centre);
            pen.draw(&Outline::of(self.window.pieces(points), Outline::line), width)
        };
        moves.chunk_by(|one, next| one.1 == next.1).map(draw).collect()
    }

    fn turn_dots(&self, trail: &Trail, visits: Visits) -> String {
        let turns = visits.filter(|&index| self.picture.marks_turns && trail.turns_at(index));
        let size = 0.1 + 2.5 * self.weight();
        Symbol::Dot.at(self.in_view(turns.map(|index| trail.cells[index])), size, Colour::INK)
    }

    /// Each visit's number on a disc, which is dark at a marked turn.
    fn numbers(&self, trail: &Trail, visits: Visits, colour: Colour, view: Viewport) -> String {
        let BoardPicture { board, numbers, marks_turns, .. } = self.picture;
        let digits = board.cell_count().to_string().len();
        let radius = if digits > 2 { 0.28 } else { 0.23 } * view.cell_size;
        let number = |index: usize| {
            let at = view.place(self.in_view([trail.cells[index]]).next()?);
            let label = numbers[board.index(trail.cells[index])]?.to_string();
            let size = radius * 2.45 / (label.len().max(digits) as f64).max(2.3);
            let is_dark = *marks_turns && trail.turns_at(index);
            let (paper, ink) =
                if is_dark { (Colour::INK, Colour::WHITE) } else { (Colour::WHITE, Colour::INK) };
            let mut disc = Outline::default();
            disc.disc(at, radius);
            let label = svg::text(&label, at, size, Anchor::Middle, ink);
            Some(disc.bordered(paper, colour, radius / 10.0) + &label)
        };
        visits.filter_map(number).collect()
    }

    fn ends(&self) -> impl Iterator<Item = Point> {
        let trails = self.picture.trails.iter().filter(|_| !self.picture.is_broken);
        let open = trails.filter(|trail| !trail.is_closed && trail.cells.len() > 1);
        self.in_view(open.flat_map(|trail| [trail.cells[0], trail.cells[trail.cells.len() - 1]]))
    }

    /// One fault among 40,000 cells must still catch the eye.
    fn emphasis(&self) -> f64 {
        let (width, height) = self.window.size();
        (width.max(height) / 60.0).clamp(1.0, 20.0)
    }

    /// These go over the trails, but under the numbers, which a reader needs most at a fault.
    fn last_lines(&self, width: f64) -> String {
        let width = width * self.emphasis();
        let exchanged = self.picture.exchanged.iter().map(|it| {
            DELETED.draw(&self.segments(&it.deleted), width)
                + &INSERTED.draw(&self.segments(&it.inserted), width)
        });
        exchanged
            .chain([FAULTY.draw(&self.segments(&self.picture.faulty_moves), 1.2 * width)])
            .collect()
    }

    /// What goes on top of the finished trails.
    fn last_marks(&self) -> String {
        let weight = self.weight();
        let crossings = self.picture.crossings.iter().copied().filter(|&at| self.window.shows(at));
        let faulty_cells = self.in_view(self.picture.faulty_cells.iter().copied());
        [
            Symbol::Diamond.at(crossings, 0.08 + 1.3 * weight, Colour::INK),
            Outline::of(self.ends(), |ring, end| ring.disc(end, 0.34))
                .stroked(Colour::INK, 0.7 * weight),
            Symbol::Box.at(faulty_cells, 0.82 * self.emphasis(), Colour::FAULT),
        ]
        .concat()
    }

    fn layers(&self, most: usize, view: Viewport) -> Vec<Layer> {
        let trails = &self.picture.trails;
        let total: usize = trails.iter().map(|trail| trail.cells.len()).sum();
        let per_layer = total.div_ceil(most).max(1);
        let mut layers: Vec<Layer> = Vec::new();
        layers.resize_with(total.div_ceil(per_layer).max(1), Layer::default);
        let mut drawn = 0;
        for (index, trail) in trails.iter().enumerate() {
            let mut visits = 0..0;
            while visits.end < trail.cells.len() {
                let room = per_layer - drawn % per_layer;
                visits = visits.end..trail.cells.len().min(visits.end + room);
                let layer = &mut layers[drawn / per_layer];
                drawn += visits.len();
                layer.lines += &view.group(&self.lines(index, visits.clone(), self.line_width()));
                layer.marks += &if self.picture.numbers.is_empty() {
                    view.group(&self.turn_dots(trail, visits.clone()))
                } else {
                    self.numbers(trail, visits.clone(), self.pen(index).1, view)
                };
                let piece = self.in_view(trail.after(visits.end - 1)).map(|at| view.place(at));
                layer.head = Symbol::Dot.at(piece, (0.4 * view.cell_size).max(8.0), Colour::INK);
            }
        }
        if let Some(last) = layers.last_mut() {
            last.lines += &view.group(&self.last_lines(self.line_width()));
            last.marks += &view.group(&self.last_marks());
        }
        layers
    }

    pub fn exchange_keys(&self) -> Vec<Key> {
        let keys = || vec![Key::line(DELETED, "deleted"), Key::line(INSERTED, "inserted")];
        self.picture.exchanged.as_ref().map_or_else(Vec::new, |_| keys())
    }

    fn trail_keys(&self) -> Vec<Key> {
        let BoardPicture { trails, exchanged, is_broken, .. } = self.picture;
        match exchanged {
            Some(_) if self.look.is_black_and_white => vec![Key::line(self.kept_pen(0), "kept")],
            Some(exchanged) => legend::series(exchanged.circuit_count, |index| {
                (self.kept_pen(index), format!("circuit {}", index + 1))
            }),
            None if trails.len() > 1 && !is_broken => legend::series(trails.len(), |index| {
                let kind = if trails[index].is_closed { "cycle" } else { "path" };
                (self.pen(index), format!("{kind} of {}", trails[index].cells.len()))
            }),
            None => Vec::new(),
        }
    }

    fn legend(&self) -> Vec<Key> {
        let picture = self.picture;
        let (grey_label, grey_moves) = &picture.grey_moves;
        let optional = [
            (picture.marks_turns, Key::new(Symbol::Dot, Colour::INK, "turn")),
            (!picture.crossings.is_empty(), Key::new(Symbol::Diamond, Colour::INK, "crossing")),
            (self.ends().next().is_some(), Key::new(Symbol::Ring, Colour::INK, "end")),
            (picture.board.has_holes(), Key::new(Symbol::Patch, HOLE, "hole")),
            (!grey_moves.is_empty(), Key::line(Pen(Dash::Solid, Colour::GREY), grey_label)),
            (
                !picture.faulty_cells.is_empty(),
                Key::new(Symbol::Box, Colour::FAULT, "faulty square"),
            ),
            (!picture.faulty_moves.is_empty(), Key::line(FAULTY, "faulty move")),
        ];
        let mut keys = self.trail_keys();
        keys.extend(self.exchange_keys());
        keys.extend(optional.into_iter().filter_map(|(is_shown, key)| is_shown.then_some(key)));
        keys.extend(picture.shading.iter().flat_map(Shading::keys));
        keys
    }

    fn axes(&self, view: Viewport) -> (Axis, Axis) {
        let (board, Window { least, most, .. }) = (self.picture.board, self.window);
        if board.width().max(board.height()) > SMALL_SIDE {
            return view.axes(least, most);
        }
        let place = |x, y| view.place(centre(Cell::new(x, y)));
        let files = (least.0 as i32..=most.0 as i32).map(|x| (place(x, 0).0, Cell::file_name(x)));
        let ranks = (least.1 as i32..=most.1 as i32).map(|y| (place(0, y).1, (y + 1).to_string()));
        (Axis { name: "", ticks: files.collect() }, Axis { name: "", ticks: ranks.collect() })
    }
}
