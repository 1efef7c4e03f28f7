//! `table`, on this machine and as jobs.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Run, command, destrier, project};

const RING: &str = "###\n#.#\n###\n";

fn column(table: &Value, key: &str) -> Value {
    table["rows"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn ranges_name_their_boards_in_order() {
    let folder = tempdir().unwrap();
    for (boards, names) in [
        ("2..4", json!(["2x2", "3x3", "4x4"])),
        ("2x3..8 --step 2", json!(["2x3", "2x5", "2x7"])),
        ("1..2X4", json!(["1x4", "2x4"])),
        ("1..2x3..4 2x4..5", json!(["1x3", "1x4", "2x3", "2x4", "2x5"])),
    ] {
        let table = destrier(folder.path(), &format!("table turns {boards} --json")).exits(0);
        assert_eq!(column(&table.json(), "board"), names);
    }
}

#[test]
fn a_slip_is_refused_before_any_board_is_solved() {
    let folder = tempdir().unwrap();
    for name in ["a.txt", "b.txt"] {
        fs::write(folder.path().join(name), RING).unwrap();
    }
    for (line, cause) in [
        ("8..6", "from its smaller end"),
        ("3x10..", "names no boards"),
        ("0..3", "has no cells"),
        ("1x1..99999999999", "at most 10000 boards"),
        ("300 --max-turns 9000", "for 300x300"),
        ("4..6 --step 0", "--step"),
        ("a.txt b.txt", "the same board"),
        ("6 --require a1-b3", "for 2x2"),
        ("4 --rules -", "only once"),
        ("3..4x5..6 --format b-file", "--offset"),
        ("a.txt --format b-file", "--offset"),
        ("--format csv --if-none 0", "for --format b-file"),
    ] {
        destrier(folder.path(), &format!("table turns 2 {line} -o out")).exits(2).says(cause);
        assert!(!folder.path().join("out").exists(), "{line}");
    }
    destrier(folder.path(), "table turns a.txt --save-instance a.txt").exits(2).says("overwrite");
}

#[test]
fn each_format_has_the_values_that_solve_proves() {
    let folder = tempdir().unwrap();
    let table = |flags: &str| {
        destrier(folder.path(), &format!("table turns 3x9..10 -o out {flags}")).exits(0)
    };
    assert_eq!(destrier(folder.path(), "solve turns 3x10 --json").json()["value"], 26);
    assert_eq!(column(&table("--json").json(), "value"), json!([null, 26]));
    assert_eq!(
        table("--format csv").stdout,
        "board,width,height,value,lower,upper,status,certified,restricted\n\
         3x9,3,9,,,,infeasible,true,false\n3x10,3,10,26,26,26,optimal,true,false\n"
    );
    table("--format markdown").says("| 3x9 | none | infeasible, verified |\n| 3x10 | 26 |");
    table("--format latex").says("$3 \\times 10$ & 26 & optimal, verified \\\\\n");
    table("--format b-file").says("3x9: none; infeasible, verified\n10 26\n").says("no term for 1");
    table("--format b-file --offset 0 --if-none -1").says("\n0 -1\n1 26\n");
    destrier(folder.path(), "check out").exits(0).says("3 x 10 board is 26");
}

#[test]
fn the_most_and_a_users_cost_are_as_in_solve() {
    let folder = tempdir().unwrap();
    for (question, quantity) in [
        ("turns 3x4 --open --most", "most turns"),
        ("cost 3x4 --open --angles 37=-2,90=1 --start a1", "least cost"),
    ] {
        let json =
            |name| destrier(folder.path(), &format!("{name} {question} --json")).exits(0).json();
        let (table, solved) = (json("table"), json("solve"));
        assert!(solved["value"].is_i64() && table["quantity"] == quantity, "{table}");
        assert_eq!(column(&table, "value"), json!([solved["value"]]));
    }
    let cut_short = destrier(folder.path(), "table crossings 8 --most --time-limit 1 --json");
    let row = &cut_short.exits(3).json()["rows"][0];
    assert!(row["value"].is_null() && row["lower"].as_i64() < row["upper"].as_i64(), "{row}");
}

#[test]
fn a_masks_name_stays_text() {
    let (folder, name) = (tempdir().unwrap(), "=a|b,\"$\\x\n5 5");
    fs::write(folder.path().join(name), RING).unwrap();
    for (format, written) in [
        ("csv", r#""'=a|b,""$\x\n5 5",3,3,8,"#),
        ("markdown", r#"| \=a\|b,\"\$\\x\\n5 5 | 8 |"#),
        ("latex", r"{=a\textbar{}b,\texttt{\char34}\$\textbackslash{}x\textbackslash{}n5 5} & 8"),
        ("b-file --offset 1 --leaper 1,3", "\\x\\n5 5: none"),
    ] {
        let line = format!("table turns --format {format}");
        Run::of(command(folder.path(), &line).arg(name)).exits(0).says(written);
    }
}

#[test]
fn an_undecided_board_shows_its_range_and_does_not_hold_up_the_next() {
    let folder = tempdir().unwrap();
    let table = |flags: &str| {
        let line = format!("table crossings 12 2 --threads 1 --time-limit 1 -o out {flags}");
        destrier(folder.path(), &line).exits(3)
    };
    let rows = table("--json").json()["rows"].clone();
    assert_eq!((&rows[0]["value"], &rows[0]["stopped"]), (&json!(null), &json!("time")));
    assert!(rows[0]["lower"].as_i64().unwrap() < rows[0]["upper"].as_i64().unwrap());
    assert_eq!(rows[1]["status"], "infeasible");
    let b_file = table("--format b-file --offset 1").says(" to ").says("undecided").stdout;
    assert!(b_file.lines().all(|line| line.starts_with('#')), "{b_file}");
    destrier(folder.path(), "check out/12x12").exits(0);
    let whole =
        destrier(folder.path(), "table crossings 12 2 --threads 1 --total-time-limit 0.5 --json");
    assert_eq!(column(&whole.exits(3).json(), "stopped"), json!(["time", "time"]));
}

#[test]
fn restricted_and_uncertified_entries_say_so() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "table turns 3x10 --symmetry half-turn")
        .says("optimal (restricted), verified")
        .says("restricted by: symmetry");
    destrier(folder.path(), "table turns 3x8 --no-proof --solver varisat --format b-file")
        .says("infeasible, not certified");
}

#[test]
fn a_folder_of_another_question_fails_its_board_alone() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "table crossings 3 -o out").exits(0);
    let run = destrier(folder.path(), "table turns 3..4 -o out --json").exits(2);
    assert_eq!(
        column(&run.says("another problem").json(), "status"),
        json!(["unknown", "infeasible"])
    );
}

