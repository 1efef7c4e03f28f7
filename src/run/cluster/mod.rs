//! One refutation as a folder of jobs, for GNU parallel or Slurm to run. `docs/formats/jobs.md`
//! defines the files.

mod merge;
mod split;
mod work;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use sha2::{Digest, Sha256};

pub use merge::{Merged, merge};
pub use split::{MAX_JOBS, Written, expect_free, split, write_jobs};
pub use work::{Ending, work};

use super::instance::Task;
use crate::engine::files::Versioned;
use crate::engine::search::cubes::{CUTS_FILE, Cube, PROOF_FILE, SharedFormula};
use crate::engine::store::Claim;

const PLAN: Versioned = Versioned { name: "destrier-plan", version: 1 };
const JOB: Versioned = Versioned { name: "destrier-job", version: 1 };
const RESULT: Versioned = Versioned { name: "destrier-job-result", version: 1 };
pub const PLAN_FILE: &str = "plan.json";
const RESULT_FILE: &str = "result.json";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    pub task: Task,
    pub goal: SharedFormula,
    /// The solution to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    witness: Option<Claim>,
    pub jobs: Vec<Vec<Cube>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    task: Task,
    goal: SharedFormula,
    number: usize,
    cubes: Vec<Cube>,
}

/// What a worker says that it did. `merge` takes none of it on trust.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobResult {
    format: String,
    version: u64,
    /// The digest of the job.
    job: String,
    pub milliseconds: u64,
    /// The sizes of the cuts and the proof, which show a copy that was cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bytes: Option<[u64; 2]>,
    /// A solution that beats the bound, in place of a proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Claim>,
}

impl Plan {
    fn job(&self, number: usize) -> Job {
        let (task, goal, cubes) = (self.task.clone(), self.goal.clone(), self.jobs[number].clone());
        Job { format: JOB.name.into(), version: JOB.version, task, goal, number, cubes }
    }
}

impl Job {
    /// Of its content, so that a change of line ends or layout does not matter.
    fn digest(&self) -> Result<String> {
        Ok(hex::encode(Sha256::digest(serde_json::to_vec(self)?)))
    }

    /// Its result, if that is whole. `None` if there is none yet.
    fn result_in(&self, folder: &Path) -> Result<Option<JobResult>> {
        if !folder.exists() {
            return Ok(None);
        }
        let result: JobResult = RESULT.read(&folder.join(RESULT_FILE))?;
        ensure!(result.job == self.digest()?, "it is the result of another job");
        ensure!(
            result.witness.is_some() || result.bytes.is_some() && result.bytes == sizes(folder),
            "its proof is missing, or is not the size that was written"
        );
        Ok(Some(result))
    }
}

fn sizes(result: &Path) -> Option<[u64; 2]> {
    let size = |name| Some(fs::metadata(result.join(name)).ok()?.len());
    Some([size(CUTS_FILE)?, size(PROOF_FILE)?])
}

pub fn job_name(number: usize) -> String {
    format!("job-{number:04}.json")
}

/// The folder for the result of a job file.
fn result_path(job: &Path) -> PathBuf {
    job.with_extension("result")
}
