//! `destrier trapped`. See OEIS A316667, A316588, A323749 and A323750.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Run, destrier, project};

fn trapped(options: &str) -> Run {
    destrier(&project(""), &format!("trapped {options}"))
}

fn terms(options: &str) -> Vec<u64> {
    let b_file = trapped(&format!("{options} --b-file -")).stdout;
    b_file.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect()
}

fn check(content: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("walk.txt"), content).unwrap();
    destrier(folder.path(), &format!("trapped --check walk.txt {options}"))
}

#[test]
fn three_pieces_are_trapped_where_the_oeis_says() {
    let cases =
        [("", 2016, 2084), ("--leaper 1,3", 3723, 7081), ("--numbering quadrant", 2402, 1378)];
    for (options, squares, last) in cases {
        let summary = trapped(&format!("{options} --json")).exits(0).json();
        assert_eq!([&summary["squares"], &summary["last"]], [squares, last], "{options}");
    }
    assert_eq!(terms("")[..10], [1, 10, 3, 6, 9, 4, 7, 2, 5, 8]);
    assert_eq!(terms("--numbering quadrant")[..6], [1, 8, 6, 2, 12, 9]);
    trapped("").says("trapped on 2084").says("prime 314, largest 3199, least missed 961");
}

#[test]
fn going_on_finds_seventeen_traps_the_last_with_an_empty_stride() {
    let summary = trapped("--traps 17 --json").exits(0).json();
    let traps = [
        2084, 2720, 3325, 3753, 7776, 5632, 7411, 8562, 14076, 8469, 9231, 22702, 14661, 21710,
        21078, 25809, 27112,
    ];
    let strides =
        [2016, 969, 134, 257, 4114, 1291, 952, 1246, 875, 74, 223, 6338, 230, 1216, 2303, 792, 0];
    assert_eq!((&summary["traps"], &summary["strides"]), (&json!(traps), &json!(strides)));
    assert_eq!([&summary["squares"], &summary["last"]], [2016, 2084]);
    assert_eq!(terms("--traps 17 --sequence traps"), traps);
    assert_eq!(terms("--traps 17 --sequence strides"), strides);
}

#[test]
fn a_limit_that_comes_first_leaves_the_question_undecided() {
    trapped("--leaper 0,1 --steps 1000").exits(3).says("not trapped").says("step limit of 1000");
    assert_eq!(trapped("--steps 2014 --json").exits(3).json()["last"], Value::Null);
    trapped("--steps 2015").exits(0);
    trapped("--traps 3 --steps 2500").exits(3).says("trapped on 2084").says("step limit");
    trapped("--traps all --steps 2500").exits(0).says("visited 2501");
}

#[test]
fn bad_requests_name_their_cause() {
    for (options, cause) in [
        ("--leaper 0,0", "does not move"),
        ("--start 0", "off the board"),
        ("--start -4", "off the board"),
        ("--numbering quadrant --start -1,2", "off the board"),
        ("--start 99999999999999999999999", "past the limit"),
        ("--start 2147483647,-2147483648", "past the limit"),
        ("--start here", "not a start"),
        ("--steps 100000001", "past the limit"),
        ("--traps 0", "at least 1"),
        ("-o walk.jpg", ".svg, .png or .gif"),
    ] {
        trapped(options).exits(2).says(cause);
    }
}

#[test]
fn the_checker_agrees_with_the_walker_on_many_rules() {
    for leaper in ["1,2", "0,1", "2,2", "2,3", "999,1000"] {
        for numbering in ["spiral", "quadrant"] {
            for start in ["1", "47", "3,8", "1000000000000000"] {
                let rule = format!("--leaper {leaper} --numbering {numbering} --start {start}");
                let b_file = trapped(&format!("{rule} --traps all --steps 6000 --b-file -")).stdout;
                check(b_file, &format!("{rule} --traps all")).exits(0).says("square 6001 is");
            }
        }
    }
}

#[test]
fn primes_far_from_the_centre_are_counted() {
    let options = "--leaper 20,31 --start 5000000 --steps 300";
    let is_prime = |&n: &u64| n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let expected = terms(options).into_iter().filter(is_prime).count();
    assert!(expected > 0);
    assert_eq!(trapped(&format!("{options} --json")).json()["primes"], expected);
}

#[test]
fn the_first_wrong_term_is_named_with_its_line() {
    let b_file = trapped("--b-file -").stdout;
    check(&b_file, "").exits(0).says("square 2016 is 2084, where it is trapped");
    let forged = format!("# A316667\n{}", b_file.replace("\n5 9\n6 4\n", "\n5 25\n6 8\n"));
    let wrong = &check(forged, "--json").exits(1).json()["first_wrong"];
    let facts = ["term", "line", "found", "expected"].map(|key| &wrong[key]);
    assert_eq!(facts, [5, 6, 25, 9]);

    check("1, 10, 1", "").exits(1).says("term 3").says("visited before");
    check("2, 5, 8", "").exits(1).says("term 1").says("the start");
    check("1 1\n2 10\n4 3\n", "").exits(1).says("the index 4 should be 3");
    check(&b_file, "--leaper 1,3").exits(1).says("term 2");
    let longer = trapped("--traps 2 --b-file -").stdout;
    check(&longer, "").exits(1).says("term 2017").says("trapped on 2084");
    check(&longer, "--traps 2").exits(0).says("stepping back from 1 trap");
}

