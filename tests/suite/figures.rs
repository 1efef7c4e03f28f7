//! What every picture shares: the formats for papers, and the flags of a figure.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;

use flate2::read::ZlibDecoder;
use tempfile::tempdir;

use crate::draw::{CYCLES, OPEN, shapes, texts};
use crate::support::{Run, command, destrier, project};

/// Each ends with the flag that names its picture.
const KINDS: [&str; 6] = [
    "draw open.txt --turns --crossings -o",
    "draw cycles.txt -o",
    "trapped --traps 2 --primes -o",
    "trapped --traps 3 --chart",
    "reach --size 20 -o",
    "pseudotours 6 --limit 3 --link -o",
];

/// The file that a command writes, when the last of its arguments is that file's name.
fn drawn(line: &str, more: &[&str]) -> Vec<u8> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("open.txt"), OPEN).unwrap();
    fs::write(folder.path().join("cycles.txt"), CYCLES).unwrap();
    Run::of(command(folder.path(), line).args(more)).exits(0);
    fs::read(folder.path().join(line.rsplit(' ').next().unwrap())).unwrap()
}

fn text(line: &str, more: &[&str]) -> String {
    String::from_utf8(drawn(line, more)).unwrap()
}

/// The operators that paint a PDF's page, one to a line.
fn page_of(pdf: &[u8]) -> String {
    let start = pdf.windows(7).position(|word| word == b"stream\n").unwrap() + 7;
    let mut page = String::new();
    ZlibDecoder::new(&pdf[start..]).read_to_string(&mut page).unwrap();
    page
}

#[test]
fn every_kind_of_picture_is_drawn_for_paper_and_in_black_and_white() {
    let has_colour = |page: &str| page.lines().any(|it| it.to_lowercase().ends_with(" rg"));
    for kind in KINDS {
        let pdf = drawn(&format!("{kind} a.pdf"), &[]);
        assert!(pdf.starts_with(b"%PDF-1.4") && has_colour(&page_of(&pdf)), "{kind}");
        assert!(!has_colour(&page_of(&drawn(&format!("{kind} a.pdf"), &["--bw"]))), "{kind}");
        let tex = text(&format!("{kind} a.tex"), &["--black-and-white", "--bare"]);
        assert!(tex.contains("{gray}{0}") && !tex.contains("{HTML}"), "{kind}");
        // Only the chart's bars keep their labels.
        assert_eq!(tex.contains("\\node"), kind.contains("chart"), "{kind}");
    }
}

#[test]
fn pdf_and_tikz_put_the_moves_in_the_same_places() {
    // A cell is 39 points wide and the margin 2.6. The tour goes a3 c2 a1.
    let line = "draw open.txt --bare --no-numbers -o a";
    let tex = text(&format!("{line}.tex"), &[]);
    assert!(tex.contains("(22.1,100.1) -- (100.1,61.1) -- (22.1,22.1)"), "{tex}");
    let pdf = drawn(&format!("{line}.pdf"), &[]);
    assert!(page_of(&pdf).contains("22.1 100.1 m\n100.1 61.1 l\n22.1 22.1 l"));
    assert_eq!(pdf, drawn(&format!("{line}.pdf"), &[]));
    // Two centimetres are 56.7 points, and the margins stay.
    assert!(text(&format!("{line}.tex"), &["--plot-width=2"]).contains("papersize={62.4bp"));
}

#[test]
fn a_title_stays_text_in_tex() {
    let titled = |title| text("draw open.txt -o a.tex", &["--title", title]);
    let tex = titled("}\\input{x} 5% $_#^");
    let safe = r"{\}\textbackslash{}input\{x\} 5\% \$\_\#\textasciicircum{}};";
    assert!(tex.contains(safe), "{tex}");
    let tex = titled("Käse \\input");
    assert!(tex.is_ascii() && tex.matches("input").count() == 1, "only the comment at the top");
    assert!(tex.len() > titled("").len() + 1000, "the title is there as outlines");
}

#[test]
fn each_part_around_the_plot_can_be_left_out() {
    let parts = [("title", "Ours"), ("caption", "Open tour"), ("legend", "end"), ("axes", "d")];
    for (left_out, _) in parts {
        let flag = format!("--no-{left_out}");
        let title = if left_out == "title" { "--quiet" } else { "--title=Ours" };
        let shown = texts(&text("draw open.txt -o a.svg", &[&flag, title]));
        for (part, words) in parts {
            assert_eq!(shown.iter().any(|it| it.starts_with(words)), part != left_out, "{flag}");
        }
    }
    assert!(!text("reach --size 9 -o a.svg", &["--no-title"]).contains("So-Soo-Yoo"));
}

