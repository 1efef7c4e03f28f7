//! The order of the search by field: climb from the lowest bound on a thin ring until there is a
//! tour, and then prove on the ring that is really forced that nothing beats it.

use anyhow::Result;
use rayon::prelude::*;

use super::cases::{CONSTANT, Fields, Prepared, eight_n};
use super::choices::Interior;
use crate::board::{Leaper, Shape};
use crate::engine::budget::{Budget, Effort, Limit};
use crate::engine::encoding::Encoding;
use crate::engine::search::part::{Aim, Answer};
use crate::engine::search::{self, Search};
use crate::engine::solvers::Solver;
use crate::engine::store::{Case, Claim, Witness};
use crate::engine::{HeadStart, Options, Outcome};
use crate::topics::tours::{Objective, Tours, construct};

/// No field is forced on a narrower board.
const MIN_SIDE: i32 = 40;
/// From here the argument reaches 4(w + h) - 18, and a search of the whole board can take long.
const LARGE_SIDE: i32 = 54;
const MAX_SIDE: i32 = 1000;
/// The best tours that are known turn only in these outer layers.
const THIN: Interior = Interior::from_depth(4);
/// The effort for each call of the solver on a thin ring, where a "no" proves nothing.
const THIN_CONFLICTS: u32 = 50_000;
/// The candidates that a field gets on a thin ring, in each try. A field can have endless 2-factors
/// and no tour, so all the undecided ones have their turn before any gets more.
const THIN_CANDIDATES: [usize; 5] = [100, 200, 800, 3200, 12_800];
/// No bound above 4(w + h) less this is proved by field.
const REACH: i64 = 18;
/// The potentials alone mostly prove 4(w + h) less this.
const QUICK: i64 = 22;
/// The climb gives up at 4(w + h) less this.
const HIGHEST: i64 = 14;

/// A question about turns that the search by field can take.
pub struct ByField<'a>(pub(super) Fields<'a>);

impl<'a> ByField<'a> {
    /// The argument is about all the knight's tours or 2-factors of a rectangle that has some.
    pub fn of(tours: &'a Tours, options: &Options) -> Result<Option<Self>> {
        let board = &tours.board;
        let is_plain = *tours == Tours { shape: tours.shape, ..Tours::on(board.clone()) };
        let fits =
            [board.width(), board.height()].iter().all(|it| (MIN_SIDE..=MAX_SIDE).contains(it));
        let applies = is_plain && tours.shape != Shape::Open && options.solver == Solver::Cadical;
        let applies = applies && fits && !board.has_holes() && board.area().is_multiple_of(2);
        applies.then(|| Fields::new(tours).map(Self)).transpose()
    }

    /// Whether this is the better way to solve the board on one machine.
    pub fn is_large(&self) -> bool {
        let board = &self.0.tours.board;
        board.width().min(board.height()) >= LARGE_SIDE
    }

    /// If the outcome is neither decided nor stopped, the argument does not reach the best tour.
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome> {
        self.search(options, budget, |search| {
            // First a cover and a bound that are quick, for an early stop to show.
            self.construct(search)?;
            self.prove(search, eight_n(&self.0.tours.board) - QUICK)?;
            self.climb(search)?;
            while let Some(upper) = search.upper() {
                self.prove(search, upper)?;
                if search.upper() == Some(upper) {
                    break;
                }
            }
            if !search.is_over() {
                search.obstacle.get_or_init(|| "no field is forced at this many turns".into());
            }
            Ok(())
        })
    }

    /// What the head start proves by itself, for a board that is too large to search.
    pub fn without_search(tours: &'a Tours, options: &Options, budget: &Budget) -> Result<Outcome> {
        Self(Fields::new(tours)?).search(options, budget, |_| Ok(()))
    }

    /// Opens the store, and gives what it holds after `schedule`.
    pub(super) fn search(
        &self,
        options: &Options,
        budget: &Budget,
        schedule: impl FnOnce(&Search) -> Result<()> + Send,
    ) -> Result<Outcome> {
        let head_start = HeadStart { cuts: Vec::new(), ..options.head_start.clone() };
        let options = Options { head_start, ..options.clone() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.max(1)).build()?;
        pool.install(|| search::solve_by(&self.encoding(), &options, budget, schedule))
    }

    /// For a store to take the problem from. Any ring states the whole problem.
    pub fn encoding(&self) -> impl Encoding {
        self.0.ring(&self.0.classes[0], THIN)
    }

    pub fn claim(&self, bound: i64, cases: Vec<Case>) -> Claim {
        self.0.claim(bound, cases)
    }

    /// Finds any cover, without a solver.
    pub(super) fn construct(&self, search: &Search) -> Result<()> {
        let (Self(fields), Search { options, budget, .. }) = (self, search);
        let Tours { board, shape, .. } = fields.tours;
        let (seed, stop) = (options.seed.into(), || budget.is_spent());

        if search.upper().is_none()
            && let Some(cover) =
                construct::find_until(board, Leaper::KNIGHT, *shape, None, seed, &stop)
        {
            let problem = fields.tours.problem(Objective::Turns);
            search.offer_witness(Witness::of_cover(&problem, cover.turns() as i64, &cover))?;
        }
        Ok(())
    }

