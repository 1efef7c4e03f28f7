//! Published polygons, with their misprints; and circuits that are no pseudotour.

use serde_json::json;

use super::{Desk, items};
use crate::support::{Run, command};

fn audit(desk: &Desk, polygon: &str) -> Run {
    Run::of(command(desk.0.path(), "solve link p --audit").arg(polygon))
}

/// The place of a true polygon among all the classes, and whether that class is symmetric.
fn class_of(desk: &Desk, polygon: &str) -> (usize, bool) {
    let verdict = desk.json(&format!("solve link p --audit {polygon}"));
    assert_eq!((&verdict["valid"], &verdict["certified"]), (&json!(true), &json!(true)));
    let all = desk.json("solve link p --all");
    let holds = |class: &serde_json::Value| items(&class["polygons"]).contains(&verdict["polygon"]);
    let place = items(&all["classes"]).iter().position(holds).unwrap();
    (place, !items(&all["classes"][place]["symmetries"]).is_empty())
}

#[test]
fn vandermondes_asymmetric_polygons_are_his_three_asymmetric_classes() {
    for (group, polygons) in [
        ("direct", ["c8e7f5e3g4e5c6a7", "c7d5e3g2e1d3b4a6", "c7e6d4e2f4d3b4a6"]),
        ("oblique", ["a7c8e7f5e3g4e5c6", "a6c7e6d4e2f4d3b4", "a6c7d5f4g2e1d3b4"]),
    ] {
        let desk = Desk::with_case("vandermonde", group);
        let mut classes = polygons.map(|polygon| class_of(&desk, polygon));
        classes.sort_unstable();
        assert_eq!(classes, [(4, false), (5, false), (6, false)], "{group}");
    }
}

#[test]
fn aladdins_printed_polygons_need_a5_for_a4() {
    let desk = Desk::with_case("aladdin", "oblique");
    for printed in ["b7a4b3c1d3e5f7d8", "b7a4b3c1d3e5f7d6"] {
        audit(&desk, printed)
            .exits(1)
            .says("move 1, b7-a4, is not a move")
            .says("a5 in place of a4");
        audit(&desk, &printed.replace("a4", "a5")).exits(0).says("verified");
    }
}

#[test]
fn dudeneys_ninth_printed_linking_is_none() {
    let desk = Desk::with_case("dudeney", "oblique");
    audit(&desk, "(c6-e5, f3-d2, e4-g5, e6-d4)").exits(1).says("not a simple linking");
    audit(&desk, "(c6-e5, f3-d2, e4-g5, f7-d8)").exits(0).says("verified");
    audit(&desk, "C6 E5 F3 D2 E4 G5 F7 D8 C6").exits(0);
}

#[test]
fn each_fault_of_a_polygon_is_named() {
    let desk = Desk::with_case("vandermonde", "direct");
    for (polygon, fault) in [
        ("c8e7f5e3g4e5c6a9", "a9 is not on the board"),
        ("c8e7f5e7g4e5c6a7", "passes through e7 twice"),
        ("c8e7f5e3g4e5", "it has 6 moves, and 4 circuits need 8"),
        ("a1b3c1a2", "move 2, b3-c1, is to be inserted, but a circuit has it already"),
        ("a1b3c1a2", "move 3, c1-a2, is deleted from the circuit that also loses a1-b3"),
        ("a1b3c5a4", "does not meet the circuit through"),
        ("a1b3d2f3", "move 3, d2-f3, is to be deleted, but no circuit has it"),
    ] {
        audit(&desk, polygon).exits(1).says(fault);
    }
    audit(&desk, "c8e7f").exits(2).says("\"f\" is not a square");
    audit(&desk, "()").exits(2).says("list the polygon's squares");
}

#[test]
fn faulty_circuits_are_refused_with_the_square_named() {
    let desk = Desk::new();
    let four = "a1 b3 d4 c2\nb1 a3 c4 d2\nc1 a2 b4 d3\n";
    for (circuits, square) in [
        (format!("{four}d1 b2 a4 c3\nb1 c3 b5 a3\n"), "b1"),
        (format!("{four}d1 c3 a2 b4\n"), "a2"),
        (format!("{four}d1 b2 c3 a4\n"), "b2"),
        (four.into(), "d1"),
        (format!("{four}d1 b2 a4\n"), "a4 to d1"),
    ] {
        desk.write("p", &circuits);
        desk.run("solve link p").exits(2).says(square);
    }
    desk.write("p", &format!("{four}d1 b2 a4 c3\n"));
    let none = desk.json("solve link p --all");
    assert_eq!((&none["status"], &none["raw"]), (&json!("infeasible"), &json!(0)));
}
