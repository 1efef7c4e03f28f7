//! `destrier draw`.

use std::collections::BTreeSet;
use std::fs;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use tempfile::tempdir;

use crate::support::{Run, command, destrier};

const CLOSED: &str = "1 4 7\n6 . 2\n3 8 5\n";
pub const OPEN: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
/// The 4 x 4 board's only 2-factor has four cycles.
pub const CYCLES: &str = "a1 b3 d4 c2 a1\n\nd1 b2 a4 c3 d1\n\nb1 a3 c4 d2 b1\n\nc1 a2 b4 d3 c1\n";
const RED: &str = "#e00000";

fn draw(tour: &str, options: &str) -> Run {
    let folder = tempdir().unwrap();
    Run::of(command(folder.path(), &format!("draw - -o - {options}")).write_stdin(tour))
}

fn picture(tour: &str, name: &str) -> Vec<u8> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("tour.txt"), tour).unwrap();
    destrier(folder.path(), &format!("draw tour.txt -o {name}")).exits(0).says(name);
    fs::read(folder.path().join(name)).unwrap()
}

pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().into()).collect()
}

/// The outlines inside the plot that have this attribute, split at each move of the pen.
pub fn shapes(svg: &str, attribute: &str, value: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let plot = document.root_element().last_element_child().unwrap();
    let paths = plot.descendants().filter(|node| node.attribute(attribute) == Some(value));
    paths
        .filter_map(|path| path.attribute("d")?.get(1..))
        .flat_map(|d| d.split('M'))
        .map(String::from)
        .collect()
}

#[test]
fn a_small_board_has_its_labels_and_the_numbers_of_the_file() {
    let svg = draw(OPEN, "").exits(0).stdout;
    let shown = texts(&svg);
    assert!(shown[0].starts_with("Open tour of the knight on 4 x 3"), "{shown:?}");
    for label in ["a", "d", "3", "12", "end"] {
        assert!(shown.contains(&label.into()), "{label} is not in {shown:?}");
    }
    // From a3, where the file has its 1, with y pointing down.
    assert!(shapes(&svg, "stroke", "#0072b2")[0].starts_with("0-2l2 1-2 1"));
    assert!(!texts(&draw(OPEN, "--no-numbers").stdout).contains(&"12".into()));
    assert!(!svg.contains(RED));
}

#[test]
fn there_is_a_mark_for_each_turn_and_crossing_that_the_checker_counts() {
    for tour in [CLOSED, OPEN, CYCLES] {
        let folder = tempdir().unwrap();
        let audit = Run::of(command(folder.path(), "audit - --json").write_stdin(tour)).json();
        let svg = draw(tour, "--turns --crossings --no-numbers").exits(0).stdout;
        assert_eq!(audit["turns"], shapes(&svg, "fill", "#222222").len());
        assert_eq!(audit["crossings"], shapes(&svg, "fill", "#ffffff").len());
        assert!(shapes(&draw(tour, "--no-numbers").stdout, "fill", "#222222").is_empty());
    }
}

#[test]
fn each_cycle_has_its_own_colour() {
    let svg = draw(CYCLES, "").exits(0).says("4 cycles").stdout;
    for colour in ["#0072b2", "#e69f00", "#009e73", "#cc79a7"] {
        assert_eq!(shapes(&svg, "stroke", colour).len(), 1, "{colour}");
    }
    assert!(!svg.contains(RED));
}

#[test]
fn faults_are_red_and_in_their_places() {
    let swapped = draw("1 4 7 10\n11 9 2 5\n3 6 12 8\n", "").exits(0).says("Broken").stdout;
    assert_eq!(shapes(&swapped, "stroke", RED), ["3-2l-3 1"]);
    let skipped = draw("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1", "--board 4x3").exits(0).stdout;
    assert_eq!(shapes(&skipped, "stroke", RED), ["-0.41-1.41h0.82v0.82h-0.82z"]);
    let strayed = draw("a3 c2 a1 b3 d2 b1 c3 z99 b2 d3 c1 a2", "--board 4x3").exits(0).stdout;
    assert_eq!(shapes(&strayed, "stroke", RED).len(), 3, "c3 and b2, and the unvisited d1");
}

#[test]
fn a_title_from_a_file_stays_text() {
    let title = "</text><script>alert('x')</script> & \"so\"";
    let svg = draw(&format!("{title}\n{OPEN}"), "").exits(0).stdout;
    assert!(texts(&svg).concat().starts_with(title), "{svg}");
    assert!(!svg.contains("<script"));
    assert_eq!(texts(&draw(&format!("{title}\n{OPEN}"), "--title= --no-caption").stdout)[0], "a");
}

#[test]
fn a_png_has_the_moves_and_the_text() {
    let pixels = Pixmap::decode_png(&picture(OPEN, "tour.PNG")).unwrap();
    let colours = |rows: std::ops::Range<u32>| -> BTreeSet<[u8; 3]> {
        let part = &pixels.pixels()
            [(rows.start * pixels.width()) as usize..(rows.end * pixels.width()) as usize];
        part.iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
    };
    assert!(colours(0..60).contains(&[0x22; 3]), "the caption is missing");
    assert!(colours(0..pixels.height()).contains(&[0x00, 0x72, 0xb2]));
}

#[test]
fn a_gif_adds_a_move_per_frame() {
    let bytes = picture(CLOSED, "tour.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> =
        options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 8);
    for frame in frames {
        assert!(frame.buffer.chunks(4).any(|pixel| pixel == [0x00, 0x72, 0xb2, 0xff]));
    }
}

#[test]
fn bad_requests_name_their_cause_and_write_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("tour.txt"), OPEN).unwrap();
    for (options, cause) in [
        ("tour.txt -o tour.jpg", ".svg, .png or .gif"),
        ("tour.txt -o tour.svg --tour 2", "no tour 2"),
        ("missing.txt -o tour.svg", "missing.txt"),
    ] {
        destrier(folder.path(), &format!("draw {options}")).exits(2).says(cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
