//! `decode`, on files that the real solvers wrote for the fewest turns on 5 x 6.

use tempfile::TempDir;

use super::{edit, read, with_instance, write};
use crate::support::{Run, destrier, project};

const SAMPLES: [&str; 6] =
    ["cadical.txt", "cbc.sol", "highs.sol", "highs-pretty.sol", "scip.sol", "scip-opb.sol"];

fn sample(name: &str) -> String {
    read(&project("tests/samples/export-v1"), name)
}

fn with_sample(name: &str) -> TempDir {
    let folder = with_instance("turns 5x6");
    write(folder.path(), "sol", &sample(name));
    folder
}

fn decode(folder: &TempDir, flags: &str) -> Run {
    destrier(folder.path(), &format!("decode in.json sol {flags}"))
}

#[test]
fn each_solvers_file_gives_a_checked_tour_and_only_its_word_on_the_optimum() {
    for name in SAMPLES {
        let folder = with_sample(name);
        let outcome = decode(&folder, "--json -o out").exits(0).json();
        // HiGHS's "Optimal" may mean only that it is within its gap.
        let claims_no_bound = name == "cadical.txt" || name.starts_with("highs");
        assert_eq!(outcome["value"], 28, "{name}");
        assert_eq!(outcome["status"], if claims_no_bound { "feasible" } else { "optimal" });
        assert_eq!(outcome["certified"], claims_no_bound);
        let statements = &destrier(folder.path(), "check out --json").exits(0).json()["statements"];
        assert_eq!(statements[0]["upper"], 28);
        assert!(statements[0]["lower"].is_null(), "{statements}");
        write(folder.path(), "sol", &format!("\u{feff}{}", sample(name).replace('\n', "\r\n\r\n")));
        assert_eq!(decode(&folder, "--json").exits(0).json(), outcome);
    }
}

#[test]
fn a_saved_refutation_certifies_the_decoded_optimum() {
    let folder = with_sample("cbc.sol");
    destrier(folder.path(), "solve turns 5x6 --threads 1 -o out").exits(0);
    assert_eq!(decode(&folder, "--json -o out").exits(0).json()["certified"], true);
}

#[test]
fn a_solution_to_another_instance_is_refused_even_with_the_same_variables() {
    for other in ["crossings 5x6", "turns 5x6 --two-factor", "turns 6x5", "turns 3x4", "turns 8"] {
        let folder = with_instance(other);
        for name in SAMPLES {
            write(folder.path(), "sol", &sample(name));
            decode(&folder, "-o out").exits(2).says("another instance");
            assert!(!folder.path().join("out").exists());
        }
    }
}

#[test]
fn a_file_cut_off_among_its_values_is_refused() {
    let folder = with_instance("turns 5x6");
    for name in SAMPLES {
        let text = sample(name);
        let end = match name {
            "cadical.txt" => text.rfind(" 0").unwrap(),
            "scip-opb.sol" => text.rfind('x').unwrap(),
            _ => text.find("instance_").unwrap(),
        };
        for eighths in 1..=8 {
            write(folder.path(), "sol", &text[..end * eighths / 8]);
            decode(&folder, "").exits(2).says("cut off");
        }
    }
    write(folder.path(), "sol", "");
    decode(&folder, "").exits(2).says("empty");
}

#[test]
fn a_fractional_solution_is_refused_with_its_line() {
    let folder = with_sample("highs.sol");
    edit(folder.path(), "sol", "x_move_0_0_0 1", "x_move_0_0_0 0.9999999");
    decode(&folder, "").exits(0);
    edit(folder.path(), "sol", "x_move_0_0_0 0.9999999", "x_move_0_0_0 0.5");
    decode(&folder, "").exits(2).says("line 8").says("fractional: x_move_0_0_0 is 0.5");
}

#[test]
fn wrong_values_and_wrong_claims_are_rejected() {
    let folder = with_sample("cadical.txt");
    decode(&folder, "--at-most 27").exits(1).says("its value is 28, which misses the bound 27");
    edit(folder.path(), "sol", "v 1 ", "v -1 ");
    decode(&folder, "").exits(1).says("site cell:0,0");
    edit(folder.path(), "sol", "v -1 ", "v -1 1 ");
    decode(&folder, "").exits(2).says("both true and false");
    write(folder.path(), "sol", &sample("cbc.sol").replacen("28.0", "27.0", 1));
    decode(&folder, "").exits(1).says("states the cost 27");
}

#[test]
fn a_2_factor_under_the_right_stamp_is_no_tour() {
    let factor = with_instance("turns 4x5 --two-factor");
    let dimacs = destrier(factor.path(), "export in.json --format dimacs --at-most 20").stdout;
    let output = super::competition_output(&dimacs);
    let used: Vec<&str> = output.split_whitespace().collect();
    let folder = with_instance("turns 4x5");
    let lp = destrier(folder.path(), "export in.json --format lp").stdout;
    let stamp = lp.split_whitespace().find(|word| word.starts_with("instance_")).unwrap();
    let legend = dimacs.lines().filter_map(|line| line.strip_prefix("c var ")?.split_once(' '));
    let moves = legend.filter(|(variable, _)| used.contains(variable));
    let lines: Vec<String> =
        moves.map(|(_, atom)| format!("x_{} 1\n", atom.replace([':', ','], "_"))).collect();
    let header = "solution status: time limit reached\nobjective value: 20";
    write(folder.path(), "sol", &format!("{header}\n{}{stamp} 1\n", lines.concat()));
    decode(&folder, "").exits(1).says("they break `cut ");
}

#[test]
fn an_answer_with_no_solution_is_never_certified() {
    let folder = with_instance("turns 5x6");
    for (text, status) in [
        ("Infeasible - objective value 0.00000000\n 0 x_move_0_0_0 0.5 0\n", "infeasible"),
        ("solution status: infeasible\nno solution available\n", "infeasible"),
        ("Model status\nInfeasible\n\n# Primal solution values\nNone\n", "infeasible"),
        ("Model status\nTime limit reached\n\n# Primal solution values\nNone\n", "unknown"),
        ("solution status: time limit reached\nno solution available\n", "unknown"),
        (
            "Stopped on time (no integer solution - continuous used) - objective value 2\n",
            "unknown",
        ),
        ("s UNKNOWN\n", "unknown"),
        ("c a comment\nc UNKNOWN\nc exit 0\n", "unknown"),
    ] {
        write(folder.path(), "sol", text);
        let outcome = decode(&folder, "--json -o out").exits(3).json();
        assert_eq!((&outcome["status"], &outcome["certified"]), (&status.into(), &false.into()));
        assert!(!folder.path().join("out").exists());
    }
    write(folder.path(), "sol", "s UNSATISFIABLE\n");
    decode(&folder, "").exits(2).says("give the --at-most");
}

#[test]
fn minisat_and_pseudo_boolean_output_are_read() {
    let folder = with_instance("turns 5x6");
    let text = sample("cadical.txt");
    let values: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("v ")).collect();
    write(folder.path(), "sol", &format!("SAT\n{}\n", values.join(" ")));
    decode(&folder, "").exits(0).says("28 turns");
    let named = format!(" {}", values.join(" ")).replace(' ', " x").replace("x-", "-x");
    let named = named.strip_suffix(" x0").unwrap();
    write(folder.path(), "sol", &format!("o 30\no 28\ns OPTIMUM FOUND\nv{named}\n"));
    decode(&folder, "").exits(0).says("optimal, 28 turns, solution checked, bound not certified");
}
