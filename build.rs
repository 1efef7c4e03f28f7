//! `src/run/records` and `src/run/bundle.rs` embed whole folders, so a file added to one must
//! trigger a rebuild.

fn main() {
    for folder in ["proofs", "src/checker", "docs/formats", "models"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