    /// Finds the best cover that follows a field on all but a thin ring.
    pub(super) fn climb(&self, search: &Search) -> Result<()> {
        let (Self(fields), Search { options, budget, .. }) = (self, search);
        if search.is_over() {
            return Ok(());
        }
        let bounded = |field| budget.check().map(|()| (fields.least_turns(field, THIN), field));
        let mut classes = fields.classes.par_iter().map(bounded).collect::<Result<Vec<_>, _>>()?;
        classes.sort();
        let board = &fields.tours.board;
        let last_chance = eight_n(board) - REACH;
        for turns in search.lower().max(classes[0].0)..=eight_n(board) - HIGHEST {
            if search.is_over() || search.upper().is_some_and(|upper| upper <= turns) {
                break;
            }
            // This round is slow, and succeeds on no large square. The proof covers it anyway.
            if turns == last_chance - 1 && self.is_large() && board.width() == board.height() {
                continue;
            }
            search.announce(format!("trying {turns} near the sides, field by field"));
            let round = budget.part(Effort::default());
            let mut open: Vec<_> = classes.iter().filter(|(least, _)| *least <= turns).collect();
            // The proof comes upon any cheaper cover that is missed here, but not upon one of these.
            let tries = if turns == last_chance { THIN_CANDIDATES.len() } else { 2 };
            for (number, candidates) in THIN_CANDIDATES.into_iter().enumerate().take(tries) {
                // Most fields have no such cover, so the first try aims to be rid of them.
                let aim = if number == 0 { Aim::Refute(None) } else { Aim::Find };
                let effort =
                    Effort { conflicts: Some(THIN_CONFLICTS), candidates: Some(candidates) };
                open = each_until_found(open.into_iter(), search, &round, |(_, field)| {
                    fields.ask((field, THIN), turns + 1, aim, options, &round.part(effort))
                })?;
                open.sort();
            }
        }
        Ok(())
    }

    /// The highest bound up to `most` that the argument reaches, with its cases.
    pub(super) fn cases(
        &self,
        least: i64,
        most: i64,
        budget: &Budget,
    ) -> Result<Option<(i64, Vec<Prepared>)>> {
        let Self(fields) = self;
        for bound in (least..=most.min(eight_n(&fields.tours.board))).rev() {
            let prepare = |(number, field)| {
                let mut prepared = fields.prepare(field, bound).filter(|_| !budget.is_spent())?;
                prepared.case.name_files(bound, number);
                Some(prepared)
            };
            let cases: Option<_> = fields.classes.par_iter().enumerate().map(prepare).collect();
            budget.check()?;
            if let Some(cases) = cases {
                return Ok(Some((bound, cases)));
            }
        }
        Ok(None)
    }

    /// Proves as high a bound as it can, up to `most`, unless it finds a cover that beats that bound.
    fn prove(&self, search: &Search, most: i64) -> Result<()> {
        let (Self(fields), Search { options, budget, .. }) = (self, search);
        if search.is_over() {
            return Ok(());
        }
        let least = (search.lower() + 1).max(eight_n(&fields.tours.board) - CONSTANT);
        let Some((bound, cases)) = self.cases(least, most, budget)? else { return Ok(()) };
        search.announce(format!("trying {}, field by field", bound - 1));
        let (folder, round) = (search.store.scratch()?, budget.part(budget.effort()));
        // The longest go first, so that the threads end together.
        let mut ordered: Vec<_> = fields.classes.iter().zip(&cases).collect();
        ordered.sort_by_key(|(_, it)| -it.allowance);
        let open = (ordered.into_iter())
            .filter_map(|(field, it)| Some(((field, it.open?), it.case.refutation.as_ref()?)));
        let left = each_until_found(open, search, &round, |(ring, evidence)| {
            let aim = Aim::Refute(options.proof.then_some((folder, evidence)));
            fields.ask(ring, bound, aim, options, &round)
        })?;
        if left.is_empty() {
            search.report_lower(bound);
            if options.proof {
                search.announce("checking the proof");
                search.offer_bound(
                    self.claim(bound, cases.into_iter().map(|it| it.case).collect()),
                )?;
            }
        }
        Ok(())
    }
}

/// Asks the questions in order on all threads. The first cover found ends the round. Returns those
/// that were not refuted.
fn each_until_found<T: Copy + Send>(
    questions: impl Iterator<Item = T> + Send,
    search: &Search,
    round: &Budget,
    ask: impl Fn(T) -> Result<Answer> + Sync,
) -> Result<Vec<T>> {
    let unless_refuted = |question| -> Result<Option<T>> {
        let answer = if round.is_spent() { None } else { round.absorb(ask(question))? };
        if let Some(Answer::Found(witness)) = &answer {
            round.end(Limit::Effort);
            search.offer_witness(witness.clone())?;
        }
        Ok((!matches!(answer, Some(Answer::Refuted))).then_some(question))
    };
    questions.par_bridge().map(unless_refuted).filter_map(Result::transpose).collect()
}
