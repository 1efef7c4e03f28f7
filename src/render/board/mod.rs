//! The picture of a board with moves on it: squares, lines, visit numbers, and marks for turns,
//! crossings and faults. It draws what it is given, and judges nothing.

mod exchange;
mod layout;

use anyhow::{Result, ensure};

pub(crate) use exchange::Exchanged;
pub(super) use layout::Layout;

use super::crop::Window;
use super::figure::Figure;
use super::svg::{self, Point};
use super::{Look, Picture, Shading, Trail, crossings};
use crate::board::{Board, Cell, Cover, Leaper, Move};
use crate::engine::budget::Budget;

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
    /// What a linking changed, if the trails are its tour.
    pub exchanged: Option<Exchanged>,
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
            exchanged: None,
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
        let diagram = Layout::new(self, &Look::default()).diagram(0.13);
        let view = format!("-.5 {} {width} {height}", 0.5 - f64::from(height));
        format!(r#"<svg viewBox="{view}" {}>{diagram}</svg>"#, svg::DEFAULTS)
    }

    /// How many cells a look leaves in view, holes included.
    pub fn area_in_view(&self, look: &Look) -> usize {
        let (width, height) = self.window(look).size();
        (width * height) as usize
    }

    pub(super) fn window(&self, look: &Look) -> Window {
        let most = ((self.board.width() - 1).into(), (self.board.height() - 1).into());
        Window::new((0, 0), most, look.crop)
    }
}

impl Picture for BoardPicture<'_> {
    fn figure(&self, look: &Look, layers: usize) -> Figure {
        Layout::new(self, look).figure(layers)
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
        let figure = picture.figure(&Look::default(), 1);
        let svg = figure.svg();
        for part in [">deleted<", "\"M0-1l2-1\"", ">slack 3/2<", "\"M1.5-0.5h1v1h-1z\""] {
            assert!(svg.contains(part), "{part} is missing from {svg}");
        }
        assert!(crate::render::raster::png(&figure).unwrap().starts_with(b"\x89PNG"));
    }
}
