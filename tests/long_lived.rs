//! The library in a process that goes on. This is a program of its own, with one test, because it
//! counts the whole process's threads, children and open files.

#![cfg(all(feature = "solvers", target_os = "linux"))]

use std::fs;
use std::time::Duration;

use destrier::{Board, Instance, Limit, Options, Solver, Status, Tours};

fn leftovers() -> (usize, usize, String) {
    let count = |folder| fs::read_dir(folder).unwrap().count();
    let own = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    let main = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    (count("/proc/self/task"), count("/proc/self/fd"), own + &main.unwrap_or_default())
}

#[test]
fn calls_that_are_cut_short_leave_nothing_behind() {
    let turns =
        |width, height| Instance::turns(Tours::on(Board::rectangle(width, height).unwrap()));
    let mut after_first = None;
    for solver in [Solver::Highs, Solver::Cadical, Solver::Varisat].repeat(2) {
        let mut options = Options::default();
        options.solver = solver;
        let whole = turns(5, 6).solve(&options).unwrap();
        assert_eq!((whole.status, whole.value, whole.stopped), (Status::Optimal, Some(28), None));
        options.time_limit = Some(Duration::from_millis(400));
        assert_eq!(turns(60, 60).solve(&options).unwrap().stopped, Some(Limit::Time));
        // A joined thread can stay listed for a moment.
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(leftovers(), *after_first.get_or_insert_with(leftovers), "{solver:?}");
    }
    let (threads, _, children) = after_first.unwrap();
    assert!(threads <= 2 && children.is_empty(), "{threads} threads, and children {children}");
}
