//! Tours, and the texts and files that they are read, audited and drawn from.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use destrier::{Claims, Cover, Format, Objective, Options, Source, Style};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::Call;
use crate::keywords::{Keywords, Square, TextOrPath, choice};
use crate::question::Board;
use crate::{Shown, exception, refusal, shown};

/// A shorter text is audited before a thread could start, or a person press a key.
const QUICK_BYTES: usize = 1 << 14;

/// Two are equal if they have the same moves.
#[pyclass(frozen, eq, hash, from_py_object, module = "destrier._native")]
#[derive(Clone)]
pub struct Tour(pub destrier::Tour);

impl PartialEq for Tour {
    fn eq(&self, other: &Self) -> bool {
        self.0.cover() == other.0.cover()
    }
}

impl Hash for Tour {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.cover().hash(state);
    }
}

impl From<Cover> for Tour {
    fn from(cover: Cover) -> Self {
        Self(cover.into())
    }
}

#[pymethods]
impl Tour {
    fn board(&self) -> Board {
        Board(self.0.cover().board().clone())
    }

    fn leaper(&self) -> (u32, u32) {
        <[u32; 2]>::from(self.0.cover().leaper()).into()
    }

    fn shape(&self) -> String {
        json!(self.0.shape()).as_str().unwrap_or_default().into()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().into()
    }

    fn circuits(&self) -> Vec<Vec<(i32, i32)>> {
        let pairs = |cells: Vec<destrier::Cell>| cells.iter().map(|it| (it.x, it.y)).collect();
        self.0.circuits().into_iter().map(pairs).collect()
    }

    fn starting_at(&self, start: Square) -> PyResult<Self> {
        self.0.clone().starting_at(start.0).map(Self).map_err(exception)
    }

    fn write(&self, py: Python, notation: &str) -> PyResult<String> {
        let notation = choice("a notation", notation)?;
        py.detach(|| self.0.write(notation)).map_err(exception)
    }

    fn save(&self, py: Python, path: PathBuf, notation: &str) -> PyResult<()> {
        let notation = choice("a notation", notation)?;
        py.detach(|| self.0.save(path, notation)).map_err(exception)
    }
}

#[pyfunction]
pub fn best_tour(size: usize, keywords: Keywords) -> PyResult<Tour> {
    let objective = keywords.choice("objective")?.unwrap_or(Objective::Turns);
    let construction: Option<String> = keywords.take("construction")?;
    let find = |options: &_| match construction {
        Some(name) => destrier::constructed_tour(size, &name, options),
        None => destrier::best_tour(size, objective, options),
    };
    Call::new(keywords)?.run(find).map(Tour)
}

#[derive(FromPyObject)]
enum Given<'py> {
    Written(TextOrPath),
    Tour(Bound<'py, Tour>),
}

#[pyclass(frozen, module = "destrier._native")]
pub struct Input(destrier::Input);

#[pymethods]
impl Input {
    /// It takes the keywords that tell the reader something, and leaves the others.
    #[new]
    fn new(source: Given, keywords: Keywords) -> PyResult<Self> {
        let mut input = match source {
            Given::Written(source) => destrier::Input::new(source),
            Given::Tour(tour) => {
                let tour = &tour.get().0;
                keywords.py().detach(|| destrier::Input::of(tour)).map_err(exception)?
            }
        };
        input.board = keywords.take("board")?.map(|Board(board)| board).or(input.board);
        input.leaper = keywords.leaper()?.or(input.leaper);
        input.notation = keywords.choice("notation")?.or(input.notation);
        input.expect = keywords.choice("expect")?.or(input.expect);
        Ok(Self(input))
    }

    fn tours(&self, keywords: Keywords) -> PyResult<Vec<Tour>> {
        let tours = Call::new(keywords)?.run(|options| self.0.tours(options))?;
        Ok(tours.into_iter().map(Tour).collect())
    }

    fn audit(&self, keywords: Keywords) -> PyResult<Vec<Shown>> {
        // Making the defaults asks the system for its number of cores, which is slow.
        static DEFAULTS: LazyLock<Options> = LazyLock::new(Options::default);
        let mut claims = Claims::default();
        (claims.turns, claims.crossings) = (keywords.take("turns")?, keywords.take("crossings")?);
        (claims.start, claims.end) = (keywords.cell("start")?, keywords.cell("end")?);
        let audit = |options: &_| self.0.audit(&claims, options);
        let is_short = matches!(&self.0.source, Source::Text(text) if text.len() < QUICK_BYTES);
        let audits = if is_short && keywords.expect_no_more().is_ok() {
            keywords.py().detach(|| audit(&DEFAULTS)).map_err(exception)?
        } else {
            let mut call = Call::new(keywords)?;
            call.options.output = call.keywords().take("output")?;
            call.run(audit)?
        };
        audits.iter().map(|audit| shown(audit, audit)).collect()
    }

    fn render(&self, format: &str, keywords: Keywords) -> PyResult<Vec<u8>> {
        let format = match format {
            "svg" => Format::Svg,
            "png" => Format::Png,
            "gif" => Format::Gif,
            "pdf" => Format::Pdf,
            "tex" | "tikz" => Format::Tikz,
            _ => {
                return Err(refusal(format!("give svg, png, gif, pdf or tex, and not {format:?}")));
            }
        };
        let style = style(&keywords)?;
        Call::new(keywords)?.run(|options| self.0.render(format, &style, options))
    }

    fn draw(&self, path: PathBuf, keywords: Keywords) -> PyResult<()> {
        let style = style(&keywords)?;
        Call::new(keywords)?.run(|options| self.0.draw(path, &style, options))
    }
}

fn style(keywords: &Keywords) -> PyResult<Style> {
    let mut style = Style::default();
    let is_bare = keywords.flag("bare")?;
    (style.caption, style.legend, style.axes) = (!is_bare, !is_bare, !is_bare);
    for (key, choice) in [
        ("turns", &mut style.turns),
        ("crossings", &mut style.crossings),
        ("slack", &mut style.slack),
        ("black_and_white", &mut style.black_and_white),
        ("caption", &mut style.caption),
        ("legend", &mut style.legend),
        ("axes", &mut style.axes),
    ] {
        keywords.set(key, choice)?;
    }
    keywords.set("tour", &mut style.tour)?;
    keywords.set("line_width", &mut style.line_width)?;
    style.title = keywords.take("title")?.or(is_bare.then(String::new));
    style.numbers = keywords.take("numbers")?;
    style.plot_width = keywords.take("plot_width")?;
    style.crop = keywords.take("crop")?;
    style.circuits = keywords.take("circuits")?.map(|Tour(circuits)| circuits.cover().clone());
    Ok(style)
}