#[test]
fn claims_are_read_as_people_write_them() {
    let utf16: Vec<u8> =
        "\u{feff}1 1\r\n2 10\r\n3 3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(utf16, "").exits(0).says("square 3 is 3, where it is not trapped");
    for text in [
        "1, 10, 3, ...",
        "[1,10,3]",
        "```\nlabel,n\n1,1\n1.0E+01,2\n3,3\n```",
        "n,label,note\n1,1,start\n2,10,\n3,3,a prime",
        "1\n10\n\n3\n",
        "0 1\n1 10\n2 3\n",
        "Trapped knight, 3 terms\n\nn;a(n)\n1;1\n\"2\";\"10\"\n;\n3;3.0\n",
        "# comment\n1\t1\n2\t10 # the first move\n3\t3\n\n\n",
    ] {
        check(text, "").exits(0).says("square 3 is 3");
    }
    check("1,10,3,6,9,4,7,\n2,5,8,11,14,29,32,\n15", "").exits(0).says("square 15 is 15");
    for (text, cause) in [
        ("1 n/a\n2 10\n", "line 1"),
        ("1, 10, 3.5", "not a label"),
        ("", "no terms"),
        ("1 1\n2 10\n3 x\n", "line 3"),
        ("1 1\n2 10\n3 3 6\n", "line 3"),
        ("1, 10, -3", "\"-3\" is not a label"),
        ("1, 99999999999999999999999", "not a label"),
        ("7 1\n8 10\n", "first index is 7"),
    ] {
        check(text, "").exits(2).says(cause);
    }
}

#[test]
fn the_frozen_samples_are_written_and_verified() {
    let sample = fs::read_to_string(project("tests/samples/walks/b-file.txt")).unwrap();
    assert_eq!(trapped("--steps 19 --b-file -").stdout, sample);
    let folder = tempdir().unwrap();
    destrier(folder.path(), "trapped --steps 19 --certificate walk").exits(3);
    let read = |folder: &Path| -> Value {
        serde_json::from_slice(&fs::read(folder.join("certificate.json")).unwrap()).unwrap()
    };
    let certificate = read(&project("tests/samples/walks/greedy-walk"));
    assert_eq!(read(&folder.path().join("walk")), certificate);
    destrier(folder.path(), "check walk").exits(0).says("square 20 is");
}

#[test]
fn primes_are_marked_on_their_own_squares() {
    // The walk is 1, 10, 3, 6. Only 3, at (1,1), is prime.
    let svg = trapped("--steps 3 --primes -o -").exits(3).stdout;
    let tick = |label: &str, anchor: &str, attribute: &str| -> f64 {
        let ending = format!("text-anchor=\"{anchor}\" fill=\"#222222\">{label}<");
        let element = svg.split("<text").find(|element| element.contains(&ending)).unwrap();
        numbers_after(element, &format!(" {attribute}=\""))[0]
    };
    let plot = svg.split_once("<g transform=\"translate(").unwrap().1;
    let corner = numbers_after(plot, "");
    let dots = plot.lines().find(|line| line.contains("<path fill=\"#222222\"")).unwrap();
    assert_eq!(dots.matches('M').count(), 1);
    let (left, radius) =
        (numbers_after(dots, "d=\"M"), numbers_after(&dots[dots.find('M').unwrap()..], "a")[0]);
    assert!((corner[0] + left[0] + radius - tick("1", "middle", "x")).abs() < 1.0);
    assert!((corner[1] + left[1] - tick("1", "end", "y")).abs() < 6.0);
}

fn numbers_after(text: &str, mark: &str) -> Vec<f64> {
    let rest = text.split_once(mark).unwrap().1;
    rest.split([' ', '"', ')', 'a']).map_while(|word| word.parse().ok()).collect()
}

#[test]
fn strides_share_their_colours_between_the_path_and_the_chart() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "trapped --traps 3 -o path.svg --chart chart.svg").exits(0);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let (path, chart) = (read("path.svg"), read("chart.svg"));
    for (colour, length) in [("#0072b2", 2016), ("#e69f00", 969), ("#009e73", 134)] {
        assert_eq!(
            path.matches(&format!("stroke=\"{colour}\"")).count(),
            2,
            "the line and its key"
        );
        assert!(chart.contains(colour) && chart.contains(&format!(">{length}<")));
    }
}
