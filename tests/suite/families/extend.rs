use super::{fed, in_project};
use crate::support::{destrier, project};

const SAMPLE: &str = "tests/samples/families/family-v1";

#[test]
fn any_notation_of_a_base_is_proved() {
    for notation in ["grid", "algebraic", "json", "codes"] {
        let tour = in_project(&format!("convert {SAMPLE} --to {notation}")).exits(0);
        let answer = fed(&tour.stdout, "extend - --band 6 --period 8 --json").exits(0).json();
        assert_eq!((&answer["proved"], &answer["formula"]), (&true.into(), &"8n - 18".into()));
        assert!(answer["fails_at"].is_null());
    }
}

#[test]
fn several_bands_and_two_factors_are_proved() {
    let extend = |rest: &str| in_project(&format!("extend tests/samples/families/zones-v1 {rest}"));
    extend("--band 30,6 --period 20").exits(0).says("n = 46 + 20t").says("8n - 17 turns");
    extend("--band 6,10 --period 20").exits(2).says("from columns 6 and 10 overlap");
    extend("--band 6,30 --period 21").exits(2).says("does not make 2 equal bands");
    let line = "extend proofs/families/two-factor/42 --band 16 --period 10";
    in_project(line).exits(1).says("fails at n = 42");
    in_project(&format!("{line} --two-factor")).exits(0).says("2-factor").says("8n - 22 turns");
}

#[test]
fn crossings_of_two_directions_grow_as_the_square() {
    let line = format!("extend {SAMPLE} --band 6 --period 8 --objective crossings --json");
    assert!(in_project(&line).exits(0).json()["formula"].as_str().unwrap().contains("n^2"));
}

#[test]
fn a_failure_names_its_size_and_place() {
    let line = format!("extend {SAMPLE} --band 6 --period 6");
    in_project(&line).exits(1).says("fails at n = 26: the band does not repeat: square a5 ");
    let line = "extend tests/samples/families/splits-late.txt --band 6 --period 12 --json";
    let answer = in_project(line).exits(1).json();
    assert_eq!((&answer["proved"], &answer["fails_at"]), (&false.into(), &96.into()));
    in_project("extend proofs/two-factor/8 --band 2 --period 4").exits(1).says("fails at n = 8");
}

#[test]
fn outside_the_argument_is_undecided_after_many_sizes() {
    let line = "extend tests/samples/families/undecided.txt --band 8 --period 16 --json";
    let answer = in_project(line).exits(3).json();
    assert!(answer["proved"] == false && answer["fails_at"].is_null());
    assert!(answer["walked_to"].as_i64().unwrap() >= 32 + 16 * 16);
}

#[test]
fn unusable_input_is_refused() {
    in_project(&format!("extend {SAMPLE} --band 15 --period 8")).exits(2).says("leaves the board");
    in_project(&format!("extend {SAMPLE} --band 6 --period 0")).exits(2).says("at least 1");
    fed("1 4 7\n6 . 2\n3 8 5", "extend - --band 0 --period 2").exits(2).says("holes");
}

#[test]
fn a_saved_family_checks_and_is_not_replaced_by_a_worse_one() {
    let folder = tempfile::tempdir().unwrap();
    let extend = |name: &str, band: u32| {
        let base = project("proofs/families").join(name);
        destrier(
            folder.path(),
            &format!("extend {} --band {band} --period 8 -o out", base.display()),
        )
    };
    extend("free/24", 8).exits(0);
    destrier(folder.path(), "check out").exits(0).says("8n - 14 turns");
    extend("two-directions/24", 8).exits(0);
    extend("formation/24", 8).exits(0).says("keeps the better family");
    extend("free/26", 9).exits(2).says("another problem");
    destrier(folder.path(), "check out").exits(0).says("8n - 18 turns");
}

#[test]
fn the_saved_witness_is_the_base_of_the_saved_family() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    for name in ["formation", "free", "lanes", "free"] {
        let base = project("proofs/families").join(name).join("24");
        run(&format!("extend {} --band 8 --period 8 -o out", base.display())).exits(0);
    }
    assert_eq!(run("check out --json").exits(0).stdout.matches("\"growth\"").count(), 1);
    assert_eq!(run("extend out --band 8 --period 8 --json").exits(0).json()["formula"], "8n - 14");
}
