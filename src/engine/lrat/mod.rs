//! A certificate's refutation as one DIMACS file and one LRAT proof, and a proof from outside.

mod formula;
mod join;
mod other_formats;
pub mod steps;
mod trim;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::budget::Budget;
use super::files;
use super::store::{self, Checked, Claim, Policy, Refutation, Rejection, Stage, Store};
use crate::checker::Statement;
use formula::FinalFormula;
pub use trim::trim;

/// A refutation of a saved certificate's problem.
pub struct SavedRefutation {
    /// The certificate's.
    pub folder: PathBuf,
    pub refutation: Refutation,
    /// Where its files are, if it was made just now and the certificate does not hold it.
    pub made_in: Option<PathBuf>,
}

/// Looks after one claim of a folder, and leaves the others alone.
struct Only(Claim);

impl Policy for Only {
    type Claim = Claim;
    const SHARES_FOLDER: bool = true;

    fn admits(&self, claim: &Claim) -> bool {
        *claim == self.0
    }

    fn is_as_good(&self, _: &Checked<Claim>, _: &Checked<Claim>) -> bool {
        false
    }

    fn files(claim: &Claim) -> Vec<&str> {
        claim.files()
    }
}

impl SavedRefutation {
    /// `number` counts the certificate's claims from 1, and is needed if several are refutations.
    /// `None` if there is no refutation.
    pub fn open(folder: &Path, number: Option<usize>) -> Result<Option<Self>> {
        let (name, claims) = (folder.display(), store::read_claims::<Value>(folder)?);
        let kind = |number: usize| claims.get(number.checked_sub(1)?)?["kind"].as_str();
        let found: Vec<usize> =
            (1..=claims.len()).filter(|&at| kind(at) == Some("refutation")).collect();
        let number = match (&found[..], number) {
            (_, Some(number)) if found.contains(&number) => number,
            // A bound of another kind stands for the refutation that is made in its place.
            (_, Some(number)) if kind(number).is_none_or(|kind| kind == "witness") => {
                bail!("claim {number} of {name} is no refutation")
            }
            ([], _) => return Ok(None),
            (&[only], _) => only,
            _ => bail!("claims {found:?} of {name} are refutations: choose one with --claim"),
        };
        let claim = Claim::deserialize(&claims[number - 1]);
        match claim.with_context(|| format!("cannot read claim {number} of {name}"))? {
            Claim::Refutation(refutation) => {
                Ok(Some(Self { folder: folder.into(), refutation, made_in: None }))
            }
            _ => bail!("claim {number} of {name} is no refutation"),
        }
    }

    /// Verifies the refutation, then writes its final formula and, if asked, its proof.
    pub fn write_plain(
        &self,
        cnf: &Path,
        lrat: Option<&Path>,
        binary: bool,
        budget: &Budget,
    ) -> Result<Statement> {
        let (folder, refutation) =
            (self.made_in.as_ref().unwrap_or(&self.folder), &self.refutation);
        let statement = store::verify(&Claim::Refutation(refutation.clone()), Some(folder), budget)
            .map_err(Rejection::of_fault)?;
        let formula = FinalFormula::read(folder, refutation)?;
        files::write_whole(cnf, budget, |out| formula.write_dimacs(out, &statement.text))?;
        if let Some(lrat) = lrat {
            files::write_whole(lrat, budget, |out| {
                join::write(folder, refutation, &formula, steps::Writer::new(out, binary))
            })?;
        }
        Ok(statement)
    }

    /// Puts a proof of the final formula in place of the refutation's own, if the checker accepts it.
    /// A refutation that was made just now is added to the certificate.
    pub fn replace_proof(self, proof: &Path, budget: &Budget) -> Result<Statement> {
        let Self { folder, refutation, made_in } = self;
        let source = made_in.as_ref().unwrap_or(&folder);
        let old = Claim::Refutation(refutation.clone());
        let store = Store::open(Only(old.clone()), Some(&folder), budget)?;
        let formula = FinalFormula::read(source, &refutation)?;
        // The certificate must stay whole until the new one replaces it, so no name is reused.
        let names =
            |n: u32| ["-cuts.txt", ".lrat"].map(|end| format!("refutation-outside-{n}{end}"));
        let is_free = |names: &[String; 2]| names.iter().all(|it| !folder.join(it).exists());
        let [cuts, lrat] =
            (1..=u32::MAX).map(names).find(is_free).context("no file name is free")?;
        let (scratch, shared) = (store.scratch()?, &refutation.formula);
        files::write_whole(&scratch.join(&cuts), budget, |out| formula.write_cuts(out))?;
        copy_in(&inside(source, shared)?, &scratch.join(shared), budget)?;
        copy_in(proof, &scratch.join(&lrat), budget)?;
        let mut start = Vec::new();
        (files::open_unpacked(&scratch.join(&lrat))?.take(4096).read_to_end(&mut start))
            .with_context(|| format!("cannot unpack {}", files::name(proof)))?;
        let finish = Stage { clauses: Some(cuts), proof: lrat, ..Stage::default() };
        let new = Claim::Refutation(Refutation { cases: Vec::new(), finish, ..refutation });
        let saved = match made_in {
            Some(_) => store.offer(new, budget).map(|it| it.checked.statement.clone()),
            None => store.replace(&old, new, budget),
        };
        match saved.map_err(Rejection::of_fault) {
            Err(error) if error.is::<Rejection>() => match other_formats::name_of(&start) {
                Some(format) => bail!("{} is not LRAT: it is {format}", files::name(proof)),
                None => Err(error.context(format!(
                    "{} does not refute the formula that export-proof writes",
                    files::name(proof)
                ))),
            },
            other => other,
        }
    }
}

/// The path of a file that a claim names.
fn inside(folder: &Path, name: &str) -> Result<PathBuf> {
    let is_plain = Path::new(name).file_name().is_some_and(|plain| plain == name);
    ensure!(is_plain, "{name:?} in the certificate is not a plain file name");
    Ok(folder.join(name))
}

/// A copy and not a link, since a solver that is run again would write through a link.
fn copy_in(source: &Path, target: &Path, budget: &Budget) -> Result<()> {
    let mut input: Box<dyn std::io::Read> = if source == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        ensure!(!source.is_dir(), "{} is a folder, not a proof", source.display());
        let file = std::fs::File::open(source);
        Box::new(file.with_context(|| format!("cannot read {}", source.display()))?)
    };
    files::write_whole(target, budget, |out| Ok(std::io::copy(&mut input, out).map(drop)?))
}