#[test]
fn jobs_give_the_same_table_and_a_forged_result_is_not_believed() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("table turns 3x8..10 --save-instance strips.json").exits(0);
    run("split strips.json -o jobs").exits(0).says("3 jobs");
    let sample = fs::read(project("tests/samples/table-v1/job-0002.json")).unwrap();
    fs::write(folder.path().join("jobs/job-0002.json"), sample).unwrap();
    run("work jobs/job-0002.json").exits(0);
    let partial = run("merge jobs --json").exits(3).says("unfinished jobs: 0-1").json();
    assert_eq!(column(&partial, "value"), json!([null, null, 26]));

    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(folder.path().join("jobs")).env("DESTRIER", env!("CARGO_BIN_EXE_destrier"));
    Run::of(shell.arg("jobs.txt")).exits(0);
    let direct = run("table turns 3x8..10 --format csv").stdout;
    assert_eq!(run("merge jobs --format csv").exits(0).stdout, direct);

    let saved = folder.path().join("jobs/3x10/certificate.json");
    let forged = fs::read_to_string(&saved).unwrap().replace("\"value\": 26", "\"value\": 24");
    fs::write(&saved, forged).unwrap();
    assert_eq!(run("merge jobs --json").exits(3).json()["missing"], json!([2]));
    assert_eq!(run("table turns 3x8..10 --format csv -o jobs").exits(0).stdout, direct);
}