#[test]
fn lines_take_their_width_and_in_black_and_white_their_dashes() {
    let wide = text("draw open.txt -o a.svg", &["--line-width=2"]);
    assert!(wide.contains(r##"stroke="#0072b2" stroke-width="0.1008""##), "{wide}");
    let svg = text("draw cycles.txt --bare --bw -o a.svg", &[]);
    let cycles = svg.lines().filter(|line| line.contains(r#"stroke-width="0.052""#));
    let pens: BTreeSet<&str> = cycles
        .map(|line| line.split("<path").nth(1).unwrap().split(" d=").next().unwrap())
        .collect();
    assert_eq!(pens.len(), 4, "{svg}");
}

#[test]
fn a_crop_cuts_the_moves_at_its_edge_and_keeps_the_labels_of_its_cells() {
    let svg = text("draw open.txt --no-caption --no-legend --crop top-left:2 -o a.svg", &[]);
    assert_eq!(texts(&svg), ["a", "b", "2", "3", "1", "4", "9", "12"]);
    // From a3, three quarters of the way to c2.
    assert_eq!(shapes(&svg, "stroke", "#0072b2")[0], "0-2l1.5 0.75");
    let svg = text("draw open.txt --no-numbers --no-caption --crop right:1 -o a.svg", &[]);
    assert_eq!(texts(&svg), ["d", "1", "2", "3"]);
    let whole = text("draw open.txt -o a.svg", &[]);
    assert_eq!(text("draw open.txt --crop centre:99x99 -o a.svg", &[]), whole);

    let primes =
        |crop| shapes(&text("trapped --primes -o a.svg", &[crop]), "fill", "#222222").len();
    assert!((1..25).contains(&primes("--crop=centre:5")) && primes("--crop=centre:99") > 200);
    // 18 has the divisors 1, 2 and 3 among the first four, 19 has 1, and 20 has 1, 2 and 4.
    let svg = text("reach --size 20 --matrix divisors --crop top-left:4x3 -o a.svg", &[]);
    let runs = ["0 80h120v40h-120z", "0 40h40v40h-40z", "0 0h80v40h-80z", "120 0h40v40h-40z"];
    assert_eq!(shapes(&svg, "fill", "#332288"), runs);
}

#[test]
fn a_linking_shows_its_deleted_and_inserted_moves() {
    let saved = project("tests/samples/released/0.1.0/saved");
    let svg = destrier(&saved, "draw certificates/link -o -").exits(0).stdout;
    assert!(texts(&svg).concat().contains("2 deleted, 2 inserted"), "{svg}");
    // It deletes c2-e1 and b4-d3, and inserts d3-e1 and b4-c2, which go on top.
    assert_eq!(shapes(&svg, "stroke-dasharray", "0.145"), ["2-1l2 1", "1-3l2 1"]);
    assert_eq!(shapes(&svg, "stroke-width", "0.116")[2..], ["3-2l1 2", "1-3l1 2"]);

    let folder = tempdir().unwrap();
    let tour = folder.path().join("tour.txt").display().to_string();
    destrier(&saved, &format!("convert certificates/link --to codes -o {tour}")).exits(0);
    let given = format!("draw {tour} -o - --circuits tours/linkable.algebraic");
    assert_eq!(destrier(&saved, &given).exits(0).stdout, svg);
    assert!(
        !destrier(&saved, "draw certificates/link -o - --no-circuits").stdout.contains("deleted")
    );
    destrier(&saved, &format!("draw {tour} -o - --circuits tours/dudeney.json"))
        .exits(2)
        .says("differ");
}

#[test]
fn marks_take_the_place_of_numbers_unless_both_are_asked_for() {
    let has_numbers =
        |flags: &[&str]| texts(&text("draw open.txt -o a.svg", flags)).contains(&"12".into());
    assert!(has_numbers(&[]) && has_numbers(&["--turns", "--numbers"]));
    assert!(
        !has_numbers(&["--turns"]) && !has_numbers(&["--crossings"]) && !has_numbers(&["--slack"])
    );
}

#[test]
fn neighbouring_strides_differ_much_in_colour() {
    let chart = text("trapped --traps 17 --bare --chart a.svg", &[]);
    let bars = chart.split("<path fill=\"#").skip(2);
    let channel = |bar: &str, at: usize| i32::from_str_radix(&bar[at..at + 2], 16).unwrap();
    let colours: Vec<[i32; 3]> = bars.map(|bar| [0, 2, 4].map(|at| channel(bar, at))).collect();
    assert_eq!(colours.len(), 17);
    for pair in colours.windows(2) {
        let distance: i32 = pair[0].iter().zip(pair[1]).map(|(a, b)| (a - b).abs()).sum();
        assert!(distance > 180, "{pair:?}");
    }
}

#[test]
fn bad_flags_name_their_cause_and_write_nothing() {
    let folder = tempdir().unwrap();
    for (line, cause) in [
        ("trapped -o a.pdf --crop middle", "top-left"),
        ("trapped -o a.pdf --crop left:0", "number of cells"),
        ("trapped -o a.pdf --line-width nan", "from 0.1 to 10"),
        ("trapped -o a.pdf --plot-width 0", "centimetres"),
        ("trapped --chart a.pdf --crop left", "not the chart"),
        ("reach --bare", "need a picture"),
        ("reach --size 400 -o a.tex", "draw it as .pdf"),
        ("pseudotours 6 -o a.html --bw", "need a picture"),
    ] {
        destrier(folder.path(), line).exits(2).says(cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
