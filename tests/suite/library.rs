//! The library's functions, beyond the released ones that `promises` holds to their types.

use std::fs;
use std::sync::atomic::Ordering;

use destrier::{
    Board, Cell, Claims, Counting, Format, Input, Instance, Limit, Listing, Notation, Objective,
    Options, Selection, Shape, Source, Style, Tours,
};
use serde_json::json;
use tempfile::tempdir;

use crate::support::project;

const RING: &str = "1 4 7\n6 . 2\n3 8 5\n";

fn on(board: &str) -> Tours {
    Tours::on(Board::named(board).unwrap())
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn count(tours: &Tours) -> u64 {
    let counted = destrier::count(tours, Counting::default(), &Options::default()).unwrap();
    counted.count.unwrap().parse().unwrap()
}

#[test]
fn a_move_is_required_or_forbidden_in_each_way_of_saying_so() {
    let (one, other) = (cell("b2"), cell("d1"));
    let with = count(&on("6").requiring(one, other));
    assert_eq!(with + count(&on("6").forbidding(one, other)), 9862);
    assert!(0 < with && with < 9862);
    assert_eq!(count(&on("6").with_rules("move(b2, d1) = 1").unwrap()), with);
    assert_eq!(count(&on("6").with_pattern("b2-d1").unwrap()), with);
}

#[test]
fn a_question_that_makes_no_sense_is_an_error() {
    let free = "? ? ?\n? ? ?\n01 ? ?";
    let no_move = on("6").requiring(cell("a1"), cell("b2"));
    for (error, words) in [
        (on("6").with_rules("turn(c3) <=").err(), "in the rules: line 1, column 12"),
        (on("6").with_rules("cost turns").err(), "only `solve cost` uses"),
        (on("3").with_pattern(free).unwrap().with_pattern(free).err(), "a grid of codes already"),
        (Instance::cost(on("6"), ["turns <= 33"]).err(), "there is no cost"),
        (Instance::tour(on("6")).most().err(), "can be made greatest"),
        (Instance::of("heel", json!({"rule": "free", "dept": 3})).err(), "unknown field `dept`"),
        (Instance::of("turn", json!({})).err(), "expected one of `turns`"),
        (destrier::count(&no_move, Counting::default(), &Options::default()).err(), "a1-b2 is not"),
    ] {
        let error = error.unwrap_or_else(|| panic!("no error says {words}"));
        assert!(error.to_string().contains(words) && error.limit().is_none(), "{error}");
    }
}

#[test]
fn a_tour_keeps_its_start_and_direction() {
    let options = Options::default();
    let mut open = Input::new(RING);
    open.expect = Some(Shape::Open);
    let mut backwards = open.clone();
    backwards.source = Source::from("8 5 2\n3 . 7\n6 1 4\n");
    for (input, shape) in
        [(Input::new(RING), Shape::Closed), (open, Shape::Open), (backwards, Shape::Open)]
    {
        let tour = input.tours(&options).unwrap().remove(0);
        let again = Input::of(&tour).unwrap().tours(&options).unwrap().remove(0);
        let grid = again.write(Notation::Grid).unwrap();
        assert!(matches!(&input.source, Source::Text(text) if *text == grid), "{grid}");
        let squares: Vec<String> = tour.circuits()[0].iter().map(Cell::to_string).collect();
        assert_eq!(squares.join(" "), tour.write(Notation::Algebraic).unwrap().trim());
        assert_eq!((tour.shape(), again.cover()), (shape, tour.cover()));
        let moved = tour.starting_at(cell("c3")).map(|it| it.circuits()[0][0]);
        assert_eq!(moved.ok(), (shape == Shape::Closed).then(|| cell("c3")));
    }
}

#[test]
fn the_best_tour_is_audited_saved_and_drawn() {
    let (folder, mut options) = (tempdir().unwrap(), Options::default());
    let input = Input::of(&destrier::best_tour(8, Objective::Turns, &options).unwrap()).unwrap();
    let mut claims = Claims::default();
    options.output = Some(folder.path().join("saved"));
    for (turns, is_true) in [(44, false), (45, true)] {
        claims.turns = Some(turns);
        assert_eq!(input.audit(&claims, &options).unwrap()[0].valid, is_true);
        let saved = destrier::check_within(&[folder.path().join("saved")], &options).unwrap();
        assert_eq!(saved.verified, is_true);
    }
    let svg = input.render(Format::Svg, &Style::default(), &options).unwrap();
    assert!(String::from_utf8(svg).unwrap().contains("45 turns"));

    let file = folder.path().join("tour.tex");
    fs::write(&file, RING).unwrap();
    let error = Input::new(&*file).draw(&file, &Style::default(), &options).unwrap_err();
    assert!(error.to_string().contains("would overwrite the input"), "{error}");
    input.draw(&file, &Style::default(), &options).unwrap();
    assert!(fs::read_to_string(file).unwrap().contains("tikzpicture"));
}

#[test]
fn a_sample_is_drawn_from_the_list() {
    let (selection, options) = (Selection::of(on("5x6")), Options::default());
    let mut all = Vec::new();
    let listed =
        destrier::list(&Listing::of(selection.clone()), &options, |it| all.push(it.clone()));
    assert_eq!((all.len(), listed.unwrap().complete), (8, true));
    let sample = destrier::sample(&selection, 20, &options, |it| assert!(all.contains(it)));
    assert_eq!(sample.unwrap().sampled, 20);
}

#[test]
fn work_with_nothing_to_show_names_its_limit() {
    let options = Options::default();
    options.stop.store(true, Ordering::Relaxed);
    let error = Input::new(RING).render(Format::Png, &Style::default(), &options).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Interrupt));
    let report = destrier::check_within(&[project("proofs/turns/8")], &options).unwrap();
    assert!(!report.verified && report.faults[0].is_interrupted());
}

