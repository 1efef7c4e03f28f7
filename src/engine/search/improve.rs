//! The window search as one part of a search: on every thread while it gains, and then in the
//! pauses of the proof.

use anyhow::Result;

use super::state::Search;
use super::windows::Windows;
use crate::engine::budget::Budget;
use crate::engine::model::Potential;

/// Checking and saving a tour takes a small share of a window's time for each this many cells.
const CELLS_PER_WINDOW: usize = 500;
/// After this many fruitless sweeps, the windows get half as much of a pause.
const HALVING_SWEEPS: f64 = 100.0;

impl Search<'_> {
    /// Does nothing for a subject that has no layout, or where any solution will do.
    pub fn open_windows(&self, guide: Potential) {
        if cfg!(feature = "solvers")
            && !self.encoding.is_decision()
            && !self.is_over()
            && let Some(layout) = self.encoding.layout()
        {
            self.windows.get_or_init(|| {
                Windows::new(self.encoding.model(), layout, guide, self.options.seed)
            });
        }
    }

    /// Solves windows on every thread, until they have covered the board this often with no gain.
    pub fn descend(&self, sweeps: f64) -> Result<()> {
        let work =
            |_| self.solve_windows(self.budget, |windows, _| windows.fruitless_sweeps() < sweeps);
        super::on_threads(self.options.threads, work).into_iter().collect()
    }

    /// One thread's turn at the windows, between two spells of a proof. It is longer while the gap
    /// is wide, and shorter as the windows go on without a gain.
    pub fn pause_for_windows(&self, budget: &Budget) -> Result<()> {
        let gap = self.upper().map_or(0, |upper| upper.saturating_sub(self.lower())).min(8) as f64;
        self.solve_windows(budget, |windows, solved| {
            (solved as f64) < 2.0 * gap * gap / (1.0 + windows.fruitless_sweeps() / HALVING_SWEEPS)
        })
    }

    /// Solves windows for as long as `goes_on` says, which is told how many have been solved.
    fn solve_windows(
        &self,
        budget: &Budget,
        goes_on: impl Fn(&Windows, usize) -> bool,
    ) -> Result<()> {
        let Some(windows) = self.windows.get() else { return Ok(()) };
        if let Some(best) =
            self.store.best_witness().filter(|_| windows.least_cost() != self.upper())
            && let Some(assignment) =
                best.claim.witness().and_then(|it| self.encoding.assignment(it))
        {
            windows.adopt(assignment);
        }
        let publish = || -> Result<()> {
            if let Some(assignment) = self.upper().and_then(|upper| windows.cheaper_than(upper)) {
                self.offer_solution(&assignment)?;
            }
            self.announce("solving windows");
            Ok(())
        };
        let (mut solved, own) = (0, self.encoding.window_solver());
        let is_open = || !budget.is_spent() && !self.is_over() && windows.least_cost().is_some();
        while is_open() && goes_on(windows, solved) {
            let stepped = windows.step(own.as_deref(), budget);
            // A window that a limit cut short is no failure, and earlier gains are still to be saved.
            if !budget.is_spent() {
                stepped?;
            }
            solved += 1;
            if solved % windows.cells().div_ceil(CELLS_PER_WINDOW) == 0 {
                publish()?;
            }
        }
        publish()
    }
}
