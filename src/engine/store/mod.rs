//! The one store: it has the checker verify a claim, keeps the better of two, and saves.
//!
//! What "better" means is the only thing that differs between subjects, and each says so in a
//! [`Policy`]. The store decides nothing about truth, and saves only what the checker accepted or
//! what the folder already held.

mod cases;
mod claim;
mod folder;
mod formula;
mod lock;
mod one_problem;

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use cases::{Case, CaseBound, Evidence};
pub use claim::{
    Claim, LapBound, NamedPotential, Obstruction, PotentialBound, Problem, Refutation, Stage,
    Witness,
};
pub use folder::{CERTIFICATE_FILE, Folder, RECIPE_FILE, files_of, locate, read_claims};
pub use formula::{write_clauses, write_formula};
pub use one_problem::OneProblem;

use super::budget::Budget;
use super::lock;
use crate::checker::{self, Fault, Statement};

/// Which claims a store looks after, and which of two is worth keeping.
pub trait Policy {
    type Claim: Serialize + DeserializeOwned;

    /// Whether a folder may also hold claims that this policy does not admit. They are left as
    /// they are. Otherwise such a folder is refused.
    const SHARES_FOLDER: bool = false;

    fn admits(&self, claim: &Self::Claim) -> bool;

    /// Whether a claim that it does not admit may follow its own, as [`Store::cite`] leaves it.
    fn may_cite(_claim: &Value) -> bool {
        false
    }

    /// Whether `other` adds nothing to `one`.
    fn is_as_good(&self, one: &Checked<Self::Claim>, other: &Checked<Self::Claim>) -> bool;

    /// For a store of very many claims: of those with one key, the first is kept. A claim that has
    /// a key is compared with no other, so adding it takes constant time.
    fn key(&self, _claim: &Self::Claim) -> Option<u128> {
        None
    }

    /// Whether a claim goes before the others in the certificate.
    fn leads(_claim: &Self::Claim) -> bool {
        false
    }

    /// The files that a claim refers to.
    fn files(_claim: &Self::Claim) -> Vec<&str> {
        Vec::new()
    }
}

/// A claim that the checker has accepted, with what it proves.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked<C> {
    pub claim: C,
    pub statement: Statement,
}

/// A claim that was offered and accepted.
pub struct Accepted<C> {
    pub checked: Arc<Checked<C>>,
    /// False if the store already had one as good.
    pub is_kept: bool,
}

/// Evidence that was understood, and does not show what it is offered for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(pub String);

impl Rejection {
    /// For a claim that came from outside: the checker's fault is a rejection, and not a bug.
    pub fn of_fault(error: anyhow::Error) -> anyhow::Error {
        if error.is::<Fault>() { Self(format!("{error:#}")).into() } else { error }
    }
}

/// Has the checker verify a claim whose files are in `folder`. The error is a
/// [`Limit`](super::budget::Limit) if the budget was spent first, and otherwise the [`Fault`].
pub fn verify(claim: &impl Serialize, folder: Option<&Path>, budget: &Budget) -> Result<Statement> {
    let verdict =
        checker::verify_claim_until(&serde_json::to_value(claim)?, folder, &|| budget.is_spent());
    if verdict.as_ref().is_err_and(Fault::is_interrupted) {
        budget.check()?;
    }
    Ok(verdict?)
}

enum Held<C> {
    Checked(Arc<Checked<C>>),
    /// From the folder, and not yet adopted.
    Unchecked(C),
    /// From the folder, and another policy's.
    Foreign(Value),
}

impl<C> Held<C> {
    fn claim(&self) -> Option<&C> {
        match self {
            Self::Checked(checked) => Some(&checked.claim),
            Self::Unchecked(claim) => Some(claim),
            Self::Foreign(_) => None,
        }
    }
}

/// The best claims so far, in memory and, if it was given one, in a folder. Threads may share it.
pub struct Store<P: Policy> {
    policy: P,
    folder: Folder,
    held: Mutex<Vec<Held<P::Claim>>>,
    /// The [`Policy::key`] of each checked claim.
    keys: Mutex<FxHashSet<u128>>,
}

impl<P: Policy> Store<P> {
    /// Takes the folder for this run. Call [`Self::adopt_saved`] before offering anything.
    pub fn open(policy: P, path: Option<&Path>, budget: &Budget) -> Result<Self> {
        let folder = Folder::open(path, budget)?;
        let mut held = Vec::new();
        for json in path.map(read_claims::<Value>).transpose()?.into_iter().flatten() {
            held.push(match P::Claim::deserialize(&json) {
                Ok(claim) if policy.admits(&claim) => Held::Unchecked(claim),
                _ if P::SHARES_FOLDER || !held.is_empty() && P::may_cite(&json) => {
                    Held::Foreign(json)
                }
                _ => bail!(
                    "{} holds a certificate for another problem; choose another folder",
                    path.unwrap_or(Path::new("")).display()
                ),
            });
        }
        Ok(Self { policy, folder, held: Mutex::new(held), keys: Mutex::default() })
    }