#[test]
fn settings_have_the_defaults_of_the_command_line() {
    let outcome = Instance::of("trapped", json!({})).unwrap().solve(&Options::default()).unwrap();
    assert_eq!(json!(outcome)["last"], 2084);
}

#[test]
#[cfg(feature = "solvers")]
fn a_cost_is_made_least_or_greatest_with_progress() {
    use std::sync::{Arc, Mutex};

    let (mut options, stages) = (Options::default(), Arc::new(Mutex::new(0)));
    let seen = Arc::clone(&stages);
    options.on_progress(move |_| *seen.lock().unwrap() += 1);
    let mut counting = Counting::default();
    counting.by = Objective::Turns;
    let by_turns = destrier::count(&on("6"), counting, &Options::default()).unwrap().by.unwrap();

    let least = Instance::cost(on("6"), ["cost 2*turns"]).unwrap();
    let most = least.clone().most().unwrap().solve(&options).unwrap();
    assert_eq!(most.value, by_turns.keys().last().map(|turns| 2 * turns));
    let improved = least.improve(&most.cover().unwrap(), &options).unwrap();
    assert_eq!((Some(improved.started_at), improved.outcome.value), (most.value, Some(64)));
    assert!(least.describe(&improved.outcome).starts_with("optimal, cost 64, verified"));
    assert!(*stages.lock().unwrap() > 0);
}

#[test]
#[cfg(feature = "solvers")]
fn a_two_factor_is_linked() {
    use destrier::Tour;

    let options = Options::default();
    let mut tours = on("6");
    tours.shape = Shape::TwoFactor;
    let mut drawn = Vec::new();
    destrier::sample(&Selection::of(tours), 9, &options, |it| drawn.push(it.clone())).unwrap();
    let circuits = drawn.iter().find(|it| it.circuits().len() > 1).unwrap();
    assert_eq!(Tour::from(circuits.clone()).shape(), Shape::TwoFactor);
    let linked = Instance::link(circuits).unwrap().solve(&options).unwrap();
    assert_eq!(
        (linked.certified, Tour::from(linked.cover().unwrap()).shape()),
        (true, Shape::Closed)
    );
}
