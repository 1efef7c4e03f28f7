//! A figure as `TikZ`, in one file that a paper can `\input` and that LaTeX also compiles alone.
//!
//! Text is set in the paper's own font. A line with a character beyond ASCII is drawn as outlines
//! instead, because pdfLaTeX stops at any character that the paper's packages do not know.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, ensure};
use resvg::usvg::TextAnchor;

use super::colour::Colour;
use super::paper::{Item, Label, Paper, Segment, Shape};
use super::svg::Short;

/// pdfLaTeX holds a whole picture in its fixed memory.
const MAX_POINTS: usize = 100_000;
/// The time that `TikZ` takes for one path grows with the square of its length.
const SEGMENTS_PER_PATH: usize = 100;

/// LaTeX makes `\@nodocument` mean `\relax` at `\begin{document}`.
const FRAME: &str = r"% Drawn by destrier. Compile it alone, or \input it after \usepackage{tikz}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\destrierend{}%
\else
  \documentclass{article}
  \usepackage{tikz}
  \usepackage[papersize={WIDTHbp,HEIGHTbp},margin=0pt]{geometry}
  \pagestyle{empty}\parindent=0pt \hfuzz=1pt \vfuzz=1pt
  \def\destrierend{\end{document}}
  \begin{document}
\fi
\begin{tikzpicture}[x=1bp,y=1bp,line cap=round,line join=round,
  words/.style={inner sep=0pt,outer sep=0pt,font=\fontsize{10}{12}\selectfont}]
\useasboundingbox (0,0) rectangle (WIDTH,HEIGHT);
";

pub(super) fn tikz(paper: &Paper) -> Result<Vec<u8>> {
    let points = |item: &Item| match item {
        Item::Shape(shape) => shape.path.points().len(),
        // A node takes about as much memory as this many points.
        Item::Label(_) => 10,
    };
    let points: usize = paper.items.iter().map(points).sum();
    ensure!(
        points <= MAX_POINTS,
        "the figure has {points} points, past the limit of {MAX_POINTS} that LaTeX has room for; \
         crop it, or draw it as .pdf"
    );
    let mut body = Body::default();
    for item in &paper.items {
        match item {
            Item::Shape(shape) => body.shape(shape, SEGMENTS_PER_PATH)?,
            Item::Label(label) if label.words.is_ascii() => body.label(label)?,
            // A letter must stay in one path with its holes.
            Item::Label(it) => it.outlines.iter().try_for_each(|it| body.shape(it, usize::MAX))?,
        }
    }
    let mut file = FRAME.replace("WIDTH", &short(paper.size.0));
    file = file.replace("HEIGHT", &short(paper.size.1));
    for colour in body.colours {
        let value = if colour.is_grey() {
            format!("{{gray}}{{{}}}", short(f32::from(colour.channels()[0]) / 255.0))
        } else {
            format!("{{HTML}}{{{:06X}}}", colour.0)
        };
        writeln!(file, r"\definecolor{{c{:06x}}}{value}", colour.0)?;
    }
    Ok((file + &body.commands + "\\end{tikzpicture}%\n\\destrierend\n").into_bytes())
}

fn short(number: f32) -> String {
    Short(number.into()).to_string()
}

#[derive(Default)]
struct Body {
    commands: String,
    colours: BTreeSet<Colour>,
}

impl Body {
    fn name(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        format!("c{:06x}", colour.0)
    }

    fn style(&mut self, shape: &Shape) -> String {
        let mut keys = Vec::from_iter(shape.fill.map(|fill| format!("fill={}", self.name(fill))));
        if let Some(stroke) = &shape.stroke {
            keys.push(format!("draw={}", self.name(stroke.colour)));
            keys.push(format!("line width={}bp", short(stroke.width)));
            if let [on, off] = stroke.dashes[..] {
                keys.push(format!("dash pattern=on {}bp off {}bp", short(on), short(off)));
            }
            keys.extend((!stroke.has_round_ends).then(|| "line cap=butt".into()));
        }
        keys.join(",")
    }

    /// Writes the shape as paths of about `per_path` segments.
    fn shape(&mut self, shape: &Shape, per_path: usize) -> Result<()> {
        let start = format!(r"\path[{}]", self.style(shape));
        let point = |[x, y]: [f32; 2]| format!("({x},{y})");
        let is_line = shape.fill.is_none() && shape.segments().all(|it| it != Segment::Close);
        let (out, mut count) = (&mut self.commands, 0);
        out.push_str(&start);
        for segment in shape.segments() {
            count += 1;
            let is_long = count > per_path;
            // TeX reads only lines of a limited length.
            out.push(if count % 5 == 0 { '\n' } else { ' ' });
            match segment {
                Segment::Move(to) if is_long => {
                    write!(out, ";\n{start} {}", point(to))?;
                    count = 0;
                }
                Segment::Line(to) if is_long && is_line => {
                    write!(out, "-- {0};\n{start} {0}", point(to))?;
                    count = 0;
                }
                Segment::Move(to) => out.push_str(&point(to)),
                Segment::Line(to) => write!(out, "-- {}", point(to))?,
                Segment::Curve(points) => {
                    let [first, second, to] = points.map(point);
                    write!(out, ".. controls {first} and {second} .. {to}")?;
                }
                Segment::Close => out.push_str("-- cycle"),
            }
        }
        Ok(writeln!(out, ";")?)
    }

    fn label(&mut self, label: &Label) -> Result<()> {
        let anchor = match label.anchor {
            TextAnchor::Start => "base west",
            TextAnchor::Middle => "base",
            TextAnchor::End => "base east",
        };
        let (colour, scale) = (self.name(label.colour), short(label.size / 10.0));
        let turn =
            if label.degrees == 0.0 { String::new() } else { format!(",rotate={}", label.degrees) };
        let (x, y, words) = (short(label.at.0), short(label.at.1), escape(&label.words));
        let style = format!("words,anchor={anchor},text={colour},scale={scale}{turn}");
        Ok(writeln!(self.commands, r"\node[{style}] at ({x},{y}) {{{words}}};")?)
    }
}

/// Makes any ASCII text print as itself.
pub fn escape(words: &str) -> String {
    if let Ok(number @ ..0) = words.parse::<i64>() {
        return format!("${number}$");
    }
    let safe = |mark: char| match mark {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{mark}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        // TeX's first fonts have this one only in their typewriter face.
        '"' => r"\texttt{\char34}".into(),
        // These would join the next character in a ligature.
        '-' | '`' | '\'' | '!' | '?' => format!("{mark}{{}}"),
        _ => mark.into(),
    };
    words.chars().map(safe).collect()
}
