//! A certificate's refutation as one DIMACS file and one LRAT proof, and a proof from outside.

mod formula;
mod join;
mod steps;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::search::outside::Rejection;
use super::store::{CERTIFICATE_FILE, Folder};
use super::{files, store as certificate};
use crate::checker::{self, Statement};
use formula::FinalFormula;

/// A case, or the finish.
#[derive(Deserialize)]
struct Part {
    clauses: Option<String>,
    proof: String,
    #[serde(default)]
    assume: Vec<i32>,
    #[serde(default)]
    lemmas: Vec<Vec<i32>>,
}

/// The files of a refutation claim.
#[derive(Deserialize)]
struct Layout {
    formula: String,
    #[serde(default)]
    cases: Vec<Part>,
    finish: Part,
}

/// One refutation of a saved certificate.
pub struct Saved {
    folder: PathBuf,
    claims: Vec<Value>,
    index: usize,
    layout: Layout,
}

impl Saved {
    /// `number` counts the certificate's claims from 1, and is needed if several are refutations.
    pub fn open(path: &Path, number: Option<usize>) -> Result<Self> {
        let is_file = path.ends_with(CERTIFICATE_FILE);
        let folder = if is_file { path.with_file_name(".") } else { path.to_owned() };
        let name = folder.display();
        ensure!(folder.join(CERTIFICATE_FILE).exists(), "{name} has no {CERTIFICATE_FILE}");
        let claims = certificate::read_claims(&folder)?;
        let found: Vec<usize> = (1..=claims.len())
            .filter(|&at| claims[at - 1]["kind"] == "refutation" && number.is_none_or(|n| n == at))
            .collect();
        let index = match (&found[..], number) {
            ([only], _) => only - 1,
            ([], Some(number)) => bail!("claim {number} of {name} is no refutation"),
            ([], None) => {
                bail!("{name} holds no refutation; `destrier run` rebuilds one from a recipe")
            }
            _ => bail!("claims {found:?} of {name} are refutations: choose one with --claim"),
        };
        let layout = Layout::deserialize(&claims[index])
            .with_context(|| format!("cannot read claim {} of {name}", index + 1))?;
        Ok(Self { folder, claims, index, layout })
    }

    /// Verifies the refutation, then writes its final formula and, if asked, its proof.
    pub fn write_plain(&self, cnf: &Path, lrat: Option<&Path>, binary: bool) -> Result<Statement> {
        let statement = verify(&self.claims[self.index], &self.folder)?;
        let formula = FinalFormula::read(&self.folder, &self.layout)?;
        files::write_whole(cnf, |out| formula.write_dimacs(out, &statement.text))?;
        if let Some(lrat) = lrat {
            files::write_whole(lrat, |out| {
                join::write(&self.folder, &self.layout, &formula, steps::Writer::new(out, binary))
            })?;
        }
        Ok(statement)
    }

    /// Puts a proof of the final formula in place of the refutation's own, if the checker accepts it.
    pub fn replace_proof(mut self, proof: &Path) -> Result<Statement> {
        let mut folder = Folder::open(&self.folder)?;
        ensure!(folder.claims() == self.claims, "another run has just changed the certificate");
        let formula = FinalFormula::read(&self.folder, &self.layout)?;
        // The certificate must stay whole until the new one replaces it, so no name is reused.
        let names =
            |n: u32| ["-cuts.txt", ".lrat"].map(|end| format!("refutation-outside-{n}{end}"));
        let is_free = |names: &[String; 2]| names.iter().all(|it| !self.folder.join(it).exists());
        let [cuts, lrat] =
            (1..=u32::MAX).map(names).find(is_free).context("no file name is free")?;
        let (scratch, shared) = (folder.scratch().to_owned(), &self.layout.formula);
        files::write_whole(&scratch.join(&cuts), |out| formula.write_cuts(out))?;
        copy_in(&inside(&self.folder, shared)?, &scratch.join(shared))?;
        copy_in(proof, &scratch.join(&lrat))?;
        let claim = &mut self.claims[self.index];
        claim["cases"] = json!([]);
        claim["finish"] = json!({"clauses": cuts, "proof": lrat});
        let statement = verify(claim, &scratch).with_context(|| {
            format!("{} does not refute the formula that export-proof writes", files::name(proof))
        })?;
        folder.save(self.claims)?;
        Ok(statement)
    }
}

fn verify(claim: &Value, folder: &Path) -> Result<Statement> {
    checker::verify_claim(claim, Some(folder), &AtomicBool::new(false))
        .map_err(|fault| Rejection(fault.to_string()).into())
}

/// The path of a file that a claim names.
fn inside(folder: &Path, name: &str) -> Result<PathBuf> {
    let is_plain = Path::new(name).file_name().is_some_and(|plain| plain == name);
    ensure!(is_plain, "{name:?} in the certificate is not a plain file name");
    Ok(folder.join(name))
}

/// A copy and not a link, since a solver that is run again would write through a link.
fn copy_in(source: &Path, target: &Path) -> Result<()> {
    let mut input: Box<dyn std::io::Read> = if source == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        ensure!(!source.is_dir(), "{} is a folder, not a proof", source.display());
        let file = std::fs::File::open(source);
        Box::new(file.with_context(|| format!("cannot read {}", source.display()))?)
    };
    files::write_whole(target, |out| Ok(std::io::copy(&mut input, out).map(drop)?))
}