    pub const fn policy(&self) -> &P {
        &self.policy
    }

    /// Where the files of a claim are to be written before it is offered.
    pub fn scratch(&self) -> Result<&Path> {
        self.folder.scratch()
    }

    /// Verifies the claims that the folder held, so that nothing worse replaces them. Those that the
    /// checker rejects are dropped, and their faults returned. Those that the budget leaves no time
    /// for stay in the certificate, unused.
    pub fn adopt_saved(&self, budget: &Budget) -> Vec<Fault> {
        let (mut held, mut faults) = (lock(&self.held), Vec::new());
        for item in std::mem::take(&mut *held) {
            let Held::Unchecked(claim) = item else {
                held.push(item);
                continue;
            };
            match verify(&claim, self.folder.path(), budget).map_err(anyhow::Error::downcast) {
                Ok(statement) => {
                    lock(&self.keys).extend(self.policy.key(&claim));
                    held.push(Held::Checked(Arc::new(Checked { claim, statement })));
                }
                Err(Ok(fault)) => faults.push(fault),
                Err(Err(_)) => held.push(Held::Unchecked(claim)),
            }
        }
        faults
    }

    /// Verifies a claim, and saves it unless the store has one as good. Errors are as in [`verify`].
    pub fn offer(&self, claim: P::Claim, budget: &Budget) -> Result<Accepted<P::Claim>> {
        let accepted = self.add(claim, budget)?;
        if accepted.is_kept {
            self.save()?;
        }
        self.folder.discard_drafts(&P::files(&accepted.checked.claim));
        Ok(accepted)
    }

    /// As [`Self::offer`], but leaves the saving to one later call of [`Self::save`].
    pub fn add(&self, claim: P::Claim, budget: &Budget) -> Result<Accepted<P::Claim>> {
        let scratch = (!P::files(&claim).is_empty()).then(|| self.scratch()).transpose()?;
        let statement = verify(&claim, scratch, budget)?;
        let new = Arc::new(Checked { claim, statement });
        let mut held = lock(&self.held);
        if let Some(key) = self.policy.key(&new.claim) {
            let is_kept = lock(&self.keys).insert(key);
            held.extend(is_kept.then(|| Held::Checked(Arc::clone(&new))));
            return Ok(Accepted { checked: new, is_kept });
        }
        let is_as_good = |one: &Checked<_>, other: &Checked<_>| self.policy.is_as_good(one, other);
        let is_kept =
            !held.iter().any(|it| matches!(it, Held::Checked(old) if is_as_good(old, &new)));
        if is_kept {
            held.retain(|it| !matches!(it, Held::Checked(old) if is_as_good(&new, old)));
            let place = if P::leads(&new.claim) { 0 } else { held.len() };
            held.insert(place, Held::Checked(Arc::clone(&new)));
        }
        Ok(Accepted { checked: new, is_kept })
    }

    /// Verifies a claim, and saves it in the place of `old`, whichever is better.
    pub fn replace(&self, old: &P::Claim, claim: P::Claim, budget: &Budget) -> Result<Statement>
    where
        P::Claim: PartialEq,
    {
        let statement = verify(&claim, Some(self.scratch()?), budget)?;
        match lock(&self.held).iter_mut().find(|it| it.claim() == Some(old)) {
            Some(item) => {
                *item = Held::Checked(Arc::new(Checked { claim, statement: statement.clone() }));
            }
            None => bail!("another run has just changed the certificate"),
        }
        self.save().map(|()| statement)
    }

    /// Saves another policy's verified claim after this one's, because a result rests on it.
    pub fn cite(&self, claim: &Value) -> Result<()> {
        let mut held = lock(&self.held);
        if held.is_empty() || held.iter().any(|it| matches!(it, Held::Foreign(old) if old == claim))
        {
            return Ok(());
        }
        held.push(Held::Foreign(claim.clone()));
        drop(held);
        self.save()
    }

    /// Writes the certificate, if the store has a folder. No limit cuts this short.
    pub fn save(&self) -> Result<()> {
        let held = lock(&self.held);
        let files = held.iter().filter_map(Held::claim).flat_map(P::files).collect();
        self.folder.save(&files, || {
            let json = |item: &Held<P::Claim>| match item {
                Held::Foreign(json) => Ok(json.clone()),
                _ => serde_json::to_value(item.claim()),
            };
            Ok(held.iter().map(json).collect::<Result<_, _>>()?)
        })
    }

    /// The claims that the checker has accepted and nothing has bettered.
    pub fn kept(&self) -> Vec<Arc<Checked<P::Claim>>> {
        let checked = |item: &Held<_>| match item {
            Held::Checked(checked) => Some(Arc::clone(checked)),
            _ => None,
        };
        lock(&self.held).iter().filter_map(checked).collect()
    }
}
