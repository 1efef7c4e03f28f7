//! The check, made before any work, that no output would destroy an input or another output.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::output::{follow_links, is_stdout};

/// What two names of one file have in common.
#[derive(PartialEq, Eq)]
enum Identity {
    Stdout,
    /// The device and the inode.
    Existing(u64, u64),
    New(PathBuf),
}

/// `None` for a device such as `/dev/null`, which any number of outputs can share.
fn identify(path: &Path) -> Result<Option<Identity>> {
    if is_stdout(path) {
        return Ok(Some(Identity::Stdout));
    }
    // Resolved a step at a time, since its folders need not exist yet.
    let mut place = PathBuf::new();
    for step in std::path::absolute(follow_links(path)?)?.components() {
        if step == Component::ParentDir {
            place.pop();
        } else {
            place.push(step);
            place = place.canonicalize().unwrap_or(place);
        }
    }
    Ok(match fs::metadata(&place) {
        Ok(found) if found.is_file() || found.is_dir() => {
            Some(Identity::Existing(found.dev(), found.ino()))
        }
        Ok(_) => None,
        Err(_) => Some(Identity::New(place)),
    })
}

/// Refuses an output file that is, under any name, an input file or another output.
pub fn expect_apart(inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<()> {
    let mut taken = Vec::new();
    for input in inputs.iter().filter(|&input| input != Path::new("-")) {
        taken.extend(identify(input)?.map(|identity| (identity, "the input", input)));
    }
    for output in outputs {
        let Some(identity) = identify(output)? else { continue };
        for (other, role, name) in &taken {
            ensure!(
                *other != identity,
                "{} would overwrite {role} {}; give it another name",
                output.display(),
                name.display()
            );
        }
        taken.push((identity, "the other output", output));
    }
    Ok(())
}
