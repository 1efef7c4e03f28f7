//! `destrier export-lean`: the weights of certified bounds, as a Lean module.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};

use super::Call;
use super::Exit;
use crate::checker;
use crate::engine::{files, store as certificate};
use crate::topics::bounds::{Bound, lean_module};

#[derive(clap::Args)]
pub struct Args {
    /// Certificate folders from `solve bound`. The bound 8n - C becomes `weightsC`
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The Lean file to write
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let mut bounds: Vec<Bound> = Vec::new();
    for path in &args.folders {
        for bound in read(path).with_context(|| format!("cannot export {}", path.display()))? {
            let is_new = bounds.iter().all(|earlier| earlier.constant != bound.constant);
            ensure!(is_new, "{} is a second proof of 8n - {}", path.display(), bound.constant);
            bounds.push(bound);
        }
    }
    files::write_whole(&args.output, call.budget, |out| {
        Ok(out.write_all(lean_module(&bounds).as_bytes())?)
    })?;
    Ok(Exit::Answered)
}

fn read(path: &Path) -> Result<Vec<Bound>> {
    let folder = path.parent().filter(|_| path.ends_with(certificate::CERTIFICATE_FILE));
    let mut bounds = Vec::new();
    for claim in certificate::read_claims::<serde_json::Value>(folder.unwrap_or(path))? {
        if claim["kind"] == Bound::KIND {
            checker::verify_claim(&claim, None, &AtomicBool::new(false))?;
            bounds.push(serde_json::from_value(claim)?);
        }
    }
    ensure!(
        !bounds.is_empty(),
        "it holds no `{}` claim, the only kind that the Lean proofs take",
        Bound::KIND
    );
    Ok(bounds)
}
