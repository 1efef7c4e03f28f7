//! Timings of whole commands. `cargo bench -- NAME...` runs the named benchmarks, or all of them.

mod audit;
mod counting;
mod families;
mod fields;
mod fuzz;
mod interop;
mod linking;
mod measure;
mod solve;
mod walks;

const BENCHMARKS: &[(&str, fn())] = &[
    ("audit", audit::run),
    ("fuzz-readers", fuzz::readers),
    ("fuzz-certificates", fuzz::certificates),
    ("search", solve::search),
    ("certifying", solve::certifying),
    ("peer", solve::peer),
    ("improve", solve::improve),
    ("bounds", solve::bounds),
    ("crossings", solve::crossings),
    ("minute", solve::crossings_in_a_minute),
    ("by-field", fields::by_field),
    ("formula", fields::formula),
    ("field-release", fields::against_release),
    ("field-jobs", fields::jobs),
    ("cubes", interop::cubes),
    ("lrat", interop::lrat),
    ("lean-check", interop::lean_check),
    ("lean-formula", interop::lean_formula),
    ("count-peer", counting::peer),
    ("count-strips", counting::strips),
    ("count-8", counting::chessboard),
    ("lists", counting::lists),
    ("catalogue", linking::catalogue),
    ("any-tour", linking::any_tour),
    ("tour", families::tour),
    ("check-families", families::check),
    ("find-families", families::search),
    ("trapped", walks::trapped),
    ("reach", walks::reach),
    ("rings", walks::rings),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    for name in &wanted {
        assert!(BENCHMARKS.iter().any(|(known, _)| known == name), "no benchmark is named {name}");
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("## {name}");
            run();
        }
    }
}
